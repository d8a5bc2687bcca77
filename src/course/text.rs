//! A lesson's text in one language, cut into its parts. Each part stays Markdown.
//!
//! ```text
//! # The title
//! The lesson.
//! <!-- task -->
//! What to do.
//! <!-- hint -->
//! Any number of these.
//! <!-- discussion -->
//! Shown after a pass.
//! ```
//!
//! A quiz also has `<!-- question -->`, followed by a `<!-- right -->` or `<!-- wrong -->` for each
//! choice.

use strum::EnumString;

use super::LessonError;
use crate::message::Message;
use crate::msg;
use crate::protocol::{Choice, Question, comment_in};

#[derive(Debug, Clone, Default)]
pub struct Text {
    /// Its name in the lesson's folder.
    pub file: String,
    pub title: String,
    pub lesson: String,
    pub task: String,
    pub hints: Vec<String>,
    pub discussion: String,
    pub questions: Vec<Question>,
    /// All after the title, in the file's order.
    pub(super) parts: Vec<Part>,
}

/// The word in a comment that starts a part.
#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "lowercase")]
enum Marker {
    Task,
    Hint,
    Discussion,
    Question,
    Right,
    Wrong,
}

/// A comment on a line of its own that starts no part, and stands for something inside one.
#[cfg_attr(not(feature = "lessons"), allow(dead_code))]
pub(super) enum Insertion {
    Rules,
    Tables,
    Result,
    /// With its name.
    Figure(String),
    /// The start of a section, with the names of its dialects.
    In(String),
}

impl Insertion {
    pub fn in_line(line: &str) -> Option<Self> {
        let comment = comment_in(line)?;
        let (word, rest) = comment.split_once(' ').unwrap_or((&comment, ""));
        match (word, rest.trim()) {
            ("rules", "") => Some(Self::Rules),
            ("tables", "") => Some(Self::Tables),
            ("result", "") => Some(Self::Result),
            ("figure", name) => Some(Self::Figure(name.to_owned())),
            ("in", names) => Some(Self::In(names.to_owned())),
            _ => None,
        }
    }
}

/// The lines from one marker up to the next.
#[derive(Debug, Clone)]
pub(super) struct Part {
    /// The marker's word, which may be one that we don't know. The lesson itself has none.
    word: Option<String>,
    /// The line of the marker, or of the title, counted from 1.
    pub line: u32,
    pub markdown: String,
}

#[cfg(feature = "lessons")]
impl Part {
    /// Whether it is a hint, or belongs to a question.
    pub fn is_aside(&self) -> bool {
        self.word.is_some() && !self.is(Marker::Task) && !self.is(Marker::Discussion)
    }

    fn is(&self, marker: Marker) -> bool {
        self.word
            .as_ref()
            .is_some_and(|word| word.parse() == Ok(marker))
    }
}

impl Text {
    pub(super) fn read(file: &str, markdown: &str) -> Result<Self, LessonError> {
        let mut lines = (1..)
            .zip(markdown.lines())
            .skip_while(|(_, line)| line.trim().is_empty());
        let (title_line, first) = lines.next().unwrap_or_default();
        let Some(title) = title_in(first) else {
            return Err(LessonError::in_file(file, msg!("lesson-title")));
        };

        let mut text = Self {
            file: file.to_owned(),
            title: title.to_owned(),
            ..Self::default()
        };
        for part in cut_at_markers(title_line, lines) {
            text.add(part.clone()).map_err(|message| LessonError {
                file: file.to_owned(),
                line: part.line,
                message,
            })?;
            text.parts.push(part);
        }

        if text.task.trim().is_empty() {
            return Err(LessonError::in_file(file, msg!("lesson-task")));
        }
        Ok(text)
    }

    pub(super) fn has_task(markdown: &str) -> bool {
        let mut words = markdown.lines().filter_map(marker_in);
        words.any(|word| word.parse() == Ok(Marker::Task))
    }

    /// Its file, written anew.
    #[cfg(feature = "lessons")]
    pub(super) fn without_discussion(&self) -> String {
        let mut markdown = format!("# {}\n", self.title);
        for part in self.parts.iter().filter(|it| !it.is(Marker::Discussion)) {
            if let Some(word) = &part.word {
                markdown += &format!("<!-- {word} -->\n");
            }
            markdown += &part.markdown;
        }
        markdown
    }

    fn add(&mut self, Part { word, markdown, .. }: Part) -> Result<(), Message> {
        let Some(word) = word else {
            self.lesson = markdown;
            return Ok(());
        };
        let Ok(marker) = word.parse() else {
            return Err(msg!("lesson-marker", name = word));
        };

        match marker {
            Marker::Task => self.task.push_str(&markdown),
            Marker::Discussion => self.discussion.push_str(&markdown),
            // The studio leaves one when a hint is added and never written.
            Marker::Hint if markdown.trim().is_empty() => {}
            Marker::Hint => self.hints.push(markdown),
            Marker::Question => self.questions.push(Question {
                prompt: markdown,
                choices: Vec::new(),
            }),
            Marker::Right | Marker::Wrong => {
                let Some(question) = self.questions.last_mut() else {
                    return Err(msg!("lesson-quiz"));
                };
                let is_right = marker == Marker::Right;
                question.choices.push(read_choice(&markdown, is_right));
            }
        }
        Ok(())
    }
}

/// The first part is what comes before any marker.
fn cut_at_markers<'t>(title_line: u32, lines: impl Iterator<Item = (u32, &'t str)>) -> Vec<Part> {
    let empty_part = |word, line| Part {
        word,
        line,
        markdown: String::new(),
    };

    let mut parts = Vec::new();
    let mut part = empty_part(None, title_line);
    for (number, line) in lines {
        if let Some(word) = marker_in(line) {
            parts.push(part);
            part = empty_part(Some(word), number);
        } else {
            part.markdown.push_str(line);
            part.markdown.push('\n');
        }
    }
    parts.push(part);
    parts
}

fn title_in(line: &str) -> Option<&str> {
    let after_hash = line.trim().strip_prefix('#')?;
    Some(after_hash.strip_prefix(char::is_whitespace)?.trim())
}

/// The word of a line that starts a part.
fn marker_in(line: &str) -> Option<String> {
    comment_in(line).filter(|_| Insertion::in_line(line).is_none())
}

/// The first line is its label, and the rest says why it is right or wrong.
fn read_choice(markdown: &str, is_right: bool) -> Choice {
    let (label, reason) = markdown.trim_start().split_once('\n').unwrap_or_default();
    Choice {
        label: label.to_owned(),
        reason: reason.to_owned(),
        is_right,
    }
}
