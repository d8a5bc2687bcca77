//! Writing to a terminal or a pipe. Unlike `print!`, it never panics: if output is lost, the
//! command still finishes its work, so that nothing else is, and says so at the end.

use std::cell::{Cell, RefCell};
use std::io;
use std::sync::OnceLock;

use super::Result;
use super::system::{self, Stream};

/// Why the first output that was lost was.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

thread_local! {
    /// What a [`Progress`] shows on the terminal's last line. Empty if there is none.
    static PROGRESS_LINE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// To standard output.
pub fn print(text: impl AsRef<str>) {
    write_above_progress(Stream::Output, text.as_ref());
}

/// To standard error.
pub fn warn(text: impl AsRef<str>) {
    write_above_progress(Stream::Errors, text.as_ref());
}

/// Whether someone is watching what [`warn`] writes, so that it may have colours.
pub fn warns_on_terminal() -> bool {
    system::errors_go_to_terminal()
}

/// Fails if any output was lost.
pub fn finish() -> Result<()> {
    match FAILURE.get() {
        Some(error) => Err(format!("the output could not be written: {error}")),
        None => Ok(()),
    }
}

/// A broken pipe is no failure: a reader that has gone, as `head` does, has had all that it wanted.
fn write(stream: Stream, text: &str) {
    if let Err(error) = system::write(stream, text.as_bytes())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        FAILURE.get_or_init(|| error);
    }
}

fn write_above_progress(stream: Stream, text: &str) {
    let progress = show_progress(String::new());
    write(stream, text);
    if text.ends_with('\n') {
        show_progress(progress);
    }
}

/// Gives the line that it took the place of.
fn show_progress(line: String) -> String {
    let old = PROGRESS_LINE.replace(line.clone());
    if old != line {
        // Spaces and not an escape code, which an older Windows console would print.
        let blank = " ".repeat(old.len());
        write(Stream::Errors, &format!("\r{blank}\r{line}"));
    }
    old
}

/// Counts the steps of long work on a terminal, as `3/20`, until it is dropped.
pub struct Progress {
    done: Cell<usize>,
    total: usize,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let progress = Self {
            done: Cell::new(0),
            total,
        };
        progress.show();
        progress
    }

    pub fn advance(&self) {
        self.done.update(|done| done + 1);
        self.show();
    }

    fn show(&self) {
        if self.total > 1 && warns_on_terminal() {
            show_progress(format!("{}/{}", self.done.get(), self.total));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        show_progress(String::new());
    }
}
