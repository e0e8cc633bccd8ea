//! A file's text, and the way back to the same bytes.

use curveride_import::__private::encoding_of;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

pub struct Text {
    /// A byte-order mark stays in it, as its first character.
    text: String,
    encoding: &'static Encoding,
}

impl Text {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let encoding = encoding_of(bytes);
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        let decoded = Self { text, encoding };
        if decoded.encode(&decoded.text) != bytes {
            return Err(format!(
                "Its {} text cannot be written back byte for byte. Save it as UTF-8 to edit it here.",
                encoding.name()
            ));
        }
        Ok(decoded)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// A character that the encoding lacks becomes a numeric reference, which XML reads alike.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        // encoding_rs reads UTF-16 but does not write it.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into_owned()
        }
    }
}
