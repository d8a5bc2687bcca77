//! A lesson's figures. `figures.toml` has the data of each, and `<!-- figure NAME -->` shows one.
//!
//! ```toml
//! [move]
//! caption = { en = "Marc's two versions", fr = "Les deux versions de Marc" }
//!
//! [[move.lanes]]
//! label = "Marc"
//! bars = [{ label = "Paris", from = "2024-01-01", to = "2026-03-15" }, { label = "Lyon", from = "2026-03-15" }]
//! ```
//!
//! A figure becomes HTML when a page is made. It has classes and no colours, so the page's theme
//! draws it, and no `style` attribute, which a host's content security policy may forbid.

mod axis;
mod star;
mod tables;
#[cfg(test)]
mod tests;
mod timeline;
mod words;

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use self::star::Star;
use self::tables::Table;
use self::timeline::{Lane, Timeline};
use self::words::{Reader, Words};
use super::read::{FIGURES_FILE, TomlFile};
use super::text::Insertion;
use super::{Lesson, LessonError, Text};
use crate::message::{LanguageTag, Message};
use crate::msg;
use crate::protocol::{Bundle, plain_text};

const MOST_IN_A_TEXT: usize = 20;

pub struct Figures {
    by_name: BTreeMap<String, Figure>,
}

struct Figure {
    caption: Words,
    drawing: Drawing,
}

enum Drawing {
    Timeline(Timeline),
    Tables(Vec<Table>),
    Star(Star),
}

/// A figure as it is written. It has one of the last three.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    caption: Words,
    lanes: Option<Vec<Lane>>,
    tables: Option<Vec<Table>>,
    star: Option<Star>,
}

impl Bundle {
    /// Empty if it has no such file. Each figure that a text of the lesson shows must be there.
    pub fn figures(&self, lesson: &Lesson) -> Result<Figures, LessonError> {
        let in_folder = |error: LessonError| LessonError {
            file: format!("{}/{}", self.id, error.file),
            ..error
        };

        let toml = self.files.get(FIGURES_FILE).map_or("", String::as_str);
        let figures = Figures::read(&plain_text(toml)).map_err(in_folder)?;
        for text in lesson.texts().values() {
            figures.check_lines_of(text).map_err(in_folder)?;
        }
        Ok(figures)
    }
}

impl Figures {
    fn read(text: &str) -> Result<Self, LessonError> {
        let toml = TomlFile::new(FIGURES_FILE, text);
        let entries: BTreeMap<Spanned<String>, Entry> = toml.deserialize()?;

        let mut by_name = BTreeMap::new();
        for (name, entry) in entries {
            let figure = Figure::new(entry).map_err(|message| toml.error(&name, message))?;
            // A text's markers are read in lower case.
            by_name.insert(name.get_ref().to_lowercase(), figure);
        }
        Ok(Self { by_name })
    }

    fn check_lines_of(&self, text: &Text) -> Result<(), LessonError> {
        let mut shown = 0;
        for part in &text.parts {
            for (number, line) in (part.line + 1..).zip(part.markdown.lines()) {
                let Some(Insertion::Figure(name)) = Insertion::in_line(line) else {
                    continue;
                };
                shown += 1;

                let message = if !self.by_name.contains_key(&name) {
                    msg!("figure-unknown", name = name)
                } else if shown > MOST_IN_A_TEXT {
                    msg!("figure-count", most = MOST_IN_A_TEXT)
                } else {
                    continue;
                };
                return Err(LessonError {
                    file: text.file.clone(),
                    line: number,
                    message,
                });
            }
        }
        Ok(())
    }

    /// For a text in this language. Nothing of the author's is markup in it.
    pub fn html(&self, name: &str, language: &LanguageTag) -> Option<String> {
        let figure = self.by_name.get(name)?;
        let reader = &Reader::new(language);

        let drawing = match &figure.drawing {
            Drawing::Timeline(timeline) => timeline.html(reader),
            Drawing::Tables(tables) => tables::html(tables, reader),
            Drawing::Star(star) => star.html(reader),
        };
        let caption = reader.html(&figure.caption);
        Some(format!(
            r#"<figure class="figure"><figcaption>{caption}</figcaption>{drawing}</figure>"#
        ))
    }
}

impl Figure {
    fn new(entry: Entry) -> Result<Self, Message> {
        let drawing = match (entry.lanes, entry.tables, entry.star) {
            (Some(lanes), None, None) => Drawing::Timeline(Timeline::new(lanes)?),
            (None, Some(tables), None) => {
                tables.iter().try_for_each(Table::check)?;
                Drawing::Tables(tables)
            }
            (None, None, Some(star)) => {
                star.check()?;
                Drawing::Star(star)
            }
            _ => return Err(msg!("figure-kind")),
        };
        Ok(Self {
            caption: entry.caption,
            drawing,
        })
    }
}
