//! The page's calls. `page/server.js` is their other end.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use kurbo::Point;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::edit::check::{Check, Easings};
use crate::edit::file::{LevelFile, Opened, Revision, Saved};
use crate::edit::level::{Level, Marker};
use crate::edit::reshape;
use crate::edit::shape::Shape;
use crate::edit::snapshot::Snapshot;
use crate::edit::watch::SurveyRequest;

type File = Arc<LevelFile>;

pub fn routes(file: File) -> Router {
    Router::new()
        .route("/api/open", get(|State(file): State<File>| reply(move || open(&file))))
        .route("/api/revision", call(|file, base, Nothing {}| file.current_revision(base)))
        .route("/api/save", call(save))
        .route("/api/hold", post(hold))
        .route("/api/survey", call(|file, base, it: SurveyRequest| it.answer(base, &file.input)))
        .route("/api/check", call(|_, _, request: Check| request.answer()))
        .route("/api/easings", call(|_, _, request: Easings| Ok(request.answer())))
        .route("/api/insert", call(|_, _, request| insert(request)))
        .route(
            "/api/smooth",
            call(|_, _, it: Smooth| Ok(reshape::smooth_nodes(&it.shape, &it.nodes))),
        )
        .route("/api/carry", call(|_, _, request| Ok(carry(request))))
        .with_state(file)
}

/// Every call names the revision that its page opened.
#[derive(Deserialize)]
struct Call<T> {
    base: Revision,
    request: T,
}

fn call<Request, Answer>(
    answer: fn(&LevelFile, &Snapshot, Request) -> Result<Answer>,
) -> MethodRouter<File>
where
    Request: DeserializeOwned + Send + 'static,
    Answer: Serialize + 'static,
{
    post(async move |State(file): State<File>, Json(call): Json<Call<Request>>| {
        let Some(base) = file.snapshot(&call.base) else {
            let cause = "the version of the file that this page opened is no longer held";
            return (StatusCode::GONE, cause).into_response();
        };
        reply(move || answer(&file, &base, call.request)).await
    })
}

async fn hold(State(file): State<File>, Json(call): Json<Call<String>>) -> Response {
    reply(move || file.hold(call.base, &call.request)).await
}

/// Works on a thread of its own, so that a save does not hold up a drag. An error is plain text.
async fn reply<T: Serialize>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Response {
    let response = tokio::task::spawn_blocking(|| match work() {
        Ok(answer) => Json(answer).into_response(),
        Err(error) => (StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")).into_response(),
    });
    let panicked = |error| (StatusCode::INTERNAL_SERVER_ERROR, format!("{error}")).into_response();
    response.await.unwrap_or_else(panicked)
}

#[derive(Deserialize)]
struct Nothing {}

fn open(file: &LevelFile) -> Result<Value> {
    let Opened { revision, snapshot, source, is_new } = file.open()?;
    Ok(json!({
        "revision": revision,
        "name": file.path().file_name().unwrap_or_default().to_string_lossy(),
        "location": std::path::absolute(file.path())?.to_string_lossy(),
        "source": source,
        "isNew": is_new,
        "isReadOnly": file.is_read_only(),
        "watchOnly": snapshot.svg.as_ref().err(),
        "firstChoice": file.first_choice,
        "level": snapshot.level,
    }))
}

#[derive(Deserialize)]
struct Save {
    level: Level,
    /// What chooses the ground's paths.
    ground: String,
    /// The revision that may be replaced.
    expected: Revision,
}

fn save(
    file: &LevelFile,
    base: &Snapshot,
    Save { level, ground, expected }: Save,
) -> Result<Value> {
    Ok(match file.save(base, level, &ground, &expected)? {
        Saved::As(revision) => json!({ "isSaved": true, "revision": revision }),
        Saved::Conflict(revision) => json!({ "isSaved": false, "revision": revision }),
    })
}

#[derive(Deserialize)]
struct Insert {
    shape: Shape,
    near: Point,
}

fn insert(Insert { shape, near }: Insert) -> Result<Value> {
    let (shape, node) = reshape::insert_node(&shape, near).context("the path has no length yet")?;
    Ok(json!({ "shape": shape, "node": node }))
}

#[derive(Deserialize)]
struct Smooth {
    shape: Shape,
    nodes: Vec<usize>,
}

#[derive(Deserialize)]
struct Carry {
    marker: Marker,
    shape: Shape,
}

fn carry(markers: Vec<Carry>) -> Vec<Point> {
    markers.iter().map(|it| reshape::carry_marker(&it.marker, &it.shape)).collect()
}
