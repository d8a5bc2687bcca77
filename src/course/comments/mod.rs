//! The comments of starters, solutions and given dbt files, in a reader's language. The code is
//! written once, and `comments.toml` has each comment's translations:
//!
//! ```toml
//! ["Close the current version."]
//! fr = "Fermez la version courante."
//! ```
//!
//! Only a page gets the translations. The check runs the files as they were written.

mod finding;
mod rewriting;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use toml::Spanned;

pub use self::finding::lines_of_code;
use self::rewriting::{Paragraph, key_of, paragraphs_of};
use super::read::COMMENTS_FILE;
use super::{Answer, Exercise, Files, LessonError};
use crate::dialect::Dialect;
use crate::message::{LanguageTag, Message};
use crate::msg;
use crate::protocol::{Bundle, plain_text};
use crate::span::Position;

#[derive(Default)]
pub struct Comments {
    /// With the lesson's folder.
    file: String,
    entries: BTreeMap<String, Entry>,
}

struct Entry {
    /// Its key with the spaces that its author gave it.
    name: String,
    line: u32,
    translations: BTreeMap<LanguageTag, String>,
}

/// One file whose comments a learner reads.
struct Code<'e> {
    /// Inside its dbt project. A script has none.
    path: &'e str,
    text: &'e str,
    dialect: Dialect,
}

impl Bundle {
    /// None, if it has no such file.
    pub fn comments(&self) -> Result<Comments, LessonError> {
        let text = self.files.get(COMMENTS_FILE).map_or("", String::as_str);
        Comments::read(format!("{}/{COMMENTS_FILE}", self.id), &plain_text(text))
    }
}

impl Comments {
    fn read(file: String, text: &str) -> Result<Self, LessonError> {
        let mut comments = Self {
            file,
            entries: BTreeMap::new(),
        };
        let line_at = |offset| Position::at(text, offset).line;

        let written: BTreeMap<Spanned<String>, BTreeMap<LanguageTag, String>> =
            toml::from_str(text).map_err(|error| {
                let line = line_at(error.span().map_or(0, |span| span.start));
                comments.error(line, msg!("lesson-toml", detail = error.message()))
            })?;
        for (name, mut translations) in written {
            translations.retain(|_, words| !words.trim().is_empty());
            let entry = Entry {
                line: line_at(name.span().start),
                name: name.into_inner(),
                translations,
            };
            comments.entries.insert(key_of(&entry.name), entry);
        }
        Ok(comments)
    }

    /// Those that any comment is translated into.
    pub fn languages(&self) -> BTreeSet<&LanguageTag> {
        let entries = self.entries.values();
        entries.flat_map(|it| it.translations.keys()).collect()
    }

    pub fn in_answers(
        &self,
        answers: &BTreeMap<Dialect, Answer>,
        language: &LanguageTag,
    ) -> BTreeMap<Dialect, Answer> {
        let mut translated = BTreeMap::new();
        for (&dialect, answer) in answers {
            let answer = match answer {
                Answer::Sql(sql) => Answer::Sql(self.in_code(Code::script(sql, dialect), language)),
                Answer::Project(files) => Answer::Project(self.in_files(files, dialect, language)),
            };
            translated.insert(dialect, answer);
        }
        translated
    }

    /// Those of a dbt project.
    pub fn in_files(&self, files: &Files, dialect: Dialect, language: &LanguageTag) -> Files {
        let codes = Code::of_files(files, dialect);
        codes
            .map(|code| (code.path.to_owned(), self.in_code(code, language)))
            .collect()
    }

    fn in_code(&self, code: Code, language: &LanguageTag) -> String {
        if self.entries.is_empty() {
            return code.text.to_owned();
        }

        let mut translated = String::new();
        let mut copied = 0;
        for paragraph in self.paragraphs(&code) {
            if let Some(words) = self.translation(&paragraph, language)
                && paragraph.can_hold(words, code.is_of_dbt())
                && paragraph.range.start >= copied
            {
                translated += &code.text[copied..paragraph.range.start];
                translated += &paragraph.with_words(words);
                copied = paragraph.range.end;
            }
        }
        translated + &code.text[copied..]
    }

    /// Each comment that a reader of this language gets as it was written.
    pub fn untranslated(&self, exercise: &Exercise, language: &LanguageTag) -> BTreeSet<String> {
        let mut untranslated = BTreeSet::new();
        for code in Code::of_exercise(exercise) {
            for paragraph in self.paragraphs(&code) {
                if self.translation(&paragraph, language).is_none() {
                    untranslated.insert(paragraph.key);
                }
            }
        }
        untranslated
    }

    /// The comments that lack a language which others have.
    pub fn notes(&self, exercise: &Exercise) -> Vec<LessonError> {
        let mut notes = Vec::new();
        for language in self.languages() {
            for comment in self.untranslated(exercise, language) {
                let line = self.entries.get(&comment).map_or(1, |entry| entry.line);
                let message = msg!("comment-untranslated", language = language.as_str());
                notes.push(self.error(line, message.with("comment", comment)));
            }
        }
        notes
    }

    /// The entries that are of no comment, and the translations that would change the code.
    pub fn errors(&self, exercise: Option<&Exercise>) -> Vec<LessonError> {
        let codes = exercise.map(Code::of_exercise).unwrap_or_default();

        let mut unsafe_lines = BTreeSet::new();
        for code in &codes {
            for paragraph in self.paragraphs(code) {
                if let Some(entry) = self.entries.get(&paragraph.key) {
                    let fits = |words: &String| paragraph.can_hold(words, code.is_of_dbt());
                    if !entry.translations.values().all(fits) {
                        unsafe_lines.insert(entry.line);
                    }
                }
            }
        }

        let mut errors = Vec::new();
        for entry in self.entries_not_of(&codes) {
            errors.push(self.error(entry.line, msg!("comment-unused", comment = &entry.name)));
        }
        for line in unsafe_lines {
            errors.push(self.error(line, msg!("comment-unsafe")));
        }
        errors
    }

    /// The keys, as they are written, that neither a starter nor a given file has a use for.
    pub(super) fn only_of_solutions(&self, exercise: &Exercise) -> Vec<&str> {
        let entries = self.entries_not_of(&Code::given_by(exercise)).into_iter();
        entries.map(|entry| entry.name.as_str()).collect()
    }

    fn entries_not_of(&self, codes: &[Code]) -> Vec<&Entry> {
        let paragraphs = codes.iter().flat_map(|code| self.paragraphs(code));
        let used: BTreeSet<String> = paragraphs.map(|paragraph| paragraph.key).collect();

        let unused = self.entries.iter().filter(|(key, _)| !used.contains(*key));
        unused.map(|(_, entry)| entry).collect()
    }

    fn paragraphs<'c>(&self, code: &Code<'c>) -> Vec<Paragraph<'c>> {
        let has_entry = |key: &str| self.entries.contains_key(key);
        paragraphs_of(code.path, code.text, code.dialect, &has_entry)
    }

    fn translation(&self, paragraph: &Paragraph, language: &LanguageTag) -> Option<&str> {
        let translations = &self.entries.get(&paragraph.key)?.translations;
        let nearest = language.nearest(translations.keys())?;
        Some(&translations[nearest])
    }

    fn error(&self, line: u32, message: Message) -> LessonError {
        LessonError {
            file: self.file.clone(),
            line,
            message,
        }
    }
}

impl<'e> Code<'e> {
    fn script(text: &'e str, dialect: Dialect) -> Self {
        Self {
            path: "",
            text,
            dialect,
        }
    }

    fn of_files(files: &'e Files, dialect: Dialect) -> impl Iterator<Item = Self> {
        files.iter().map(move |(path, text)| Self {
            path,
            text,
            dialect,
        })
    }

    fn of_answers(answers: &'e BTreeMap<Dialect, Answer>) -> Vec<Self> {
        let mut codes = Vec::new();
        for (&dialect, answer) in answers {
            match answer {
                Answer::Sql(sql) => codes.push(Self::script(sql, dialect)),
                Answer::Project(files) => codes.extend(Self::of_files(files, dialect)),
            }
        }
        codes
    }

    /// What a learner starts with.
    fn given_by(exercise: &'e Exercise) -> Vec<Self> {
        let mut codes = Self::of_answers(&exercise.starters);
        codes.extend(Self::of_files(&exercise.project, exercise.dialects[0]));
        codes
    }

    fn of_exercise(exercise: &'e Exercise) -> Vec<Self> {
        let mut codes = Self::given_by(exercise);
        codes.extend(Self::of_answers(&exercise.solutions));
        codes
    }

    fn is_of_dbt(&self) -> bool {
        !self.path.is_empty()
    }
}
