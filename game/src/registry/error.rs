use std::{fmt, path::PathBuf};

/// Why a registry, or a part of one, was refused.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub struct RegistryError {
    /// The file, for a registry that came from one.
    pub file: Option<PathBuf>,
    /// The line, counted from 1, for a registry that came from text.
    pub line: Option<usize>,
    /// The field, such as `surfaces[2].size`. Empty if the fault is in none.
    pub field: String,
    /// What is wrong.
    pub message: String,
}

impl RegistryError {
    pub(super) fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }
}

impl fmt::Display for RegistryError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        if !self.field.is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        f.write_str(&self.message)
    }
}
