//! A course from a folder on the disk.

use std::collections::BTreeSet;
use std::path::Path;

use super::output::warn;
use super::{Result, english, files, packed, system};
use crate::course::{Course, Files, LessonError};
use crate::protocol::{MAX_IMAGE_BYTES, image_text, is_image};

const LESSON_ENDINGS: [&str; 6] = [".toml", ".md", ".sql", ".yml", ".yaml", ".csv"];

/// The built-in lessons, a folder that is a course or a single exercise, or what was packed from one.
pub fn read_course(folder: Option<&Path>) -> Result<Course> {
    let Some(folder) = folder else {
        return system::built_in_lessons().map_err(spell_error);
    };
    if packed::is_packed(folder) {
        return packed::read_course(folder);
    }

    let mut texts = files::texts(folder, &LESSON_ENDINGS)?;
    add_images(folder, &mut texts)?;
    if texts.contains_key("exercise.toml") {
        texts = as_course_of_one(folder, texts)?;
    }
    warn_of_strays(folder, &texts);

    let course = Course::new(texts).map_err(spell_error)?;
    if course.ids().next().is_none() {
        let reason = "there is no exercise.toml in this folder or in those directly inside it.";
        return Err(files::error(folder, reason));
    }
    Ok(course)
}

/// As `file:line: message`, which an editor can jump to.
pub fn spell_error(error: LessonError) -> String {
    format!("{}:{}: {}", error.file, error.line, english(&error.message))
}

pub fn no_such_exercise(course: &Course, id: &str) -> String {
    let known: Vec<&str> = course.ids().collect();
    format!("there is no exercise {id}. There are: {}", known.join(", "))
}

/// Those of the exercises. The course's folder may hold many others, which no lesson can show.
fn add_images(course_folder: &Path, texts: &mut Files) -> Result<()> {
    let is_one_exercise = texts.contains_key("exercise.toml");
    for path in files::walk(course_folder, &["node_modules"])? {
        let top_folder = path.split('/').next().unwrap_or_default();
        let is_in_exercise = texts.contains_key(&format!("{top_folder}/exercise.toml"));
        if is_image(&path) && (is_one_exercise || is_in_exercise) {
            let mut bytes = files::bytes(&course_folder.join(&path))?;
            // That is enough to tell that it is too large.
            bytes.truncate(MAX_IMAGE_BYTES + 1);
            let text = image_text(&path, &bytes);
            texts.insert(path, text);
        }
    }
    Ok(())
}

/// The exercise's id is its folder's name, even where the folder was given as `.`.
fn as_course_of_one(folder: &Path, texts: Files) -> Result<Files> {
    let full_path = files::full_path(folder)?;
    let id = full_path.file_name().unwrap_or_default().to_string_lossy();

    let in_own_folder = |(path, text)| (format!("{id}/{path}"), text);
    Ok(texts.into_iter().map(in_own_folder).collect())
}

/// A folder that looks like an exercise, and is not read as one, would be missing from the course
/// with no word.
fn warn_of_strays(course_folder: &Path, texts: &Files) {
    let mut strays = BTreeSet::new();
    for path in texts.keys() {
        let Some((folder, name)) = path.rsplit_once('/') else {
            continue;
        };
        let top_folder = folder.split('/').next().unwrap_or(folder);
        let is_in_exercise = texts.contains_key(&format!("{top_folder}/exercise.toml"));
        let belongs_in_one = matches!(
            name.to_lowercase().as_str(),
            "exercise.toml" | "solution.sql"
        );
        if belongs_in_one && !is_in_exercise {
            strays.insert(folder);
        }
    }

    for stray in strays {
        warn(format!(
            "warning: {} is left out. An exercise is a folder with an exercise.toml, directly \
             inside the course.\n",
            course_folder.join(stray).display()
        ));
    }
}
