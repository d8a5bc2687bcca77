//! A TOML file of a course, which turns the spans of its values into errors with a line.

use chrono::NaiveDateTime;
use serde::de::DeserializeOwned;

use super::Result;
use super::format::{FORMAT, Header};
use super::spanned::Spanned;
use crate::course::{LessonError, read_time};
use crate::message::Message;
use crate::msg;
use crate::span::Position;

#[derive(Clone, Copy)]
pub struct TomlFile<'t> {
    name: &'t str,
    text: &'t str,
}

impl<'t> TomlFile<'t> {
    pub fn new(name: &'t str, text: &'t str) -> Self {
        Self { name, text }
    }

    /// The format is read first, so that a file of a later one is refused for that, and not for a
    /// key that we don't know.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        let header: Header = self.deserialize()?;
        if header.format != FORMAT {
            let message = msg!("lesson-format", found = header.format, known = FORMAT);
            return Err(self.error_at(0, message));
        }
        self.deserialize()
    }

    #[cfg(feature = "lessons")]
    pub fn deserialize<T: DeserializeOwned>(self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            self.error_at(offset, msg!("lesson-toml", detail = error.message()))
        })
    }

    /// The small engine is given the file as JSON.
    #[cfg(not(feature = "lessons"))]
    pub fn deserialize<T: DeserializeOwned>(self) -> Result<T> {
        serde_json::from_str(self.text)
            .map_err(|error| self.error_at(0, msg!("lesson-toml", detail = error.to_string())))
    }

    /// The keys of a top-level table, each with its line.
    #[cfg(feature = "lessons")]
    pub fn lines_of_keys(self, table: &str) -> Vec<(String, u32)> {
        let Ok(document) = toml::de::DeTable::parse(self.text) else {
            return Vec::new();
        };
        let entries = document.get_ref().get(table);
        let entries = entries.and_then(|value| value.get_ref().as_table());

        let mut lines = Vec::new();
        for (key, _) in entries.into_iter().flatten() {
            let line = Position::at(self.text, key.span().start).line;
            lines.push((key.get_ref().to_string(), line));
        }
        lines
    }

    /// An error on the line of a nested key, such as `design.tries.duplicates`.
    #[cfg(feature = "lessons")]
    pub fn error_at_key(self, path: &[&str], message: Message) -> LessonError {
        let document = toml::de::DeTable::parse(self.text).ok();
        let mut table = document.as_ref().map(|document| document.get_ref());

        let mut offset = 0;
        for name in path {
            let mut entries = table.into_iter().flatten();
            let Some((key, value)) = entries.find(|(key, _)| key.get_ref() == name) else {
                break;
            };
            offset = key.span().start;
            table = value.get_ref().as_table();
        }
        self.error_at(offset, message)
    }

    pub fn line_of<T>(self, value: &Spanned<T>) -> u32 {
        Position::at(self.text, value.span().start).line
    }

    /// An error on the line where `value` starts.
    pub fn error<T>(self, value: &Spanned<T>, message: Message) -> LessonError {
        self.error_at(value.span().start, message)
    }

    /// An error on one `line` of a string of several. TOML keeps no spans inside a string, so the
    /// line is looked for there.
    pub fn error_in_string(
        self,
        string: &Spanned<String>,
        line: &str,
        message: Message,
    ) -> LessonError {
        let offset_in_string = self.text[string.span()].find(line).unwrap_or(0);
        self.error_at(string.span().start + offset_in_string, message)
    }

    fn error_at(self, offset: usize, message: Message) -> LessonError {
        LessonError {
            file: self.name.to_owned(),
            line: Position::at(self.text, offset).line,
            message,
        }
    }

    pub fn time(self, text: &Spanned<String>) -> Result<NaiveDateTime> {
        read_time(text.get_ref())
            .ok_or_else(|| self.error(text, msg!("lesson-time", text = text.get_ref())))
    }

    /// `table` or `schema.table`, in lower case.
    pub fn table_name(self, name: &Spanned<String>) -> Result<String> {
        let is_plain = name.get_ref().splitn(2, '.').all(is_plain_word);
        self.name_if(is_plain, name)
    }

    /// In lower case.
    pub fn column_name(self, name: &Spanned<String>) -> Result<String> {
        self.name_if(is_plain_word(name.get_ref()), name)
    }

    fn name_if(self, is_plain: bool, name: &Spanned<String>) -> Result<String> {
        if !is_plain {
            return Err(self.error(name, msg!("lesson-name", name = name.get_ref())));
        }
        Ok(name.get_ref().to_lowercase())
    }
}

/// Names go into SQL unquoted, so they must be plain words.
fn is_plain_word(word: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    word.starts_with(|first: char| first.is_ascii_alphabetic()) && word.chars().all(is_allowed)
}
