//! From the id in a reference to the numbers of that object's paths and point.

use std::collections::HashMap;

use crate::findings::Findings;
use crate::label::Label;
use crate::properties::{Properties, Reference, Value};
use crate::tags::Key;

type Targets = HashMap<String, Reference>;

pub(super) fn resolve(findings: &mut Findings) {
    let shapes = findings.shapes.iter().map(|(label, _)| label);
    let points = findings.points.iter().map(|point| &point.label);
    if !shapes.chain(points).any(|label| refers(&label.properties)) {
        return;
    }
    let targets = targets(findings);
    let shapes = findings.shapes.iter_mut().map(|(label, _)| label);
    let labels = shapes.chain(findings.points.iter_mut().map(|point| &mut point.label));
    for label in labels {
        label.properties = replaced(&label.properties, &mut |reference| {
            Value::Reference(targets.get(reference.id()).unwrap_or(reference).clone())
        });
    }
}

fn targets(findings: &Findings) -> Targets {
    fn id(label: &Label) -> Option<&str> {
        label.tags.values(Key::Id).next()
    }
    // A drawing numbers the paths that it lists first.
    let labels = findings.shapes.iter().map(|(label, _)| label);
    let (listed, on_request): (Vec<_>, Vec<_>) = labels.partition(|it| it.on_request.is_none());
    let mut found = HashMap::<&str, (Vec<usize>, Option<usize>)>::new();
    for (label, number) in listed.into_iter().chain(on_request).zip(1..) {
        // An LDtk entity is not a path for having a field of one point.
        if let Some(id) = id(label).filter(|_| label.on_request.and(label.own_point).is_none()) {
            found.entry(id).or_default().0.push(number);
        }
    }
    for point in &findings.points {
        if let Some(id) = id(&point.label) {
            found.entry(id).or_default().1.get_or_insert(point.number);
        }
    }
    let targets = found.into_iter().map(|(id, (paths, point))| {
        (id.to_owned(), Reference { id: id.into(), paths: paths.into(), point })
    });
    targets.collect()
}

fn refers(properties: &Properties) -> bool {
    properties.iter().any(|property| holds_reference(&property.value))
}

fn holds_reference(value: &Value) -> bool {
    match value {
        Value::Reference(_) => true,
        Value::List(items) => items.iter().any(holds_reference),
        Value::Map(members) => refers(members),
        _ => false,
    }
}

/// The same properties, with another value in place of each reference.
pub(super) fn replaced(
    properties: &Properties,
    change: &mut dyn FnMut(&Reference) -> Value,
) -> Properties {
    if !refers(properties) {
        return properties.clone();
    }
    properties.with_values(|value| replaced_value(value, change))
}

fn replaced_value(value: &Value, change: &mut dyn FnMut(&Reference) -> Value) -> Value {
    match value {
        Value::Reference(reference) => change(reference),
        Value::List(items) => {
            Value::List(items.iter().map(|it| replaced_value(it, change)).collect())
        }
        Value::Map(members) => Value::Map(replaced(members, change)),
        other => other.clone(),
    }
}
