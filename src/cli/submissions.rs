//! The answers that a path given to `scd check` holds. Whatever is not graded is named, so no one's
//! work goes missing.

use std::path::{Path, PathBuf};

use super::output::warn;
use super::{Result, english, files};
use crate::class::{Content, is_attempt, work_in_export};
use crate::course::{Answer, Exercise};
use crate::dialect::Dialect;
use crate::msg;
use crate::stored::Export;

const ANSWER_ENDINGS: [&str; 3] = ["sql", "txt", "json"];
/// A folder with any of these is one dbt project, and not a folder of answers.
const PROJECT_PARTS: [&str; 5] = ["dbt_project.yml", "snapshots", "models", "tests", "macros"];

pub struct Submission {
    /// Its path.
    pub name: String,
    pub dialect: Dialect,
    /// Whether it is one of an export's answers, which only their dialects tell apart.
    pub is_from_export: bool,
    pub held: Held,
}

pub enum Held {
    Answer(Answer),
    /// An export has no attempt at the exercise.
    Nothing,
    Unreadable(String),
}

impl Submission {
    fn new(path: &Path, dialect: Dialect, answer: Result<Answer>) -> Self {
        Self {
            name: path.display().to_string(),
            dialect,
            is_from_export: false,
            held: answer.map_or_else(Held::Unreadable, Held::Answer),
        }
    }
}

/// `dialect` is for the answers that don't say which they are in.
pub fn gather(path: &Path, exercise: &Exercise, dialect: Dialect) -> Vec<Submission> {
    let gathered = if files::is_file(path) && has_ending(path, "json") {
        drafts_in_export(path, exercise, dialect)
    } else if files::is_folder(path) && !is_project(path, exercise) {
        gather_folder(path, exercise, dialect)
    } else {
        Ok(vec![Submission::new(path, dialect, read_answer(path))])
    };

    gathered.unwrap_or_else(|reason| vec![Submission::new(path, dialect, Err(reason))])
}

fn is_project(folder: &Path, exercise: &Exercise) -> bool {
    exercise.is_dbt()
        && PROJECT_PARTS
            .iter()
            .any(|name| files::exists(&folder.join(name)))
}

fn read_answer(path: &Path) -> Result<Answer> {
    if files::is_folder(path) {
        files::project(path).map(Answer::Project)
    } else {
        files::text(path).map(Answer::Sql)
    }
}

/// A file from "Export my work" has a draft for each dialect that the learner wrote in.
fn drafts_in_export(path: &Path, exercise: &Exercise, dialect: Dialect) -> Result<Vec<Submission>> {
    let export = Export::read(&files::text(path)?)
        .map_err(|message| files::error(path, english(&message)))?;

    let mut submissions = Vec::new();
    for work in work_in_export(&export.entries) {
        match work.content {
            _ if work.lesson != exercise.id || work.is_earlier_pass => {}
            Content::Answer(own_dialect, draft) if is_attempt(exercise, &draft) => {
                submissions.push(Submission {
                    is_from_export: true,
                    ..Submission::new(path, own_dialect, Ok(draft))
                });
            }
            Content::Damaged(key) => {
                let reason = files::error(path, english(&msg!("class-damaged-draft", key = key)));
                submissions.push(Submission::new(path, dialect, Err(reason)));
            }
            Content::Answer(..) | Content::Picks(_) => {}
        }
    }

    // A learner who has not tried the exercise still gets a line among the grades.
    if submissions.is_empty() {
        submissions.push(Submission {
            name: path.display().to_string(),
            dialect,
            is_from_export: false,
            held: Held::Nothing,
        });
    }
    Ok(submissions)
}

fn gather_folder(folder: &Path, exercise: &Exercise, dialect: Dialect) -> Result<Vec<Submission>> {
    let mut submissions = Vec::new();
    for path in answers_in_folder(folder)? {
        submissions.extend(gather(&path, exercise, dialect));
    }
    Ok(submissions)
}

/// The files that look like answers, and the folders that may hold more.
fn answers_in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut answers = Vec::new();
    for path in files::entries(folder)? {
        let looks_like_answer = ANSWER_ENDINGS
            .iter()
            .any(|ending| has_ending(&path, ending));
        if is_hidden(&path) {
            // .git and .DS_Store are nobody's answer.
            if looks_like_answer {
                warn_of_skipped(&path, "it is hidden");
            }
        } else if looks_like_answer || files::is_folder(&path) {
            answers.push(path);
        } else {
            warn_of_skipped(&path, "its name does not end in .sql, .txt or .json");
        }
    }

    if answers.is_empty() {
        warn_of_skipped(folder, "there is no answer in it");
    }
    Ok(answers)
}

fn warn_of_skipped(path: &Path, reason: &str) {
    let path = path.display();
    warn(format!("warning: {path} is not graded, since {reason}.\n"));
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().starts_with('.')
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(ending))
}
