//! The starter pack, embedded.

use crate::{document::create_new, model::Model};
use fyrox::core::uuid::Uuid;
use include_dir::{include_dir, Dir, DirEntry, File};
use std::{io, path::Path};

/// Where the pack goes, from a project's root. Its registry names its files by this path.
const FOLDER: &str = "data/impacts";
const REGISTRY: &str = "default.surfaces";

static PACK: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");

/// Writes the starter pack to `data/impacts` under a project's root, and returns how many assets
/// that added. A file that is there already is left as it is.
///
/// ```no_run
/// fyrox_impacts_editor::write_starter_pack(".".as_ref())?;
/// # std::io::Result::Ok(())
/// ```
pub fn write_starter_pack(project: &Path) -> io::Result<usize> {
    write(project, |_| false)
}

/// An asset whose id `is_taken` is written without it, and so gets a new one.
fn write(project: &Path, is_taken: impl Fn(Uuid) -> bool) -> io::Result<usize> {
    let mut added = 0;
    for asset in files(&PACK).into_iter().filter(|f| f.path().extension() != Some("meta".as_ref()))
    {
        let meta = PACK.get_file(asset.path().with_added_extension("meta"));
        let id = |meta: &File| meta.contents_utf8()?.split('"').nth(1)?.parse().ok();
        if add(project, asset)? {
            added += 1;
            meta.filter(|meta| !id(meta).is_some_and(&is_taken))
                .map(|meta| add(project, meta))
                .transpose()?;
        }
    }
    Ok(added)
}

fn add(project: &Path, file: &File) -> io::Result<bool> {
    match create_new(&project.join(FOLDER).join(file.path()), file.contents()) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        written => written.map(|()| true),
    }
}

fn files<'a>(folder: &'a Dir<'a>) -> Vec<&'a File<'a>> {
    let within = |entry: &'a DirEntry<'a>| match entry {
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(within).collect()
}

impl Model {
    pub(crate) fn create_starter_pack(&mut self) {
        // The user may have moved an earlier copy of the pack, with its ids.
        let is_taken = |id| {
            self.resources
                .uuid_to_resource_path(id)
                .is_some_and(|path| path.is_file() && !path.starts_with(FOLDER))
        };
        let written = write(Path::new("."), is_taken);
        self.resources.update_or_load_registry();
        match written {
            Err(why) => self.refuse(format!("{FOLDER}: {why}")),
            Ok(added) => {
                self.open(Path::new(FOLDER).join(REGISTRY));
                self.notice = Some(format!("Added {added} files to {FOLDER}, and changed none."));
            }
        }
    }
}
