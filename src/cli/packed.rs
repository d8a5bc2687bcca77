//! A course from what `scd pack` or the studio has made of it.

use std::path::Path;

use super::output::warn;
use super::{Result, english, files};
use crate::course::Course;
use crate::pack::{self, Opened};
use crate::protocol::{LessonLink, MAX_OPENED_MB};

/// Whether this is a link, a zip, a lesson's JSON or a packed site, and not an author's folder.
pub fn is_packed(path: &Path) -> bool {
    LessonLink::find(&path.to_string_lossy()).is_some()
        || files::is_file(path)
        || files::is_file(&path.join("lessons/index.en.json"))
}

pub fn read_course(path: &Path) -> Result<Course> {
    let Opened { lessons, notes } = open(path)?;
    for note in notes {
        warn(format!("note: {}\n", english(&note)));
    }
    pack::course_of(&lessons, "").map_err(|why| english(&why))
}

fn open(path: &Path) -> Result<Opened> {
    let text = path.to_string_lossy();
    if LessonLink::find(&text).is_some() {
        return pack::open_link(&text).map_err(|why| english(&why));
    }

    let mut given = Vec::new();
    if files::is_file(path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // The rest of that exercise is beside it, and would be missing.
        if name == "exercise.toml" {
            return Err(files::error(path, "give the folder that this file is in."));
        }
        if files::size(path)? > MAX_OPENED_MB as u64 * 1_000_000 {
            let reason = format!("this is larger than {MAX_OPENED_MB} MB.");
            return Err(files::error(path, reason));
        }
        given.push((name.into_owned(), files::bytes(path)?));
    } else {
        let lessons = path.join("lessons");
        for inner_path in files::walk(&lessons, &[])? {
            let content = files::bytes(&lessons.join(&inner_path))?;
            given.push((inner_path, content));
        }
    }
    pack::open(given).map_err(|why| files::error(path, english(&why)))
}
