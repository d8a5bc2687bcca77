//! A lesson's Markdown as the parts that each have a field. Unlike the engine, it reads any text,
//! and gives back exactly what was typed into a part, so a field never changes under the cursor.

use strum::{EnumString, IntoStaticStr};

use super::remake::Merge;
use crate::protocol::comment_in;

/// In the order that they have in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum PartKind {
    /// It comes first, and has no marker.
    Lesson,
    Task,
    Hint,
    Discussion,
    Question,
    Right,
    Wrong,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub kind: PartKind,
    pub markdown: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct LessonText {
    pub title: String,
    /// The first is the lesson.
    pub parts: Vec<Part>,
}

impl LessonText {
    pub fn read(file: &str) -> Self {
        let file = file.trim_start_matches('\n');
        let (first_line, rest) = file.split_once('\n').unwrap_or((file, ""));
        let (title, body) = match first_line.trim_start().strip_prefix("# ") {
            Some(title) => (title, rest),
            None => ("", file),
        };

        let mut parts = Vec::new();
        let mut part = Part::empty(PartKind::Lesson);
        for line in body.split_inclusive('\n') {
            match comment_in(line).and_then(|word| word.parse().ok()) {
                Some(PartKind::Lesson) | None => part.markdown.push_str(line),
                Some(kind) => {
                    parts.push(part.unframed());
                    part = Part::empty(kind);
                }
            }
        }
        parts.push(part.unframed());

        Self {
            title: title.to_owned(),
            parts,
        }
    }

    pub fn write(&self) -> String {
        let mut file = format!("# {}\n", self.title);
        for Part { kind, markdown } in &self.parts {
            if *kind != PartKind::Lesson {
                file += &format!("<!-- {} -->\n", <&str>::from(kind));
            }
            file += &format!("\n{markdown}\n\n");
        }
        file
    }

    pub fn has(&self, kind: PartKind) -> bool {
        self.parts.iter().any(|part| part.kind == kind)
    }

    /// Puts an empty part after those of its kind, or where they would be. Gives its position.
    pub fn add(&mut self, kind: PartKind) -> usize {
        let last_before = self.parts.iter().rposition(|part| part.kind <= kind);
        let position = last_before.map_or(0, |last| last + 1);
        self.parts.insert(position, Part::empty(kind));
        position
    }

    /// Takes from `fresh` the title, and each kind of part, that is still as in `earlier`.
    pub fn merged(mut self, earlier: &Self, fresh: &Self) -> Merge {
        if self.title == earlier.title {
            self.title = fresh.title.clone();
        }

        let mut has_conflict = false;
        for kind in [
            PartKind::Lesson,
            PartKind::Task,
            PartKind::Hint,
            PartKind::Discussion,
        ] {
            if fresh.texts_of(kind) == earlier.texts_of(kind) {
                continue;
            }
            if self.texts_of(kind) != earlier.texts_of(kind) {
                has_conflict = true;
                continue;
            }
            self.parts.retain(|part| part.kind != kind);
            for markdown in fresh.texts_of(kind) {
                let position = self.add(kind);
                self.parts[position].markdown = markdown.to_owned();
            }
        }

        Merge {
            text: self.write(),
            has_conflict,
        }
    }

    fn texts_of(&self, kind: PartKind) -> Vec<&str> {
        let parts = self.parts.iter().filter(|part| part.kind == kind);
        parts.map(|part| part.markdown.as_str()).collect()
    }
}

impl Part {
    fn empty(kind: PartKind) -> Self {
        Self {
            kind,
            markdown: String::new(),
        }
    }

    /// Without the empty line before it and the one after, which [`LessonText::write`] adds.
    fn unframed(self) -> Self {
        let mut markdown = self.markdown.as_str();
        markdown = markdown.strip_prefix('\n').unwrap_or(markdown);
        for _ in 0..2 {
            markdown = markdown.strip_suffix('\n').unwrap_or(markdown);
        }
        Self {
            kind: self.kind,
            markdown: markdown.to_owned(),
        }
    }
}
