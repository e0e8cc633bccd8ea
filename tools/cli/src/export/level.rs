//! The text of `STEM.h` and `STEM.c`.

use std::collections::HashMap;
use std::fmt::Display;

use anyhow::Result;
use curveride::{__private, Checksum, I16F16, Route, Track};
use curveride_import::{Marker, Path, Point};

use super::literals::{self, fixed, in_comment};
use super::names::{self, Names};
use super::{BANNER, player, properties};

/// `sizeof(cri_piece)`, and `sizeof(cri_track)` on a 32-bit target.
const PIECE_BYTES: usize = 32;
const TRACK_BYTES: usize = 12;

const OPEN_C: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
const CLOSE_C: &str = "#ifdef __cplusplus\n}\n#endif\n";

/// Only here is the type complete. No game can copy a track, so its address tells it from others.
const TRACK_TYPE: &str = "\
#ifndef CRI_HAS_TRACK_TYPE
#define CRI_HAS_TRACK_TYPE
struct cr_track {
    cri_track contents;
};
#endif
";

pub struct Level {
    pub header: String,
    pub source: String,
    pub track_bytes: usize,
}

pub fn write(stem: &str, paths: &[&Path], points: &[&Point]) -> Result<Level> {
    let mut writer = Writer::new(stem);
    writer.level(paths, points)?;
    let Writer { prefix, header, source, track_bytes, .. } = writer;
    let banner = format!("{BANNER} Edit the drawing, not this file. */");
    // Two stems may give one prefix, and neither header should hide the other in silence.
    let guard = format!("CRI_{}_{:08X}_H", prefix.to_uppercase(), stem.as_bytes().checksum());
    let (player, check) = (player::FILE, player::release_check());
    Ok(Level {
        header: format!(
            "{banner}\n#ifndef {guard}\n#define {guard}\n\n#include \"{player}\"\n\n{check}\n\
             {OPEN_C}{header}\n{CLOSE_C}\n#endif\n"
        ),
        source: format!("{banner}\n#include \"{stem}.h\"\n\n{check}\n{TRACK_TYPE}{source}"),
        track_bytes,
    })
}

pub fn track_identifiers(stem: &str, paths: &[&Path]) -> Vec<String> {
    Writer::new(stem).name_tracks(paths)
}

/// Adds declarations to the header and definitions to the source.
#[derive(Default)]
pub(super) struct Writer {
    prefix: String,
    names: Names,
    /// The identifiers of the tables of tracks, paths and points.
    tables: [String; 3],
    header: String,
    source: String,
    track_bytes: usize,
    /// The address of each point's entry, by its number in the drawing.
    point_addresses: HashMap<usize, String>,
    /// The empty list of properties, once it is defined.
    no_properties: Option<String>,
}

impl Writer {
    fn new(stem: &str) -> Self {
        let (prefix, mut names) = (names::prefix(stem), Names::default());
        let tables = ["tracks", "paths", "points"].map(|it| names.claim(&format!("{prefix}_{it}")));
        Self { prefix, names, tables, ..Self::default() }
    }

    fn name_tracks(&mut self, paths: &[&Path]) -> Vec<String> {
        let named = paths.iter().map(|it| (it.name().unwrap_or_default().to_owned(), it.number()));
        self.identifiers(&self.prefix.clone(), "path_", named)
    }

    fn level(&mut self, paths: &[&Path], points: &[&Point]) -> Result<()> {
        let prefix = self.prefix.clone();
        let [track_table, path_table, point_table] = self.tables.clone();
        self.header += "\n/* The first two tables are in the same order. */\n";
        self.define(&format!("{prefix}_track_count"), paths.len());
        self.define(&format!("{prefix}_point_count"), points.len());
        self.header += &format!(
            "extern const cr_track *const {track_table}[];\n\
             extern const cr_path {path_table}[];\n\
             extern const cr_point {point_table}[];\n"
        );
        let addresses = (0..).map(|index: usize| format!("&{point_table}[{index}]"));
        self.point_addresses = points.iter().map(|it| it.number()).zip(addresses).collect();

        let tracks = self.name_tracks(paths);
        let path_entries = (paths.iter().zip(&tracks).enumerate())
            .map(|(index, (path, track))| self.path(path, track, index))
            .collect::<Result<Vec<_>>>()?;

        let named = |it: &&Point| (it.name().unwrap_or_default().to_owned(), it.number());
        let owners = self.identifiers(&format!("{prefix}_point"), "", points.iter().map(named));
        let point_entries = (points.iter().zip(&owners).enumerate())
            .map(|(index, (point, owner))| self.point(point, owner, index))
            .collect::<Result<Vec<_>>>()?;

        let track_entries: Vec<_> = tracks.iter().map(|track| format!("&{track}")).collect();
        self.table(&format!("cr_track *const {track_table}"), &track_entries, "0");
        self.table(&format!("cr_path {path_table}"), &path_entries, "{0, 0, 0, 0, 0, 0, 0, 0}");
        self.table(&format!("cr_point {point_table}"), &point_entries, "{0, 0, 0, 0}");
        Ok(())
    }

    /// What has no name is called `unnamed` and its number.
    fn identifiers(
        &mut self,
        prefix: &str,
        unnamed: &str,
        named: impl Iterator<Item = (String, usize)>,
    ) -> Vec<String> {
        let named: Vec<_> =
            named.map(|(name, number)| (name, format!("{unnamed}{number}"))).collect();
        self.names.claim_all(prefix, &named)
    }

    /// Gives its entry in the table of paths.
    fn path(&mut self, path: &Path, identifier: &str, index: usize) -> Result<String> {
        let mut pieces = Vec::new();
        let track = path.bake::<I16F16>(&mut pieces)?;
        self.header += &format!(
            "\n/* Path {}{}: {:.2} long, with waypoints 0 to {}. */\n\
             extern const cr_track {identifier};\n",
            path.number(),
            spaced_comment(path.name()),
            track.length().to_num::<f64>(),
            track.waypoint_count() - 1,
        );
        self.define(&format!("{identifier}_index"), index);
        self.track(track, identifier);
        let markers = self.markers(&path.markers()?, identifier);
        let properties = self.properties(identifier, path.properties());
        let [name, class] = [path.name(), path.class()].map(|it| self.text(it.unwrap_or_default()));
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
        let entries: Vec<_> = pieces.map(piece).chain([end]).collect();
        let pieces = self.names.claim(&format!("{identifier}_pieces"));
        self.array(&format!("static const cri_piece {pieces}[] CRI_FLASH"), &entries);
        self.source += &format!(
            "const cr_track {identifier} CRI_FLASH = {{{{{pieces}, {pieces} + {}, {:#010x}}}}};\n",
            track.piece_count(),
            track.fingerprint(),
        );
        self.track_bytes += TRACK_BYTES + PIECE_BYTES * entries.len();
    }

    /// Gives the three fields of a `cr_path` that hold its markers.
    fn markers(&mut self, markers: &[Marker<'_>], track: &str) -> String {
        self.define(&format!("{track}_marker_count"), markers.len());
        if markers.is_empty() {
            return "0, 0, 0".into();
        }
        let distances = self.names.claim(&format!("{track}_markers"));
        self.header += &format!("extern const int32_t {distances}[];\n");
        let named = markers.iter().map(|it| it.name().to_owned()).zip(1..);
        for (index, name) in
            self.identifiers(&format!("{track}_marker"), "", named).iter().enumerate()
        {
            self.define(name, index);
        }
        let entries: Vec<_> = markers.iter().map(|it| fixed(it.distance())).collect();
        self.array(&format!("const int32_t {distances}[]"), &entries);
        let address = |it: &Marker<'_>| self.point_addresses[&it.point().number()].clone();
        let entries: Vec<_> = markers.iter().map(address).collect();
        let points =
            self.private_array("cr_point *const", &format!("{distances}_points"), &entries);
        format!("{distances}, {points}, {}", markers.len())
    }

    /// Gives its entry in the table of points.
    fn point(&mut self, point: &Point, identifier: &str, index: usize) -> Result<String> {
        let [Some(x), Some(y)] = point.position().map(I16F16::checked_from_num) else {
            return Err(point.error("is beyond ±32,767; use --scale to bring it nearer").into());
        };
        let name = spaced_comment(point.name());
        self.header += &format!("\n/* Point {}{name}: at {x}, {y}. */\n", point.number());
        let (x, y) = (fixed(x), fixed(y));
        self.define(&format!("{identifier}_index"), index);
        self.define(&format!("{identifier}_x"), &x);
        self.define(&format!("{identifier}_y"), &y);
        let properties = self.properties(identifier, point.properties());
        let name = self.text(point.name().unwrap_or_default());
        Ok(format!("{{{name}, {x}, {y}, {properties}}}"))
    }

    /// A macro, in capitals.
    pub(super) fn define(&mut self, wanted: &str, value: impl Display) {
        let name = self.names.claim(&wanted.to_uppercase());
        self.header += &format!("#define {name} {value}\n");
    }

    /// An expression for some text.
    pub(super) fn text(&mut self, text: &str) -> String {
        if text.len() <= literals::MAX_STRING {
            return literals::string(text);
        }
        let name = self.names.claim(&format!("{}_long_text", self.prefix));
        self.header += &format!("extern const char {name}[];\n");
        self.source += &format!("\nconst char {name}[] = {};\n", literals::characters(text));
        name
    }

    pub(super) fn no_properties(&mut self) -> String {
        let name = self.no_properties.take().unwrap_or_else(|| {
            let wanted = format!("{}_no_properties", self.prefix);
            self.private_array("cr_property", &wanted, &[properties::END.into()])
        });
        self.no_properties.insert(name).clone()
    }

    /// An array that the header does not declare. Gives its identifier.
    pub(super) fn private_array(&mut self, kind: &str, wanted: &str, entries: &[String]) -> String {
        let name = self.names.claim(wanted);
        self.array(&format!("static const {kind} {name}[]"), entries);
        name
    }

    /// C has no empty array, so an empty table holds one `blank`.
    fn table(&mut self, declaration: &str, entries: &[String], blank: &str) {
        let blank = [blank.to_owned()];
        let entries = if entries.is_empty() { &blank } else { entries };
        self.array(&format!("const {declaration}[]"), entries);
    }

    fn array(&mut self, declaration: &str, entries: &[String]) {
        let lines: String = entries.iter().flat_map(|entry| ["    ", entry, ",\n"]).collect();
        self.source += &format!("\n{declaration} = {{\n{lines}}};\n");
    }
}

/// A name to follow other words in a comment, if there is one.
fn spaced_comment(name: Option<&str>) -> String {
    name.map_or(String::new(), |name| format!(", {}", in_comment(name)))
}
