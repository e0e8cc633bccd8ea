//! A level's stage, written as a game could write it by hand.

use std::collections::{BTreeSet, HashSet};

use curveride_import::stage::{Ease, Flight, Leg, Stage};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Result;

use super::module::Module;
use super::names::constant;
use super::types::Type;
use crate::choice::warnings;
use crate::expand::track_of;

/// The names that a stage adds to its module, which no path can then have.
pub(super) const ITEMS: [&str; 5] = ["stage", "peak", "ships", "flights", "markers"];

/// The markers' names of stages that are played by one game, in the order of their kinds.
pub(super) struct Kinds(Vec<String>);

impl Kinds {
    pub fn new(stages: &[Stage<'_>]) -> Self {
        let names: BTreeSet<_> = stages.iter().flat_map(|stage| &stage.marker_kinds).collect();
        Self(names.into_iter().cloned().collect())
    }

    fn number(&self, name: &String) -> Literal {
        Literal::usize_unsuffixed(self.0.partition_point(|it| it < name))
    }
}

/// What a game needs to play any of some stages.
pub(super) fn player_items(stages: &[Stage<'_>], kinds: &Kinds, scalar: &Type) -> TokenStream {
    let [peak, ships] = [|it: &Stage<'_>| it.peak, |it: &Stage<'_>| it.ship_count()]
        .map(|count| stages.iter().map(count).max().unwrap_or(0));
    let names = kinds.0.iter().map(|name| constant(name));
    let numbers = kinds.0.iter().map(|name| kinds.number(name));
    quote! {
        /// The most ships that a stage's own waves ever have alive.
        pub const PEAK: usize = #peak;
        /// All the ships that they launch: the room needed if the game keeps each, as in a formation.
        pub const SHIPS: usize = #ships;
        /// A game that launches ships too gives it more room, as in `Player<{ PEAK + 8 }>`.
        pub type Player<const N: usize = PEAK> =
            ::curveride::stage::Player<'static, #scalar, Properties, MarkerProperties, N>;
        /// The `kind` of the markers that have each name.
        pub mod markers { #(pub const #names: u16 = #numbers;)* }
    }
}

impl Module<'_> {
    /// `names` are those of the paths' flights, and `tracks` those of their tracks.
    pub fn stage(
        &self,
        stage: &Stage<'_>,
        kinds: &Kinds,
        names: &[String],
        tracks: &[String],
    ) -> Result<TokenStream> {
        let numbers: Vec<_> = stage.marker_kinds.iter().map(|name| kinds.number(name)).collect();
        let (mut flights, mut constants, mut other_tracks) = (Vec::new(), Vec::new(), Vec::new());
        let (scalar, mut others) = (&self.options.scalar, HashSet::new());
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
            let shown = if flight.is_launchable { flight } else { &stage.flights[0] };
            flights.push(self.flight(
                flight,
                &track,
                &self.path_properties(shown.path)?,
                &numbers,
            )?);
        }
        let player = player_items(std::slice::from_ref(stage), kinds, scalar);
        let warnings = warnings(&stage.warnings, self.span);
        Ok(quote! {
            #warnings
            #(#other_tracks)*
            /// The file's flights and waves.
            pub static STAGE: ::curveride::stage::Stage<'static, #scalar, Properties, MarkerProperties> =
                ::curveride::stage::Stage::new(&[#(#flights),*]);
            #player
            /// Each flight's index in the stage.
            pub mod flights { #(#constants)* }
        })
    }

    fn flight(
        &self,
        flight: &Flight<'_>,
        track: &Ident,
        properties: &TokenStream,
        kinds: &[Literal],
    ) -> Result<TokenStream> {
        let Flight { ships, spacing, laps, .. } = *flight;
        let legs = flight.legs.iter().map(|leg| self.leg(leg));
        let mode = Ident::new(&format!("{:?}", flight.mode), self.span);
        let markers = flight.markers.iter().map(|cue| {
            let (frame, kind, properties) =
                (cue.frame, &kinds[usize::from(cue.kind)], self.marker_properties(&cue.marker)?);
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
