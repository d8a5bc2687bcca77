//! About how long a lesson takes someone who is new to its subject, for the course's map.

use super::sections::sections_of;
use super::{Answer, Exercise, Lesson, Text};
use crate::dialect::Dialect;
use crate::message::{Language, choose_language};

/// Technical prose is read slowly, and its SQL is tried on the way.
const WORDS_READ_IN_A_MINUTE: usize = 120;
/// This counts the thinking, and the attempts that fail.
const WORDS_WRITTEN_IN_A_MINUTE: usize = 10;
/// To look at the tables, run, and check.
const MINUTES_FOR_ANY_EXERCISE: usize = 2;
/// A solution that is longer still is mostly lists of columns.
const MOST_MINUTES_OF_WRITING: usize = 25;

impl Lesson {
    /// It is the same in every language and dialect, so that a class can plan by it.
    pub(super) fn minutes(&self) -> usize {
        let exercise = self.as_exercise();
        let dialect = exercise.and_then(|it| it.dialects.first().copied());
        let dialect = dialect.unwrap_or_default();

        let texts = self.texts();
        let Some(language) = choose_language(&[Language::En.into()], texts.keys()) else {
            return 0;
        };
        let text = &texts[language];

        let reading = words_to_read(text, dialect).div_ceil(WORDS_READ_IN_A_MINUTE);
        let answering = match exercise {
            Some(exercise) => {
                let writing = words_to_write(exercise, dialect) / WORDS_WRITTEN_IN_A_MINUTE;
                MINUTES_FOR_ANY_EXERCISE + writing.min(MOST_MINUTES_OF_WRITING)
            }
            None => text.questions.len(),
        };
        reading + answering
    }
}

fn words_to_read(text: &Text, dialect: Dialect) -> usize {
    let mut parts = vec![&text.lesson, &text.task, &text.discussion];
    for question in &text.questions {
        parts.push(&question.prompt);
        parts.extend(question.choices.iter().map(|choice| &choice.label));
    }

    let mut words = 0;
    for section in parts.into_iter().flat_map(|part| sections_of(part)) {
        if section.dialects.is_none_or(|only| only.contains(&dialect)) {
            words += section.markdown.split_whitespace().count();
        }
    }
    words
}

/// Those in the solution's lines that the starter lacks.
fn words_to_write(exercise: &Exercise, dialect: Dialect) -> usize {
    let given = lines_of(exercise.starters.get(&dialect));
    let mut words = 0;
    for line in lines_of(exercise.solutions.get(&dialect)) {
        if !given.contains(&line) && !line.starts_with("--") {
            words += line.split_whitespace().count();
        }
    }
    words
}

fn lines_of(answer: Option<&Answer>) -> Vec<&str> {
    let texts = match answer {
        Some(Answer::Sql(sql)) => vec![sql],
        Some(Answer::Project(files)) => files.values().collect(),
        None => Vec::new(),
    };
    let lines = texts.into_iter().flat_map(|text| text.lines());
    lines.map(str::trim).collect()
}
