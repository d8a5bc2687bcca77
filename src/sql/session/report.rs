//! What a session tells its caller about each statement. How that is shown is the caller's affair.

use crate::message::{Message, Phrases};
use crate::msg;
use crate::span::Span;
use crate::sql::error::Error;
use crate::sql::storage::{Column, Database};
use crate::value::Value;

/// What one top-level statement did.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub span: Span,
    /// One for each query or write inside it.
    pub outputs: Vec<Output>,
    /// From PRINT and RAISE NOTICE.
    pub notices: Vec<String>,
    /// What happened with no error, and was probably not meant.
    pub warnings: Vec<Message>,
    /// Whether a row was updated from one of several matches that disagreed.
    pub was_arbitrary: bool,
    pub error: Option<Error>,
    /// The database as the connection saw it afterwards.
    pub after: Option<Database>,
}

#[derive(Debug, Clone)]
pub enum Output {
    Rows {
        columns: Vec<Column>,
        rows: Vec<Vec<Value>>,
    },
    Affected(usize),
}

impl Report {
    /// The last rows that it gave.
    pub fn rows(&self) -> Option<(&[Column], &[Vec<Value>])> {
        for output in self.outputs.iter().rev() {
            if let Output::Rows { columns, rows } = output {
                return Some((columns, rows));
            }
        }
        None
    }

    /// The rows that all its writes affected.
    pub fn affected(&self) -> usize {
        let mut total = 0;
        for output in &self.outputs {
            if let Output::Affected(count) = output {
                total += count;
            }
        }
        total
    }

    /// What it printed, and what the learner must know about its result.
    pub fn remarks(&self, phrases: &Phrases) -> impl Iterator<Item = String> {
        let mut remarks = self.notices.clone();
        for warning in self.all_warnings() {
            remarks.push(phrases.say(&warning));
        }
        remarks.into_iter()
    }

    pub fn all_warnings(&self) -> Vec<Message> {
        let mut warnings = self.warnings.clone();
        if self.was_arbitrary {
            let line = self.span.start.line.to_string();
            warnings.insert(0, msg!("arbitrary-match", line = line));
        }
        warnings
    }

    /// For a batch of which nothing ran.
    pub(super) fn of_refusal(error: Error) -> Self {
        Self {
            span: error.span,
            error: Some(error),
            ..Self::default()
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.error.is_some()
    }
}
