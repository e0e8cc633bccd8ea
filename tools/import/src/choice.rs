//! Choosing among a drawing's paths and points.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::drawing::Drawing;
use crate::label::Label;
use crate::names::{distinct, snake_case};
use crate::path::Path;
use crate::point::Point;
use crate::reserved::Reserved;
use crate::tags::{Filter, Key};

/// The most choices that a message lists.
const MAX_CHOICES: usize = 50;

impl Drawing {
    /// The path with an Inkscape label, an SVG id, a Tiled name, a Godot node's name or path, or an
    /// LDtk `entity` or `level/entity/field`.
    ///
    /// If no path has the name itself, it may be that of the nearest `use`, group or layer. Failing
    /// that it may be a filter: `id:17`, `class:enemy`, `layer:waves` or, for LDtk, `world:`,
    /// `level:`, `entity:` and `field:`. Commas join terms that must all hold.
    ///
    /// Where no listed path answers, a Godot `Line2D` or an LDtk field of one point may, and so may
    /// a marker's circle to its own name or id.
    ///
    /// # Errors
    /// If no path or several have the name. The error lists the choices.
    pub fn named(&self, name: &str) -> Result<&Path> {
        match self.select(name)?[..] {
            [path] => Ok(path),
            ref found => {
                let verb = if self.index.get(name).is_empty() { "match" } else { "are named" };
                let (count, name, choices) =
                    (found.len(), quoted(name), list(found.iter().copied()));
                Err(self
                    .whole
                    .says(format!("{count} paths {verb} {name}; choose by number:{choices}")))
            }
        }
    }

    /// Every path that has a name, as [`named`](Self::named) understands it.
    pub fn all_named(&self, name: &str) -> impl Iterator<Item = &Path> + use<'_> {
        let named = self.index.get(name);
        let filter = Filter::parse(name).filter(|_| named.is_empty());
        let filtered = filter.map(|filter| self.passing(&filter)).unwrap_or_default();
        named.iter().map(|&index| &self.shapes[index]).chain(filtered)
    }

    fn passing(&self, filter: &Filter) -> Vec<&Path> {
        let is_by_id = filter.0.iter().any(|term| term.0 == Key::Id);
        let passing = self.shapes.iter().filter(|path| filter.accepts(&path.label.tags));
        let (listed, others): (Vec<_>, Vec<_>) = passing
            .filter(|path| is_by_id || !path.is_marker_circle())
            .partition(|path| path.label.on_request.is_none());
        if listed.is_empty() { others } else { listed }
    }

    /// Like [`all_named`](Self::all_named), for a name that must choose something.
    ///
    /// # Errors
    /// If no path has the name. The error lists the choices.
    pub fn select(&self, name: &str) -> Result<Vec<&Path>> {
        let paths: Vec<_> = self.all_named(name).collect();
        match (paths.is_empty(), Filter::parse(name)) {
            (false, _) => Ok(paths),
            (true, None) => Err(self.not_found(&format!("no path is named {}", quoted(name)))),
            (true, Some(filter)) => Err(self.no_match("no path", name, &filter)),
        }
    }

    /// The paths and the points that pass a filter such as `layer:waves` or `level:Top`. A bare name
    /// is that of an LDtk level, or else of a layer.
    ///
    /// # Errors
    /// If nothing passes. The error lists the choices.
    pub fn part(&self, name: &str) -> Result<(Vec<&Path>, Vec<&Point>)> {
        let bare = |key| Filter(vec![(key, name.to_owned())]);
        let filters = Filter::parse(name)
            .map_or_else(|| vec![bare(Key::Level), bare(Key::Layer)], |it| vec![it]);
        for filter in &filters {
            let paths = self.passing(filter);
            let points: Vec<_> =
                self.points().iter().filter(|it| filter.accepts(&it.label.tags)).collect();
            if !paths.is_empty() || !points.is_empty() {
                return Ok((paths, points));
            }
        }
        Err(self.no_match(
            "nothing",
            name,
            &Filter(filters.into_iter().flat_map(|it| it.0).collect()),
        ))
    }

    /// The points that share their coordinates with some paths: those of the same LDtk levels, and
    /// in any other format all of them.
    pub fn points_beside(&self, paths: &[&Path]) -> Vec<&Point> {
        let spaces: HashSet<_> = paths.iter().map(|path| path.label.space).collect();
        self.points().iter().filter(|point| spaces.contains(&point.label.space)).collect()
    }

    /// A name for which [`named`](Self::named) gives this path, if there is one. Unlike a number,
    /// it still holds when other paths are added.
    pub fn unique_name<'a>(&self, path: &'a Path) -> Option<&'a str> {
        let Label { name, alias, group, .. } = &path.label;
        let mut names = [name, alias, group].into_iter().filter_map(Option::as_deref);
        names.find(|name| self.index.get(name) == [path.number() - 1])
    }

    /// What code calls each of some paths, in snake case and no two alike. That is a path's own name
    /// if no other here has it, or else what best tells it apart and survives an edit.
    pub fn identifiers(&self, paths: &[&Path]) -> Vec<String> {
        let mut holders = HashMap::<_, usize>::new();
        for name in paths.iter().filter_map(|path| path.name()) {
            *holders.entry(snake_case(name)).or_default() += 1;
        }
        let wanted = paths.iter().map(|path| match (path.name(), path.id()) {
            (Some(name), _) if holders[&snake_case(name)] == 1 => name.to_owned(),
            (Some(name), _) => {
                self.unique_name(path).filter(|_| path.level().is_none()).unwrap_or(name).to_owned()
            }
            (None, Some(id)) => format!("id_{id}"),
            (None, None) => {
                self.unique_name(path).map_or_else(|| path.number().to_string(), str::to_owned)
            }
        });
        let wanted: Vec<_> = wanted.collect();
        distinct(wanted.iter().map(String::as_str), "path", &["paths", "tracks", "points"])
    }

    /// The paths on which a point is a marker.
    pub fn owners(&self, point: &Point) -> impl Iterator<Item = &Path> + use<'_> {
        self.owners.of_point[point.number - 1].iter().map(|&index| &self.shapes[index])
    }

    /// Why a point is a marker on no path, as words to follow its name. `None` if it is one.
    pub fn why_no_marker(&self, point: &Point) -> Option<&'static str> {
        self.owners(point).next().is_none().then(|| why_on_no_path(point))
    }

    /// The points [beside](Self::points_beside) some chosen paths that mark none of them, nor any
    /// other of the drawing's [paths](Self::paths). Each comes with the reason.
    pub fn strays(&self, chosen: &[&Path]) -> Vec<(&Point, &'static str)> {
        let numbers: HashSet<_> = chosen.iter().map(|path| path.number()).collect();
        let counts =
            |path: &Path| path.label.on_request.is_none() || numbers.contains(&path.number());
        let points = self.points_beside(chosen).into_iter();
        let strays = points.filter(|point| !self.owners(point).any(counts));
        strays.map(|point| (point, why_on_no_path(point))).collect()
    }

    /// How to choose what the file has in place of paths, if it has such.
    pub fn unlisted_hint(&self) -> Option<String> {
        let other = self.shapes[self.paths().len()..].iter().find(|it| !it.is_marker_circle())?;
        Some(match other.label.tags.values(Key::Field).next() {
            Some(field) => format!(
                "a field of one Point is a path when it is chosen, as by {}",
                quoted(&format!("field:{field}"))
            ),
            None => r#"a Line2D is a path when it is chosen, by its name or by "class:Line2D""#
                .to_owned(),
        })
    }

    /// The path at a position in [`paths`](Self::paths), counted from 1.
    ///
    /// # Errors
    /// If there is none. The error lists the choices.
    pub fn numbered(&self, number: usize) -> Result<&Path> {
        let path = number.checked_sub(1).and_then(|index| self.shapes.get(index));
        let path = path.filter(|path| !path.is_marker_circle());
        path.ok_or_else(|| self.not_found(&format!("there is no path number {number}")))
    }

    /// The one path that there is.
    ///
    /// # Errors
    /// If there are none or several. The error lists the choices.
    pub fn only(&self) -> Result<&Path> {
        match self.paths() {
            [path] => Ok(path),
            [] => Err(self.not_found("there is nothing to follow")),
            paths => {
                Err(self
                    .not_found(&format!("there are {} paths, so one must be chosen", paths.len())))
            }
        }
    }

    /// Lists the values that the file has for each key of a filter.
    fn no_match(&self, subject: &str, text: &str, filter: &Filter) -> Diagnostic {
        let paths = self.shapes.iter().map(|path| &path.label);
        let labels = paths.chain(self.points().iter().map(|point| &point.label));
        let mut cause = format!("{subject} matches {}", quoted(text));
        for (key, _) in &filter.0 {
            let known: BTreeSet<_> = labels.clone().flat_map(|it| it.tags.values(*key)).collect();
            let listed: Vec<_> = known.iter().take(MAX_CHOICES).map(|it| quoted(it)).collect();
            let more = if known.len() > MAX_CHOICES { ", and more" } else { "" };
            if !known.is_empty() {
                cause += &format!("; `{}` can be {}{more}", key.word(), listed.join(", "));
            } else if filter.0.len() == 1 {
                cause += &format!("; no path or point has any `{}`", key.word());
            }
        }
        self.whole.says(cause)
    }

    fn not_found(&self, cause: &str) -> Diagnostic {
        let hint = self.unlisted_hint().map_or(String::new(), |hint| format!("; {hint}"));
        self.whole.says(match self.paths() {
            [] => format!("{cause}: no path of any length was found{hint}"),
            paths => format!("{cause}; the choices are:{}", list(paths.iter())),
        })
    }
}

fn why_on_no_path(point: &Point) -> &'static str {
    match Reserved::Path.first(point.properties()) {
        _ if point.label.never_marker => {
            "comes from a path's own object, such as a circle over 16 px across"
        }
        _ if !point.can_mark() => "has no name",
        Some(_) => "has a `path` that gives no path within reach",
        None if point.label.under_path.is_some() => "is out of reach of the path that it is under",
        None => "is within reach of no path",
    }
}

fn list<'a>(paths: impl ExactSizeIterator<Item = &'a Path>) -> String {
    let left_out = paths.len().saturating_sub(MAX_CHOICES);
    let lines = paths.take(MAX_CHOICES).map(|path| {
        let Label { name, alias, group, hidden, .. } = &path.label;
        let part = |before, name: &Option<_>| {
            name.as_deref().map_or(String::new(), |name| format!("{before}{}", quoted(name)))
        };
        format!(
            "\n  {}  {}{}{}{}",
            path.number(),
            name.as_deref().map_or("(no name)".to_owned(), quoted),
            if alias == name { String::new() } else { part(" or ", alias) },
            part(" in ", group),
            if *hidden { ", hidden" } else { "" }
        )
    });
    lines.chain((left_out > 0).then(|| format!("\n  and {left_out} more"))).collect()
}
