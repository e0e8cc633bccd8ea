//! A level's tracks, markers and points.

use std::collections::HashMap;

use anyhow::Result;
use curveride::{__private, I16F16, Route, Track};
use curveride_import::{Marker, Path, Point};

use super::literals::{fixed, in_comment};
use super::names::words;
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
    /// Each point's index in its table and its list of properties, by its number in the drawing.
    points: HashMap<usize, (usize, String)>,
}

impl Level {
    /// Names the tracks, and writes nothing yet.
    pub fn new(stem: &str, paths: &[&Path]) -> Self {
        let mut writer = Writer::new(stem);
        let tables = ["tracks", "paths", "points"].map(|it| writer.identifier(it));
        let named: Vec<_> = paths.iter().map(|it| named(it.name(), "path_", it.number())).collect();
        let tracks = writer.names.claim_all(&writer.prefix, &named);
        Self { writer, track_bytes: 0, tables, tracks, points: HashMap::new() }
    }

    pub fn write(&mut self, paths: &[&Path], points: &[&Point]) -> Result<()> {
        let prefix = self.writer.prefix.clone();
        self.writer.header += "\n";
        self.writer.define(&format!("{prefix}_track_count"), paths.len());
        self.writer.define(&format!("{prefix}_point_count"), points.len());

        let names: Vec<_> = points.iter().map(|it| named(it.name(), "", it.number())).collect();
        let owners = self.writer.names.claim_all(&format!("{prefix}_point"), &names);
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
        self.track(track, &identifier);
        let markers = self.markers(&path.markers()?, &identifier);
        let properties = self.writer.properties(&identifier, path.properties());
        let [name, class] =
            [path.name(), path.class()].map(|it| self.writer.text(it.unwrap_or_default()));
        let hidden = u8::from(path.is_hidden());
        Ok(format!("{{{name}, {class}, &{identifier}, {markers}, {properties}, {hidden}}}"))
    }

    fn track(&mut self, track: Track<'_, I16F16>, identifier: &str) {
        let hex = |words: &[u32]| words.iter().map(|it| format!("{it:#010x}")).collect::<Vec<_>>();
        let ([length, x, y, ending], pieces) = __private::to_words(track);
        let end = format!("CRI_END({})", hex(&[length, x, y, ending]).join(", "));
        let piece = |words: [u32; 8]| {
            format!("{{{}, {{{}}}}}", hex(&words[..4]).join(", "), hex(&words[4..]).join(", "))
        };
        let entries = pieces.map(piece).chain([end]);
        let pieces =
            self.writer.private_array("cri_piece", &format!("{identifier}_pieces"), entries);
        self.writer.source += &format!(
            "const cr_track {identifier} CRI_FLASH = {{{{{pieces}, {pieces} + {}, {:#010x}}}}};\n",
            track.piece_count(),
            track.fingerprint(),
        );
        self.track_bytes += TRACK_BYTES + PIECE_BYTES * (track.piece_count() + 1);
    }

    /// Gives the four fields of a `cr_path` that hold its markers.
    fn markers(&mut self, markers: &[Marker<'_>], track: &str) -> String {
        self.writer.define(&format!("{track}_marker_count"), markers.len());
        if markers.is_empty() {
            return "0, 0, 0, 0".into();
        }
        let [distances, details] = ["markers", "marker_details"]
            .map(|it| self.writer.names.claim(&format!("{track}_{it}")));
        let indices = self.writer.names.claim_all(&format!("{track}_marker"), &numbered(markers));
        for (index, name) in indices.iter().enumerate() {
            self.writer.define(name, index);
        }
        let entries: Vec<_> = markers.iter().map(|it| fixed(it.distance())).collect();
        self.writer.public_table("distance", &distances, &entries);
        let entries: Vec<_> = markers.iter().map(|it| self.marker(it.point())).collect();
        self.writer.public_table("marker", &details, &entries);
        let address = |it: &Marker<'_>| {
            format!("&{}[{}]", self.tables[2], self.points[&it.point().number()].0)
        };
        let entries: Vec<_> = markers.iter().map(address).collect();
        let points =
            self.writer.private_table("point_address", &format!("{distances}_points"), &entries);
        format!("{distances}, {details}, {points}, {}", markers.len())
    }

    /// A `cr_marker`.
    fn marker(&mut self, point: &Point) -> String {
        let kind = self.writer.marker_kinds.number(point.name().unwrap_or_default());
        format!("{{{kind}, {}}}", self.points[&point.number()].1)
    }

    /// Gives its entry in the table of points.
    fn point(&mut self, point: &Point, identifier: &str, index: usize) -> Result<String> {
        let [Some(x), Some(y)] = point.position().map(I16F16::checked_from_num) else {
            return Err(point.error("is beyond ±32,767; use --scale to bring it nearer").into());
        };
        let (writer, name) = (&mut self.writer, spaced_comment(point.name()));
        writer.header += &format!("\n/* Point {}{name}: at {x}, {y}. */\n", point.number());
        let (x, y) = (fixed(x), fixed(y));
        writer.define(&format!("{identifier}_index"), index);
        writer.define(&format!("{identifier}_x"), &x);
        writer.define(&format!("{identifier}_y"), &y);
        let properties = writer.properties(identifier, point.properties());
        let name = writer.text(point.name().unwrap_or_default());
        self.points.insert(point.number(), (index, properties.clone()));
        Ok(format!("{{{name}, {x}, {y}, {properties}}}"))
    }
}

/// A name, and what stands for it if it has no words.
fn named(name: Option<&str>, unnamed: &str, number: usize) -> (String, String) {
    (name.unwrap_or_default().to_owned(), format!("{unnamed}{number}"))
}

/// Markers that share a name are all numbered, so that no index passes for every one of them.
fn numbered(markers: &[Marker<'_>]) -> Vec<(String, String)> {
    let mut counts = HashMap::<_, (usize, usize)>::new();
    markers.iter().for_each(|it| counts.entry(words(it.name())).or_default().0 += 1);
    let name = |(marker, number): (&Marker<'_>, usize)| {
        let (total, seen) = counts.entry(words(marker.name())).or_default();
        *seen += 1;
        let suffix = if *total > 1 { format!("_{seen}") } else { String::new() };
        (format!("{}{suffix}", marker.name()), number.to_string())
    };
    markers.iter().zip(1..).map(name).collect()
}

/// A name to follow other words in a comment, if there is one.
fn spaced_comment(name: Option<&str>) -> String {
    name.map_or(String::new(), |name| format!(", {}", in_comment(name)))
}
