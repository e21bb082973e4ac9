//! Lets the command line name files outside the project, on which the engine's own IO panics.

use fyrox::{
    asset::io::{FileReader, FsResourceIo, PathIter, ResourceIo, ResourceIoFuture},
    core::io::FileError,
};
use std::{
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

pub struct OpenIo;

/// From the project's root if the file is under it, else absolute. Never starts with `..`.
pub fn engine_path(path: &Path) -> std::io::Result<PathBuf> {
    let mut absolute = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => _ = absolute.pop(),
            part => absolute.push(part),
        }
    }
    let root = std::env::current_dir()?;
    Ok(absolute.strip_prefix(root).map_or_else(|_| absolute.clone(), Path::to_owned))
}

macro_rules! forward {
    ($(fn $name:ident$(<$life:lifetime>)?($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name$(<$life>)?(&$($life)? self, $($argument: $type),*) -> $result {
            FsResourceIo.$name($($argument),*)
        }
    )*};
}

type Later<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for OpenIo {
    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        let path = engine_path(&Path::new(".").join(path))?;
        match path.is_absolute() {
            true => Ok(path),
            false => FsResourceIo.canonicalize_path(&path),
        }
    }

    forward! {
        fn can_write() -> bool;
        fn can_read_directories() -> bool;
        fn load_file<'a>(path: &'a Path) -> Later<'a, Vec<u8>>;
        fn write_file<'a>(path: &'a Path, data: Vec<u8>) -> Later<'a, ()>;
        fn write_file_sync(path: &Path, data: &[u8]) -> Result<(), FileError>;
        fn create_dir_all_sync(path: &Path) -> Result<(), FileError>;
        fn move_file<'a>(from: &'a Path, to: &'a Path) -> Later<'a, ()>;
        fn delete_file<'a>(path: &'a Path) -> Later<'a, ()>;
        fn delete_file_sync(path: &Path) -> Result<(), FileError>;
        fn copy_file<'a>(from: &'a Path, to: &'a Path) -> Later<'a, ()>;
        fn read_directory<'a>(path: &'a Path) -> Later<'a, PathIter>;
        fn walk_directory<'a>(path: &'a Path, depth: usize) -> Later<'a, PathIter>;
        fn file_reader<'a>(path: &'a Path) -> Later<'a, Box<dyn FileReader>>;
        fn is_valid_file_name(name: &OsStr) -> bool;
        fn exists<'a>(path: &'a Path) -> ResourceIoFuture<'a, bool>;
        fn exists_sync(path: &Path) -> bool;
        fn is_file<'a>(path: &'a Path) -> ResourceIoFuture<'a, bool>;
        fn is_dir<'a>(path: &'a Path) -> ResourceIoFuture<'a, bool>;
    }
}
