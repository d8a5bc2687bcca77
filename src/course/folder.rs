//! A course: a folder of lessons, put in chapters by its `course.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::read::TomlFile;
use super::{Files, Lesson, LessonError};
use crate::message::{Language, LanguageTag, in_language};
use crate::msg;
use crate::protocol::{Bundle, is_lesson_id, plain_files};

const COURSE_FILE: &str = "course.toml";

pub struct Course {
    /// Empty if the course gives none.
    pub(super) title: BTreeMap<LanguageTag, String>,
    pub chapters: Vec<Chapter>,
    files: Files,
}

pub struct Chapter {
    pub title: BTreeMap<LanguageTag, String>,
    /// The ids of its lessons.
    pub exercises: Vec<String>,
}

impl Course {
    /// The lessons inside the command. The site fetches its own as JSON.
    #[cfg(feature = "cli")]
    pub fn built_in() -> Result<Self, LessonError> {
        static LESSONS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/lessons");

        let mut files = Files::new();
        gather_texts(&LESSONS, &mut files);
        Self::new(files)
    }

    /// Each folder with an `exercise.toml` is a lesson. `course.toml` may put them in chapters, and
    /// those that it does not name come last. The lessons themselves are read only when asked for.
    pub fn new(files: Files) -> Result<Self, LessonError> {
        let files = plain_files(&files);
        let mut unplaced = lesson_ids(&files)?;

        let mut title = BTreeMap::new();
        let mut chapters = Vec::new();
        if let Some(text) = files.get(COURSE_FILE) {
            let toml = TomlFile::new(COURSE_FILE, text);
            let written: CourseFile = toml.parse()?;
            title = written.title;
            for entry in written.chapters {
                chapters.push(read_chapter(toml, entry, &mut unplaced)?);
            }
        }

        if !unplaced.is_empty() {
            chapters.push(Chapter {
                title: BTreeMap::new(),
                exercises: unplaced,
            });
        }
        Ok(Self {
            title,
            chapters,
            files,
        })
    }

    /// In the course's order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.chapters
            .iter()
            .flat_map(|chapter| &chapter.exercises)
            .map(String::as_str)
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids().any(|known| known == id)
    }

    /// Drops the other lessons, and any chapter that is then empty.
    pub fn keep(&mut self, is_wanted: impl Fn(&str) -> bool) {
        for chapter in &mut self.chapters {
            chapter.exercises.retain(|id| is_wanted(id));
        }
        self.chapters
            .retain(|chapter| !chapter.exercises.is_empty());
    }

    pub fn has_title(&self) -> bool {
        !self.title.is_empty()
    }

    pub fn title(&self, language: Language) -> String {
        match in_language(&self.title, language) {
            Some(title) => title.clone(),
            None => "SCD Playground".to_owned(),
        }
    }

    /// By their paths inside the lesson's folder.
    pub fn files_of(&self, id: &str) -> Files {
        let folder = format!("{id}/");
        let mut files = Files::new();
        for (path, text) in &self.files {
            if let Some(inner_path) = path.strip_prefix(&folder) {
                files.insert(inner_path.to_owned(), text.clone());
            }
        }
        files
    }

    /// `None` if the course has no such lesson.
    pub fn lesson(&self, id: &str) -> Option<Result<Lesson, LessonError>> {
        if !self.has(id) {
            return None;
        }
        Some(self.bundle(id).lesson())
    }

    /// All the files of a lesson, as its author has them.
    pub fn bundle(&self, id: &str) -> Bundle {
        Bundle {
            id: id.to_owned(),
            files: self.files_of(id),
        }
    }

    /// Lays a bundle's files over those of its lesson.
    pub(super) fn update(&mut self, bundle: Bundle) {
        for (path, text) in bundle.files {
            self.files.insert(format!("{}/{path}", bundle.id), text);
        }
    }
}

/// `course.toml` as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    #[serde(rename = "format")]
    _format: usize,
    #[serde(default)]
    title: BTreeMap<LanguageTag, String>,
    #[serde(default)]
    chapters: Vec<ChapterEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChapterEntry {
    title: BTreeMap<LanguageTag, String>,
    exercises: Vec<Spanned<String>>,
}

/// Takes the chapter's lessons out of `unplaced`, so that none can be in two places.
fn read_chapter(
    toml: TomlFile,
    entry: ChapterEntry,
    unplaced: &mut Vec<String>,
) -> Result<Chapter, LessonError> {
    let mut exercises = Vec::new();
    for id in &entry.exercises {
        let Some(position) = unplaced.iter().position(|known| known == id.get_ref()) else {
            return Err(toml.error(id, msg!("lesson-unplaced", id = id.get_ref())));
        };
        exercises.push(unplaced.remove(position));
    }

    Ok(Chapter {
        title: entry.title,
        exercises,
    })
}

fn lesson_ids(files: &Files) -> Result<Vec<String>, LessonError> {
    let mut ids = Vec::new();
    for path in files.keys() {
        let Some((id, "exercise.toml")) = path.split_once('/') else {
            continue;
        };
        if !is_lesson_id(id) {
            return Err(LessonError::in_file(path, msg!("lesson-id", id = id)));
        }
        ids.push(id.to_owned());
    }
    Ok(ids)
}

#[cfg(feature = "cli")]
fn gather_texts(folder: &include_dir::Dir, files: &mut Files) {
    for file in folder.files() {
        let path = file.path().to_string_lossy().replace('\\', "/");
        if crate::protocol::is_image(&path) {
            let text = crate::protocol::image_text(&path, file.contents());
            files.insert(path, text);
        } else if let Some(text) = file.contents_utf8() {
            files.insert(path, text.to_owned());
        }
    }
    for inner in folder.dirs() {
        gather_texts(inner, files);
    }
}
