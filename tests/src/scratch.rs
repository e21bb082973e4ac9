//! The engine finds assets from the working directory, so all tests share one: a scratch project
//! beside the test program, with a copy of the repository's `data`.

use fyrox::{core::log::Log, walkdir::WalkDir};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicU32, Ordering},
        Once,
    },
};

pub fn enter() {
    static ENTERED: Once = Once::new();
    ENTERED.call_once(|| {
        Log::enable_writing_to_stdout(false);
        Log::set_log_info(false);
        let project = std::env::current_exe().unwrap().with_extension("project");
        make_project(&project);
        std::env::set_current_dir(project).unwrap();
    });
}

/// A new, empty folder in the scratch project.
pub fn folder() -> PathBuf {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    enter();
    let folder = PathBuf::from(format!("case{:04}", COUNT.fetch_add(1, Ordering::Relaxed)));
    fs::create_dir(&folder).unwrap();
    folder
}

/// Replaces the folder by one that holds only a copy of the repository's `data`.
pub fn make_project(project: &Path) {
    if project.exists() {
        fs::remove_dir_all(project).unwrap();
    }
    copy_data(project);
}

/// Replaces the project's `data` by a copy of the repository's.
pub fn copy_data(project: &Path) {
    if project.join("data").exists() {
        fs::remove_dir_all(project.join("data")).unwrap();
    }
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for entry in WalkDir::new(repository.join("data")) {
        let from = entry.unwrap().into_path();
        let to = project.join(from.strip_prefix(repository).unwrap());
        match from.is_dir() {
            true => fs::create_dir_all(to).unwrap(),
            false => _ = fs::copy(from, to).unwrap(),
        }
    }
}
