//! Finds the lessons in whatever an author gives back: zips, a folder, loose files or a link.
//!
//! A zip counts as a folder of its own name. So all of these are the lesson `prices`:
//!
//! ```text
//! prices.zip         prices/exercise.toml       as the studio wrote it
//! prices.zip         exercise.toml              zipped from inside the folder
//! Archive.zip        work/prices/exercise.toml  zipped from further out
//! prices-scorm.zip   lessons/prices.json        as it was published
//! ```

use serde::Deserialize;

use super::archive::Unzipper;
use super::{Tree, is_plain_path, read_link};
use crate::course::{Files, Lesson};
use crate::message::Message;
use crate::msg;
use crate::protocol::{Bundle, Index, image_text, is_clutter, is_image, is_lesson_id, plain_text};

const EXERCISE_FILE: &str = "exercise.toml";
const TEXT_ENDINGS: [&str; 6] = [".toml", ".md", ".sql", ".yml", ".yaml", ".csv"];
/// For files that came with no folder.
const UNNAMED: &str = "exercise";
/// How many paths one note names.
const NAMED_PATHS: usize = 10;

#[derive(Debug, Default)]
pub struct Opened {
    /// At least one. They have not been read, and may be broken.
    pub lessons: Vec<Bundle>,
    /// What was left out, or changed.
    pub notes: Vec<Message>,
}

/// `given` has each file's path and content.
pub fn open(given: Vec<(String, Vec<u8>)>) -> Result<Opened, Message> {
    let tree = with_zips_opened(given)?;
    let mut opened = Opened::default();

    // An author's own folder comes first, since it has all that was published from it, and more.
    for folder in lesson_folders(&tree) {
        let lesson = opened.read_folder(&tree, folder)?;
        opened.add(lesson, folder.trim_end_matches('/'))?;
    }
    for (path, content) in &tree {
        if !has_ending(path, &[".json"]) {
            continue;
        }
        match published_lesson(path, content) {
            Ok(lesson) => opened.add(lesson, path)?,
            Err(why) if is_meant_as_lesson(path) => opened.notes.push(why),
            Err(_) => {}
        }
    }
    if opened.lessons.is_empty() {
        return Err(opened.notes.pop().unwrap_or_else(|| msg!("open-nothing")));
    }

    let order = course_order(&tree);
    let place = |lesson: &Bundle| order.iter().position(|id| *id == lesson.id);
    (opened.lessons).sort_by_key(|lesson| place(lesson).unwrap_or(order.len()));
    Ok(opened)
}

/// `text` may be embed code too, or a link that a mail program has broken into lines.
pub fn open_link(text: &str) -> Result<Opened, Message> {
    let unbroken: String = text.split_whitespace().collect();

    let mut opened = Opened::default();
    opened.add(read_link(&unbroken)?, "")?;
    Ok(opened)
}

impl Opened {
    /// `place` is where it was found.
    fn add(&mut self, lesson: Bundle, place: &str) -> Result<(), Message> {
        if let Some(path) = lesson.files.keys().find(|path| !is_plain_path(path)) {
            return Err(msg!("pack-path", path = path));
        }
        if let Some(earlier) = self.lessons.iter().find(|other| other.id == lesson.id) {
            if *earlier != lesson {
                (self.notes).push(msg!("open-same-id", id = &lesson.id, place = place));
            }
            return Ok(());
        }

        if let Ok(Lesson::Exercise(exercise)) = lesson.lesson()
            && exercise.solutions.is_empty()
        {
            self.notes.push(msg!("open-no-solution", id = &lesson.id));
        }
        self.lessons.push(lesson);
        Ok(())
    }

    /// `folder` is empty, or ends in a slash.
    fn read_folder(&mut self, tree: &Tree, folder: &str) -> Result<Bundle, Message> {
        let mut files = Files::new();
        let mut ignored = Vec::new();
        for (path, content) in tree {
            let Some(inner_path) = path.strip_prefix(folder) else {
                continue;
            };
            if is_image(inner_path) {
                files.insert(inner_path.to_owned(), image_text(inner_path, content));
            } else if has_ending(inner_path, &TEXT_ENDINGS) {
                files.insert(inner_path.to_owned(), text_of(path, content)?);
            } else {
                ignored.push(inner_path);
            }
        }

        let name = folder.rsplit('/').nth(1).unwrap_or_default();
        let name = name.strip_suffix(".zip").unwrap_or(name);
        let id = as_id(name);
        if id != name {
            self.notes.push(msg!("open-named", id = &id));
        }
        if !ignored.is_empty() {
            let paths = first_few(&ignored);
            (self.notes).push(msg!("open-ignored", id = &id, paths = paths));
        }
        Ok(Bundle { id, files })
    }
}

fn with_zips_opened(given: Vec<(String, Vec<u8>)>) -> Result<Tree, Message> {
    let mut tree = Tree::from_iter(given);
    tree.retain(|path, _| !is_clutter(path));

    // A zip that is kept in a lesson's own folder is no part of that lesson.
    let folders = lesson_folders(&tree);
    let mut zips: Vec<String> = tree.keys().cloned().collect();
    zips.retain(|path| has_ending(path, &[".zip"]));
    zips.retain(|path| !folders.iter().any(|folder| path.starts_with(folder)));

    let mut unzipper = Unzipper::new();
    for path in zips {
        let content = tree.remove(&path).unwrap_or_default();
        // The ending stays in the folder's name, so that it is never one with an unzipped copy.
        for (inner_path, inner) in unzipper.unzip(&path, &content, may_be_read)? {
            if !is_clutter(&inner_path) {
                tree.insert(format!("{path}/{inner_path}"), inner);
            }
        }
    }
    Ok(tree)
}

/// Not a site's scripts and engines, nor the pages that were made from its lessons.
fn may_be_read(path: &str) -> bool {
    let is_page = path.rsplit('/').nth(2) == Some("lessons");
    let is_published = has_ending(path, &[".json"]) && !is_page;
    !is_clutter(path) && (is_published || is_image(path) || has_ending(path, &TEXT_ENDINGS))
}

fn has_ending(path: &str, endings: &[&str]) -> bool {
    let lowercase = path.to_lowercase();
    endings.iter().any(|ending| lowercase.ends_with(ending))
}

/// Each is empty, or ends in a slash. One inside another is a part of that one.
fn lesson_folders(tree: &Tree) -> Vec<&str> {
    let mut folders = Vec::new();
    for path in tree.keys() {
        if let Some(folder) = path.strip_suffix(EXERCISE_FILE)
            && (folder.is_empty() || folder.ends_with('/'))
        {
            folders.push(folder);
        }
    }

    folders.sort_unstable();
    folders.dedup_by(|inner, outer| inner.starts_with(*outer));
    folders
}

/// A copy's name, such as `prices (1)`, has letters that an id can't.
fn as_id(name: &str) -> String {
    if is_lesson_id(name) {
        return name.to_owned();
    }

    let pieces = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = pieces.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return UNNAMED.to_owned();
    }
    words.join("-")
}

/// UTF-8, or UTF-16 with a byte-order mark.
fn text_of(path: &str, content: &[u8]) -> Result<String, Message> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(content);
    if is_malformed {
        return Err(msg!("open-not-utf8", file = path));
    }
    Ok(plain_text(&text))
}

/// A site's `lessons/ID.json`, wherever it has been put.
fn published_lesson(path: &str, content: &[u8]) -> Result<Bundle, Message> {
    let lesson: Bundle = serde_json::from_str(&text_of(path, content)?)
        .map_err(|error| msg!("open-not-lesson", file = path, detail = error.to_string()))?;
    if !is_lesson_id(&lesson.id) {
        return Err(msg!("lesson-id", id = lesson.id));
    }
    Ok(lesson)
}

/// Whether a JSON file was given by itself, or lies where a site has its lessons.
fn is_meant_as_lesson(path: &str) -> bool {
    let mut names = path.rsplit('/');
    let is_index = names.next().is_some_and(|name| name.starts_with("index."));
    !is_index && names.next().is_none_or(|folder| folder == "lessons")
}

/// The ids that any `course.toml` or any site's index lists.
fn course_order(tree: &Tree) -> Vec<String> {
    #[derive(Deserialize)]
    struct CourseFile {
        chapters: Vec<ChapterEntry>,
    }
    #[derive(Deserialize)]
    struct ChapterEntry {
        exercises: Vec<String>,
    }

    let mut ids = Vec::new();
    for (path, content) in tree {
        let text = || text_of(path, content).unwrap_or_default();
        let name = path.rsplit('/').next().unwrap_or_default();

        if name == "course.toml"
            && let Ok(CourseFile { chapters }) = toml::from_str(&text())
        {
            ids.extend(chapters.into_iter().flat_map(|chapter| chapter.exercises));
        } else if name == "index.en.json"
            && let Ok(Index { chapters, .. }) = serde_json::from_str(&text())
        {
            let entries = chapters.into_iter().flat_map(|chapter| chapter.entries);
            ids.extend(entries.map(|entry| entry.id));
        }
    }
    ids
}

fn first_few(paths: &[&str]) -> String {
    if paths.len() > NAMED_PATHS {
        return paths[..NAMED_PATHS].join(", ") + ", …";
    }
    paths.join(", ")
}
