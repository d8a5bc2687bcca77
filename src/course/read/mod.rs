//! One lesson from the files of its folder.
//!
//! Each step takes the files that it understands out of the map. One that is left at the end
//! belongs to nothing, which is usually a misspelt name, so it is an error.

mod answers;
mod days;
mod dimension;
mod exercise;
mod format;
#[cfg(feature = "lessons")]
mod own_tables;
mod parts;
mod promises;
mod report;
mod spanned;
mod tables;
mod toml_file;

use std::collections::BTreeMap;

use self::format::Header;
pub use self::report::{FactReport, REPORT_FILE};
pub(super) use self::toml_file::TomlFile;
use super::{Files, Lesson, LessonError, Text};
use crate::message::LanguageTag;
use crate::msg;
use crate::protocol::{Bundle, is_image, plain_files, text_language};

pub(super) const EXERCISE_FILE: &str = "exercise.toml";
/// The same as JSON, which only a page's bundle has. The small engine reads it instead.
const EXERCISE_JSON: &str = "exercise.json";
pub(super) const FIGURES_FILE: &str = "figures.toml";
pub(super) const COMMENTS_FILE: &str = "comments.toml";
/// These are read when a page is made, and the check has no use for them.
pub(super) const PAGE_FILES: [&str; 2] = [COMMENTS_FILE, FIGURES_FILE];

type Result<T> = std::result::Result<T, LessonError>;

impl Bundle {
    /// An error's file is named from the course's folder.
    pub fn lesson(&self) -> Result<Lesson> {
        read_lesson(&self.id, plain_files(&self.files)).map_err(|error| LessonError {
            file: format!("{}/{}", self.id, error.file),
            ..error
        })
    }

    /// Makes it one that the small engine can read.
    #[cfg(feature = "lessons")]
    pub(super) fn add_exercise_json(&mut self) {
        let files = plain_files(&self.files);
        for (file, json) in [
            (EXERCISE_FILE, EXERCISE_JSON),
            (REPORT_FILE, report::REPORT_JSON),
        ] {
            if let Some(text) = files.get(file)
                && let Ok(content) = toml::from_str::<serde_json::Value>(text)
            {
                self.files.insert(json.to_owned(), content.to_string());
            }
        }
    }

    /// Each name under `[equivalent]`, with its line.
    #[cfg(feature = "lessons")]
    pub fn lines_of_equivalents(&self) -> Vec<(String, u32)> {
        let text = self.files.get(EXERCISE_FILE).map_or("", String::as_str);
        TomlFile::new(EXERCISE_FILE, text).lines_of_keys("equivalent")
    }
}

fn read_lesson(id: &str, mut files: Files) -> Result<Lesson> {
    let text = files.remove(EXERCISE_FILE).unwrap_or_default();
    let json = files.remove(EXERCISE_JSON).unwrap_or_default();
    files.retain(|path, content| !is_image(path) && !is_note(path, content));
    for name in PAGE_FILES {
        files.remove(name);
    }
    let toml = if cfg!(feature = "lessons") {
        TomlFile::new(EXERCISE_FILE, &text)
    } else {
        TomlFile::new(EXERCISE_JSON, &json)
    };

    let header: Header = toml.parse()?;
    let lesson = if header.is_quiz() {
        let texts = take_texts(&mut files)?;
        check_quiz(&texts)?;
        Lesson::Quiz(texts)
    } else {
        Lesson::Exercise(Box::new(exercise::read(id, toml, &mut files)?))
    };

    if let Some(orphan) = files.keys().next() {
        return Err(LessonError::in_file(orphan, msg!("lesson-orphan")));
    }
    #[cfg(feature = "lessons")]
    super::sections::check_sections(&lesson)?;
    Ok(lesson)
}

/// Whether it is the author's own, as a README is, and no part of the lesson. A file with a task in
/// it is meant as a text, whatever it is called.
pub(super) fn is_note(path: &str, content: &str) -> bool {
    is_top_markdown(path) && text_language(path).is_none() && !Text::has_task(content)
}

fn is_top_markdown(path: &str) -> bool {
    !path.contains('/') && path.to_ascii_lowercase().ends_with(".md")
}

pub(super) fn is_of_solution(path: &str) -> bool {
    path.starts_with("solution/") || (path.starts_with("solution.") && path.ends_with(".sql"))
}

/// `en.md`, `pt-BR.md` and so on. There must be at least one.
fn take_texts(files: &mut Files) -> Result<BTreeMap<LanguageTag, Text>> {
    let mut texts = BTreeMap::new();
    for (file, markdown) in files.extract_if(.., |path, _| is_top_markdown(path)) {
        match text_language(&file) {
            Some(language) if !texts.contains_key(&language) => {
                texts.insert(language, Text::read(&file, &markdown)?);
            }
            _ => return Err(LessonError::in_file(file, msg!("lesson-language"))),
        }
    }

    if texts.is_empty() {
        return Err(LessonError::in_file("en.md", msg!("lesson-missing")));
    }
    Ok(texts)
}

/// Every language must ask the same questions, each with one right choice and at least one wrong.
fn check_quiz(texts: &BTreeMap<LanguageTag, Text>) -> Result<()> {
    let first_key = texts.values().next().map(answer_key).unwrap_or_default();

    for text in texts.values() {
        let key = answer_key(text);
        let is_sound = !key.is_empty() && key.iter().all(|choices| has_one_right_choice(choices));
        if !is_sound || key != first_key {
            return Err(LessonError::in_file(&text.file, msg!("lesson-quiz")));
        }
    }
    Ok(())
}

/// For each question, whether each of its choices is right.
fn answer_key(text: &Text) -> Vec<Vec<bool>> {
    let mut key = Vec::new();
    for question in &text.questions {
        key.push(
            question
                .choices
                .iter()
                .map(|choice| choice.is_right)
                .collect(),
        );
    }
    key
}

fn has_one_right_choice(choices: &[bool]) -> bool {
    let right = choices.iter().filter(|is_right| **is_right).count();
    right == 1 && choices.len() > 1
}
