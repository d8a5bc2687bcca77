//! The starters, solutions, wrong answers and other SQL of an exercise's folder. Each function
//! takes the files that it reads out of the map.

use std::collections::BTreeMap;

use super::Result;
use crate::course::{Answer, Exercise, Files, LessonError, WrongAnswer};
use crate::dialect::Dialect;
use crate::msg;

#[derive(Clone, Copy, PartialEq)]
pub enum AnswerForm {
    /// An answer is one SQL file.
    Script,
    /// An answer is a folder of dbt files.
    Project,
}

/// The answer called `name` for each dialect. A project is the same for all of them.
pub fn take_answers(
    files: &mut Files,
    name: &str,
    dialects: &[Dialect],
    form: AnswerForm,
) -> Result<BTreeMap<Dialect, Answer>> {
    let mut answers = BTreeMap::new();
    match form {
        AnswerForm::Script => {
            for (dialect, sql) in take_scripts(files, name, dialects) {
                answers.insert(dialect, Answer::Sql(sql));
            }
        }
        AnswerForm::Project => {
            let project = take_folder(files, name);
            if !project.is_empty() {
                for dialect in dialects {
                    answers.insert(*dialect, Answer::Project(project.clone()));
                }
            }
        }
    }

    if answers.len() < dialects.len() {
        return Err(missing(name, form));
    }
    Ok(answers)
}

pub fn missing(name: &str, form: AnswerForm) -> LessonError {
    let path = match form {
        AnswerForm::Script => format!("{name}.sql"),
        AnswerForm::Project => format!("{name}/"),
    };
    LessonError::in_file(path, msg!("lesson-missing"))
}

impl Exercise {
    /// The file that `solution`, `starter` or `setup` is in for a dialect, or else its folder.
    pub fn path_of(&self, name: &str, dialect: Dialect) -> String {
        let shared = format!("{name}.sql");
        let own = self
            .paths
            .iter()
            .find(|path| dialect_in(path, name) == Some(dialect));
        match own {
            Some(own) => own.clone(),
            None if self.paths.contains(&shared) => shared,
            None => name.to_owned(),
        }
    }
}

/// For each dialect `name.dialect.sql`, or else `name.sql`, or else nothing.
pub fn take_scripts(
    files: &mut Files,
    name: &str,
    dialects: &[Dialect],
) -> BTreeMap<Dialect, String> {
    let shared = files.remove(&format!("{name}.sql"));

    let mut scripts = BTreeMap::new();
    for &dialect in dialects {
        if let Some(sql) = take_own_script(files, name, dialect).or_else(|| shared.clone()) {
            scripts.insert(dialect, sql);
        }
    }
    scripts
}

/// The path is searched for, since a dialect may be written by any of its names.
fn take_own_script(files: &mut Files, name: &str, dialect: Dialect) -> Option<String> {
    let path = files
        .keys()
        .find(|path| dialect_in(path, name) == Some(dialect))?;
    files.remove(&path.clone())
}

fn dialect_in(path: &str, name: &str) -> Option<Dialect> {
    let after_name = path.strip_prefix(name)?.strip_prefix('.')?;
    after_name.strip_suffix(".sql")?.parse().ok()
}

/// The files under a folder, by their paths inside it.
pub fn take_folder(files: &mut Files, name: &str) -> Files {
    let prefix = format!("{name}/");
    files
        .extract_if(.., |path, _| path.starts_with(&prefix))
        .map(|(path, text)| (path[prefix.len()..].to_owned(), text))
        .collect()
}

/// Each is `wrong/NAME.sql`, or a folder `wrong/NAME`.
pub fn take_wrong_answers(
    files: &mut Files,
    default_dialect: Dialect,
    form: AnswerForm,
) -> Result<Vec<WrongAnswer>> {
    let mut unread = take_folder(files, "wrong");

    let mut wrong = Vec::new();
    while let Some(path) = unread.keys().next().cloned() {
        let Some((name, answer)) = take_answer_with(&path, &mut unread, form) else {
            let file = format!("wrong/{path}");
            return Err(LessonError::in_file(file, msg!("lesson-orphan")));
        };
        wrong.push(wrong_answer(name, answer, default_dialect));
    }
    Ok(wrong)
}

/// The answer that the file at `path` is, or is a part of, with that answer's name.
fn take_answer_with<'p>(
    path: &'p str,
    files: &mut Files,
    form: AnswerForm,
) -> Option<(&'p str, Answer)> {
    match (form, path.split_once('/')) {
        (AnswerForm::Project, Some((folder, _))) => {
            Some((folder, Answer::Project(take_folder(files, folder))))
        }
        (AnswerForm::Script, None) => {
            let name = path.strip_suffix(".sql")?;
            Some((name, Answer::Sql(files.remove(path)?)))
        }
        _ => None,
    }
}

/// A name is a diagnosis. A dialect and any other word may follow, as in `overlap.tsql.late`.
fn wrong_answer(name: &str, answer: Answer, default_dialect: Dialect) -> WrongAnswer {
    let words: Vec<&str> = name.split('.').collect();
    let dialect = words.iter().find_map(|word| word.parse().ok());

    WrongAnswer {
        path: format!("wrong/{name}"),
        dialect: dialect.unwrap_or(default_dialect),
        diagnosis: words[0].to_owned(),
        answer,
    }
}
