//! A crate's public API as lines of text, each of which a user's program may rely on.

use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// What a line shows in place of a type or trait that users cannot name.
const PRIVATE: &str = "PRIVATE";

/// A line for each public item, trait implementation and auto trait in rustdoc's JSON file.
pub fn items(rustdoc_json: &Path) -> Result<Vec<String>> {
    let mut docs: Value = serde_json::from_slice(&fs::read(rustdoc_json)?)?;
    hide_private_modules(&mut docs);
    hide_private_names(&mut docs["index"]);
    let tidied = rustdoc_json.with_extension("tidied.json");
    fs::write(&tidied, docs.to_string())?;

    let api = public_api::Builder::from_rustdoc_json(tidied).omit_blanket_impls(true).build()?;
    let lines: BTreeMap<u32, String> =
        api.items().map(|item| (item.id().0, item.to_string())).collect();
    let closed_lists = lines.iter().filter_map(|(id, line)| {
        let members = closed_members(&docs["index"], &docs["index"][id.to_string()], line)?;
        Some(format!("{line} has exactly {{ {} }}", members.join(", ")))
    });
    Ok(api.items().map(ToString::to_string).chain(closed_lists).collect())
}

/// A line for each feature of a package in `cargo metadata`, and for each that is on by default.
pub fn features(metadata: &Value, name: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for package in elements(&metadata["packages"]).filter(|package| package["name"] == name) {
        let features = &package["features"];
        let names = features.as_object().into_iter().flat_map(|features| features.keys());
        lines.extend(names.map(|feature| format!("feature {name}/{feature}")));
        let defaults = elements(&features["default"]).filter_map(Value::as_str);
        lines.extend(defaults.map(|feature| format!("feature {name}/{feature} is a default")));
    }
    lines
}

/// Makes the listing stay the same when code moves between private modules, here or in a dependency.
///
/// An item that this crate exports is shown by its public path. Any other is looked up in `paths`,
/// which says where it is defined.
fn hide_private_modules(docs: &mut Value) {
    for item in docs["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut()) {
        let is_ours = item["crate_id"] == 0;
        let (its_crate, name) = (&item["path"][0], elements(&item["path"]).last());
        item["path"] = if is_ours { json!([PRIVATE]) } else { json!([its_crate, name]) };
    }
}

/// Lets a sealing trait be renamed. The name as written in the source is shown only for an item that is not public.
fn hide_private_names(json: &mut Value) {
    if json["path"].as_str().is_some_and(|written| !written.is_empty()) {
        json["path"] = PRIVATE.into();
    }
    match json {
        Value::Array(values) => values.iter_mut().for_each(hide_private_names),
        Value::Object(fields) => fields.values_mut().for_each(hide_private_names),
        _ => {}
    }
}

/// The members of an item to which none can be added, because a user's code spells out all of them:
/// the variants in a `match`, the fields in a struct literal, or the required items in an `impl`.
fn closed_members<'a>(index: &'a Value, item: &'a Value, line: &str) -> Option<Vec<&'a str>> {
    let is_sealed_trait = item["inner"]["trait"].is_object() && line.contains(PRIVATE);
    if is_sealed_trait || line.contains("#[non_exhaustive]") {
        return None;
    }
    let (kind, inner) = item["inner"].as_object()?.iter().next()?;
    let ids = match kind.as_str() {
        "enum" => &inner["variants"],
        "variant" => &inner["kind"]["struct"]["fields"],
        "struct" if inner["kind"]["plain"]["has_stripped_fields"] == false => {
            &inner["kind"]["plain"]["fields"]
        }
        "trait" => &inner["items"],
        _ => return None,
    };
    let members = ids.as_array()?.iter().map(|id| &index[id.to_string()]);
    let mut names: Vec<&str> = members
        .filter(|member| !has_default(member))
        .filter_map(|it| it["name"].as_str())
        .collect();
    names.sort_unstable();
    Some(names)
}

/// Whether this is a trait's method or constant that an `impl` may leave out.
fn has_default(member: &Value) -> bool {
    let inner = &member["inner"];
    inner["function"]["has_body"] == true || inner["assoc_const"]["value"].is_string()
}

fn elements(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}
