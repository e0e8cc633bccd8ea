//! From arguments to the paths that they mean. What is made of them is left to the macro.

use curveride_import::{Diagnostic, Drawing, Path};
use proc_macro2::{Span, TokenStream};
use syn::{Error, Result};

use crate::arguments::{Arguments, Input};

/// How many paths a macro can use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    One,
    Several,
}

pub(crate) struct Choice {
    /// At least one.
    pub paths: Vec<Path>,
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
    pub fn refuse_heights(&self) -> Result<()> {
        let refuse =
            |span| Err(Error::new(span, "`heights` is for ground: give a track `centripetal`"));
        self.heights.map_or(Ok(()), refuse)
    }

    #[cfg(feature = "files")]
    pub fn open(&self, name: &str) -> Result<Drawing> {
        let folder = manifest_folder().ok_or_else(|| {
            Error::new(self.span, "CARGO_MANIFEST_DIR is not set; build with Cargo")
        })?;
        Drawing::open(std::path::Path::new(&folder).join(name), &self.options)
            .map_err(|fault| error(self.span, &fault))
    }

    pub fn choose(&self, wanted: Wanted) -> Result<Choice> {
        if wanted == Wanted::One {
            self.refuse_heights()?;
        }
        let choice = match &self.input {
            Input::PathData(data) => {
                self.inline_path(Drawing::from_path_data(data, &self.options), wanted)
            }
            Input::Waypoints { points, closed } => {
                self.inline_path(Drawing::from_waypoints(points, *closed, &self.options), wanted)
            }
            #[cfg(feature = "files")]
            Input::File { name, path } => self.path_in_file(name, path.as_ref(), wanted),
        }?;
        match self.smooth.or(self.heights) {
            Some(span) if !choice.paths.iter().all(Path::is_polyline) => Err(Error::new(
                span,
                "only straight lines can be smoothed, and this path has curves",
            )),
            _ => Ok(choice),
        }
    }

    fn inline_path(
        &self,
        read: std::result::Result<Drawing, Diagnostic>,
        wanted: Wanted,
    ) -> Result<Choice> {
        let refuse = |cause: String| Err(Error::new(self.span, cause));
        let drawing = read.map_err(|fault| error(self.span, &fault))?;
        match (drawing.warnings(), drawing.paths()) {
            // What a file may get away with is a slip when it is typed into the source.
            ([warning, ..], _) => Err(error(self.span, warning)),
            (_, []) => refuse("the path has no length".to_owned()),
            (_, paths) if paths.len() == 1 || wanted == Wanted::Several => {
                Ok(Choice { paths: paths.to_vec(), span: self.span, notices: TokenStream::new() })
            }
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
        wanted: Wanted,
    ) -> Result<Choice> {
        use crate::arguments::Selector;

        let drawing = self.open(name)?;
        let (found, span) = match selector {
            None => (drawing.only(), self.span),
            Some(Selector::Name(name)) => (drawing.named(&name.value()), name.span()),
            Some(Selector::Number(number)) => {
                (drawing.numbered(number.base10_parse()?), number.span())
            }
        };
        let warnings = drawing.warnings().iter().map(message);
        let all: Vec<&Path> = match selector {
            None => drawing.paths().iter().collect(),
            Some(Selector::Name(name)) => drawing.all_named(&name.value()).collect(),
            Some(Selector::Number(_)) => Vec::new(),
        };
        let found = if wanted == Wanted::Several && all.len() > 1 {
            Ok(all)
        } else {
            found.map(|path| vec![path])
        };
        let paths = found.map_err(|fault| {
            // What was skipped may be the very path that is missed.
            let notes: String = warnings.clone().map(|it| format!("\nwarning: {it}")).collect();
            Error::new(span, message(&fault) + &notes)
        })?;
        Ok(Choice {
            paths: paths.into_iter().cloned().collect(),
            span,
            notices: notices(&drawing, self.span),
        })
    }
}

/// Items that watch the files that were read, and raise the reader's warnings.
#[cfg(feature = "files")]
pub(crate) fn notices(drawing: &Drawing, span: Span) -> TokenStream {
    let files = drawing.files().iter().map(|file| file.to_string_lossy());
    let warnings = warnings(drawing.warnings(), span);
    quote::quote! {
        #(const _: &[u8] = ::core::include_bytes!(#files);)*
        #warnings
    }
}

/// Items that each raise a compiler warning.
#[cfg(feature = "files")]
pub(crate) fn warnings(warnings: &[Diagnostic], span: Span) -> TokenStream {
    let items = warnings.iter().map(message).map(|note| {
        quote::quote_spanned! {span=>
            const _: () = {
                #[deprecated(note = #note)]
                struct ImportWarning;
                let _ = ImportWarning;
            };
        }
    });
    items.collect()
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

pub(crate) fn error(span: Span, diagnostic: &Diagnostic) -> Error {
    Error::new(span, message(diagnostic))
}
