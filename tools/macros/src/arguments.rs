//! From a macro's tokens to what they ask for.

use curveride_import::Options;
use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::{Error, Ident, LitStr, Result, Token, token};

use crate::literals::{equals, number, pair, points, spline_kind, switch};

syn::custom_keyword!(heights);

pub(crate) struct Arguments {
    pub input: Input,
    /// The first argument.
    pub span: Span,
    pub options: Options,
    /// Where `smooth` is written, if it can do nothing but smooth the chosen path.
    pub smooth: Option<Span>,
    /// Where `smooth = heights` is written.
    pub heights: Option<Span>,
    /// How a message lists the options that only this macro has.
    own_options: Option<&'static str>,
}

/// Reads what follows an option's name, if it is one that only this macro has.
type OwnOption<'a> = &'a mut dyn FnMut(&Ident, ParseStream<'_>) -> Option<Result<()>>;

pub(crate) enum Input {
    PathData(String),
    Waypoints {
        points: Vec<[f64; 2]>,
        closed: bool,
    },
    #[cfg(feature = "files")]
    File {
        name: String,
        path: Option<Selector>,
    },
}

#[cfg(feature = "files")]
pub(crate) enum Selector {
    Name(LitStr),
    Number(syn::LitInt),
}

impl Arguments {
    /// `"path data", options` or `[waypoints], options`.
    pub fn inline(tokens: ParseStream<'_>) -> Result<Self> {
        let span = tokens.span();
        let input = if tokens.peek(LitStr) {
            Input::PathData(tokens.parse::<LitStr>()?.value())
        } else if tokens.peek(token::Bracket) {
            Input::Waypoints { points: points(tokens)?, closed: false }
        } else {
            return Err(tokens.error(
                r#"expected path data such as "M 0 0 L 30 40", or waypoints such as [(0, 0), (30, 40)]"#,
            ));
        };
        Self::new(input, span).with_options(tokens, &mut |_, _| None)
    }

    /// `"file", "name" or number, options`.
    #[cfg(feature = "files")]
    pub fn file(tokens: ParseStream<'_>) -> Result<Self> {
        Self::file_alone(tokens)?.with_options(tokens, &mut |_, _| None)
    }

    /// `"file", "layer", options`.
    #[cfg(feature = "files")]
    pub fn level(
        tokens: ParseStream<'_>,
        listed: &'static str,
        own: OwnOption<'_>,
    ) -> Result<Self> {
        Self { own_options: Some(listed), ..Self::file_alone(tokens)? }.with_options(tokens, own)
    }

    #[cfg(feature = "files")]
    fn file_alone(tokens: ParseStream<'_>) -> Result<Self> {
        if !tokens.peek(LitStr) {
            return Err(tokens.error("expected a file's name in quotes, relative to Cargo.toml"));
        }
        let name: LitStr = tokens.parse()?;
        let mut path = None;
        if tokens.peek(Token![,]) && tokens.peek2(syn::Lit) {
            tokens.parse::<Token![,]>()?;
            path = Some(match tokens.parse()? {
                syn::Lit::Str(name) => Selector::Name(name),
                syn::Lit::Int(number) => Selector::Number(number),
                other => return Err(Error::new(other.span(), "expected a path's name or number")),
            });
        }
        Ok(Self::new(Input::File { name: name.value(), path }, name.span()))
    }

    fn new(input: Input, span: Span) -> Self {
        Self {
            input,
            span,
            options: Options::new(),
            smooth: None,
            heights: None,
            own_options: None,
        }
    }

    fn with_options(mut self, tokens: ParseStream<'_>, own: OwnOption<'_>) -> Result<Self> {
        let mut given = Vec::new();
        while !tokens.is_empty() {
            tokens.parse::<Token![,]>()?;
            if tokens.is_empty() {
                break;
            }
            let key: Ident = tokens.parse().map_err(|error| self.no_option(error.span()))?;
            if given.contains(&key) {
                return Err(Error::new(key.span(), format!("`{key}` is given twice")));
            }
            own(&key, tokens).unwrap_or_else(|| self.option(&key, tokens))?;
            given.push(key);
        }
        // A fit takes in all the paths of a file, so smoothing the others moves a curved one too.
        #[cfg(feature = "files")]
        if matches!(self.input, Input::File { .. }) && given.iter().any(|key| key == "fit") {
            self.smooth = None;
        }
        Ok(self)
    }

    fn option(&mut self, key: &Ident, tokens: ParseStream<'_>) -> Result<()> {
        let mut span = key.span();
        let mut value = || {
            equals(key, tokens)?;
            span = tokens.span();
            Result::Ok(tokens)
        };
        let options = self.options;
        self.options = match (key.to_string().as_str(), &mut self.input) {
            ("origin", _) => pair(value()?).map(|[x, y]| options.origin(x, y))?,
            ("scale", _) => options.scale(number(value()?)?),
            ("fit", _) => pair(value()?).map(|[width, height]| options.fit(width, height))?,
            ("tolerance", _) => options.tolerance(number(value()?)?),
            ("fewest_pieces", _) => options.fewest_pieces(switch(tokens)?),
            ("smooth", _) => {
                self.smooth = Some(key.span());
                match value()? {
                    kind if kind.peek(heights) => {
                        self.heights = Some(kind.parse::<heights>()?.span);
                        options.heights(true)
                    }
                    kind => options.smooth(spline_kind(kind)?),
                }
            }
            ("closed", Input::Waypoints { closed, .. }) => {
                *closed = switch(tokens)?;
                options
            }
            #[cfg(feature = "files")]
            ("user_units", Input::File { .. }) => options.user_units(switch(tokens)?),
            ("reach", _) if self.own_options.is_some() => options.reach(number(value()?)?),
            _ => return Err(self.no_option(key.span())),
        };
        self.options.check().map_err(|error| Error::new(span, error))
    }

    fn no_option(&self, span: Span) -> Error {
        let own = match self.input {
            Input::PathData(_) => "an option: ",
            Input::Waypoints { .. } => "an option: `closed`, ",
            #[cfg(feature = "files")]
            Input::File { path: None, .. } => "a name in quotes, or an option: `user_units`, ",
            #[cfg(feature = "files")]
            Input::File { .. } => "an option: `user_units`, ",
        };
        let own = self.own_options.unwrap_or(own);
        let common = "`smooth`, `origin`, `scale`, `fit`, `tolerance` or `fewest_pieces`";
        Error::new(span, format!("expected {own}{common}"))
    }
}
