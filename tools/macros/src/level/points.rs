//! A level's points, with their properties.

use curveride_import::names::distinct;
use curveride_import::{Point, Value};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Result;

use super::constants::Constants;
use super::module::{Module, where_in_file};
use super::names::{constant, module};
use super::options::LevelOptions;

impl Module<'_> {
    pub fn points(&self, points: &[&Point]) -> Result<TokenStream> {
        let LevelOptions { scalar, point_properties: declared, marker_properties, .. } =
            self.options;
        let owners = points.iter().map(|point| point.properties());
        let constants = Constants::new(owners, declared, scalar, &self.indices);
        let names =
            distinct(points.iter().map(|point| point.name().unwrap_or_default()), "point", &[]);
        let (mut items, mut rows) = (TokenStream::new(), Vec::new());
        for (point, name) in points.iter().zip(names) {
            point.check().map_err(|fault| self.blame(&fault))?;
            let [Some(x), Some(y)] = point.position().map(|it| scalar.literal(&Value::Float(it)))
            else {
                return Err(self.blame(&point.error(format!(
                    "has a coordinate that `{scalar}` cannot hold; bring it nearer with `origin` or `scale`"
                ))));
            };
            let (constant, module) = (constant(&name), module(&name));
            let doc = where_in_file("point", &point.error(""));
            let own_properties = constants.of(point.properties(), &[]);
            items.extend(quote! {
                #[doc = #doc]
                pub const #constant: ::curveride::Vec2<#scalar> = ::curveride::Vec2 { x: #x, y: #y };
                #[doc = #doc]
                pub mod #module { #own_properties }
            });
            let is_marker = self.drawing.owners(point).next().is_some();
            declared.check(point.properties(), |it| {
                is_marker && marker_properties.find(it).is_some()
            })?;
            let fields =
                declared.fields(point.properties(), &self.indices, |it| point.error(it))?;
            let name = point.name().unwrap_or_default();
            rows.push(quote!(Point { name: #name, position: points::#constant, properties: PointProperties { #fields } }));
        }
        let definition = declared.definition(&format_ident!("PointProperties"));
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
