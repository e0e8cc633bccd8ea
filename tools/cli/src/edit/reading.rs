//! The file as a save would leave it, read back by the importer. Whatever the page shows comes from
//! here, and so does whatever is saved, which is why the two agree with each other and with the game.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};

use anyhow::{Result, anyhow, ensure};
use curveride_import::__private::curves;
use curveride_import::{Drawing, Path, Point};

use super::level::{Key, Level, LevelPath, Marker};
use super::links;
use super::reshape::carry_marker;
use super::shape::quantized;
use super::snapshot::{Snapshot, cubics_of, import, points_of};
use crate::input::Input;

pub struct Reading<'a> {
    /// With each marker at its place, and each link spelt out.
    pub level: Level,
    pub drawing: Cow<'a, Drawing>,
    /// Empty for a file that is only watched.
    pub bytes: Vec<u8>,
    /// For each of the level's paths, its index in the drawing, unless it has no length.
    path_indices: Vec<Option<usize>>,
    point_indices: Vec<Option<usize>>,
    /// The reverse, by a path's number.
    keys: HashMap<usize, Key>,
}

impl<'a> Reading<'a> {
    /// A style sheet can move or hide a new element in ways that no writer foresees, so this fails
    /// unless the text gives exactly the level.
    pub fn new(base: &'a Snapshot, mut level: Level, ground: &str, input: &Input) -> Result<Self> {
        let Ok(svg) = &base.svg else { return Ok(Self::of_watched(base, level)) };
        complete(&mut level, &base.level);
        let edited = edited_paths(&level, &base.level);
        let mut bound: HashSet<_> = (level.markers.iter())
            .filter(|it| it.locked.is_none() && is_touched(it, &base.level, &edited))
            .map(|marker| marker.key)
            .collect();
        // Each turn after the first binds a marker or redraws a path that no earlier one did.
        loop {
            let mut spelt = level.clone();
            links::spell_out(&mut spelt, &base.level, &bound, ground);
            let bytes = svg.with_changes(&base.drawing, &base.level, &spelt)?;
            let drawing = match bytes == svg.bytes() {
                true => Cow::Borrowed(&base.drawing),
                false => Cow::Owned(import(&bytes, input)?),
            };
            let (reading, has_strangers) = Self::paired(base, spelt, drawing, bytes);
            if !reading.amend(&mut level, &mut bound, &edited) {
                reading.check()?;
                ensure!(!has_strangers, "the change would uncover another shape in the file");
                return Ok(reading);
            }
        }
    }

    fn of_watched(base: &'a Snapshot, Level { screen, .. }: Level) -> Self {
        let level = Level { screen, ..base.level.clone() };
        Self {
            path_indices: level.paths.iter().map(|path| path.origin).collect(),
            point_indices: level.markers.iter().map(|marker| marker.origin).collect(),
            keys: level.paths.iter().map(|path| (path.key + 1, path.key)).collect(),
            drawing: Cow::Borrowed(&base.drawing),
            bytes: Vec::new(),
            level,
        }
    }

    /// Also gives whether the drawing has a path that the level does not.
    fn paired(
        base: &Snapshot,
        level: Level,
        drawing: Cow<'a, Drawing>,
        bytes: Vec<u8>,
    ) -> (Self, bool) {
        let mut paths: VecDeque<_> = drawing.paths().iter().collect();
        let found = level.paths.iter().map(|it| take(&mut paths, |read| reads_as(base, it, read)));
        let path_indices: Vec<_> = found.map(|path| Some(path?.number() - 1)).collect();
        let has_strangers = !paths.is_empty();

        let mut points: VecDeque<_> = points_of(&drawing).collect();
        let point_indices = level.markers.iter().map(|wanted| {
            let found = take(&mut points, |point| {
                let [x, y] = point.position();
                point.name().unwrap_or_default() == wanted.name
                    && quantized((x, y).into()) == quantized(wanted.at)
            });
            found.map(|point| point.number() - 1)
        });
        let point_indices = point_indices.collect();
        let numbers = path_indices.iter().zip(&level.paths);
        let keys = numbers.filter_map(|(index, path)| Some(((*index)? + 1, path.key))).collect();
        (Self { level, drawing, bytes, path_indices, point_indices, keys }, has_strangers)
    }

    /// Changes what the next try writes, where this one was not read as it was meant.
    fn amend(&self, level: &mut Level, bound: &mut HashSet<Key>, edited: &HashSet<Key>) -> bool {
        let mut is_amended = false;
        // A small circle that has been given a name has become a marker.
        for (path, (_, read)) in level.paths.iter_mut().zip(self.paths()) {
            if read.is_none() && path.origin.is_some() && !path.is_redrawn {
                (path.is_redrawn, is_amended) = (true, true);
            }
        }
        if is_amended {
            return true;
        }
        for (marker, (_, point)) in level.markers.iter_mut().zip(self.markers()) {
            let owners = point.map(|point| self.owners(point)).unwrap_or_default();
            let is_new_marker =
                marker.paths.is_empty() && owners.iter().any(|it| edited.contains(it));
            let is_taken =
                !marker.paths.is_empty() && owners.iter().any(|it| !marker.paths.contains(it));
            if is_new_marker {
                marker.paths = owners;
            }
            is_amended |=
                (is_new_marker || is_taken) && marker.locked.is_none() && bound.insert(marker.key);
        }
        is_amended
    }

    fn check(&self) -> Result<()> {
        let paths = self.paths().filter(|(path, read)| read.is_none() && path.shape.has_length());
        let markers = self.markers().filter(|(_, read)| read.is_none());
        let mut lost = paths.map(|(it, _)| &it.name).chain(markers.map(|(it, _)| &it.name));
        lost.next().map_or(Ok(()), |name| {
            Err(anyhow!(
                "{name:?} would not read back as it is drawn; a style rule in the file may move it"
            ))
        })
    }

    /// Each of the level's paths, and what the importer reads for it.
    pub fn paths(&self) -> impl Iterator<Item = (&LevelPath, Option<&Path>)> {
        let read = self.path_indices.iter().map(|it| it.map(|index| &self.drawing.paths()[index]));
        self.level.paths.iter().zip(read)
    }

    pub fn markers(&self) -> impl Iterator<Item = (&Marker, Option<&Point>)> {
        let read =
            self.point_indices.iter().map(|it| it.map(|index| &self.drawing.points()[index]));
        self.level.markers.iter().zip(read)
    }

    pub fn path(&self, key: Key) -> Option<&Path> {
        self.paths().find(|(path, _)| path.key == key)?.1
    }

    pub fn key_of(&self, number: usize) -> Option<Key> {
        self.keys.get(&number).copied()
    }

    /// The paths on which the game is told of a point.
    pub fn owners(&self, point: &Point) -> Vec<Key> {
        self.drawing.owners(point).filter_map(|path| self.key_of(path.number())).collect()
    }
}

fn reads_as(base: &Snapshot, wanted: &LevelPath, read: &Path) -> bool {
    let LevelPath { name, shape, .. } = wanted;
    // Most paths are untouched, and this is the quick way to know them.
    let is_untouched = || {
        let old = base.level.original_path(wanted).filter(|old| old.shape == *shape);
        old.and_then(|old| old.origin)
            .is_some_and(|it| curves(&base.drawing.paths()[it]) == curves(read))
    };
    // A node that merely lies near the spline keeps its own handles until its path is written anew.
    let has_its_curves = || [shape.curves_as_stored(), shape.curves()].contains(&cubics_of(read));
    read.name().unwrap_or_default() == name
        && read.is_closed() == shape.closed
        && (is_untouched() || has_its_curves())
}

/// Both lists are in nearly the same order, so the search is short.
fn take<T>(rest: &mut VecDeque<T>, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
    rest.remove(rest.iter().position(is_wanted)?)
}

/// Puts back the shapes that the page left out, and carries markers onto their paths' new shapes.
fn complete(level: &mut Level, base: &Level) {
    for path in level.paths.iter_mut().filter(|path| path.shape.nodes.is_empty()) {
        path.shape = base.original_path(path).map(|old| old.shape.clone()).unwrap_or_default();
    }
    for index in 0..level.markers.len() {
        let marker = &level.markers[index];
        if let Some(path) =
            marker.was.as_ref().and(marker.paths.first()).and_then(|&it| level.path(it))
        {
            level.markers[index].at = carry_marker(marker, &path.shape);
        }
    }
}

fn edited_paths(level: &Level, base: &Level) -> HashSet<Key> {
    let is_edited = |path: &&LevelPath| {
        base.original_path(path).is_none_or(|old| {
            !path.has_labels_of(old)
                || path.then != old.then
                || !path.shape.is_same_curve(&old.shape)
        })
    };
    level.paths.iter().filter(is_edited).map(|path| path.key).collect()
}

fn is_touched(marker: &Marker, base: &Level, edited: &HashSet<Key>) -> bool {
    marker.paths.iter().any(|key| edited.contains(key))
        || base
            .original_marker(marker)
            .is_none_or(|old| !marker.is_written_as(old) || marker.paths != old.paths)
}
