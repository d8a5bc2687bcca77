//! Lessons as the folder of a course, which is what their author keeps.

use std::collections::BTreeSet;

use super::{Tree, is_plain_path, zip};
use crate::course::{Course, Files, LessonError};
use crate::message::Message;
use crate::msg;
use crate::protocol::{Bundle, file_bytes, plain_files};

/// The lessons in this order. `title` may be empty.
pub fn course_of(lessons: &[Bundle], title: &str) -> Result<Course, Message> {
    Course::new(course_files(lessons, title)?).map_err(LessonError::in_words)
}

/// The lessons are not read, so that work in any state can be kept.
pub fn folder_zip(lessons: &[Bundle], title: &str) -> Result<Vec<u8>, Message> {
    let mut folder = Tree::new();
    for (path, text) in course_files(lessons, title)? {
        let content = file_bytes(&path, &text);
        folder.insert(path, content);
    }
    zip(&folder)
}

fn course_files(lessons: &[Bundle], title: &str) -> Result<Files, Message> {
    let mut ids = BTreeSet::new();
    let mut files = Files::new();
    for Bundle { id, files: own } in lessons {
        // Windows and macOS would unzip two names that differ by case into one folder.
        if !ids.insert(id.to_lowercase()) {
            return Err(msg!("pack-same-id", id = id));
        }
        if id.contains('/') || !is_plain_path(id) {
            return Err(msg!("lesson-id", id = id));
        }

        for (path, text) in plain_files(own) {
            if !is_plain_path(&path) {
                return Err(msg!("pack-path", path = path));
            }
            files.insert(format!("{id}/{path}"), text);
        }
    }

    if lessons.len() > 1 || !title.is_empty() {
        files.insert("course.toml".to_owned(), course_file(lessons, title));
    }
    Ok(files)
}

/// It has one chapter, with no name, which keeps the lessons in order.
fn course_file(lessons: &[Bundle], title: &str) -> String {
    let mut text = "format = 1\n".to_owned();
    if !title.is_empty() {
        text += &format!("title = {{ en = {} }}\n", quoted(title));
    }

    let ids: Vec<String> = lessons.iter().map(|lesson| quoted(&lesson.id)).collect();
    let ids = ids.join(", ");
    text + &format!("\n[[chapters]]\ntitle = {{}}\nexercises = [{ids}]\n")
}

/// Without control characters, a string of JSON is one of TOML too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text.replace(char::is_control, " ")).to_string()
}
