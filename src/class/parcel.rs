//! The work that one file or one dbt project brings, before it is known whose row it goes in.

use std::collections::BTreeMap;

use super::sender::Sender;
use crate::dialect::Dialect;
use crate::message::Message;
use crate::protocol::{Answer, ClassNoteKind};
use crate::stored::Progress;

pub struct Parcel {
    pub file: String,
    pub sender: Sender,
    pub exported_at: Option<u64>,
    pub work: Vec<Work>,
    /// By lesson, as the learner's browser had it.
    pub progress: BTreeMap<String, Progress>,
    pub notes: Vec<(ClassNoteKind, Message)>,
    /// Whether it may hold work that belongs in no cell.
    pub to_look_at: bool,
}

/// A draft, an answer that once passed, or the picks in a quiz.
#[derive(Clone)]
pub struct Work {
    /// The lesson's id.
    pub lesson: String,
    pub content: Content,
    pub is_earlier_pass: bool,
    /// Whether it passed in the learner's browser, even if it is still their draft.
    pub has_passed: bool,
    /// Whether it may owe something to the solution.
    pub saw_solution: bool,
    /// Of the lesson that it was written for. The first release did not record that.
    pub edition: Option<String>,
    /// When the learner's browser first saved work on that lesson.
    pub begun_at: Option<u64>,
}

#[derive(Clone, PartialEq)]
pub enum Content {
    Answer(Dialect, Answer),
    /// For each question, the position of the choice.
    Picks(Vec<Option<usize>>),
    /// The key of an entry that can't be read.
    Damaged(String),
}

impl Parcel {
    pub fn new(file: &str, sender: Sender) -> Self {
        Self {
            file: file.to_owned(),
            sender,
            exported_at: None,
            work: Vec::new(),
            progress: BTreeMap::new(),
            notes: Vec::new(),
            to_look_at: false,
        }
    }

    /// One whose file may hold work, and is not graded.
    pub fn ungraded(file: &str, sender: Sender, kind: ClassNoteKind, why: Message) -> Self {
        Self {
            notes: vec![(kind, why)],
            to_look_at: true,
            ..Self::new(file, sender)
        }
    }
}

impl Work {
    pub fn new(lesson: &str, content: Content) -> Self {
        Self {
            lesson: lesson.to_owned(),
            content,
            is_earlier_pass: false,
            has_passed: false,
            saw_solution: false,
            edition: None,
            begun_at: None,
        }
    }
}
