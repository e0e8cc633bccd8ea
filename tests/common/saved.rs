//! Holding a value to its saved forms.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Saved: Serialize + DeserializeOwned + PartialEq + Debug {}
impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Saved for T {}

/// Saves and loads, in postcard (given in hexadecimal) and in JSON.
#[track_caller]
pub fn assert_form<T: Saved>(value: T, postcard: &str, json: &str) {
    let bytes = from_hex(postcard);
    assert_eq!(postcard::to_allocvec(&value).unwrap(), bytes);
    assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
    let json: String = json.split_whitespace().collect();
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value);
}

pub fn reloaded<T: Saved>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

/// The error from loading `value` as a `T`, once the JSON at `pointer` is `damage`.
pub fn refusal<T: Saved>(value: &impl Serialize, pointer: &str, damage: i64) -> String {
    let mut json = serde_json::to_value(value).unwrap();
    *json.pointer_mut(pointer).unwrap() = damage.into();
    serde_json::from_value::<T>(json).unwrap_err().to_string()
}

/// The bytes that pairs of hexadecimal digits stand for. Spaces are ignored.
pub fn from_hex(text: &str) -> Vec<u8> {
    let digits: String = text.split_whitespace().collect();
    let byte = |at: usize| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}
