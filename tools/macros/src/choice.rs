//! From arguments to the one path that they mean. What is made of it is left to the macro.

use curveride_import::{Diagnostic, Drawing, Path};
use proc_macro2::{Span, TokenStream};
use syn::{Error, Result};

use crate::arguments::{Arguments, Input};

pub(crate) struct Choice {
    pub path: Path,
    /// The argument to blame if the path turns out unfit.
    pub span: Span,
    /// Items for the expansion to hold. They watch the files that were read, and raise warnings.
    pub notices: TokenStream,
}

impl Choice {
    pub fn blame(&self, diagnostic: &Diagnostic) -> Error {
        error(self.span, diagnostic)
    }
}

impl Arguments {
    pub fn choose(&self) -> Result<Choice> {
        let choice = match &self.input {
            Input::PathData(data) => self.inline_path(Drawing::from_path_data(data, &self.options)),
            Input::Waypoints { points, closed } => {
                self.inline_path(Drawing::from_waypoints(points, *closed, &self.options))
            }
            #[cfg(feature = "files")]
            Input::File { name, path } => self.path_in_file(name, path.as_ref()),
        }?;
        match self.smooth {
            Some(span) if !choice.path.is_polyline() => Err(Error::new(
                span,
                "only straight lines can be smoothed, and this path has curves",
            )),
            _ => Ok(choice),
        }
    }

    fn inline_path(&self, read: std::result::Result<Drawing, Diagnostic>) -> Result<Choice> {
        let refuse = |cause: String| Err(Error::new(self.span, cause));
        let drawing = read.map_err(|fault| error(self.span, &fault))?;
        match (drawing.warnings(), drawing.paths()) {
            // What a file may get away with is a slip when it is typed into the source.
            ([warning, ..], _) => Err(error(self.span, warning)),
            (_, [path]) => {
                Ok(Choice { path: path.clone(), span: self.span, notices: TokenStream::new() })
            }
            (_, []) => refuse("the path has no length".to_owned()),
            (_, paths) => refuse(format!(
                "a track is unbroken, but this is {} paths: each `M` starts one, as does drawing after `Z`",
                paths.len()
            )),
        }
    }

    #[cfg(feature = "files")]
    fn path_in_file(
        &self,
        name: &str,
        selector: Option<&crate::arguments::Selector>,
    ) -> Result<Choice> {
        use crate::arguments::Selector;

        let folder = manifest_folder().ok_or_else(|| {
            Error::new(self.span, "CARGO_MANIFEST_DIR is not set; build with Cargo")
        })?;
        let drawing = Drawing::open(std::path::Path::new(&folder).join(name), &self.options)
            .map_err(|fault| error(self.span, &fault))?;
        let (found, span) = match selector {
            None => (drawing.only(), self.span),
            Some(Selector::Name(name)) => (drawing.named(&name.value()), name.span()),
            Some(Selector::Number(number)) => {
                (drawing.numbered(number.base10_parse()?), number.span())
            }
        };
        let warnings = drawing.warnings().iter().map(message);
        let path = found.map_err(|fault| {
            // What was skipped may be the very path that is missed.
            let notes: String = warnings.clone().map(|it| format!("\nwarning: {it}")).collect();
            Error::new(span, message(&fault) + &notes)
        })?;
        let files = drawing.files().iter().map(|file| file.to_string_lossy());
        let warnings = warnings.map(|note| {
            quote::quote_spanned! {self.span=>
                const _: () = {
                    #[deprecated(note = #note)]
                    struct ImportWarning;
                    let _ = ImportWarning;
                };
            }
        });
        let notices = quote::quote! {
            #(const _: &[u8] = ::core::include_bytes!(#files);)*
            #(#warnings)*
        };
        Ok(Choice { path: path.clone(), span, notices })
    }
}

fn manifest_folder() -> Option<String> {
    std::env::var("CARGO_MANIFEST_DIR").ok()
}

/// Names files as the user did, relative to the manifest.
fn message(diagnostic: &Diagnostic) -> String {
    let message = diagnostic.to_string();
    match manifest_folder() {
        Some(folder) => message.replace(&(folder + std::path::MAIN_SEPARATOR_STR), ""),
        None => message,
    }
}

fn error(span: Span, diagnostic: &Diagnostic) -> Error {
    Error::new(span, message(diagnostic))
}
