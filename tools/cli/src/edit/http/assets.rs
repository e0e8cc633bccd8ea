//! The page's files, which are built into the program. Nothing is served from disk.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;

macro_rules! files {
    ($($name:literal,)*) => { [$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "canvas/drawing.js",
    "canvas/flatten.js",
    "canvas/foreground.js",
    "canvas/paint.js",
    "canvas/picking.js",
    "canvas/pointer.js",
    "canvas/scenery.js",
    "canvas/selecting.js",
    "canvas/ships.js",
    "canvas/view.js",
    "controls.css",
    "editing/commands.js",
    "editing/history.js",
    "editing/keyboard.js",
    "editing/nodes.js",
    "editing/queue.js",
    "editing/tools.js",
    "file/draft.js",
    "file/loading.js",
    "file/polling.js",
    "file/rescue.js",
    "file/saving.js",
    "icon.svg",
    "icons.svg",
    "layout.css",
    "main.js",
    "model/levels.js",
    "model/points.js",
    "model/shapes.js",
    "panels/backdrop.js",
    "panels/dom.js",
    "panels/fields.js",
    "panels/figures.js",
    "panels/help.js",
    "panels/inspector.js",
    "panels/lists.js",
    "panels/notices.js",
    "panels/paste.js",
    "panels/properties.js",
    "panels/screen.js",
    "panels/toolbar.js",
    "panels/transport.js",
    "server.js",
    "state.js",
    "types.js",
    "watch/asking.js",
    "watch/ground.js",
    "watch/playback.js",
    "watch/surveys.js",
];

pub fn routes() -> Router {
    let page = Router::new().route("/", get(Html(include_str!("../page/index.html"))));
    FILES.iter().fold(page, |routes, &(name, text)| {
        let media_type = match name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        routes.route(&format!("/{name}"), get(([(CONTENT_TYPE, media_type)], text)))
    })
}
