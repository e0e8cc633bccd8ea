//! Paths as a side-scroller's ground, with their bridges, loops and islands. `docs/terrain.md` has the rules.
//!
//! ```
//! use curveride_import::ground::Terrain;
//! use curveride_import::{Drawing, Options};
//!
//! let drawing = Drawing::from_path_data("M 0 100 H 200 M 50 40 H 150", &Options::new())?;
//! let terrain = Terrain::new(&drawing.paths().iter().collect::<Vec<_>>())?;
//! assert_eq!(terrain.ground::<f32>().height(100.0), Some(100.0));
//! assert_eq!(terrain.ground::<f32>().land((100, 0), (100, 200)).unwrap().position.y, 40.0);
//! # Ok::<(), curveride_import::Diagnostic>(())
//! ```

mod crossings;
mod curve;
mod faces;
mod heights;
mod join;
mod picture;
mod report;
mod settings;
mod solids;
mod stretch;

use curveride::__private::terrain::{self as stored, Face, GroundPiece, Words};
use curveride::Scalar;
use curveride::terrain::Ground;
use kurbo::{ParamCurve, PathSeg};

use crate::diagnostic::Result;
use crate::path::Path;
use crossings::TooIntricate;
use curve::to_segment;
use heights::Heights;
use join::Chain;
use picture::Solid;
pub use picture::{PALETTE, Picture};
pub use report::{Gap, Mistake, Surface};
pub use settings::check;
#[doc(hidden)]
pub use solids::SolidWords;
use stretch::Stretch;

const MAX_PATHS: usize = 4_000;
const MAX_SEGMENTS: usize = 30_000;
const TOO_LARGE: &str = "takes the ground past its limit of 4,000 paths or 30,000 segments";
const TOO_INTRICATE: &str =
    "is in ground that is too long, or crosses itself too often, to store: divide the level";

/// A level's ground, as `include_ground!` puts it in ROM.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    piece_words: Vec<Words>,
    solid_words: SolidWords,
    pieces: Vec<GroundPiece>,
    faces: Vec<Face>,
    gaps: Vec<Gap>,
    surfaces: Vec<Surface>,
    solids: Vec<Solid>,
}

impl Terrain {
    /// The ground of these paths, which may be in any order and drawn either way.
    ///
    /// # Errors
    /// The first of [its mistakes](Self::with_mistakes).
    pub fn new(paths: &[&Path]) -> Result<Self> {
        let (terrain, mistakes) = Self::with_mistakes(paths);
        mistakes.into_iter().next().map_or(Ok(terrain), |first| Err(first.diagnostic))
    }

    /// What can be built, and why the rest cannot. A bridge that fails leaves a chasm.
    pub fn with_mistakes(paths: &[&Path]) -> (Self, Vec<Mistake>) {
        let (mut stretches, mut mistakes, mut segments) = (Vec::new(), Vec::new(), 0);
        for &path in paths {
            match Stretch::of(path) {
                Ok(stretch) => {
                    segments += stretch.as_ref().map_or(0, |it| it.curves.len());
                    stretches.extend(stretch);
                }
                Err(diagnostic) => mistakes.push(Mistake::new(path, diagnostic)),
            }
            if stretches.len() > MAX_PATHS || segments > MAX_SEGMENTS {
                mistakes.push(Mistake::new(path, path.error(TOO_LARGE)));
                return (Self::default(), mistakes);
            }
        }
        let (chains, gaps) = join::join(stretches, &mut mistakes);
        let terrain = Self::of_chains(chains).unwrap_or_else(|TooIntricate| {
            mistakes
                .extend(paths.first().map(|path| Mistake::new(path, path.error(TOO_INTRICATE))));
            Self::default()
        });
        (Self { gaps, ..terrain }, mistakes)
    }

    fn of_chains(chains: Vec<Chain>) -> std::result::Result<Self, TooIntricate> {
        let are_floors = chains.iter().all(|it| !it.is_closed && !it.are_floors.contains(&false));
        let plain =
            are_floors.then(|| piece_words(chains.iter().flat_map(|it| &it.curves))).flatten();
        let mut solids: Vec<_> = (chains.iter())
            .map(|it| Solid {
                curves: it.curves.clone(),
                is_closed: it.is_closed,
                is_grounded: true,
                is_plain: true,
            })
            .collect();
        let (piece_words, solid_words) = match plain {
            Some(words) => (words, SolidWords::default()),
            None => with_solids(&chains, &mut solids)?,
        };
        let surface = |(chain, solid): (Chain, &Solid)| Surface {
            segments: chain.curves.iter().map(to_segment).collect(),
            paths: chain.paths,
            is_closed: chain.is_closed,
            is_plain: solid.is_plain,
        };
        Ok(Self {
            pieces: piece_words.iter().map(|&words| stored::ground_piece(words)).collect(),
            faces: solid_words.faces.iter().map(|&words| stored::face(words)).collect(),
            surfaces: chains.into_iter().zip(&solids).map(surface).collect(),
            gaps: Vec::new(),
            piece_words,
            solid_words,
            solids,
        })
    }

    /// The ground itself.
    pub fn ground<S: Scalar>(&self) -> Ground<'_, S> {
        let SolidWords { chords, bins, left, .. } = &self.solid_words;
        stored::ground(&self.pieces, (&self.faces, chords, bins, *left))
    }

    /// Each place where a path is, or could be, bridged to the ground on its left.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// Its unbroken surfaces, from left to right.
    pub fn surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    /// How much ROM it takes.
    pub fn bytes(&self) -> usize {
        let SolidWords { chords, bins, .. } = &self.solid_words;
        size_of_val(&*self.pieces)
            + size_of_val(&*self.faces)
            + size_of_val(&**chords)
            + size_of_val(&**bins)
    }

    /// Its pixels within `[left, top, right, bottom]`. With no area, it is all there, in whole tiles of 8 px, from (0, 0) unless
    /// some of it is above or to the left of that.
    ///
    /// # Errors
    /// If the area is empty or too large.
    pub fn picture(&self, area: Option<[i32; 4]>) -> std::result::Result<Picture, String> {
        Picture::of(&self.solids, area)
    }

    /// For the macros alone.
    #[doc(hidden)]
    pub fn words(&self) -> (&[Words], &SolidWords) {
        (&self.piece_words, &self.solid_words)
    }
}

/// `None` unless the curves have one height at each x.
fn piece_words<'a>(curves: impl Iterator<Item = &'a PathSeg>) -> Option<Vec<Words>> {
    let mut words = Vec::new();
    stored::ground_words(&curves.map(to_segment).collect::<Vec<_>>(), |piece| words.push(piece))
        .ok()?;
    Some(words)
}

/// The words of ground that is more than heights. It also finds which `solids` are grounded, and which are plain.
fn with_solids(
    chains: &[Chain],
    solids: &mut [Solid],
) -> std::result::Result<(Vec<Words>, SolidWords), TooIntricate> {
    let heights = Heights::of(chains)?;
    let mut runs = Vec::new();
    for ((chain, solid), width) in chains.iter().zip(solids).zip(heights.widths(chains.len())) {
        let travel = chain
            .curves
            .iter()
            .flat_map(curve::monotone_parts)
            .map(|it| (it.end().x - it.start().x).abs());
        solid.is_grounded = heights.is_grounded(chain, width);
        solid.is_plain = solid.is_grounded && travel.sum::<f64>() <= width + curve::FLATNESS;
        let side = |end, is_start| heights.side(end, is_start).filter(|_| solid.is_grounded);
        let (left, right) =
            (side(chain.start(), true).map(|it| it.reverse()), side(chain.end(), false));
        runs.push((
            left.into_iter().chain(chain.curves.iter().copied()).chain(right).collect(),
            chain.is_closed,
        ));
    }
    Ok((piece_words(heights.pieces(chains).iter()).ok_or(TooIntricate)?, SolidWords::of(runs)?))
}
