//! The named values that a designer gives a path or a point.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, quoted};
use crate::tags::Name;

/// A property's value, in the type that its editor gave it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A field that was left empty.
    Null,
    /// A check box.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A finite number. Scaling a drawing does not change it.
    Float(f64),
    /// A string, a file's name, an enum's variant, or a colour as its editor writes it.
    Text(String),
    /// An array, or the parts of a Godot vector or colour.
    List(Vec<Value>),
    /// A Tiled class, a Godot dictionary, or an LDtk point or tile.
    Map(Properties),
    /// A Tiled object, an LDtk entity, or a Godot node that is a path or a point.
    Reference(Reference),
}

/// Another object of the same drawing. It may be neither a path nor a point, or have been deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub(crate) id: Name,
    pub(crate) paths: Arc<[usize]>,
    pub(crate) point: Option<usize>,
}

impl Reference {
    /// The object's [id](crate::Path::id).
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The [numbers](crate::Path::number) of its paths. Only an LDtk entity can have several.
    pub fn paths(&self) -> &[usize] {
        &self.paths
    }

    /// The [number](crate::Point::number) of its point. An LDtk entity has one besides its paths.
    pub fn point(&self) -> Option<usize> {
        self.point
    }
}

/// One named value.
#[derive(Clone, Debug)]
pub struct Property {
    pub(crate) name: Name,
    pub(crate) value: Value,
    pub(crate) place: Place,
    /// As text, the name of the enum's member that the value is the number of.
    variant: Option<Arc<Value>>,
}

impl Property {
    #[cfg(feature = "files")]
    pub(crate) fn new(name: &str, value: Value, place: Place) -> Self {
        Self::sharing_name(name.into(), value, place)
    }

    #[cfg(feature = "files")]
    pub(crate) fn sharing_name(name: Name, value: Value, place: Place) -> Self {
        Self { name, value, place, variant: None }
    }

    /// For a value that is the number of an enum's member, given that member's name.
    #[cfg(feature = "files")]
    pub(crate) fn with_variant(self, name: Option<&str>) -> Self {
        Self { variant: name.map(|it| Arc::new(Value::Text(it.to_owned()))), ..self }
    }

    /// Its value where a word is wanted. The game still gets an enum's number.
    pub(crate) fn as_word(&self) -> &Value {
        self.variant.as_deref().unwrap_or(&self.value)
    }

    /// Its name in the editor. In SVG that is what follows `data-`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// An error at its place in its file, which reads `property "name" {predicate}`.
    pub fn error(&self, predicate: impl Display) -> Diagnostic {
        self.place.says(format!("property {} {predicate}", quoted(&self.name)))
    }
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

/// Properties in order of name, each name once. Cloning them is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    sorted: Arc<[Property]>,
    /// Roughly the memory that they take, for the limit on properties.
    bytes: usize,
}

impl Properties {
    /// Where a name is repeated, the last value counts.
    #[cfg(feature = "files")]
    pub(crate) fn new(mut list: Vec<Property>) -> Self {
        if list.is_empty() {
            return Self::default();
        }
        list.reverse();
        list.sort_by(|one, other| one.name.cmp(&other.name));
        list.dedup_by(|later, kept| later.name == kept.name);
        let bytes = list.iter().map(|it| it.name.len() + it.value.bytes()).sum();
        Self { sorted: list.into(), bytes }
    }

    /// These, with `stronger`'s values in place of any that have the same name.
    #[cfg(feature = "files")]
    pub(crate) fn overridden_by(&self, stronger: &Self) -> Self {
        match (self.is_empty(), stronger.is_empty()) {
            (true, _) => stronger.clone(),
            (_, true) => self.clone(),
            _ => Self::new(self.iter().chain(stronger.iter()).cloned().collect()),
        }
    }

    /// The same names in the same places, each with a changed value.
    #[cfg(feature = "files")]
    pub(crate) fn with_values(&self, mut change: impl FnMut(&Value) -> Value) -> Self {
        let changed = self.iter().map(|Property { name, value, place, variant }| Property {
            name: name.clone(),
            value: change(value),
            variant: variant.clone(),
            place: place.clone(),
        });
        Self::new(changed.collect())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The property that has exactly this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        let index = self.sorted.binary_search_by(|it| it.name().cmp(name)).ok()?;
        Some(&self.sorted[index])
    }

    /// All of them, in order of name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Property> + Clone {
        self.sorted.iter()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }
}

#[cfg(feature = "files")]
impl Value {
    /// It leads nowhere until the whole file has been read.
    pub(crate) fn reference(id: Name) -> Self {
        Self::Reference(Reference { id, paths: Arc::default(), point: None })
    }

    /// For a type that is known to be a float, since editors write 2.0 as 2.
    pub(crate) fn into_floats(self) -> Self {
        match self {
            Self::Int(whole) => Self::Float(whole as f64),
            Self::List(items) => Self::List(items.into_iter().map(Self::into_floats).collect()),
            other => other,
        }
    }

    /// For a type that is known to be whole, since some tools write 2 as 2.0.
    pub(crate) fn into_whole(self) -> Self {
        match self {
            Self::Float(real) if real == (real as i64) as f64 => Self::Int(real as i64),
            Self::List(items) => Self::List(items.into_iter().map(Self::into_whole).collect()),
            Self::Map(members) => Self::Map(members.with_values(|it| it.clone().into_whole())),
            other => other,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Text(text) => text.len(),
                Self::List(items) => items.iter().map(Self::bytes).sum(),
                Self::Map(members) => members.bytes,
                Self::Reference(reference) => reference.id.len(),
                _ => 0,
            }
    }
}

/// As in JSON, but for people: text is escaped, and cut if it is long.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::Reference(reference) => match (reference.paths.first(), reference.point) {
                (Some(number), _) => write!(f, "path {number}"),
                (None, Some(number)) => write!(f, "point {number}"),
                (None, None) => write!(f, "object {} (no path or point)", quoted(&reference.id)),
            },
            Self::List(items) => {
                write!(f, "[{}]", joined(items.iter().map(Self::to_string).collect()))
            }
            Self::Map(members) => {
                let members =
                    members.iter().map(|it| format!("{}: {}", quoted(&it.name), it.value));
                write!(f, "{{{}}}", joined(members.collect()))
            }
        }
    }
}

/// A reference is the index of its path, or else of its point, counted from 0.
#[cfg(feature = "files")]
impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Int(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(members) => members.serialize(serializer),
            Self::Reference(Reference { paths, point, .. }) => {
                paths.first().or(point.as_ref()).map(|number| number - 1).serialize(serializer)
            }
        }
    }
}

/// As a map from each name to its value.
#[cfg(feature = "files")]
impl serde::Serialize for Properties {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|it| (it.name(), it.value())))
    }
}
