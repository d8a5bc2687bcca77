//! Lessons, from an author's files to typed exercises. `docs/authoring.md` describes the files.
//!
//! ```text
//! a course's folder ──Course──▶ a Bundle of files for each lesson ──read──▶ Lesson
//!                                                                 └─publish─▶ the page's JSON
//! ```
//!
//! Every engine can read a page's bundle. Folders, TOML and Markdown come with the feature
//! `lessons`. SQL is run only for a lesson with its own `tables.sql`, and nothing touches the disk.

#[cfg(feature = "lessons")]
mod blocks;
#[cfg(feature = "lessons")]
mod colours;
#[cfg(feature = "lessons")]
mod comments;
mod design;
#[cfg(feature = "review")]
pub mod design_words;
#[cfg(feature = "lessons")]
mod duration;
#[cfg(feature = "lessons")]
mod edition;
mod exercise;
#[cfg(feature = "lessons")]
mod figures;
#[cfg(feature = "lessons")]
mod folder;
#[cfg(feature = "lessons")]
mod hiding;
mod history;
#[cfg(feature = "lessons")]
mod images;
#[cfg(feature = "lessons")]
mod insertions;
mod keys;
mod lesson_tables;
#[cfg(feature = "lessons")]
mod lexemes;
mod made_up;
#[cfg(feature = "lessons")]
mod markdown;
#[cfg(feature = "lessons")]
mod outline;
mod parts;
mod promises;
#[cfg(feature = "lessons")]
mod prose;
#[cfg(feature = "lessons")]
mod publish;
mod read;
#[cfg(feature = "lessons")]
mod rules;
#[cfg(feature = "lessons")]
mod sections;
#[cfg(feature = "lessons")]
mod svg;
mod tables;
mod text;
mod time;

use std::collections::BTreeMap;

#[cfg(feature = "lessons")]
pub use self::blocks::{Example, Fence};
#[cfg(feature = "lessons")]
pub use self::comments::{Comments, lines_of_code};
#[cfg(feature = "lessons")]
pub use self::edition::are_of_one_exercise;
pub use self::exercise::{
    CurrentTable, Exercise, Extreme, Holds, Observation, Oracle, OwnSource, RowRules, Source,
    Target, WrongAnswer,
};
#[cfg(feature = "lessons")]
pub use self::folder::{Chapter, Course};
pub use self::history::{Day, History};
#[cfg(feature = "lessons")]
pub use self::insertions::code_span;
pub use self::keys::{KeyList, KeyRules};
pub use self::lesson_tables::{Installed, LessonTables, TABLES_SCRIPT};
pub use self::made_up::{USUAL_LENGTH, fits, numbered, spelled, text_room};
#[cfg(feature = "lessons")]
pub use self::outline::{edited, outline_of};
pub use self::parts::{Parts, Reference};
pub use self::read::{FactReport, REPORT_FILE};
pub use self::tables::{Arrival, Declared, Field, TableSpec, ValueType};
pub use self::text::Text;
pub use self::time::{QUIZ_TIME, read_clock, read_time};
use crate::message::{LanguageTag, Message};
pub use crate::protocol::{Answer, Files, LessonKind};

pub enum Lesson {
    Exercise(Box<Exercise>),
    Quiz(BTreeMap<LanguageTag, Text>),
}

impl Lesson {
    pub fn texts(&self) -> &BTreeMap<LanguageTag, Text> {
        match self {
            Self::Exercise(exercise) => &exercise.texts,
            Self::Quiz(texts) => texts,
        }
    }

    pub fn as_exercise(&self) -> Option<&Exercise> {
        match self {
            Self::Exercise(exercise) => Some(exercise),
            Self::Quiz(_) => None,
        }
    }
}

/// A mistake in a lesson file.
#[derive(Debug, Clone)]
pub struct LessonError {
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    pub message: Message,
}

impl LessonError {
    /// One sentence, with the file and the line.
    pub fn in_words(self) -> Message {
        crate::msg!(
            "lesson-problem",
            file = self.file,
            line = self.line as usize,
            problem = self.message
        )
    }

    /// A mistake that is on no one line of the file.
    fn in_file(file: impl Into<String>, message: Message) -> Self {
        Self {
            file: file.into(),
            line: 1,
            message,
        }
    }
}
