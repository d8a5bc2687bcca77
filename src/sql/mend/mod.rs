//! Finds the slip behind an error, by mending the text and trying again.
//!
//! A warehouse reports where it gave up, which is often not where the mistake is:
//!
//! ```text
//! UPDATE customers SET city = 'Lyon' AND segment = 'Premium'    'Lyon' is not a valid BOOLEAN
//! UPDATE customers SET city = 'Lyon'  ,  segment = 'Premium'    runs, so the AND is to blame
//! ```
//!
//! The error keeps its sentence. It gains help, and underlines the slip. `words` reads and edits the
//! text, and `slips` has the suspects. The grader's hints are found with the same tools.

pub mod slips;
mod words;

pub use self::words::{Edit, Piece, Words};
use super::error::{Error, ErrorKind};
use crate::dialect::Dialect;
use crate::message::Message;
use crate::span::Span;

/// Each of them runs the whole script again.
const MOST_TRIES: usize = 8;

/// A place that may be behind a failure.
pub struct Suspect {
    pub span: Span,
    /// What is wrong with it, if it is to blame.
    pub message: Message,
    /// The whole text with that put right. `None` if the failure itself is proof enough.
    pub mended: Option<String>,
}

/// `run` gives the error that another text ends in, on the same tables.
pub fn explain(
    error: Error,
    sql: &str,
    dialect: Dialect,
    run: &dyn Fn(&str) -> Option<Error>,
) -> Error {
    let is_own_mistake = error.kind == ErrorKind::Sql || error.message.id == "limit-calls";
    if !is_own_mistake {
        return error;
    }

    let words = Words::of(sql, dialect);
    for suspect in slips::behind(&error, &words).into_iter().take(MOST_TRIES) {
        let is_proven = match suspect.mended.as_deref().and_then(run) {
            None => true,
            Some(next) => gets_past(&words, suspect.span, &error, &next),
        };
        if is_proven {
            return error.unplaced().at(suspect.span).help(suspect.message);
        }
    }
    error
}

/// Whether the statement that was mended is the one that failed, and it is now a later one that does.
fn gets_past(words: &Words, mended: Span, error: &Error, next: &Error) -> bool {
    let Some(place) = words.at(mended) else {
        return false;
    };
    let statement = words.statement(place);
    let lines = words.line(statement.first)..=words.line(statement.last);
    lines.contains(&error.span.start.line) && next.span.start.line > *lines.end()
}
