//! The `--db` file. It is locked from before it is read until after it is written, so runs on it
//! take turns.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::files::{self, InFile};
use super::output::warn;
use super::system::{self, Lock};
use super::{Result, english};
use crate::sql::Database;

pub struct WorkspaceFile {
    path: PathBuf,
    /// Holds the lock until it is dropped.
    _lock: Lock,
    /// `None` for an empty file, as `mktemp` leaves, which holds nothing to lose.
    stored: Option<Database>,
    /// The empty file that was made only to be locked, until a workspace takes its place.
    placeholder: Option<PathBuf>,
}

impl WorkspaceFile {
    /// Waits until no other process has it.
    pub fn open(path: &Path) -> Result<Self> {
        let was_missing = !files::exists(path);
        let lock = lock(path).in_file(path)?;
        let stored = read_database(&lock, path)?;

        // Another process may have filled it while we waited for the lock.
        let placeholder = if was_missing && stored.is_none() {
            files::full_path(path).ok()
        } else {
            None
        };
        Ok(Self {
            path: path.to_owned(),
            _lock: lock,
            stored,
            placeholder,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn stored(&self) -> Option<&Database> {
        self.stored.as_ref()
    }

    /// Frees the lock. A run that changed nothing leaves the file untouched.
    pub fn save(mut self, database: &Database) -> Result<()> {
        if let Some(stored) = &self.stored
            && stored.same_contents(database)
        {
            return Ok(());
        }

        files::replace(&self.path, database.save().as_bytes())?;
        self.placeholder = None;
        Ok(())
    }
}

impl Drop for WorkspaceFile {
    fn drop(&mut self) {
        if let Some(placeholder) = &self.placeholder {
            // If it stays, it is an empty workspace.
            files::remove(placeholder).ok();
        }
    }
}

/// `None` if the file is empty.
fn read_database(lock: &Lock, path: &Path) -> Result<Option<Database>> {
    let bytes = lock.read().in_file(path)?;
    if bytes.is_empty() {
        return Ok(None);
    }

    match Database::open(&files::decode(path, &bytes)?) {
        Ok(database) => Ok(Some(database)),
        Err(message) => Err(files::error(path, english(&message))),
    }
}

fn lock(path: &Path) -> io::Result<Lock> {
    let mut should_wait = false;
    loop {
        create_if_missing(path)?;
        match Lock::take(path, should_wait) {
            Ok(lock) if lock.is_at(path) => return Ok(lock),
            // The process before us has put a new file at this path, or removed its placeholder.
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock && !should_wait => {
                let path = path.display();
                warn(format!("Waiting for another scd to finish with {path}\n"));
                should_wait = true;
            }
            Err(error) => return Err(error),
        }
    }
}

fn create_if_missing(path: &Path) -> io::Result<()> {
    files::require_plain_file(path)?;
    if files::exists(path) {
        return Ok(());
    }

    system::create_folder(files::folder_of(path))?;
    system::create_file(path)
}
