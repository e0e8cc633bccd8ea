//! The readers of editors' files. A format is known by its content, never by its extension.

mod godot;
mod json;
mod ldtk;
mod loader;
mod references;
mod svg;
mod text;
mod tiled;
mod xml;

pub(crate) use loader::Loader;
pub use loader::encoding_of;
pub use svg::LARGEST_MARKER;

use crate::diagnostic::{Result, quoted};
use crate::findings::Findings;
use crate::options::Options;
use crate::source::Source;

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
        _ => return Err(source.says_at(0, text::UNKNOWN_FORMAT)),
    }
    references::resolve(&mut findings);
    Ok(findings)
}
