//! Saves on a thread of its own, so that an edit costs no frame and is saved while the editor sleeps.

use super::{
    comments::Comments,
    file::{create_new, replace, Stamp},
};
use crate::project::UNSAVED;
use fyrox::core::log::Log;
use fyrox_impacts::{RegistryData, SurfaceRegistry};
use std::{
    cell::OnceCell,
    error::Error,
    io,
    path::{Path, PathBuf},
    sync::{
        mpsc::{channel, Receiver, Sender},
        Arc,
    },
    thread::{self, JoinHandle},
};

/// The file as it was read.
pub(super) struct Original {
    pub contents: Vec<u8>,
    pub data: Arc<RegistryData>,
}

pub(super) enum Outcome {
    Saved(Option<Stamp>),
    /// The file was changed outside, so the edit went to this other one.
    SetAside(PathBuf),
    Failed(String),
}

struct Receipt {
    versions: usize,
    on_disk: Vec<u8>,
    outcome: Outcome,
}

pub(super) struct Saver {
    /// `None` only while it is being dropped.
    thread: Option<(Sender<Arc<RegistryData>>, JoinHandle<()>)>,
    receipts: Receiver<Receipt>,
    in_flight: usize,
    on_disk: Vec<u8>,
    outcome: Option<Outcome>,
}

impl Saver {
    pub fn new(path: PathBuf, original: Original) -> Self {
        let ((versions, inbox), (outbox, receipts)) = (channel(), channel());
        let on_disk = original.contents.clone();
        let writer = Writer {
            path,
            on_disk: on_disk.clone(),
            original,
            comments: OnceCell::new(),
            copy: None,
        };
        let thread = Some((versions, thread::spawn(move || writer.run(inbox, outbox))));
        Self { thread, receipts, in_flight: 0, on_disk, outcome: None }
    }

    pub fn save(&mut self, data: Arc<RegistryData>) {
        if self.thread.as_ref().is_some_and(|(versions, _)| versions.send(data).is_ok()) {
            self.in_flight += 1;
        }
    }

    pub fn is_busy(&self) -> bool {
        self.in_flight > 0 || self.outcome.is_some()
    }

    /// What the file held when it was last read or written.
    pub fn on_disk(&self) -> &[u8] {
        &self.on_disk
    }

    /// How the last save ended, once there is no other to wait for.
    pub fn poll(&mut self) -> Option<Outcome> {
        while let Ok(receipt) = self.receipts.try_recv() {
            self.take_in(receipt);
        }
        self.outcome.take_if(|_| self.in_flight == 0)
    }

    pub fn wait(&mut self) {
        while let Some(Ok(receipt)) = (self.in_flight > 0).then(|| self.receipts.recv()) {
            self.take_in(receipt);
        }
    }

    fn take_in(&mut self, receipt: Receipt) {
        self.in_flight -= receipt.versions;
        self.on_disk = receipt.on_disk;
        self.outcome = Some(receipt.outcome);
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if let Some((versions, thread)) = self.thread.take() {
            drop(versions);
            Log::verify(thread.join().map_err(|_| "saving the registry panicked"));
        }
    }
}

struct Writer {
    path: PathBuf,
    original: Original,
    comments: OnceCell<Comments>,
    on_disk: Vec<u8>,
    /// Where edits go once the file has been changed outside.
    copy: Option<PathBuf>,
}

impl Writer {
    fn run(mut self, inbox: Receiver<Arc<RegistryData>>, outbox: Sender<Receipt>) {
        let mut unsaved = None;
        while let Ok(first) = inbox.recv() {
            let (versions, newest) =
                inbox.try_iter().fold((1, first), |(n, _), next| (n + 1, next));
            let outcome =
                self.write(&newest).unwrap_or_else(|why| Outcome::Failed(why.to_string()));
            unsaved = matches!(outcome, Outcome::Failed(_)).then_some(newest);
            // The document may be gone already.
            let _ = outbox.send(Receipt { versions, on_disk: self.on_disk.clone(), outcome });
        }
        if let Some(data) = unsaved {
            Log::verify(self.rescue(&data));
        }
    }

    fn write(&mut self, data: &RegistryData) -> Result<Outcome, Box<dyn Error>> {
        let contents = self.contents(data)?;
        if self.copy.is_none() && replace(&self.path, &self.on_disk, &contents)? {
            self.on_disk = contents;
            return Ok(Outcome::Saved(Stamp::of(&self.path)));
        }
        let copy = match &self.copy {
            Some(copy) => std::fs::write(copy, &contents).map(|()| copy.clone())?,
            None => set_aside(&self.path, &contents)?,
        };
        Ok(Outcome::SetAside(self.copy.insert(copy).clone()))
    }

    /// For edits that still could not be saved when the document was closed.
    fn rescue(&self, data: &RegistryData) -> Result<(), Box<dyn Error>> {
        let contents = self.contents(data)?;
        let elsewhere = std::env::temp_dir().join(self.path.file_name().unwrap_or_default());
        set_aside(&self.path, &contents).or_else(|_| set_aside(&elsewhere, &contents))?;
        Ok(())
    }

    fn contents(&self, data: &RegistryData) -> Result<Vec<u8>, Box<dyn Error>> {
        // So that undoing everything leaves no trace.
        if *data == *self.original.data {
            return Ok(self.original.contents.clone());
        }
        let Original { contents, data: typed } = &self.original;
        let comments = self.comments.get_or_init(|| Comments::of(contents, typed));
        let text = comments.put_into(&data.to_text()?, data);
        // The loader's limits hold for what is written too.
        RegistryData::parse(&text)?;
        Ok(text.into_bytes())
    }
}

fn set_aside(path: &Path, contents: &[u8]) -> io::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let copy = path.with_extension(format!("{UNSAVED}{number}.{}", SurfaceRegistry::EXTENSION));
        match create_new(&copy, contents) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
            Ok(()) => {
                Log::warn(format!("Edits to {} are kept in {}.", path.display(), copy.display()));
                return Ok(copy);
            }
        }
    }
}
