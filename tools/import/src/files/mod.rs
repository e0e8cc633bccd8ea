//! The readers of editors' files. A format is known by its content, never by its extension.

mod godot;
mod json;
mod ldtk;
mod loader;
mod references;
mod svg;
mod tiled;
mod xml;

pub(crate) use loader::Loader;
pub use loader::encoding_of;
pub use svg::LARGEST_MARKER;

use crate::diagnostic::{Result, quoted};
use crate::findings::Findings;
use crate::options::Options;
use crate::source::Source;
use crate::tags::Name;

/// The readers recurse to the limit on nesting, with large frames in a debug build.
const STACK_BYTES: usize = 16 << 20;

pub(crate) fn read(source: &Source, loader: &mut Loader, options: &Options) -> Result<Findings> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread.spawn_scoped(scope, || read_any_format(source, loader, options));
        let thread = thread.map_err(|error| source.whole.says(format!("cannot read: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn read_any_format(source: &Source, loader: &mut Loader, options: &Options) -> Result<Findings> {
    let mut findings = Findings::default();
    match source.text.trim_start().as_bytes() {
        [] => return Err(source.whole.says("the file is empty")),
        [b'<', ..] => {
            let text = xml::checked_text(source)?;
            let document = xml::parse(source, &text)?;
            let root = document.root_element();
            match root.tag_name().name() {
                "svg" => svg::read(source, root, options, loader, &mut findings)?,
                "map" | "template" => {
                    let document = tiled::from_xml(source, root)?;
                    tiled::read(source, &document, loader, &mut findings)?;
                }
                other => {
                    let cause = format!(
                        "expected an SVG drawing or a Tiled map, but the root element is {}",
                        quoted(other)
                    );
                    return Err(source.says_at(root.range().start, cause));
                }
            }
        }
        [b'{', ..] if ldtk::is_project(source)? => ldtk::read(source, loader, &mut findings)?,
        [b'{', ..] => tiled::read(source, &tiled::from_json(source)?, loader, &mut findings)?,
        [b'[' | b';', ..] => godot::read(source, loader, &mut findings)?,
        [b'M' | b'm', b'0'..=b'9' | b' ' | b'-' | b'+' | b'.', ..] => {
            return crate::path_data::read(source);
        }
        _ => return Err(source.says_at(0, UNKNOWN_FORMAT)),
    }
    references::resolve(&mut findings);
    Ok(findings)
}

const UNKNOWN_FORMAT: &str = "this is not an SVG drawing, a Tiled map (.tmx, .tmj, .json), \
    an LDtk project (.ldtk) or a Godot scene or resource (.tscn, .tres)";

/// Editors write an empty name for none. A group may lend its name to a million paths, so a name
/// is cut to a length that keeps their cost in proportion.
fn name(text: &str) -> Option<Name> {
    const MAX_CHARS: usize = 1024;
    let end = text.char_indices().nth(MAX_CHARS).map_or(text.len(), |(end, _)| end);
    (end > 0).then(|| text[..end].into())
}

fn finite_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
