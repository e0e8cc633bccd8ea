//! Which paths each point belongs to. This is decided over the whole file, before any path is chosen.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::nearby::Nearby;
use crate::diagnostic::{Diagnostic, Result};
use crate::index::NameIndex;
use crate::path::Path;
use crate::point::Point;
use crate::properties::Value;
use crate::reserved::Reserved;

/// Paths that are less than this much farther than the nearest share a point. In pixels as drawn.
const TIE: f64 = 1.0;
/// The most paths that a warning names.
const MAX_NAMED: usize = 5;
/// Where thousands of paths and points share a screen, each point is as near to many paths, and their
/// markers grow as the square. These limits count paths that take a point, and parts that pass one.
const MAX_CLAIMS: usize = 1_000_000;
const MAX_PASSES: usize = 32 * MAX_CLAIMS;
const TOO_CROWDED: &str = "so many points lie on so many paths that they pass the limit of \
    1,000,000 markers; give each point a `path`, or put it in its path's group or layer";

/// For each point, the indices of the paths that it marks, in ascending order.
#[derive(Clone, Debug)]
pub(crate) struct Owners {
    pub of_point: Vec<Vec<usize>>,
    /// The points that several paths share for want of a `path`.
    pub ties: Vec<usize>,
}

impl Owners {
    /// The first `listed` of `paths` are those that need no choosing by name.
    pub fn new(
        paths: &[Path],
        listed: usize,
        names: &NameIndex,
        points: &[Point],
        nests: &[usize],
    ) -> Result<Self> {
        let mut search = Search::new(paths, points);
        let mut of_point = vec![Vec::new(); points.len()];
        let (mut assigned, mut free) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (index, point) in points.iter().enumerate().filter(|(_, it)| it.can_mark()) {
            let targets = match (Reserved::Path.first(point.properties()), &point.label.under_path)
            {
                (Some(property), _) => Target::all_in(property.value(), names),
                (None, Some(node)) => vec![Target::Name(node.to_string())],
                (None, None) => {
                    free.push(index);
                    continue;
                }
            };
            targets.into_iter().for_each(|it| assigned.entry(it).or_default().push(index));
        }
        for (target, indices) in &assigned {
            match target {
                Target::Number(number) => search.claim(&[number - 1], indices)?,
                Target::Name(name) => search.claim(names.get(name), indices)?,
            }
        }
        for (owners, claims) in of_point.iter_mut().zip(search.take_claims()) {
            owners.extend(claims.iter().map(|claim| claim.path));
        }

        let nearest = search.nearest(0..listed, &free, nests)?;
        let ties = (0..points.len()).filter(|&point| nearest[point].len() > 1).collect();
        // A `Line2D` may be mere art, so it takes no marker from a listed path.
        let rivals = paths.iter().take_while(|path| !path.is_marker_circle()).count();
        let with_spares =
            search.nearest(0..rivals, if rivals > listed { &free } else { &[] }, nests)?;
        for ((owners, nearest), with_spares) in of_point.iter_mut().zip(nearest).zip(with_spares) {
            owners.extend(nearest);
            owners.extend(with_spares.into_iter().filter(|&path| path >= listed));
            owners.sort_unstable();
            owners.dedup();
        }
        Ok(Self { of_point, ties })
    }

    /// The warning for one of the `ties`.
    pub fn tie(&self, point: &Point, listed: &[Path]) -> Diagnostic {
        let mut owners =
            self.of_point[point.number - 1].iter().filter_map(|&path| listed.get(path));
        let mut named: Vec<_> = owners.clone().take(MAX_NAMED).map(Path::title).collect();
        named.extend(owners.nth(MAX_NAMED).map(|_| "more".to_owned()));
        point.error(format!(
            "is as near to {}, so it is a marker on each; to choose, give it the property `path` \
             with a path's name, or put it in that path's group or layer",
            named.join(" and ")
        ))
    }
}

/// Whether a point's `path`, or an entry of it, is a name or a reference that no path answers to.
pub(crate) fn names_no_path(value: &Value, names: &NameIndex) -> bool {
    let is_unknown = |it: &Target| matches!(it, Target::Name(name) if names.get(name).is_empty());
    match value {
        Value::Reference(it) => it.paths().is_empty(),
        Value::List(items) => items.iter().any(|it| names_no_path(it, names)),
        Value::Text(_) | Value::Int(_) => Target::all_in(value, names).iter().any(is_unknown),
        _ => false,
    }
}

/// One entry of a point's `path`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Number(usize),
    Name(String),
}

impl Target {
    fn all_in(value: &Value, names: &NameIndex) -> Vec<Self> {
        let is_known = |name: &&str| !names.get(name).is_empty();
        match value {
            Value::Reference(it) => it.paths().iter().copied().map(Self::Number).collect(),
            Value::List(items) => items.iter().flat_map(|it| Self::all_in(it, names)).collect(),
            Value::Text(text) if is_known(&text.as_str()) => vec![Self::Name(text.clone())],
            // SVG has no lists, so there it is `a, b` or `a b`, or as in JSON.
            Value::Text(text) => {
                let parts = text.split(',').map(|it| it.trim_matches([' ', '[', ']', '"', '#']));
                let parts = parts.flat_map(|part| match is_known(&part) {
                    true => vec![part],
                    false => part.split_whitespace().map(|it| it.trim_matches('#')).collect(),
                });
                parts.map(|name| Self::Name(name.to_owned())).collect()
            }
            other => vec![Self::Name(other.to_string())],
        }
    }
}

/// A path that is within reach of a point.
#[derive(Clone, Copy)]
struct Claim {
    path: usize,
    gap: f64,
}

struct Search<'a> {
    paths: &'a [Path],
    points: &'a [Point],
    /// By point.
    claims: Vec<Vec<Claim>>,
    /// By point, the gap to the nearest path so far, where only the nearest count.
    least_gaps: Option<Vec<f64>>,
    claim_count: usize,
    pass_count: usize,
}

impl<'a> Search<'a> {
    fn new(paths: &'a [Path], points: &'a [Point]) -> Self {
        let claims = vec![Vec::new(); points.len()];
        Self { paths, points, claims, least_gaps: None, claim_count: 0, pass_count: 0 }
    }

    fn take_claims(&mut self) -> Vec<Vec<Claim>> {
        std::mem::replace(&mut self.claims, vec![Vec::new(); self.points.len()])
    }

    /// By point, the nearest paths in the innermost group around it that has any within reach.
    fn nearest(
        &mut self,
        paths: Range<usize>,
        points: &[usize],
        nests: &[usize],
    ) -> Result<Vec<Vec<usize>>> {
        self.least_gaps = Some(vec![f64::INFINITY; self.points.len()]);
        // By group, its paths and the points that still have none.
        let mut groups = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        for path in paths.take_while(|_| !points.is_empty()) {
            groups.entry(self.paths[path].label.nest).or_default().0.push(path);
        }
        for &point in points {
            groups.entry(self.points[point].label.nest).or_default().1.push(point);
        }
        while let Some((nest, (paths, points))) = groups.pop_last() {
            self.claim(&paths, &points)?;
            if nest > 0 {
                let outer = groups.entry(nests[nest]).or_default();
                outer.0.extend(paths);
                outer.1.extend(points.into_iter().filter(|&it| self.claims[it].is_empty()));
            }
        }
        let least_gaps = self.least_gaps.take().unwrap_or_default();
        let nearest = self.take_claims().into_iter().zip(least_gaps).map(|(claims, least)| {
            let tied = claims.into_iter().filter(|it| is_tied(it.gap, least, &self.paths[it.path]));
            tied.map(|claim| claim.path).collect()
        });
        Ok(nearest.collect())
    }

    /// Lets each of some paths claim those of some points that it passes.
    fn claim(&mut self, paths: &[usize], points: &[usize]) -> Result<()> {
        // LDtk's levels overlap, each in coordinates of its own.
        let mut spaces = HashMap::<_, Vec<_>>::new();
        for &point in points.iter().take_while(|_| !paths.is_empty()) {
            spaces.entry(self.points[point].label.space).or_default().push(point);
        }
        let spaces: HashMap<_, _> =
            spaces.into_iter().map(|(space, it)| (space, Nearby::new(self.points, &it))).collect();
        for &index in paths.iter().take_while(|_| !spaces.is_empty()) {
            let path = &self.paths[index];
            if let Some(nearby) = spaces.get(&path.label.space) {
                nearby.for_each_pass(path, |pass| self.note(index, pass.point, pass.gap));
            }
            if self.claim_count > MAX_CLAIMS || self.pass_count > MAX_PASSES {
                return Err(path.label.place.says(TOO_CROWDED));
            }
        }
        Ok(())
    }

    fn note(&mut self, index: usize, point: usize, gap: f64) {
        self.pass_count += 1;
        let path = &self.paths[index];
        let node_above = self.points[point].label.under_path.as_deref();
        let is_another_paths = node_above.is_some_and(|node| path.id() != Some(node));
        if is_another_paths || path.label.own_point == Some(point + 1) {
            return;
        }
        if let Some(least) = self.least_gaps.as_mut().map(|gaps| &mut gaps[point]) {
            *least = least.min(gap);
            if !is_tied(gap, *least, path) {
                return;
            }
        }
        match self.claims[point].last_mut().filter(|claim| claim.path == index) {
            Some(claim) => claim.gap = claim.gap.min(gap),
            None => {
                self.claim_count += 1;
                self.claims[point].push(Claim { path: index, gap });
            }
        }
    }
}

/// The margin keeps a path that is exactly 1 px farther out, however scaling has rounded.
fn is_tied(gap: f64, least: f64, path: &Path) -> bool {
    gap - least < (TIE - 1e-6) * path.drawn_pixel
}
