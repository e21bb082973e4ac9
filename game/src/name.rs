//! Ids that compare without regard to case, and without allocating.

use fyrox::fxhash::FxHashMap;
use std::{cell::Cell, sync::Arc};

/// An id from the registry, as it was typed there. Cheap to clone.
pub type Name = Arc<str>;

/// Whether two ids are the same, which ignores case and surrounding spaces.
pub fn same_id(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    match a.is_ascii() && b.is_ascii() {
        true => a.eq_ignore_ascii_case(b),
        false => lowercase(a) == lowercase(b),
    }
}

pub(crate) fn lowercase(text: &str) -> String {
    with_lowercase(text, str::to_owned)
}

pub(crate) fn with_lowercase<R>(text: &str, read: impl FnOnce(&str) -> R) -> R {
    thread_local!(static BUFFER: Cell<String> = const { Cell::new(String::new()) });

    if text.bytes().all(|b| b.is_ascii() && !b.is_ascii_uppercase()) {
        return read(text);
    }
    let mut buffer = BUFFER.take();
    buffer.clear();
    if text.is_ascii() {
        buffer.push_str(text);
        buffer.make_ascii_lowercase();
    } else {
        buffer.extend(text.chars().flat_map(char::to_lowercase));
    }
    let result = read(&buffer);
    BUFFER.set(buffer);
    result
}

/// A map whose keys ignore case and surrounding spaces.
#[derive(Debug)]
pub(crate) struct IdMap<T>(FxHashMap<String, T>);

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> IdMap<T> {
    pub fn get(&self, id: &str) -> Option<&T> {
        if self.0.is_empty() {
            return None;
        }
        with_lowercase(id.trim(), |id| self.0.get(id))
    }

    /// Keeps the earlier value if the id is taken, and says whether it was free.
    pub fn insert_first(&mut self, id: &str, value: T) -> bool {
        let before = self.0.len();
        self.0.entry(lowercase(id.trim())).or_insert(value);
        self.0.len() > before
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
