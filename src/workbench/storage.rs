//! Small entries in the browser's storage: drafts, their history, progress and choices.
//!
//! Two courses on one host may both have a lesson called `prices`, so what belongs to a lesson is
//! kept under its course. The rest of the code, and an exported file, use the short key:
//!
//! ```text
//! draft/prices/tsql      is kept as      course <https://host/ann/> draft/prices/tsql
//! draft/:sql/tsql        is the sandbox's, and is kept as it is
//! ```
//!
//! The first release kept everything under the short key. Such an entry is read until its course
//! has one of its own. It is never written, since nothing says which course it came from.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::message::Message;
use crate::protocol::LessonLink;
use crate::stored::{Begun, begun_key};
use crate::{msg, stored};

/// The course that comes with the playground, wherever it is served from.
pub const BUILT_IN_COURSE: &str = "built-in";
/// Starts the course of a lesson that a link carries. The link's name follows.
const LINK_COURSE: &str = "link:";

/// What the storage needs of a browser. Writes are seen at once by this tab, and a little later by
/// the others.
pub trait Browser {
    /// The text of the entry in this course, or else the one that the first release left.
    fn read(&self, key: &str) -> Option<String>;
    /// Gives whether it will outlive the page.
    fn write(&self, key: &str, text: &str) -> bool;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
    /// The real time, in milliseconds since 1970.
    fn now(&self) -> u64;
    /// Tells the learner that something is not being saved.
    fn warn(&self, message: Message);
}

/// The small entries as one course sees them.
pub struct Storage {
    browser: Box<dyn Browser>,
    course: RefCell<String>,
    /// Of the lessons that have been opened, by the owner of their work.
    editions: RefCell<BTreeMap<String, String>>,
    /// Keys whose entries can't be read, and so must not be written.
    unreadable: RefCell<BTreeSet<String>>,
}

impl Storage {
    pub fn new(browser: impl Browser + 'static) -> Self {
        Self {
            browser: Box::new(browser),
            course: RefCell::new(BUILT_IN_COURSE.to_owned()),
            editions: RefCell::default(),
            unreadable: RefCell::default(),
        }
    }

    /// `course` is [`BUILT_IN_COURSE`], the address of the folder that a teacher's course is
    /// published in, or what [`course_of`] gives.
    pub fn enter_course(&self, course: &str) {
        self.course.replace(course.to_owned());
    }

    /// Nothing is written until there is work on it.
    pub fn enter_lesson(&self, owner: String, edition: String) {
        self.editions.borrow_mut().insert(owner, edition);
    }

    /// That of the lesson which is open. One that the first release published has none.
    pub fn edition_of(&self, owner: &str) -> Option<String> {
        let edition = self.editions.borrow().get(owner).cloned();
        edition.filter(|edition| !edition.is_empty())
    }

    /// Records which edition of its lesson some work has just been saved or checked for.
    pub fn note_work(&self, owner: &str) {
        let Some(edition) = self.edition_of(owner) else {
            return;
        };
        let key = begun_key(owner);
        let at = match self.load::<Begun>(&key) {
            Some(begun) if begun.edition == edition => return,
            Some(begun) => begun.at,
            None => self.now(),
        };
        self.save(&key, &Begun { edition, at });
    }

    pub fn is_in_built_in_course(&self) -> bool {
        *self.course.borrow() == BUILT_IN_COURSE
    }

    pub fn now(&self) -> u64 {
        self.browser.now()
    }

    pub fn warn(&self, message: Message) {
        self.browser.warn(message);
    }

    pub fn read(&self, key: &str) -> Option<String> {
        self.browser
            .read(&self.full_key(key))
            .or_else(|| self.read_legacy(key))
    }

    /// The first release had no links, so what it left belongs to none.
    fn read_legacy(&self, key: &str) -> Option<String> {
        if is_link(&self.course.borrow()) {
            return None;
        }
        self.browser.read(key)
    }

    /// `None` if there is no such entry, or if it can't be read. The learner is then told.
    pub fn load<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        match stored::decode(&self.read(key)?) {
            Ok(value) => Some(value),
            Err(why) => {
                self.mark_unreadable(key, why);
                None
            }
        }
    }

    /// What the first release kept under a key that has since become longer.
    pub fn load_legacy<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        stored::decode(&self.read_legacy(key)?).ok()
    }

    /// Gives whether it will outlive the page. If not, the learner has been told.
    pub fn write(&self, key: &str, text: &str) -> bool {
        if self.is_unreadable(key) {
            return false;
        }
        let is_saved = self.browser.write(&self.full_key(key), text);
        if !is_saved {
            self.warn(msg!("storage-full"));
        }
        is_saved
    }

    pub fn save(&self, key: &str, value: &impl Serialize) -> bool {
        self.write(key, &stored::encode(value))
    }

    pub fn remove(&self, key: &str) {
        self.browser.remove(&self.full_key(key));
    }

    /// Reports an entry that can't be read, once, and keeps it from being written.
    pub fn mark_unreadable(&self, key: &str, why: Message) {
        let is_news = self.unreadable.borrow_mut().insert(key.to_owned());
        if is_news {
            self.warn(msg!("storage-unreadable", key = key, why = why));
        }
    }

    pub fn is_unreadable(&self, key: &str) -> bool {
        self.unreadable.borrow().contains(key)
    }

    /// The short keys of this course's entries, and of those that belong to none.
    pub fn keys(&self) -> BTreeSet<String> {
        let mut keys = BTreeSet::new();
        for full_key in self.browser.keys() {
            if let Some(key) = self.short_key(&full_key) {
                keys.insert(key.to_owned());
            }
        }
        keys
    }

    /// `None` for an entry of another course.
    pub fn short_key<'a>(&self, full_key: &'a str) -> Option<&'a str> {
        match split_course(full_key) {
            Some((course, key)) if course == *self.course.borrow() => Some(key),
            Some(_) => None,
            None => Some(full_key),
        }
    }

    /// What the other courses on this host have under the same short key, each with its course.
    pub fn in_other_courses<T: DeserializeOwned>(&self, key: &str) -> Vec<(String, T)> {
        let mut found = Vec::new();
        for full_key in self.browser.keys() {
            let Some((course, its_key)) = split_course(&full_key) else {
                continue;
            };
            if its_key != key || course == *self.course.borrow() {
                continue;
            }
            if let Some(Ok(value)) = self.browser.read(&full_key).as_deref().map(stored::decode) {
                found.push((course.to_owned(), value));
            }
        }
        found
    }

    fn full_key(&self, key: &str) -> String {
        if belongs_to_lesson(key) {
            format!("course <{}> {key}", self.course.borrow())
        } else {
            key.to_owned()
        }
    }
}

/// The course that a lesson at this address belongs to. That is the folder of the site that
/// `scd pack` wrote, so that its own pages and an embed of its lesson share a draft. A lesson that
/// was put anywhere else is a course by itself, and so is one that a link carries.
pub fn course_of(address: &str) -> String {
    if let Some(link) = LessonLink::find(address) {
        let [_, name, _] = link.parts();
        return format!("{LINK_COURSE}{name}");
    }

    let address = address.split('#').next().unwrap_or_default();
    let path = address.split('?').next().unwrap_or_default();

    // After a file's name a query is only a version or a signature. After a script's, it says which
    // file.
    if !path.ends_with(".json") {
        return address.to_owned();
    }
    match path.rsplit_once("/lessons/") {
        Some((site, file)) if !file.contains('/') => format!("{site}/"),
        _ => path.to_owned(),
    }
}

pub fn is_link(course: &str) -> bool {
    course.starts_with(LINK_COURSE)
}

/// An address never holds a `>` or a space, since a browser escapes both.
fn split_course(full_key: &str) -> Option<(&str, &str)> {
    full_key.strip_prefix("course <")?.split_once("> ")
}

/// A key is a kind of entry, a slash and its owner. The owners that are not lessons start with a
/// colon.
fn belongs_to_lesson(key: &str) -> bool {
    match key.split_once('/') {
        Some((kind, owner)) => kind != "sandbox" && !owner.starts_with(':'),
        None => false,
    }
}
