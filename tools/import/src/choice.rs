//! Choosing among a drawing's paths and points.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::drawing::Drawing;
use crate::findings::{Label, Name};
use crate::path::Path;
use crate::point::Point;
use crate::tags::{Filter, Key};

/// The most choices that a message lists.
const MAX_CHOICES: usize = 50;

/// For each name, the positions of the paths that answer to it.
pub(crate) type NameIndex = HashMap<Name, Vec<usize>>;

impl Drawing {
    /// The path with an Inkscape label, an SVG id, a Tiled name, a Godot node's name or path, or an
    /// LDtk `entity` or `level/entity/field`.
    ///
    /// If no path has the name itself, it may be that of the nearest `use`, group or layer. Failing
    /// that it may be a filter: `id:17`, `class:enemy`, `layer:waves` or, for LDtk, `world:`,
    /// `level:`, `entity:` and `field:`. Commas join terms that must all hold.
    ///
    /// # Errors
    /// If no path or several have the name. The error lists the choices.
    pub fn named(&self, name: &str) -> Result<&Path> {
        match self.select(name)?[..] {
            [path] => Ok(path),
            ref found => {
                let verb = if self.indices_named(name).is_empty() { "match" } else { "are named" };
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
        let named = self.indices_named(name);
        let filtered =
            Filter::parse(name).filter(|_| named.is_empty()).into_iter().flat_map(|filter| {
                self.paths.iter().filter(move |path| filter.accepts(&path.label.tags))
            });
        named.iter().map(|&index| &self.paths[index]).chain(filtered)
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
            let paths: Vec<_> =
                self.paths.iter().filter(|it| filter.accepts(&it.label.tags)).collect();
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
        names.find(|name| self.indices_named(name) == [path.number() - 1])
    }

    fn indices_named(&self, name: &str) -> &[usize] {
        let index = self.index.get_or_init(|| {
            let [mut own, mut groups] = [NameIndex::new(), NameIndex::new()];
            for (index, Path { label, .. }) in self.paths.iter().enumerate() {
                let alias = label.alias.as_ref().filter(|_| label.alias != label.name);
                for name in label.name.iter().chain(alias) {
                    own.entry(name.clone()).or_default().push(index);
                }
                if let Some(group) = &label.group {
                    groups.entry(group.clone()).or_default().push(index);
                }
            }
            groups.extend(own);
            groups
        });
        index.get(name).map_or(&[], Vec::as_slice)
    }

    /// The path at a position in [`paths`](Self::paths), counted from 1.
    ///
    /// # Errors
    /// If there is none. The error lists the choices.
    pub fn numbered(&self, number: usize) -> Result<&Path> {
        let path = number.checked_sub(1).and_then(|index| self.paths.get(index));
        path.ok_or_else(|| self.not_found(&format!("there is no path number {number}")))
    }

    /// The one path that there is.
    ///
    /// # Errors
    /// If there are none or several. The error lists the choices.
    pub fn only(&self) -> Result<&Path> {
        match &self.paths[..] {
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
        let paths = self.paths.iter().map(|path| &path.label);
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
        self.whole.says(match self.paths[..] {
            [] => format!("{cause}: no path of any length was found"),
            _ => format!("{cause}; the choices are:{}", list(self.paths.iter())),
        })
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
