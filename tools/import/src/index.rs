//! The paths that answer to each name.

use std::collections::HashMap;

use crate::path::Path;

/// A path's own name comes before a group's, and a listed path before one that must be asked for.
#[derive(Clone, Debug)]
pub(crate) struct NameIndex(HashMap<std::sync::Arc<str>, Vec<usize>>);

impl NameIndex {
    pub fn new(paths: &[Path]) -> Self {
        let [mut groups, mut spares, mut own] =
            std::array::from_fn(|_| HashMap::<_, Vec<_>>::new());
        for (index, Path { label, .. }) in paths.iter().enumerate() {
            let is_listed = label.on_request.is_none();
            let alias = label.alias.as_ref().filter(|_| label.alias != label.name);
            for name in label.name.iter().chain(alias) {
                let names = if is_listed { &mut own } else { &mut spares };
                names.entry(name.clone()).or_default().push(index);
            }
            if let Some(group) = label.group.as_ref().filter(|_| is_listed) {
                groups.entry(group.clone()).or_default().push(index);
            }
        }
        groups.extend(spares);
        groups.extend(own);
        Self(groups)
    }

    /// Their indices, in ascending order.
    pub fn get(&self, name: &str) -> &[usize] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}
