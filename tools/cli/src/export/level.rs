//! A level's tracks, markers and points.

use std::collections::HashMap;

use anyhow::Result;
use curveride::{__private, I16F16, Route, Track};
use curveride_import::names::distinct;
use curveride_import::{Drawing, Marker, Path, Point};

use super::literals::{fixed, hex, in_comment};
use super::names::words_or;
use super::writer::Writer;

/// `sizeof(cri_piece)`, and `sizeof(cri_track)` on a 32-bit target.
const PIECE_BYTES: usize = 32;
const TRACK_BYTES: usize = 12;

pub struct Level {
    pub writer: Writer,
    pub track_bytes: usize,
    /// The identifiers of the tables of tracks, paths and points.
    tables: [String; 3],
    /// The identifier of each path's track.
    pub tracks: Vec<String>,
    /// The identifier of each point's list of properties, by its number in the drawing.
    point_properties: HashMap<usize, String>,
    /// The same for each path, after that of its pieces.
    path_arrays: HashMap<usize, (String, String)>,
}

impl Level {
    /// Names the tracks, with none of the `reserved` words, and writes nothing yet.
    pub fn new(stem: &str, drawing: &Drawing, paths: &[&Path], reserved: &[&str]) -> Self {
        const TABLES: [&str; 3] = ["tracks", "paths", "points"];
        let mut writer = Writer::new(stem);
        let tables = TABLES.map(|it| writer.identifier(it));
        let names: Vec<_> = drawing.identifiers(paths).iter().map(|it| words_or(it, "")).collect();
        let names =
            distinct(names.iter().map(String::as_str), "path", &[&TABLES, reserved].concat());
        let tracks = names.iter().map(|name| writer.identifier(name)).collect();
        Self {
            writer,
            track_bytes: 0,
            tables,
            tracks,
            point_properties: HashMap::new(),
            path_arrays: HashMap::new(),
        }
    }

    pub fn write(&mut self, paths: &[&Path], points: &[&Point]) -> Result<()> {
        let prefix = self.writer.prefix.clone();
        self.writer.header += "\n";
        self.writer.define(&format!("{prefix}_track_count"), paths.len());
        self.writer.define(&format!("{prefix}_point_count"), points.len());
        self.writer.path_indices = paths.iter().map(|it| it.number()).zip(0..).collect();
        self.writer.point_indices = points.iter().map(|it| it.number()).zip(0..).collect();

        let owners = told_apart(&prefix, "point", points.iter().map(|it| (it.name(), it.number())));
        let point_entries = (points.iter().zip(&owners).enumerate())
            .map(|(index, (point, owner))| self.point(point, owner, index))
            .collect::<Result<_>>()?;
        let path_entries = (paths.iter().enumerate())
            .map(|(index, path)| self.path(path, index))
            .collect::<Result<_>>()?;
        let track_entries = self.tracks.iter().map(|track| format!("&{track}")).collect();

        self.writer.header += "\n/* The first two tables are in the same order. */\n";
        let tables: [(_, Vec<_>, _); 3] = [
            ("track_address", track_entries, "0"),
            ("path", path_entries, "{0, 0, 0, 0, 0, 0, 0, 0, 0}"),
            ("point", point_entries, "{0, 0, 0, 0}"),
        ];
        for (name, (kind, entries, blank)) in self.tables.iter().zip(tables) {
            let entries = if entries.is_empty() { vec![blank.to_owned()] } else { entries };
            self.writer.public_table(kind, name, &entries);
        }
        Ok(())
    }

    /// Gives its entry in the table of paths.
    fn path(&mut self, path: &Path, index: usize) -> Result<String> {
        let (identifier, mut pieces) = (self.tracks[index].clone(), Vec::new());
        let track = path.bake::<I16F16>(&mut pieces)?;
        let (number, name) = (path.number(), spaced_comment(path.name()));
        self.writer.header +=
            &format!("\n/* Path {number}{name}. */\nextern const cr_track {identifier};\n");
        self.writer.define(&format!("{identifier}_index"), index);
        let pieces = self.pieces(track, &identifier);
        self.writer.source += &format!(
            "const cr_track {identifier} CRI_FLASH = {{{{{pieces}, {pieces} + {}, {:#010x}}}}};\n",
            track.piece_count(),
            track.fingerprint(),
        );
        let markers = self.markers(&path.markers()?, &identifier);
        let properties = self.writer.properties(&identifier, path.properties());
        self.path_arrays.insert(number, (pieces, properties.clone()));
        let [name, class] =
            [path.name(), path.class()].map(|it| self.writer.text(it.unwrap_or_default()));
        let hidden = u8::from(path.is_hidden());
        Ok(format!("{{{name}, {class}, &{identifier}, {markers}, {properties}, {hidden}}}"))
    }

    /// The identifiers of a path's two arrays. One that only `then` leads to gets them here.
    pub fn pieces_and_properties(
        &mut self,
        path: &Path,
        track: Track<'_, I16F16>,
    ) -> (String, String) {
        if !self.path_arrays.contains_key(&path.number()) {
            let name = self.writer.identifier("sequel");
            let arrays =
                (self.pieces(track, &name), self.writer.properties(&name, path.properties()));
            self.path_arrays.insert(path.number(), arrays);
        }
        self.path_arrays[&path.number()].clone()
    }

    /// `STEM_flight_NAME`, for one of the level's paths.
    pub fn flight_constant(&self, path: &Path) -> String {
        let track = &self.tracks[self.writer.path_indices[&path.number()]];
        let (prefix, name) = track.split_at(self.writer.prefix.len());
        format!("{prefix}_flight{name}")
    }

    /// Gives the identifier of their array.
    fn pieces(&mut self, track: Track<'_, I16F16>, identifier: &str) -> String {
        let ([length, x, y, ending], pieces) = __private::to_words(track);
        let end = format!("CRI_END({})", hex(&[length, x, y, ending]));
        let piece = |words: [u32; 8]| format!("{{{}, {{{}}}}}", hex(&words[..4]), hex(&words[4..]));
        let entries = pieces.map(piece).chain([end]);
        self.track_bytes += TRACK_BYTES + PIECE_BYTES * (track.piece_count() + 1);
        self.writer.private_array("cri_piece", &format!("{identifier}_pieces"), entries)
    }

    /// Gives the four fields of a `cr_path` that hold its markers.
    fn markers(&mut self, markers: &[Marker<'_>], track: &str) -> String {
        self.writer.define(&format!("{track}_marker_count"), markers.len());
        if markers.is_empty() {
            return "0, 0, 0, 0".into();
        }
        let [distances, details] = ["markers", "marker_details"]
            .map(|it| self.writer.names.claim(&format!("{track}_{it}")));
        let names =
            told_apart(track, "marker", markers.iter().map(|it| it.point().name()).zip(1..));
        for (index, name) in names.iter().enumerate() {
            self.writer.define(name, index);
        }
        let entries: Vec<_> = markers.iter().map(|it| fixed(it.distance())).collect();
        self.writer.public_table("distance", &distances, &entries);
        let entries: Vec<_> = markers.iter().map(|it| self.marker(it.point())).collect();
        self.writer.public_table("marker", &details, &entries);
        let address = |it: &Marker<'_>| {
            format!("&{}[{}]", self.tables[2], self.writer.point_indices[&it.point().number()])
        };
        let entries: Vec<_> = markers.iter().map(address).collect();
        let points =
            self.writer.private_table("point_address", &format!("{distances}_points"), &entries);
        format!("{distances}, {details}, {points}, {}", markers.len())
    }

    /// A `cr_marker`.
    pub fn marker(&mut self, point: &Point) -> String {
        let kind = self.writer.marker_kinds.number(point.name().unwrap_or_default());
        let properties = self.point_properties.entry(point.number()).or_insert_with(|| {
            let name = self.writer.identifier("sequel_marker");
            self.writer.properties(&name, point.properties())
        });
        format!("{{{kind}, {properties}}}")
    }

    /// Gives its entry in the table of points.
    fn point(&mut self, point: &Point, identifier: &str, index: usize) -> Result<String> {
        point.check()?;
        let [Some(x), Some(y)] = point.position().map(I16F16::checked_from_num) else {
            return Err(point
                .error("is beyond ±32,767; use --origin or --scale to bring it nearer")
                .into());
        };
        let (writer, name) = (&mut self.writer, spaced_comment(point.name()));
        writer.header += &format!("\n/* Point {}{name}: at {x}, {y}. */\n", point.number());
        let (x, y) = (fixed(x), fixed(y));
        writer.define(&format!("{identifier}_index"), index);
        writer.define(&format!("{identifier}_x"), &x);
        writer.define(&format!("{identifier}_y"), &y);
        let properties = writer.properties(identifier, point.properties());
        let name = writer.text(point.name().unwrap_or_default());
        self.point_properties.insert(point.number(), properties.clone());
        Ok(format!("{{{name}, {x}, {y}, {properties}}}"))
    }
}

/// `owner`, `noun` and then each name, or its number if it has none. Those that share one are all
/// numbered, so that no constant passes for every one of them.
fn told_apart<'a>(
    owner: &str,
    noun: &str,
    items: impl Iterator<Item = (Option<&'a str>, usize)>,
) -> Vec<String> {
    let wanted = |(name, number): (Option<&str>, usize)| {
        format!("{owner} {noun} {}", words_or(name.unwrap_or_default(), &number.to_string()))
    };
    let wanted: Vec<_> = items.map(wanted).collect();
    distinct(wanted.iter().map(String::as_str), noun, &[])
}

/// A name to follow other words in a comment, if there is one.
fn spaced_comment(name: Option<&str>) -> String {
    name.map_or(String::new(), |name| format!(", {}", in_comment(name)))
}
