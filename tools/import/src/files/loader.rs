//! From a file's name to its text.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::{Place, Result};
use crate::limits::{MAX_BYTES, TOO_LARGE};
use crate::source::Source;

/// Reads the files of one import, which share the limit on size.
#[derive(Default)]
pub(crate) struct Loader {
    pub files: Vec<PathBuf>,
    bytes_read: usize,
}

impl Loader {
    pub fn open(&mut self, path: &Path) -> Result<Source> {
        let whole = Place { file: Some(path.into()), ..Place::default() };
        let unreadable = |error| whole.says(format!("cannot read the file: {error}"));
        let room = MAX_BYTES.saturating_sub(self.bytes_read) as u64;
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > room {
            return Err(whole.says(TOO_LARGE));
        }
        // A pipe has no size to check beforehand.
        let mut bytes = Vec::new();
        file.take(room + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        self.files.push(path.to_owned());
        self.decode(&bytes, whole)
    }

    /// Opens a file that another names. A device or a pipe could block for ever, so it is refused.
    pub fn open_named(&mut self, path: &Path) -> Result<Source> {
        if path.exists() && !path.is_file() {
            let whole = Place { file: Some(path.into()), ..Place::default() };
            return Err(whole.says("this is not a regular file"));
        }
        self.open(path)
    }

    pub fn decode(&mut self, bytes: &[u8], whole: Place) -> Result<Source> {
        self.bytes_read += bytes.len();
        if self.bytes_read > MAX_BYTES {
            return Err(whole.says(TOO_LARGE));
        }
        if let Some(advice) = binary_format(bytes) {
            return Err(whole.says(advice));
        }
        let encoding = encoding_of(bytes);
        let mut decoder = encoding.new_decoder_with_bom_removal();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.ok_or_else(|| whole.says(TOO_LARGE))?);
        let (outcome, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
        let source = Source::new(text, whole);
        if outcome != DecoderResult::InputEmpty {
            let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
            return Err(source.says_at(source.text.len(), cause));
        }
        Ok(source)
    }
}

/// The folder that the names in a file are relative to.
pub(super) fn folder_of(source: &Source) -> Result<&Path> {
    let folder = source.whole.file.as_deref().and_then(Path::parent);
    folder.ok_or_else(|| source.whole.says("input from memory cannot name other files"))
}

fn binary_format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x1f, 0x8b, ..] => Some("the file is compressed; save it as plain SVG, not .svgz"),
        [b'R', b'S', b'R' | b'C', b'C', ..] => {
            Some("this is a binary Godot file; save it as .tscn or .tres")
        }
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', ..] => {
            Some("this is a bitmap, which has no paths; export the drawing as SVG")
        }
        _ => None,
    }
}

/// The encoding in which a file is read.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        // Every format starts with an ASCII character.
        (None, [1..=127, 0, ..]) => UTF_16LE,
        (None, [0, 1..=127, ..]) => UTF_16BE,
        // Tools that convert a file to UTF-8 often leave its declaration as it was.
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared_encoding(bytes).filter(|it| it.is_ascii_compatible()).unwrap_or(UTF_8),
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.utf8_chunks().next()?.valid();
    match xmlparser::Tokenizer::from(start).next()? {
        Ok(xmlparser::Token::Declaration { encoding, .. }) => {
            Encoding::for_label(encoding?.as_bytes())
        }
        _ => None,
    }
}
