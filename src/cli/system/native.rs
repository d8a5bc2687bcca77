//! The system, through the standard library.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Found, Stream};
use crate::course::{Course, LessonError};

// The process.

/// Without the program's own name.
pub fn arguments() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

pub fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name)
}

/// A path that the user wrote, in the form that [`Path`] can take apart.
pub fn path_from_user(path: PathBuf) -> PathBuf {
    path
}

// What was installed with the command.

pub fn built_in_lessons() -> Result<Course, LessonError> {
    Course::built_in()
}

/// Cargo installs no site.
pub fn own_site() -> Option<PathBuf> {
    None
}

// The standard streams.

pub fn read_input() -> io::Result<Vec<u8>> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    Ok(input)
}

/// Keeps nothing back, so that the two streams stay in order on one pipe.
pub fn write(stream: Stream, bytes: &[u8]) -> io::Result<()> {
    match stream {
        Stream::Output => {
            io::stdout().write_all(bytes)?;
            io::stdout().flush()
        }
        Stream::Errors => io::stderr().write_all(bytes),
    }
}

pub fn errors_go_to_terminal() -> bool {
    io::stderr().is_terminal()
}

// Looking at files.

pub fn find(path: &Path) -> io::Result<Found> {
    let found = path.metadata()?;
    Ok(Found {
        is_file: found.is_file(),
        is_folder: found.is_dir(),
        is_read_only: found.permissions().readonly(),
        size: found.len(),
    })
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

/// In any order.
pub fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    let entries = folder.read_dir()?;
    entries.map(|entry| Ok(entry?.file_name())).collect()
}

/// Where a symbolic link points, which may be to another. `None` if it is no link.
pub fn follow_link(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.join(path.read_link().ok()?))
}

/// From the root, with no link in it.
pub fn full_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

pub fn is_same(one: &Path, other: &Path) -> io::Result<bool> {
    same_file::is_same_file(one, other)
}

// Changing files.

/// With those above it. It may exist.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Makes an empty file, and leaves one that exists as it is.
pub fn create_file(path: &Path) -> io::Result<()> {
    File::options().append(true).create(true).open(path)?;
    Ok(())
}

/// Writes a file with a new, hidden name through to the disk, and gives its path. It has the owner
/// and the permissions of `model`, if that exists. A failure leaves no file.
pub fn write_temporary(folder: &Path, content: &[u8], model: &Path) -> io::Result<PathBuf> {
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(model) = model.metadata() {
        copy_access(&model, new.as_file())?;
    }
    new.as_file().write_all(content)?;
    new.as_file().sync_all()?;

    new.disable_cleanup(true);
    Ok(new.path().to_owned())
}

fn copy_access(model: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        // Only root may give a file away, and only a member may give it to a group.
        fchown(new, Some(model.uid()), None).ok();
        fchown(new, None, Some(model.gid())).ok();
    }
    new.set_permissions(model.permissions())
}

/// Replaces what is at `to`, even if we have it locked.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

// Locking.

/// Held until it is dropped, or the process ends in any way.
pub struct Lock(Handle);

impl Lock {
    /// Unless it is to wait, it fails with `WouldBlock` while another process has the file. The
    /// file is opened only to be read, so that a read-only one can be locked.
    pub fn take(path: &Path, should_wait: bool) -> io::Result<Self> {
        let file = File::open(path)?;
        if should_wait {
            file.lock()?;
        } else {
            file.try_lock()?;
        }
        Handle::from_file(file).map(Self)
    }

    /// False once the locked file has been replaced or removed.
    pub fn is_at(&self, path: &Path) -> bool {
        Handle::from_path(path).is_ok_and(|current| current == self.0)
    }

    /// On Windows, a locked file can be read in no other way.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.as_file().read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
