//! The form that makes a table, or a dimension, of a learner's CSV files.
//!
//! Its controls show these fields and nothing else. A reply of the engine is kept with the request
//! that it answers, and counts only while the form would still make that request.
//!
//! This file has the chosen files, their settings and the preview. [`adding`] says what becomes
//! of them when more are chosen, [`columns`] adds what is chosen
//! for each column, and [`table`] and [`dimension`] are the two things that can be made.

mod adding;
mod columns;
mod dimension;
mod file_names;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::columns::ColumnUse;
use self::file_names::{date_in, table_name_in};
use super::job::FileId;
use crate::dialect::Dialect;
use crate::protocol::{
    Action, BuildDimension, CellType, CsvSettings, ErrorReport, Preview, PreviewColumn, PreviewCsv,
};

#[derive(Debug, Default)]
pub struct ImportForm {
    pub files: Vec<ChosenFile>,
    /// For all the files. Each has an encoding of its own, so the one in here stays unset.
    pub settings: CsvSettings,
    pub table: String,
    /// Whether a key that an extract lacks has its version closed.
    pub closes_missing: bool,
    /// The types of the sandbox's table of that name, if it has one.
    replaced_types: Option<BTreeMap<String, CellType>>,
    /// What the learner has chosen for a column, by its name.
    uses: BTreeMap<String, ColumnUse>,
    preview: Option<Reply<PreviewCsv>>,
    /// The columns of the last preview that worked. Their controls stay while another is on its
    /// way, or has failed.
    columns: Vec<PreviewColumn>,
    built: Option<Reply<BuildDimension>>,
    /// Whether one of the files has been sent to the sandbox as a table.
    pub was_loaded: bool,
    /// The form before this one, until the preview tells whether these files belong to it.
    earlier: Option<Box<Self>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ChosenFile {
    pub id: FileId,
    pub name: String,
    /// As `2026-03-15`, or empty.
    pub date: String,
    /// With `None`, the engine detects it.
    pub encoding: Option<String>,
}

/// What to ask the engine, and about which files.
#[derive(Debug, Clone, PartialEq)]
pub struct FileRequest<A> {
    pub action: A,
    pub files: Vec<FileId>,
    pub dialect: Dialect,
}

pub type Outcome<T> = Result<Arc<T>, ErrorReport>;

/// A reply of the engine, with the request that it answers.
#[derive(Debug)]
struct Reply<A: Action> {
    request: FileRequest<A>,
    outcome: Outcome<A::Reply>,
}

impl ImportForm {
    /// Nothing is carried over from the files before: their settings would be wrong for these.
    pub fn of_files(chosen: Vec<(FileId, String)>) -> Self {
        let mut files = Vec::new();
        for (id, name) in chosen {
            files.push(ChosenFile {
                id,
                date: date_in(&name).unwrap_or_default(),
                name,
                encoding: None,
            });
        }
        sort_by_date(&mut files);

        let table = files.first().map(|first| table_name_in(&first.name));
        Self {
            table: table.unwrap_or_default(),
            files,
            ..Self::default()
        }
    }

    // The settings after which the columns may be others.

    pub fn set_encoding(&mut self, file: usize, encoding: Option<String>) {
        self.files[file].encoding = encoding;
        self.forget_columns();
    }

    pub fn set_separator(&mut self, separator: Option<char>) {
        self.settings.separator = separator;
        self.forget_columns();
    }

    /// Lines are counted from 1, so 0 is no choice either.
    pub fn set_header_line(&mut self, line: Option<usize>) {
        self.settings.header_line = line.filter(|line| *line > 0);
        self.forget_columns();
    }

    fn forget_columns(&mut self) {
        self.settings.types.clear();
        self.columns.clear();
        self.preview = None;
    }

    // The preview.

    /// `None` while there are no files.
    pub fn preview_request(&self) -> Option<FileRequest<PreviewCsv>> {
        if self.files.is_empty() {
            return None;
        }

        let action = PreviewCsv {
            settings: self.settings.clone(),
            encodings: self.encodings(),
            replaced_types: self.replaced_types.clone().unwrap_or_default(),
        };
        Some(self.request(action, Dialect::default()))
    }

    /// The request that the engine has still to answer, if any.
    pub fn missing_preview(&self) -> Option<FileRequest<PreviewCsv>> {
        match self.preview() {
            Some(_) => None,
            None => self.preview_request(),
        }
    }

    /// Takes the engine's reply, unless the form has changed since it was asked for.
    pub fn previewed(&mut self, request: FileRequest<PreviewCsv>, outcome: Outcome<Preview>) {
        if !self.would_preview(&request) {
            return;
        }
        if let Ok(preview) = &outcome {
            self.columns = preview.columns.clone();
        }
        self.preview = Some(Reply { request, outcome });
        self.join_earlier_of_same_columns();
    }

    /// `None` while the preview of the form as it is now has still to come.
    pub fn preview(&self) -> Option<&Outcome<Preview>> {
        let reply = self.preview.as_ref()?;
        self.would_preview(&reply.request).then_some(&reply.outcome)
    }

    fn would_preview(&self, request: &FileRequest<PreviewCsv>) -> bool {
        self.preview_request().as_ref() == Some(request)
    }

    /// Whether the preview on the screen is what a table or a dimension would be made from.
    pub fn is_ready(&self) -> bool {
        matches!(self.preview(), Some(Ok(_)))
    }

    /// Drops what the engine said in the language of an earlier view, or was never let finish.
    pub fn forget_errors(&mut self) {
        self.preview.take_if(|reply| reply.outcome.is_err());
        self.built.take_if(|reply| reply.outcome.is_err());
    }

    fn encodings(&self) -> Vec<Option<String>> {
        self.files
            .iter()
            .map(|file| file.encoding.clone())
            .collect()
    }

    /// They tell one choice of files from the next.
    pub fn file_ids(&self) -> Vec<FileId> {
        self.files.iter().map(|file| file.id).collect()
    }

    fn request<A>(&self, action: A, dialect: Dialect) -> FileRequest<A> {
        FileRequest {
            action,
            files: self.file_ids(),
            dialect,
        }
    }
}

fn sort_by_date(files: &mut [ChosenFile]) {
    files.sort_by(|a, b| a.date.cmp(&b.date).then(a.name.cmp(&b.name)));
}
