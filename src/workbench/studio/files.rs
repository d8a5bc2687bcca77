//! The files of an exercise's draft: those of the lesson, and two of the studio's own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::message::{Language, LanguageTag, Message, in_language};
use crate::protocol::{
    Answer, Bundle, EXERCISE_PATH, Files, is_image, is_lesson_id, text_language,
};
use crate::span::{Position, Span};
use crate::workbench::review::{Paths, Work};
use crate::workbench::{Cause, Marker, MarkerKind, Storage};
use crate::{msg, stored};

pub const TABLES_PATH: &str = "tables.sql";
pub const SOLUTION_PATH: &str = "solution.sql";
const OWN_FOLDER: &str = ".studio/";
pub const RECORD_PATH: &str = ".studio/exercise.json";
pub const PATHS: Paths = Paths {
    tables: TABLES_PATH,
    load: SOLUTION_PATH,
    settings: ".studio/settings.json",
};
/// Until the exercise is made, or the teacher names it.
const FIRST_NAME: &str = "exercise";

/// What the studio knows of an exercise that its files don't say.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The name of its folder.
    pub name: Option<String>,
    /// The files as they were last made from SQL, which tells what the teacher has edited since.
    pub made: Files,
}

impl Record {
    pub fn of(work: &Work) -> Self {
        let text = work.file(RECORD_PATH).unwrap_or_default();
        stored::decode(text).unwrap_or_default()
    }
}

pub fn all_files(work: &Work) -> Files {
    match work.draft.answer() {
        Answer::Project(files) => files.clone(),
        Answer::Sql(_) => Files::new(),
    }
}

/// An image's text is the name under which it is stored.
pub fn lesson_files(work: &Work) -> Files {
    let mut files = all_files(work);
    // The two editors are always there, even for a lesson that has no use for them.
    files.retain(|path, text| {
        let is_unused = [TABLES_PATH, SOLUTION_PATH].contains(&path.as_str()) && text.is_empty();
        !is_unused && !path.starts_with(OWN_FOLDER)
    });
    files
}

pub fn bundle_of(work: &Work) -> Bundle {
    Bundle {
        id: name_of(work),
        files: lesson_files(work),
    }
}

pub fn is_made(work: &Work) -> bool {
    work.file(EXERCISE_PATH).is_some()
}

pub fn as_last_made(work: &Work) -> Files {
    Record::of(work).made
}

/// Whether the tables have changed since the exercise was made. A changed solution is not such a
/// change: verifying tells whether it still passes.
pub fn is_made_of_other_sql(work: &Work) -> bool {
    let made = as_last_made(work);
    let tables_then = made.get(TABLES_PATH).map_or("", String::as_str);
    is_made(work) && tables_then != work.file(TABLES_PATH).unwrap_or_default()
}

pub fn name_of(work: &Work) -> String {
    let name = Record::of(work).name;
    name.unwrap_or_else(|| FIRST_NAME.to_owned())
}

pub fn rename(work: &mut Work, name: &str, storage: &Storage) -> Result<(), Message> {
    if !is_lesson_id(name) {
        return Err(msg!("studio-bad-name"));
    }
    let record = Record {
        name: Some(name.to_owned()),
        ..Record::of(work)
    };
    work.draft
        .write_file(RECORD_PATH, stored::encode(&record), storage);
    Ok(())
}

pub fn text_paths(work: &Work) -> Vec<String> {
    let mut paths = work.draft.paths();
    paths.retain(|path| text_language(path).is_some());
    paths
}

/// Among these paths, that of the text that a learner with this language is shown.
pub fn text_for<'p>(
    language: Language,
    paths: impl IntoIterator<Item = &'p String>,
) -> Option<&'p String> {
    let texts: BTreeMap<LanguageTag, &String> = paths
        .into_iter()
        .filter_map(|path| Some((text_language(path)?, path)))
        .collect();
    in_language(&texts, language).copied()
}

/// An editor now holds `text`.
pub fn edit_file(work: &mut Work, path: &str, text: String, storage: &Storage) {
    work.draft.switch_to_file(path);
    if work.draft.open_file() == path {
        work.draft.edit(text, storage);
    } else {
        work.draft.write_file(path, text, storage);
    }
}

/// Points out a whole line of a file, counted from 1.
pub fn marker_on(line: u32, text: &str) -> Marker {
    let content = text.lines().nth(line.saturating_sub(1) as usize);
    let length = content.unwrap_or_default().chars().count() as u32;
    let span = Span {
        start: Position { line, column: 1 },
        end: Position {
            line,
            column: length + 1,
        },
    };
    Marker {
        kind: MarkerKind::Error,
        file: None,
        span: span.known(),
    }
}

/// Gives the path of the file, which is left as it is if it is there already.
pub fn add_file(work: &mut Work, typed: &str, storage: &Storage) -> Result<String, Message> {
    let path = typed.trim().replace('\\', "/");
    let is_plain = |name: &str| !name.is_empty() && !name.starts_with('.');
    if !path.split('/').all(is_plain) || !path.contains('.') || is_image(&path) {
        return Err(msg!("studio-bad-path"));
    }
    work.draft.add_file(&path, storage);
    Ok(path)
}

/// Starts a text in another language as a copy of the one at `from`, and gives its path.
pub fn add_language(
    work: &mut Work,
    typed: &str,
    from: Option<&str>,
    storage: &Storage,
) -> Result<String, Message> {
    let Ok(language) = typed.trim().parse::<LanguageTag>() else {
        return Err(msg!("studio-bad-language"));
    };
    let is_in_it = |path: &String| text_language(path).as_ref() == Some(&language);
    if let Some(path) = text_paths(work).into_iter().find(is_in_it) {
        return Ok(path);
    }

    let path = format!("{language}.md");
    let text = from.and_then(|from| work.file(from)).unwrap_or_default();
    work.draft.write_file(&path, text.to_owned(), storage);
    Ok(path)
}

/// With a way back.
pub fn remove_file(work: &mut Work, path: &str, storage: &Storage) {
    let mut files = all_files(work);
    files.remove(path);
    work.draft
        .replace(Answer::Project(files), Cause::FileRemoved, storage);
}
