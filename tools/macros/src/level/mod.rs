//! From a file to the tokens of its module.

mod constants;
mod declared;
mod names;
mod types;

use std::collections::HashMap;

use curveride_import::{Diagnostic, Drawing, Marker, Path, Point, Value};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::parse::ParseStream;
use syn::{Error, Result, Token};

use self::constants::Constants;
use self::declared::{Declared, Field};
use self::names::{distinct, snake_case};
use self::types::Type;
use crate::arguments::{Arguments, Input, Selector};
use crate::choice::{error, notices};
use crate::expand::{release_check, track_of};

/// The options that only `include_level!` has.
pub(crate) struct LevelOptions {
    scalar: Type,
    properties: Declared<Field>,
    point_properties: Declared<Field>,
    markers: Declared<()>,
}

impl LevelOptions {
    pub const KEYS: [&str; 4] = ["scalar", "properties", "point_properties", "markers"];

    pub fn new() -> Self {
        Self {
            scalar: Type::Fixed,
            properties: Declared::default(),
            point_properties: Declared::default(),
            markers: Declared::default(),
        }
    }

    /// Reads the value of one of the [`KEYS`](Self::KEYS).
    pub fn set(&mut self, key: &str, value: ParseStream<'_>) -> Result<()> {
        match key {
            "properties" => self.properties = value.parse()?,
            "point_properties" => self.point_properties = value.parse()?,
            "markers" => self.markers = value.parse()?,
            _ => {
                let unfit = value.error("expected `I16F16` or `f32`");
                self.scalar = value
                    .parse()
                    .ok()
                    .filter(|it| matches!(it, Type::Fixed | Type::F32))
                    .ok_or(unfit)?;
            }
        }
        Ok(())
    }
}

/// `attributes and visibility mod name, "file", "layer", options`.
pub(crate) fn expand(tokens: ParseStream<'_>) -> Result<TokenStream> {
    let mut heading = Vec::<TokenTree>::new();
    let start = tokens.span();
    while tokens.parse::<Option<Token![mod]>>()?.is_none() {
        let expected = |_| {
            Error::new(start, r#"expected a module and a file, as in `pub mod level, "level.tmx"`"#)
        };
        heading.push(tokens.parse().map_err(expected)?);
    }
    let name: Ident = tokens.parse()?;
    tokens.parse::<Token![,]>()?;
    let arguments = Arguments::level(tokens)?;
    let (Input::File { name: file, path: part }, Some(options)) =
        (&arguments.input, &arguments.level)
    else {
        unreachable!("a level's arguments name a file");
    };
    arguments.refuse_heights()?;
    let drawing = arguments.open(file)?;
    let (paths, points) = match part {
        None => (drawing.paths().iter().collect(), drawing.points().iter().collect()),
        Some(Selector::Name(part)) => {
            drawing.part(&part.value()).map_err(|fault| error(part.span(), &fault))?
        }
        Some(Selector::Number(number)) => {
            return Err(Error::new(number.span(), "expected a layer's name in quotes"));
        }
    };
    let module = Module { options, span: arguments.span };
    let (paths, points) = (module.paths(&drawing, &paths, file)?, module.points(&points)?);
    let (release_check, notices) = (release_check(), notices(&drawing, arguments.span));
    Ok(quote! {
        // A game may use any part of it, and its names are the designer's.
        #[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]
        #(#heading)* mod #name {
            #release_check
            #notices
            #paths
            #points
        }
    })
}

struct Module<'a> {
    options: &'a LevelOptions,
    /// The argument to blame for a fault in the file.
    span: Span,
}

impl Module<'_> {
    fn paths(&self, drawing: &Drawing, paths: &[&Path], file: &str) -> Result<TokenStream> {
        let LevelOptions { scalar, properties, markers: declared_markers, .. } = self.options;
        let blame = |fault: Diagnostic| error(self.span, &fault);
        let markers =
            paths.iter().map(|path| path.markers().map_err(blame)).collect::<Result<Vec<_>>>()?;
        declared_markers.check(&markers.iter().flatten().collect::<Vec<_>>(), file)?;
        let constants =
            Constants::new(paths.iter().map(|path| path.properties()), properties, scalar);
        let wanted = wanted_names(drawing, paths);
        let names =
            distinct(wanted.iter().map(String::as_str), "path", &["PATHS", "TRACKS", "POINTS"]);

        let (mut items, mut rows) = (TokenStream::new(), Vec::new());
        for (index, ((path, name), markers)) in paths.iter().zip(&names).zip(&markers).enumerate() {
            let (constant, module, track) =
                (name.constant(), name.module(), track_of(path).map_err(blame)?);
            let doc = where_in_file("path", &path.error(""));
            let own_properties =
                constants.of(path.properties(), &["INDEX", "MARKERS", "MARKER_NAMES", "MARKER"]);
            let own_markers = self.markers(markers);
            items.extend(quote! {
                #[doc = #doc]
                pub static #constant: ::curveride::Track<'static, #scalar> = #track;
                #[doc = #doc]
                pub mod #module {
                    /// Its index in `TRACKS` and `PATHS`.
                    pub const INDEX: usize = #index;
                    #own_markers
                    #own_properties
                }
            });
            let [name, class, layer] =
                [path.name(), path.class(), path.layer()].map(Option::unwrap_or_default);
            let (hidden, fields) =
                (path.is_hidden(), properties.fields(path.properties(), |it| path.error(it))?);
            let by_name = declared_markers.sort(markers).map(|(name, markers)| {
                let distances = self.distances(&markers);
                quote!(#name: #distances)
            });
            rows.push(quote!(Path {
                track: #constant, name: #name, class: #class, layer: #layer, hidden: #hidden,
                markers: #module::MARKERS, marker_names: #module::MARKER_NAMES,
                markers_named: Markers { #(#by_name),* }, properties: Properties { #fields },
            }));
        }
        let (types, tracks) = (self.path_types(), names.iter().map(|name| name.constant()));
        Ok(quote! {
            #types
            #items
            /// Every track, in the order of the file.
            pub static TRACKS: &[::curveride::Track<'static, #scalar>] = &[#(#tracks),*];
            /// The same tracks, each with all that the file says of it.
            pub static PATHS: &[Path] = &[#(#rows),*];
        })
    }

    fn path_types(&self) -> TokenStream {
        let LevelOptions { scalar, properties, markers, .. } = self.options;
        let (properties, marker_names) = (
            properties.definition(&format_ident!("Properties")),
            markers.items.iter().map(|it| &it.0),
        );
        quote! {
            /// A track, with all that the file says of it. Text that is not set is empty.
            #[derive(Clone, Copy, Debug)]
            pub struct Path {
                pub track: ::curveride::Track<'static, #scalar>,
                pub name: &'static str,
                pub class: &'static str,
                pub layer: &'static str,
                pub hidden: bool,
                /// The distances of all its markers, in ascending order.
                pub markers: &'static [#scalar],
                pub marker_names: &'static [&'static str],
                pub markers_named: Markers,
                pub properties: Properties,
            }
            /// For each name that the macro's call declares, the distances of the markers that have it.
            #[derive(Clone, Copy, Debug)]
            pub struct Markers { #(pub #marker_names: &'static [#scalar]),* }
            #properties
        }
    }

    fn markers(&self, markers: &[Marker<'_>]) -> TokenStream {
        let (scalar, distances) = (&self.options.scalar, self.distances(markers));
        let names = markers.iter().map(Marker::name);
        let constants =
            distinct(names.clone(), "marker", &[]).into_iter().map(|name| name.constant());
        let indices = 0..markers.len();
        quote! {
            /// The distances of its markers, in ascending order.
            pub const MARKERS: &[#scalar] = #distances;
            /// The name of each of its markers.
            pub const MARKER_NAMES: &[&str] = &[#(#names),*];
            /// Each marker's index in `MARKERS`.
            pub mod marker { #(pub const #constants: usize = #indices;)* }
        }
    }

    fn distances(&self, markers: &[Marker<'_>]) -> TokenStream {
        let distances = markers
            .iter()
            .map(|it| self.options.scalar.literal(&Value::Float(it.distance().to_num())));
        quote!(&[#(#distances),*])
    }

    fn points(&self, points: &[&Point]) -> Result<TokenStream> {
        let LevelOptions { scalar, point_properties: properties, .. } = self.options;
        let constants =
            Constants::new(points.iter().map(|point| point.properties()), properties, scalar);
        let names =
            distinct(points.iter().map(|point| point.name().unwrap_or_default()), "point", &[]);
        let (mut items, mut rows) = (TokenStream::new(), Vec::new());
        for (point, name) in points.iter().zip(names) {
            let [Some(x), Some(y)] = point.position().map(|it| scalar.literal(&Value::Float(it)))
            else {
                return Err(error(
                    self.span,
                    &point.error(format!("has a coordinate that `{scalar}` cannot hold")),
                ));
            };
            let (constant, module, doc) =
                (name.constant(), name.module(), where_in_file("point", &point.error("")));
            let own_properties = constants.of(point.properties(), &[]);
            items.extend(quote! {
                #[doc = #doc]
                pub const #constant: ::curveride::Vec2<#scalar> = ::curveride::Vec2 { x: #x, y: #y };
                #[doc = #doc]
                pub mod #module { #own_properties }
            });
            let (name, fields) = (
                point.name().unwrap_or_default(),
                properties.fields(point.properties(), |it| point.error(it))?,
            );
            rows.push(quote!(Point { name: #name, position: points::#constant, properties: PointProperties { #fields } }));
        }
        let definition = properties.definition(&format_ident!("PointProperties"));
        Ok(quote! {
            /// A place that the file marks.
            #[derive(Clone, Copy, Debug)]
            pub struct Point {
                pub name: &'static str,
                pub position: ::curveride::Vec2<#scalar>,
                pub properties: PointProperties,
            }
            #definition
            /// Each point's position, and a module of its properties.
            pub mod points { #items }
            /// Every point, in the order of the file.
            pub static POINTS: &[Point] = &[#(#rows),*];
        })
    }
}

/// Each path's own name if no other here has it, or else what best tells it apart and survives an edit.
fn wanted_names(drawing: &Drawing, paths: &[&Path]) -> Vec<String> {
    let mut holders = HashMap::<_, usize>::new();
    for name in paths.iter().filter_map(|path| path.name()) {
        *holders.entry(snake_case(name)).or_default() += 1;
    }
    let names = paths.iter().map(|path| match (path.name(), path.id()) {
        (Some(name), _) if holders[&snake_case(name)] == 1 => name.to_owned(),
        (Some(name), _) => {
            drawing.unique_name(path).filter(|_| path.level().is_none()).unwrap_or(name).to_owned()
        }
        (None, Some(id)) => format!("id_{id}"),
        (None, None) => {
            drawing.unique_name(path).map_or_else(|| path.number().to_string(), str::to_owned)
        }
    });
    names.collect()
}

/// A doc comment. It has no text from the file, which rustdoc would take for markup.
fn where_in_file(noun: &str, place: &Diagnostic) -> String {
    place.line().map_or(format!("A {noun} of the file."), |line| {
        format!("The {noun} on line {line} of its file.")
    })
}
