//! A level's stage, written as a game could write it by hand.

use curveride_import::Path;
use curveride_import::stage::{Ease, Flight, Leg};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Error, Result};

use super::module::Module;
use super::names::constant;
use crate::choice::warnings;
use crate::expand::track_of;

/// The names that a stage adds to its module, which no path can then have.
pub(super) const ITEMS: [&str; 4] = ["stage", "peak", "flights", "markers"];

impl Module<'_> {
    /// `names` are those of the paths' flights, and `tracks` those of their tracks.
    pub fn stage(
        &self,
        paths: &[&Path],
        names: &[String],
        tracks: &[String],
    ) -> Result<TokenStream> {
        let stage = self.drawing.stage(paths).map_err(|fault| self.blame(&fault))?;
        let Some(first) = stage.flights.first() else {
            let cause = "this stage has no flight: give a path the property `speed` or `frames`";
            return Err(Error::new(self.span, cause));
        };
        let (mut flights, mut constants, mut other_tracks) = (Vec::new(), Vec::new(), Vec::new());
        let (scalar, mut others) = (&self.options.scalar, std::collections::HashSet::new());
        for (index, flight) in stage.flights.iter().enumerate() {
            let number = flight.path.number();
            let in_module = self.indices.of_path(number);
            // A small letter keeps it apart from the paths' own constants.
            let track =
                in_module.map_or(format_ident!("Track{number}"), |it| constant(&tracks[it]));
            if in_module.is_none() && others.insert(number) {
                let baked = track_of(flight.path).map_err(|fault| self.blame(&fault))?;
                other_tracks.push(quote! {
                    #[allow(non_upper_case_globals)]
                    static #track: ::curveride::Track<'static, #scalar> = #baked;
                });
            }
            if let Some(name) =
                in_module.filter(|_| flight.is_launchable).map(|it| constant(&names[it]))
            {
                constants.push(quote!(pub const #name: usize = #index;));
            }
            // A ship shows the properties of the flight that launched it, so a follower's are never seen.
            let properties =
                self.path_properties(if flight.is_launchable { flight.path } else { first.path })?;
            flights.push(self.flight(flight, &quote!(#track), &properties)?);
        }
        let (kinds, numbers) = (stage.marker_kinds.iter().map(|it| constant(it)), 0..=u16::MAX);
        let (peak, warnings) = (stage.peak, warnings(&stage.warnings, self.span));
        Ok(quote! {
            #warnings
            #(#other_tracks)*
            /// The file's flights and waves.
            pub static STAGE: ::curveride::stage::Stage<'static, #scalar, Properties, MarkerProperties> =
                ::curveride::stage::Stage::new(&[#(#flights),*]);
            /// The most ships that the stage's own waves ever have alive.
            pub const PEAK: usize = #peak;
            /// A player of this stage. A game that launches ships too gives it more room, as in `Player<{ PEAK + 8 }>`.
            pub type Player<const N: usize = PEAK> =
                ::curveride::stage::Player<'static, #scalar, Properties, MarkerProperties, N>;
            /// Each flight's index in the stage.
            pub mod flights { #(#constants)* }
            /// The `kind` of the markers that have each name.
            pub mod markers { #(pub const #kinds: u16 = #numbers;)* }
        })
    }

    fn flight(
        &self,
        flight: &Flight<'_>,
        track: &TokenStream,
        properties: &TokenStream,
    ) -> Result<TokenStream> {
        let Flight { ships, spacing, laps, .. } = *flight;
        let (legs, mode) = (
            flight.legs.iter().map(|leg| self.leg(leg)),
            format_ident!("{}", format!("{:?}", flight.mode)),
        );
        let markers = flight.markers.iter().map(|cue| {
            let (frame, kind, properties) =
                (cue.frame, cue.kind, self.marker_properties(&cue.marker)?);
            Ok(quote!(::curveride::stage::Marker::new(#frame, #kind, #properties)))
        });
        let markers = markers.collect::<Result<Vec<_>>>()?;
        let laps = (laps > 1).then(|| quote!(.laps(#laps)));
        let calls = [
            flight.then.map(|it| quote!(.then(#it))),
            flight.start.map(|it| quote!(.start(#it))),
            flight.mirror_x.map(|it| self.scalar(it)).map(|it| quote!(.mirror_x(#it))),
            flight.mirror_y.map(|it| self.scalar(it)).map(|it| quote!(.mirror_y(#it))),
        ];
        Ok(quote! {
            ::curveride::stage::Flight::new(
                ::curveride::AnyRoute::Track(#track),
                ::curveride::Timeline::new(&[#(#legs),*], ::curveride::Mode::#mode) #laps,
                #properties,
            )
            .markers(&[#(#markers),*])
            .ships(#ships, #spacing)
            #(#calls)*
        })
    }

    fn leg(&self, &Leg { to, frames, ease }: &Leg) -> TokenStream {
        let Some(to) = to.map(|it| self.scalar(it)) else {
            return quote!(::curveride::Leg::wait(#frames));
        };
        let easing = match ease {
            Ease::Named(name, _) => format_ident!("{name}").into_token_stream(),
            Ease::CubicBezier(numbers) => quote!(cubic_bezier(#(#numbers),*)),
        };
        quote!(::curveride::Leg::to_distance(#to).in_frames(#frames).eased(::curveride::Easing::#easing))
    }
}
