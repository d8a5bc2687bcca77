//! The system, through an object that `www/command/system.ts` fills from Node's modules. `native`
//! says what each function does.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use super::{Found, Stream};
use crate::course::{Course, LessonError};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../../www/command/types.js').System")]
    #[derive(Clone)]
    pub type System;

    #[wasm_bindgen(method)]
    fn words(this: &System) -> Vec<String>;
    #[wasm_bindgen(method)]
    fn variable(this: &System, name: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = withSlashes)]
    fn with_slashes(this: &System, path: &str) -> String;
    #[wasm_bindgen(method, js_name = builtInLessons)]
    fn built_in_lessons(this: &System) -> JsValue;
    #[wasm_bindgen(method, js_name = ownSite)]
    fn own_site(this: &System) -> String;

    #[wasm_bindgen(method, catch, js_name = readInput)]
    fn read_input(this: &System) -> Result<Vec<u8>, Failure>;
    #[wasm_bindgen(method, catch)]
    fn write(this: &System, stream: u8, bytes: &[u8]) -> Result<(), Failure>;
    #[wasm_bindgen(method, js_name = errorsGoToTerminal)]
    fn errors_go_to_terminal(this: &System) -> bool;

    #[wasm_bindgen(method, catch)]
    fn find(this: &System, path: &str) -> Result<JsValue, Failure>;
    #[wasm_bindgen(method, catch)]
    fn read(this: &System, path: &str) -> Result<Vec<u8>, Failure>;
    #[wasm_bindgen(method, catch, js_name = namesIn)]
    fn names_in(this: &System, folder: &str) -> Result<Vec<String>, Failure>;
    #[wasm_bindgen(method, catch, js_name = followLink)]
    fn follow_link(this: &System, path: &str) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch, js_name = fullPath)]
    fn full_path(this: &System, path: &str) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch, js_name = isSame)]
    fn is_same(this: &System, one: &str, other: &str) -> Result<bool, Failure>;

    #[wasm_bindgen(method, catch, js_name = createFolder)]
    fn create_folder(this: &System, folder: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch, js_name = createFile)]
    fn create_file(this: &System, path: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch, js_name = writeTemporary)]
    fn write_temporary(
        this: &System,
        folder: &str,
        content: &[u8],
        model: &str,
    ) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch)]
    fn rename(this: &System, from: &str, to: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    fn remove(this: &System, file: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    fn lock(this: &System, path: &str, should_wait: bool) -> Result<HeldLock, Failure>;

    type HeldLock;

    #[wasm_bindgen(method, catch, js_name = isAt)]
    fn is_at(this: &HeldLock, path: &str) -> Result<bool, Failure>;
    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_locked(this: &HeldLock) -> Result<Vec<u8>, Failure>;
    #[wasm_bindgen(method)]
    fn release(this: &HeldLock);

    /// What Node throws.
    type Failure;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Failure) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn errno(this: &Failure) -> Option<i32>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> String;
}

thread_local!(static SYSTEM: RefCell<Option<System>> = const { RefCell::new(None) });

/// Runs `scd`, and gives its exit status.
#[wasm_bindgen(js_name = runCommand)]
pub fn run_command(system: System) -> u8 {
    SYSTEM.set(Some(system));
    crate::cli::main()
}

fn system() -> System {
    SYSTEM
        .with_borrow(Option::clone)
        .expect("only run_command starts the command")
}

/// Every path came from JavaScript, so it is Unicode.
fn text(path: &Path) -> &str {
    path.to_str().unwrap_or_default()
}

// Errors.

/// Node's codes, with the words that the native command gets from the C library.
const REASONS: [(&str, &str); 14] = [
    ("EACCES", "Permission denied"),
    ("EBADF", "Bad file descriptor"),
    ("EDQUOT", "Disk quota exceeded"),
    ("EEXIST", "File exists"),
    ("EFBIG", "File too large"),
    ("EIO", "Input/output error"),
    ("EISDIR", "Is a directory"),
    ("ELOOP", "Too many levels of symbolic links"),
    ("ENAMETOOLONG", "File name too long"),
    ("ENOENT", "No such file or directory"),
    ("ENOSPC", "No space left on device"),
    ("ENOTDIR", "Not a directory"),
    ("EPERM", "Operation not permitted"),
    ("EROFS", "Read-only file system"),
];

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        let code = failure.code().unwrap_or_default();
        // Only these kinds change what the command does.
        let kind = match code.as_str() {
            "ENOENT" => ErrorKind::NotFound,
            "EPIPE" => ErrorKind::BrokenPipe,
            "EAGAIN" => ErrorKind::WouldBlock,
            _ => ErrorKind::Other,
        };

        let reason = REASONS.iter().find(|(known, _)| *known == code);
        match reason.zip(failure.errno()) {
            Some(((_, words), number)) => {
                Self::new(kind, format!("{words} (os error {})", number.abs()))
            }
            None => Self::new(kind, failure.message()),
        }
    }
}

// The process.

pub fn arguments() -> Vec<OsString> {
    system().words().into_iter().map(OsString::from).collect()
}

pub fn variable(name: &str) -> Option<OsString> {
    system().variable(name).map(OsString::from)
}

/// In wasm, [`Path`] splits only at `/`, which Windows takes as well as its own `\`.
pub fn path_from_user(path: PathBuf) -> PathBuf {
    system().with_slashes(text(&path)).into()
}

// What was installed with the command.

/// They are a file of the package, since a browser that loads this wasm has no use for them.
pub fn built_in_lessons() -> Result<Course, LessonError> {
    let files = serde_wasm_bindgen::from_value(system().built_in_lessons());
    Course::new(files.expect("the build writes the lessons as texts by their paths"))
}

pub fn own_site() -> Option<PathBuf> {
    Some(system().own_site().into())
}

// The standard streams.

pub fn read_input() -> io::Result<Vec<u8>> {
    Ok(system().read_input()?)
}

pub fn write(stream: Stream, bytes: &[u8]) -> io::Result<()> {
    Ok(system().write(stream as u8, bytes)?)
}

pub fn errors_go_to_terminal() -> bool {
    system().errors_go_to_terminal()
}

// Looking at files.

pub fn find(path: &Path) -> io::Result<Found> {
    let found = serde_wasm_bindgen::from_value(system().find(text(path))?);
    found.map_err(|error| io::Error::other(error.to_string()))
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    Ok(system().read(text(path))?)
}

pub fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    let names = system().names_in(text(folder))?;
    Ok(names.into_iter().map(OsString::from).collect())
}

pub fn follow_link(path: &Path) -> Option<PathBuf> {
    system().follow_link(text(path)).ok().map(PathBuf::from)
}

pub fn full_path(path: &Path) -> io::Result<PathBuf> {
    Ok(system().full_path(text(path))?.into())
}

pub fn is_same(one: &Path, other: &Path) -> io::Result<bool> {
    Ok(system().is_same(text(one), text(other))?)
}

// Changing files.

pub fn create_folder(folder: &Path) -> io::Result<()> {
    Ok(system().create_folder(text(folder))?)
}

pub fn create_file(path: &Path) -> io::Result<()> {
    Ok(system().create_file(text(path))?)
}

pub fn write_temporary(folder: &Path, content: &[u8], model: &Path) -> io::Result<PathBuf> {
    let path = system().write_temporary(text(folder), content, text(model))?;
    Ok(path.into())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    Ok(system().rename(text(from), text(to))?)
}

pub fn remove(file: &Path) -> io::Result<()> {
    Ok(system().remove(text(file))?)
}

// Locking.

pub struct Lock(HeldLock);

impl Lock {
    pub fn take(path: &Path, should_wait: bool) -> io::Result<Self> {
        Ok(Self(system().lock(text(path), should_wait)?))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.0.is_at(text(path)).unwrap_or(false)
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        Ok(self.0.read_locked()?)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.release();
    }
}
