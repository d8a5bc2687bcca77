//! The stretches of a text that only the readers of some dialects see.
//!
//! ```text
//! Everyone reads this.
//! <!-- in tsql mysql -->
//! Only those who work in T-SQL or MySQL read this.
//! <!-- in all -->
//! Everyone again.
//! ```
//!
//! A stretch also ends with its part, and at `<!-- rules -->`, which no reader may miss.

use super::text::{Insertion, Part};
use super::{Lesson, LessonError, Text};
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;

pub struct Section {
    /// With none, it is for every reader.
    pub dialects: Option<Vec<Dialect>>,
    /// How many lines of its part come before it.
    pub lines_before: u32,
    pub markdown: String,
}

/// There is always a first, which is for every reader.
pub fn sections_of(markdown: &str) -> Vec<Section> {
    let empty_section = |dialects, lines_before| Section {
        dialects,
        lines_before,
        markdown: String::new(),
    };

    let mut sections = Vec::new();
    let mut section = empty_section(None, 0);
    for (index, line) in (0..).zip(markdown.lines()) {
        match Insertion::in_line(line) {
            Some(Insertion::In(names)) => {
                sections.push(section);
                section = empty_section(dialects_named(&names).unwrap_or_default(), index + 1);
                continue;
            }
            Some(Insertion::Rules) => {
                sections.push(section);
                section = empty_section(None, index);
            }
            _ => {}
        }
        section.markdown.push_str(line);
        section.markdown.push('\n');
    }
    sections.push(section);
    sections
}

/// `None` for `all`.
fn dialects_named(names: &str) -> Result<Option<Vec<Dialect>>, Message> {
    if names == "all" {
        return Ok(None);
    }

    let mut dialects = Vec::new();
    for name in names.split([' ', ',']).filter(|name| !name.is_empty()) {
        let unknown = |_| msg!("section-dialect", name = name, choices = Dialect::choices());
        dialects.push(name.parse().map_err(unknown)?);
    }
    if dialects.is_empty() {
        return Err(msg!("section-no-dialect"));
    }
    Ok(Some(dialects))
}

impl Text {
    /// Whether its author wrote it for the readers of each dialect.
    pub fn has_sections(&self) -> bool {
        let mut lines = self.parts.iter().flat_map(|part| part.markdown.lines());
        lines.any(is_section_line)
    }
}

pub fn is_section_line(line: &str) -> bool {
    matches!(Insertion::in_line(line), Some(Insertion::In(_)))
}

/// A dialect that the exercise does not offer is no mistake, so that a teacher can offer fewer and
/// leave the text alone.
pub fn check_sections(lesson: &Lesson) -> Result<(), LessonError> {
    let is_quiz = lesson.as_exercise().is_none();
    for text in lesson.texts().values() {
        for part in &text.parts {
            check_part(part, is_quiz).map_err(|(line, message)| LessonError {
                file: text.file.clone(),
                line,
                message,
            })?;
        }
    }
    Ok(())
}

fn check_part(part: &Part, is_quiz: bool) -> Result<(), (u32, Message)> {
    for (number, line) in (part.line + 1..).zip(part.markdown.lines()) {
        let Some(Insertion::In(names)) = Insertion::in_line(line) else {
            continue;
        };
        if is_quiz {
            return Err((number, msg!("section-in-quiz")));
        }
        dialects_named(&names).map_err(|message| (number, message))?;
    }

    for block in super::markdown::code_blocks(&part.markdown, part.line + 1) {
        if let Some(index) = block.code.lines().position(is_section_line) {
            return Err((block.line + 1 + index as u32, msg!("section-in-block")));
        }
    }
    Ok(())
}
