//! Which of an exercise's files a problem is in, and on which line.

use crate::course::{Answer, Exercise};
use crate::dialect::Dialect;
use crate::fixture::place_in_lesson;
use crate::grade::Outcome;

pub struct Place {
    /// Its path inside the exercise's folder.
    pub file: String,
    pub line: u32,
    /// The one that the file was run in.
    pub dialect: Option<Dialect>,
}

impl Place {
    pub fn start_of(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            line: 1,
            dialect: None,
        }
    }

    pub fn in_dialect(file: String, line: u32, dialect: Dialect) -> Self {
        Self {
            file,
            line: line.max(1),
            dialect: Some(dialect),
        }
    }

    /// Where the error is that a check of the answer at `path` came to. With none, it is that
    /// answer's start.
    pub fn of_outcome(
        exercise: &Exercise,
        dialect: Dialect,
        path: &str,
        answer: &Answer,
        outcome: &Outcome,
    ) -> Self {
        let Some(located) = &outcome.error else {
            return Self::in_dialect(sole_file(path, answer), 1, dialect);
        };
        if let Some((file, line)) = place_in_lesson(located) {
            return Self::in_dialect(exercise.path_of(file, dialect), line, dialect);
        }

        let file = match (answer, &located.file) {
            (Answer::Project(own), Some(file)) if own.contains_key(file) => {
                format!("{path}/{file}")
            }
            (_, Some(file)) if exercise.project.contains_key(file) => format!("project/{file}"),
            _ => sole_file(path, answer),
        };
        Self::in_dialect(file, located.error.span.start.line, dialect)
    }
}

/// A project of several files is named by its folder.
fn sole_file(path: &str, answer: &Answer) -> String {
    match answer {
        Answer::Project(files) if files.len() == 1 => {
            let names = files.keys();
            names.map(|name| format!("{path}/{name}")).collect()
        }
        _ => path.to_owned(),
    }
}
