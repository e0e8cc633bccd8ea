//! One file that a macro asks for, read and made into the items of a module.

use curveride_import::names::distinct;
use curveride_import::stage::Stage;
use curveride_import::{Drawing, Path, Point};
use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::ParseStream;
use syn::{Error, Result};

use super::module::Module;
use super::options::LevelOptions;
use super::stage::{self, Kinds};
use super::types::Indices;
use crate::arguments::{Arguments, Input, Selector};
use crate::choice::{error, notices};

pub(super) struct Request {
    pub options: LevelOptions,
    arguments: Arguments,
    drawing: Drawing,
}

impl Request {
    /// `"file", "layer", options`.
    pub fn parse(tokens: ParseStream<'_>) -> Result<Self> {
        let mut options = LevelOptions::new();
        let arguments = Arguments::level(tokens, LevelOptions::LISTED, &mut |key, value| {
            options.set(key, value)
        })?;
        arguments.refuse_heights()?;
        Ok(Self { drawing: arguments.open(source(&arguments).0)?, arguments, options })
    }

    fn part(&self) -> Result<(Vec<&Path>, Vec<&Point>)> {
        let drawing = &self.drawing;
        match source(&self.arguments).1 {
            None => Ok((drawing.paths().iter().collect(), drawing.points().iter().collect())),
            Some(Selector::Name(part)) => {
                drawing.part(&part.value()).map_err(|fault| error(part.span(), &fault))
            }
            Some(Selector::Number(number)) => {
                Err(Error::new(number.span(), "expected a layer's name in quotes"))
            }
        }
    }

    /// It has at least one flight.
    pub fn stage(&self) -> Result<Stage<'_>> {
        let span = self.arguments.span;
        let mut stage = self.drawing.stage(&self.part()?.0).map_err(|fault| error(span, &fault))?;
        let LevelOptions { properties, marker_properties, point_properties, .. } = &self.options;
        let declared = [properties, marker_properties, point_properties];
        stage.excuse(|name| declared.iter().any(|it| it.find(name).is_some()));
        if stage.flights.is_empty() {
            let cause = "this stage has no flight: give a path the property `speed` or `frames`";
            return Err(Error::new(span, cause));
        }
        Ok(stage)
    }

    /// All but the types of properties, which several modules may share.
    pub fn items(&self, stage: Option<(&Stage<'_>, &Kinds)>) -> Result<TokenStream> {
        let (Self { drawing, options, arguments }, (paths, points)) = (self, self.part()?);
        let indices = Indices::new(&paths, &points);
        let module = Module { drawing, options, indices, span: arguments.span };
        let names = drawing.identifiers(&paths);
        let taken: &[_] = if stage.is_some() { &stage::ITEMS } else { &[] };
        let tracks = distinct(names.iter().map(String::as_str), "path", taken);
        let paths = module.paths(&paths, &tracks, source(arguments).0)?;
        let stage = stage.map(|(stage, kinds)| module.stage(stage, kinds, &names, &tracks));
        let (notices, points, stage) =
            (notices(drawing, arguments.span), module.points(&points)?, stage.transpose()?);
        Ok(quote!(#notices #paths #points #stage))
    }
}

fn source(arguments: &Arguments) -> (&str, Option<&Selector>) {
    let Input::File { name, path } = &arguments.input else {
        unreachable!("a level's arguments name a file");
    };
    (name, path.as_ref())
}
