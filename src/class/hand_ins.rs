//! Reads the files that a class has handed in. Each gives a hand-in, if only to say why it holds no
//! work.

use super::export::is_about_lesson;
use super::harmless;
use crate::message::{Message, Phrases};
use crate::msg;
use crate::pack::Unzipper;
use crate::protocol::{HandIn, HandedIn, is_clutter, plain_text};
use crate::stored::Export;

const ENDINGS: [&str; 7] = [".json", ".zip", ".sql", ".txt", ".yml", ".yaml", ".csv"];

const MEGABYTE: u64 = 1_000_000;
const MOST_TEXT_MB: u64 = 1;
/// An export has the sandbox's tables too.
const MOST_FILE_MB: u64 = 100;
/// In one export.
const MOST_ENTRIES: usize = 2_000;
/// A learner's own zip may be in that of the class.
const MOST_ZIPS_DEEP: usize = 2;

/// The hand-ins so far.
pub struct HandIns<'p> {
    phrases: &'p Phrases,
    unzipper: Unzipper,
    list: Vec<HandIn>,
}

impl<'p> HandIns<'p> {
    pub fn new(phrases: &'p Phrases) -> Self {
        Self {
            phrases,
            unzipper: Unzipper::new(),
            list: Vec::new(),
        }
    }

    /// `read` gives the file's bytes or says why it can't. It is called only if they are needed.
    pub fn add(&mut self, path: &str, size: u64, read: impl FnOnce() -> Result<Vec<u8>, String>) {
        let path = path.replace('\\', "/");
        let path = path.trim_start_matches("./").trim_start_matches('/');

        if !may_hold_work(path) {
            self.add_bytes(path, &[], 0);
        } else if size > MOST_FILE_MB * MEGABYTE {
            self.push(path, self.unreadable(too_large(MOST_FILE_MB)));
        } else {
            match read() {
                Ok(bytes) => self.add_bytes(path, &bytes, 0),
                Err(reason) => self.add_unreadable(path, &reason),
            }
        }
    }

    pub fn add_unreadable(&mut self, path: &str, reason: &str) {
        self.push(path, HandedIn::Unreadable(harmless(reason)));
    }

    pub fn add_empty_folder(&mut self, path: &str) {
        self.push(path, self.other(msg!("class-empty-folder")));
    }

    pub fn into_list(self) -> Vec<HandIn> {
        self.list
    }

    /// `depth` is how many zips the file is in.
    fn add_bytes(&mut self, path: &str, bytes: &[u8], depth: usize) {
        if is_clutter(path) {
            self.add_clutter(path);
        } else if !may_hold_work(path) {
            self.push(path, self.other(msg!("class-other-kind")));
        } else if !has_ending(path, ".zip") {
            let content = read_file(path, bytes).unwrap_or_else(|why| self.unreadable(why));
            self.push(path, content);
        } else if depth == MOST_ZIPS_DEEP {
            self.push(path, self.unreadable(msg!("class-zip-too-deep")));
        } else {
            self.add_zip(path, bytes, depth);
        }
    }

    fn add_zip(&mut self, path: &str, bytes: &[u8], depth: usize) {
        match self.unzipper.unzip(&harmless(path), bytes, may_hold_work) {
            Ok(files) if files.is_empty() => self.add_empty_folder(path),
            Ok(files) => {
                for (inner_path, bytes) in files {
                    self.add_bytes(&format!("{path}/{inner_path}"), &bytes, depth + 1);
                }
            }
            Err(why) => self.push(path, self.unreadable(why)),
        }
    }

    /// A folder such as `.git` is named once, whatever it holds.
    fn add_clutter(&mut self, path: &str) {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        let path = harmless(folders.find(|folder| is_clutter(folder)).unwrap_or(path));
        if !self.list.iter().rev().any(|known| known.path == path) {
            self.push(&path, self.other(msg!("class-hidden")));
        }
    }

    fn push(&mut self, path: &str, content: HandedIn) {
        let path = harmless(path);
        self.list.push(HandIn { path, content });
    }

    fn unreadable(&self, why: Message) -> HandedIn {
        HandedIn::Unreadable(self.phrases.say(&why))
    }

    fn other(&self, why: Message) -> HandedIn {
        HandedIn::Other(self.phrases.say(&why))
    }
}

fn may_hold_work(path: &str) -> bool {
    ENDINGS.iter().any(|ending| has_ending(path, ending)) && !is_clutter(path)
}

pub fn has_ending(path: &str, ending: &str) -> bool {
    path.to_lowercase().ends_with(ending)
}

fn read_file(path: &str, bytes: &[u8]) -> Result<HandedIn, Message> {
    // This follows a byte-order mark, as of UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(msg!("class-not-utf8"));
    }

    // Where an LMS takes no .json, learners rename their exports.
    match Export::read(&text) {
        Ok(export) => read_export(export),
        Err(why) if why.id == "stored-newer" => Err(msg!("class-newer-export")),
        Err(_) if has_ending(path, ".json") => Err(msg!("class-not-an-export")),
        Err(_) if text.len() as u64 > MOST_TEXT_MB * MEGABYTE => Err(too_large(MOST_TEXT_MB)),
        Err(_) => Ok(HandedIn::Text(plain_text(&text))),
    }
}

fn read_export(mut export: Export) -> Result<HandedIn, Message> {
    export.entries.retain(|key, _| is_about_lesson(key));
    if export.entries.len() > MOST_ENTRIES {
        return Err(msg!("class-too-many-entries", most = MOST_ENTRIES));
    }
    Ok(HandedIn::Export {
        name: export.name,
        exported_at: export.exported_at,
        entries: export.entries,
    })
}

fn too_large(megabytes: u64) -> Message {
    msg!("class-too-large", megabytes = megabytes as usize)
}
