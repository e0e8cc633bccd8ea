//! What a path or a point can be chosen by besides its name, as in `id:17` or `layer:waves`.

use std::sync::Arc;

/// A name is shared, since a template or a group may lend it to any number of paths.
pub(crate) type Name = Arc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Id,
    Class,
    Layer,
    World,
    Level,
    Entity,
    Field,
}

impl Key {
    const ALL: [Self; 7] =
        [Self::Id, Self::Class, Self::Layer, Self::World, Self::Level, Self::Entity, Self::Field];

    pub fn word(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Class => "class",
            Self::Layer => "layer",
            Self::World => "world",
            Self::Level => "level",
            Self::Entity => "entity",
            Self::Field => "field",
        }
    }
}

/// A linked list, innermost first, so that everything in a layer shares that layer's tags.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags(Option<Arc<(Key, Name, Tags)>>);

impl Tags {
    /// These tags and one more, if it has a value.
    #[cfg(feature = "files")]
    pub fn with(&self, key: Key, value: Option<Name>) -> Self {
        value.map_or_else(|| self.clone(), |value| Self(Some(Arc::new((key, value, self.clone())))))
    }

    /// The values under a key, innermost first.
    pub fn values(&self, key: Key) -> impl Iterator<Item = &str> {
        let links = std::iter::successors(self.0.as_deref(), |(_, _, outer)| outer.0.as_deref());
        links.filter(move |link| link.0 == key).map(|link| &*link.1)
    }

    fn has(&self, key: Key, wanted: &str) -> bool {
        // SVG's `class` is a list of words.
        let is_listed = |value: &str| value.split_whitespace().any(|word| word == wanted);
        self.values(key).any(|value| value == wanted || (key == Key::Class && is_listed(value)))
    }
}

/// Terms such as `level:Top,entity:Mob`, which must all hold.
pub(crate) struct Filter(pub Vec<(Key, String)>);

impl Filter {
    /// `None` unless the text starts with a key. A comma before anything but a key is part of a value.
    pub fn parse(text: &str) -> Option<Self> {
        let mut terms: Vec<(Key, String)> = Vec::new();
        for part in text.split(',') {
            let term = part.split_once(':').and_then(|(word, value)| {
                let key = Key::ALL.into_iter().find(|key| key.word() == word.trim())?;
                Some((key, value.to_owned()))
            });
            match term {
                Some(term) => terms.push(term),
                None => terms.last_mut()?.1.extend([",", part]),
            }
        }
        Some(Self(terms))
    }

    pub fn accepts(&self, tags: &Tags) -> bool {
        self.0.iter().all(|(key, value)| tags.has(*key, value))
    }
}
