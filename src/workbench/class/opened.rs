//! One cell of the gradebook, opened to be read.

use super::Classroom;
use super::steps::SEED;
use crate::dialect::Dialect;
use crate::protocol::{Bundle, Check, GradeCell};

/// A copy, so that it stays as it is while grading goes on behind it.
#[derive(Debug, Clone)]
pub struct OpenedCell {
    /// `None` while names are hidden.
    pub learner: Option<String>,
    pub exported_at: Option<u64>,
    pub title: String,
    pub cell: GradeCell,
    /// The one that counts is the first.
    pub answers: Vec<OpenedAnswer>,
}

#[derive(Debug, Clone)]
pub struct OpenedAnswer {
    /// `None` while names are hidden, since a file is named after its learner.
    pub file: Option<String>,
    pub is_earlier_pass: bool,
    pub dialect: Dialect,
    pub bundle: Bundle,
    /// It gives the verdict in full.
    pub check: Check,
}

impl Classroom {
    /// By its places in the gradebook's learners and columns.
    pub fn open_cell(&self, row: usize, column: usize) -> Option<OpenedCell> {
        let book = self.gradebook()?;
        let learner = book.learners.get(row)?;
        let cell = learner.cells.get(column)?;
        let unless_hidden = |text: &String| (!self.hides_names).then(|| text.clone());

        let mut answers = Vec::new();
        for attempt in &cell.attempts {
            let answer = &book.answers[attempt.answer];
            answers.push(OpenedAnswer {
                file: unless_hidden(&attempt.file),
                is_earlier_pass: attempt.is_earlier_pass,
                dialect: answer.dialect,
                bundle: self.lessons.bundle(&answer.exercise)?.clone(),
                check: Check {
                    answer: answer.answer.clone(),
                    seed: SEED,
                },
            });
        }

        Some(OpenedCell {
            learner: unless_hidden(&learner.name),
            exported_at: learner.exported_at.filter(|_| !self.hides_names),
            title: book.columns[column].title.clone(),
            cell: cell.clone(),
            answers,
        })
    }
}
