//! A level's tracks, with their markers and properties.

use curveride_import::names::distinct;
use curveride_import::{Marker, Path};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Result;

use super::constants::Constants;
use super::module::{Module, where_in_file};
use super::names::{constant, module};
use super::options::LevelOptions;
use crate::expand::track_of;

/// What a path's own module has besides its properties.
const ITEMS: [&str; 5] = ["index", "markers", "marker_names", "marker_properties", "marker"];

impl Module<'_> {
    pub fn paths(&self, paths: &[&Path], names: &[String], file: &str) -> Result<TokenStream> {
        let LevelOptions { scalar, properties, markers: declared, .. } = self.options;
        let markers = paths.iter().map(|path| path.markers().map_err(|it| self.blame(&it)));
        let markers = markers.collect::<Result<Vec<_>>>()?;
        let all_markers: Vec<_> = markers.iter().flatten().collect();
        declared.check(&all_markers, &self.drawing.strays(paths))?;
        if !self.options.is_one_of_several {
            declared.check_all_used(&all_markers, file)?;
        }
        let owners = paths.iter().map(|path| path.properties());
        let constants = Constants::new(owners, properties, scalar, &self.indices);

        let (mut items, mut rows) = (TokenStream::new(), Vec::new());
        for (index, ((path, name), markers)) in paths.iter().zip(names).zip(&markers).enumerate() {
            let (constant, module) = (constant(name), module(name));
            let track = track_of(path).map_err(|it| self.blame(&it))?;
            let doc = where_in_file("path", &path.error(""));
            let own_properties = constants.of(path.properties(), &ITEMS);
            let own_markers = self.markers(markers)?;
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
            rows.push(self.path_row(path, name, markers)?);
        }
        let (types, tracks) = (self.path_types(), names.iter().map(|name| constant(name)));
        Ok(quote! {
            #types
            #items
            /// Every track, in the order of the file.
            pub static TRACKS: &[::curveride::Track<'static, #scalar>] = &[#(#tracks),*];
            /// The same tracks, each with all that the file says of it.
            pub static PATHS: &[Path] = &[#(#rows),*];
        })
    }

    fn path_row(&self, path: &Path, name: &str, markers: &[Marker<'_>]) -> Result<TokenStream> {
        let (constant, module) = (constant(name), module(name));
        let [name, class, layer] =
            [path.name(), path.class(), path.layer()].map(Option::unwrap_or_default);
        let (hidden, properties) = (path.is_hidden(), self.path_properties(path)?);
        let (mut distances_named, mut properties_named) = (Vec::new(), Vec::new());
        for (name, markers) in self.options.markers.sort(markers) {
            let (distances, properties) = (self.distances(&markers), self.properties_of(&markers)?);
            distances_named.push(quote!(#name: #distances));
            properties_named.push(quote!(#name: &[#(#properties),*]));
        }
        Ok(quote!(Path {
            track: #constant, name: #name, class: #class, layer: #layer, hidden: #hidden,
            markers: #module::MARKERS, marker_names: #module::MARKER_NAMES,
            marker_properties: #module::MARKER_PROPERTIES,
            markers_named: Markers { #(#distances_named),* },
            marker_properties_named: MarkerPropertiesNamed { #(#properties_named),* },
            properties: #properties,
        }))
    }

    fn path_types(&self) -> TokenStream {
        let LevelOptions { scalar, markers, .. } = self.options;
        let marker_names: Vec<_> = markers.items.iter().map(|it| &it.0).collect();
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
                pub marker_properties: &'static [MarkerProperties],
                pub markers_named: Markers,
                pub marker_properties_named: MarkerPropertiesNamed,
                pub properties: Properties,
            }
            /// For each name that the macro's call declares, the distances of the markers that have it.
            #[derive(Clone, Copy, Debug)]
            pub struct Markers { #(pub #marker_names: &'static [#scalar]),* }
            /// The properties of those markers, in the same order.
            #[derive(Clone, Copy, Debug)]
            pub struct MarkerPropertiesNamed { #(pub #marker_names: &'static [MarkerProperties]),* }
        }
    }

    fn markers(&self, markers: &[Marker<'_>]) -> Result<TokenStream> {
        let (scalar, distances) = (&self.options.scalar, self.distances(markers));
        let (names, properties) = (markers.iter().map(Marker::name), self.properties_of(markers)?);
        let constants = distinct(names.clone(), "marker", &[]).into_iter().map(|it| constant(&it));
        let indices = 0..markers.len();
        Ok(quote! {
            /// The distances of its markers, in ascending order.
            pub const MARKERS: &[#scalar] = #distances;
            /// The name of each of its markers.
            pub const MARKER_NAMES: &[&str] = &[#(#names),*];
            /// The properties of each of its markers.
            pub const MARKER_PROPERTIES: &[super::MarkerProperties] = &[#(super::#properties),*];
            /// Each marker's index in `MARKERS`.
            pub mod marker { #(pub const #constants: usize = #indices;)* }
        })
    }

    fn distances(&self, markers: &[Marker<'_>]) -> TokenStream {
        let distances = markers.iter().map(|it| self.scalar(it.distance()));
        quote!(&[#(#distances),*])
    }

    fn properties_of(&self, markers: &[Marker<'_>]) -> Result<Vec<TokenStream>> {
        markers.iter().map(|marker| self.marker_properties(marker)).collect()
    }
}
