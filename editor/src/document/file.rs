//! Writing files so that nobody ever sees half of one.

use std::{
    fs,
    io::{self, Write},
    path::Path,
    time::SystemTime,
};
use tempfile::NamedTempFile;

/// Changes whenever a file does.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp(SystemTime, u64);

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self(metadata.modified().ok()?, metadata.len()))
    }
}

/// Replaces a file's contents in one step, unless they are no longer `expected`. Says whether it did.
pub(crate) fn replace(path: &Path, expected: &[u8], contents: &[u8]) -> io::Result<bool> {
    if !path.exists() {
        return Ok(false);
    }
    // The file itself, so that a link to it stays a link.
    let path = path.canonicalize()?;
    let permissions = path.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(contents)?;
    draft.as_file().set_permissions(permissions)?;
    draft.as_file().sync_all()?;
    if fs::read(&path)? != expected {
        return Ok(false);
    }
    draft.persist(&path)?;
    Ok(true)
}

/// Fails with `AlreadyExists` rather than overwrite anything.
pub(crate) fn create_new(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(contents)
}
