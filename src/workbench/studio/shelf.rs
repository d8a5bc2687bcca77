//! The exercises that the studio keeps in this browser.
//!
//! Each has an id, which is the time when it was started, and owns the entries whose keys have
//! `:studio/ID/` after their kind: its draft, the earlier drafts and the images.

use super::Images;
use super::files::{PATHS, RECORD_PATH, Record, TABLES_PATH, bundle_of, is_made, lesson_files};
use super::images::store;
use super::remake::title_of;
use crate::dialect::Dialect;
use crate::message::{Language, Message};
use crate::protocol::{Answer, Bundle, Files, is_image, plain_files};
use crate::workbench::review::Work;
use crate::workbench::{Cause, Storage};
use crate::{msg, stored};

const OWNER_PREFIX: &str = ":studio/";
/// The id of the exercise that was last on show.
const LAST_KEY: &str = "studio";
/// Of a name that is made of a title.
const LONGEST_NAME: usize = 40;

/// An exercise as the list of them shows it.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub id: String,
    /// There is none until it is made.
    pub name: Option<String>,
    pub title: String,
    has_solution: bool,
}

impl Entry {
    /// What tells it from the others of its name, as when a folder and its site were both opened.
    pub fn distinction(&self, all: &[Self]) -> Option<Message> {
        self.name.as_ref()?;
        let namesakes = || all.iter().filter(|other| other.name == self.name);
        let earlier = namesakes().filter(|other| other.id < self.id).count();

        if !self.has_solution && namesakes().any(|other| other.has_solution) {
            Some(msg!("studio-without-solution"))
        } else if earlier > 0 {
            Some(msg!("studio-copy", number = earlier + 1))
        } else {
            None
        }
    }
}

/// The oldest first.
pub fn ids(storage: &Storage) -> Vec<String> {
    let keys = storage.keys();
    let drafts = keys.iter().filter_map(|key| key.strip_prefix("draft/"));
    let ids = drafts.filter_map(|rest| rest.strip_prefix(OWNER_PREFIX)?.split('/').next());
    ids.map(str::to_owned).collect()
}

pub fn entry(work: &Work, language: Language) -> Entry {
    let files = lesson_files(work);
    Entry {
        id: id_of(work).to_owned(),
        name: Record::of(work).name,
        title: title_of(&files, language),
        has_solution: files.keys().any(|path| path.starts_with("solution")),
    }
}

/// All but the one on show, which the storage may not have yet.
pub fn other_entries(shown: &str, language: Language, storage: &Storage) -> Vec<Entry> {
    let others = ids(storage).into_iter().filter(|id| id != shown);
    others
        .map(|id| entry(&read(&id, storage), language))
        .collect()
}

pub fn id_of(work: &Work) -> &str {
    work.draft.setup().owner.trim_start_matches(OWNER_PREFIX)
}

/// Opens an exercise to work on. One that is new starts in `dialect`.
pub fn open(id: &str, dialect: Dialect, storage: &Storage) -> Work {
    storage.save(LAST_KEY, &id);
    Work::open_at(
        &format!("{OWNER_PREFIX}{id}"),
        PATHS,
        None,
        dialect,
        storage,
    )
}

fn read(id: &str, storage: &Storage) -> Work {
    let owner = format!("{OWNER_PREFIX}{id}");
    Work::open_at(&owner, PATHS, None, Dialect::default(), storage)
}

/// The one that was last on show, or else the newest, or else a new one.
pub fn id_to_resume(storage: &Storage) -> String {
    let mut ids = ids(storage);
    let last: Option<String> = storage.load(LAST_KEY);
    let last = last.filter(|id| ids.contains(id));
    last.or(ids.pop()).unwrap_or_else(|| new_id(storage))
}

/// Nothing is stored under it until something is typed.
pub fn new_id(storage: &Storage) -> String {
    let numbers = ids(storage)
        .into_iter()
        .filter_map(|id| id.parse::<u64>().ok());
    let after_newest = numbers.max().map_or(0, |newest| newest.saturating_add(1));
    format!("{:013}", storage.now().max(after_newest))
}

/// Adds a lesson from outside as an exercise of its own, unless one is just the same. Gives its id.
pub fn add(lesson: &Bundle, storage: &Storage) -> String {
    let lesson = Bundle {
        id: lesson.id.clone(),
        files: plain_files(&lesson.files),
    };
    if let Some((id, _)) = made_lessons(storage)
        .into_iter()
        .find(|(_, it)| *it == lesson)
    {
        return id;
    }

    let id = new_id(storage);
    let mut work = read(&id, storage);
    let mut files = lesson.files;
    for (_, text) in files.iter_mut().filter(|(path, _)| is_image(path)) {
        *text = store(&work, text, storage);
    }

    // Its rows are in the columns of these tables, which matters once they change.
    let tables = files.get_key_value(TABLES_PATH);
    let record = Record {
        name: Some(lesson.id),
        made: Files::from_iter(tables.map(|(path, text)| (path.clone(), text.clone()))),
    };
    files.insert(RECORD_PATH.to_owned(), stored::encode(&record));
    work.draft
        .replace(Answer::Project(files), Cause::Imported, storage);
    id
}

/// Each exercise that has been made, whole, with its id.
pub fn made_lessons(storage: &Storage) -> Vec<(String, Bundle)> {
    let mut lessons = Vec::new();
    for id in ids(storage) {
        let work = read(&id, storage);
        if is_made(&work) {
            let mut images = Images::default();
            images.follow(&work, storage);
            lessons.push((id, images.put_in(bundle_of(&work))));
        }
    }
    lessons
}

/// For good, with its earlier drafts and its images.
pub fn delete(id: &str, storage: &Storage) {
    let owner = format!("{OWNER_PREFIX}{id}/");
    for key in storage.keys() {
        if key
            .split_once('/')
            .is_some_and(|(_, rest)| rest.starts_with(&owner))
        {
            storage.remove(&key);
        }
    }
}

/// A name for an exercise with this title, which no other one has.
pub fn free_name(title: &str, storage: &Storage) -> String {
    let title: String = title.to_lowercase().chars().take(LONGEST_NAME).collect();
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words
        .filter(|word| !word.is_empty() && word.is_ascii())
        .collect();
    let stem = if words.is_empty() {
        "exercise".to_owned()
    } else {
        words.join("-")
    };

    let taken: Vec<String> = other_entries("", Language::En, storage)
        .into_iter()
        .filter_map(|it| it.name)
        .collect();
    let mut name = stem.clone();
    let mut number = 1;
    while taken.contains(&name) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}
