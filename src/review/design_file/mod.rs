//! A design as a TOML file. It is a stored format, which `docs/review.md` describes.
//!
//! A file may say as little as `key = ["sku"]`. What it leaves out is left to experiment, unless it
//! lists every column: it is then a whole design, and what it leaves out has its default.

pub mod write;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use self::write::{lines_that_differ, write, write_in_lesson};
use super::validation::in_design;
use crate::msg;
use crate::protocol::{
    Cleaning, ColumnUse, DesignedColumn, Ends, FixedColumn, HarderSources, LoadDesign, Missing,
};
use crate::span::{Position, Span};
use crate::sql::{Error, LocatedError};

const FORMAT: usize = 1;

/// How a file says that there is no value.
const NULL: &str = "NULL";

#[derive(Deserialize)]
struct Header {
    format: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DesignFile {
    #[serde(rename = "format")]
    _format: usize,
    source: String,
    dimension: String,
    key: Vec<String>,
    current_table: Option<String>,

    superseded_only: Option<bool>,
    ends: Option<Ends>,
    end_step: Option<u32>,
    open_end: Option<String>,
    first_start: Option<String>,
    whole_days: Option<bool>,
    missing: Option<Missing>,
    stamp: Option<String>,
    dated_by_source: Option<bool>,
    deleted: Option<String>,

    columns: BTreeMap<String, ColumnEntry>,
    current_columns: BTreeMap<String, ColumnEntry>,
    fixed: BTreeMap<String, String>,
    tries: HarderSources,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ role = \"…\" }")]
struct ColumnEntry {
    role: ColumnUse,
    of: Option<String>,
    #[serde(default)]
    cleaned: Vec<Cleaning>,
    if_null: Option<String>,
    values: Option<(String, String)>,
    first: Option<i32>,
    #[serde(default)]
    starts_filled: bool,
}

impl DesignFile {
    /// The format is read first, so that a file of a later one is refused for that, and not for a
    /// key that we don't know.
    pub fn read(text: &str) -> Result<Self, LocatedError> {
        let header: Header = deserialize(text)?;
        if let Some(found) = header.format.filter(|format| *format != FORMAT) {
            let message = msg!("lesson-format", found = found, known = FORMAT);
            return Err(in_design(Error::rejected(message)));
        }
        deserialize(text)
    }

    /// With the default of all that it leaves out.
    pub fn design(&self) -> LoadDesign {
        self.over(LoadDesign {
            source: self.source.clone(),
            dimension: self.dimension.clone(),
            key: self.key.clone(),
            current_table: self.current_table.clone(),
            columns: designed(&self.columns),
            current_columns: designed(&self.current_columns),
            ..LoadDesign::default()
        })
    }

    /// Another design, with the conventions that this file states.
    pub fn over(&self, mut design: LoadDesign) -> LoadDesign {
        design.superseded_only = self.superseded_only.unwrap_or(design.superseded_only);
        design.ends = self.ends.unwrap_or(design.ends);
        design.end_step = self.end_step.or(design.end_step);
        design.whole_days = self.whole_days.unwrap_or(design.whole_days);
        design.missing = self.missing.unwrap_or(design.missing);
        design.dated_by_source = self.dated_by_source.unwrap_or(design.dated_by_source);
        design.tries = self.tries;

        for (stated, own) in [
            (&self.open_end, &mut design.open_end),
            (&self.first_start, &mut design.first_start),
            (&self.stamp, &mut design.stamp),
            (&self.deleted, &mut design.deleted),
        ] {
            if let Some(text) = stated {
                *own = unless_null(text);
            }
        }

        for (name, value) in &self.fixed {
            design
                .fixed
                .retain(|it| !it.name.eq_ignore_ascii_case(name));
            design.fixed.push(FixedColumn {
                name: name.clone(),
                value: unless_null(value),
            });
        }
        design
    }
}

/// Puts an error about a name where the file first has that name as a word.
pub fn at_its_name(mut located: LocatedError, text: &str) -> LocatedError {
    let name = located.error.argument("name").to_ascii_lowercase();
    let lowercase = text.to_ascii_lowercase();
    let is_word_part = |letter: char| letter.is_alphanumeric() || letter == '_';

    let found = lowercase.match_indices(&name).find(|(start, _)| {
        let (before, after) = (&text[..*start], &text[start + name.len()..]);
        let is_in_comment = before
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.contains('#'));
        !is_in_comment && !before.ends_with(is_word_part) && !after.starts_with(is_word_part)
    });
    if let Some((start, _)) = found.filter(|_| !name.is_empty()) {
        located.error = located.error.at(span_of(start..start + name.len(), text));
    }
    located
}

fn span_of(bytes: Range<usize>, text: &str) -> Span {
    Span {
        start: Position::at(text, bytes.start),
        end: Position::at(text, bytes.end),
    }
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, LocatedError> {
    toml::from_str(text).map_err(|error| {
        let span = error
            .span()
            .map_or(Span::default(), |bytes| span_of(bytes, text));
        in_design(Error::rejected(msg!("lesson-toml", detail = error.message())).at(span))
    })
}

fn unless_null(text: &str) -> Option<String> {
    (text != NULL).then(|| text.to_owned())
}

fn designed(entries: &BTreeMap<String, ColumnEntry>) -> Vec<DesignedColumn> {
    let column = |(name, entry): (&String, &ColumnEntry)| DesignedColumn {
        name: name.clone(),
        role: entry.role,
        of: entry.of.clone(),
        cleaned: entry.cleaned.clone(),
        if_null: entry.if_null.clone(),
        values: entry.values.clone(),
        first: entry.first,
        starts_filled: entry.starts_filled,
        never_filled: false,
    };
    entries.iter().map(column).collect()
}
