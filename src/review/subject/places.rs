//! Tells which file an error is in. A span has no file, and one run may pass through both, so each
//! text is parsed on lines of its own:
//!
//! ```text
//! lines 1 to 40        the load
//! the next hundred     what we write: a call, or a day's rows
//! from line 141        the tables
//! ```

use crate::dialect::Dialect;
use crate::span::{Span, with_plain_line_ends};
use crate::sql::{Error, LocatedError, Script};

pub const TABLES_FILE: &str = "tables";
pub const LOAD_FILE: &str = "load";

/// We write on one line, but a value may have line ends in it.
const OUR_LINES: u32 = 100;

#[derive(Clone, Copy)]
pub struct Places {
    pub dialect: Dialect,
    load_lines: u32,
}

impl Places {
    pub fn new(dialect: Dialect, load: &str) -> Self {
        let load_lines = with_plain_line_ends(load).split('\n').count() as u32;
        Self {
            dialect,
            load_lines,
        }
    }

    /// On its true lines, since the words of a syntax error may name one.
    pub fn parse(&self, text: &str, file: &str) -> Result<Script, LocatedError> {
        let script = Script::parse(text, self.dialect);
        match script.syntax_error() {
            Some(error) => Err(in_file(error.clone(), file)),
            None => Ok(script),
        }
    }

    /// The tables' script on the lines that it is run on. `opening` is SQL of ours to run before it.
    pub fn shifted_tables(&self, opening: &str, tables: &str) -> String {
        let lines_left = OUR_LINES - opening.matches('\n').count() as u32;
        after_lines(self.load_lines, opening)
            + &after_lines(lines_left, &with_plain_line_ends(tables))
    }

    pub fn parse_ours(&self, text: &str) -> Script {
        Script::parse_verbatim(&after_lines(self.load_lines, text), self.dialect)
    }

    pub fn locate(&self, error: Error) -> LocatedError {
        let (file, span) = self.place(error.span);
        in_file(error.unplaced().at(span), file)
    }

    /// The file that a span is in, and the same span as that file counts its lines.
    pub fn place(&self, mut span: Span) -> (&'static str, Span) {
        let before_tables = self.load_lines + OUR_LINES;
        if span.start.line > before_tables {
            span.start.line -= before_tables;
            span.end.line = span.end.line.saturating_sub(before_tables);
            (TABLES_FILE, span)
        } else if self.is_after_load(span) {
            (LOAD_FILE, Span::default())
        } else {
            (LOAD_FILE, span)
        }
    }

    pub fn word_if_ours(&self, span: Span) -> Option<&'static str> {
        match self.place(span) {
            (TABLES_FILE, _) => Some("USE"),
            _ if self.is_after_load(span) => Some("CALL"),
            _ => None,
        }
    }

    fn is_after_load(&self, span: Span) -> bool {
        span.start.line > self.load_lines
    }
}

fn after_lines(count: u32, text: &str) -> String {
    "\n".repeat(count as usize) + text
}

pub fn in_file(error: Error, file: &str) -> LocatedError {
    LocatedError {
        error,
        file: Some(file.to_owned()),
    }
}
