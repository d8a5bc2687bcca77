//! Whose a file is, by the name in it or else by its path.
//!
//! ```text
//! Ada Lovelace_4711_assignsubmission_file/scd-progress.json    Moodle
//! lovelaceada_LATE_4711_99812_scd-progress.json                Canvas
//! ada/scd-progress.json    ada.json                            by hand
//! ```

use std::collections::BTreeMap;

use super::plain_name;
use crate::dialect::Dialect;

/// How the page's exports are named, before the learner's own name.
const EXPORT_NAME: &str = "scd-progress";
/// Folders that learners keep their work in, and that are nobody's name.
const COMMON_FOLDERS: &str = "answers exercises homework lessons solutions sql submission work";

#[derive(Clone)]
pub struct Sender {
    pub name: String,
    /// A file or a folder. All that has the same origin is one learner's.
    pub origin: String,
    pub account: Option<Account>,
    /// Whether the name is only a stand-in until one that the learner typed is found.
    pub is_name_rough: bool,
}

/// A learner's number in an LMS. Moodle gives another for each assignment, so numbers tell learners
/// apart only within one download.
#[derive(Clone)]
pub struct Account {
    pub download: String,
    pub number: String,
}

/// A path, with what an LMS has added to it taken off.
pub struct Place<'p> {
    /// The folders, and then the file.
    pub steps: Vec<Step<'p>>,
    pub lms_sender: Option<Sender>,
}

#[derive(Clone, Copy)]
pub struct Step<'p> {
    pub name: &'p str,
    /// Up to the end of that name, as it was written.
    pub path: &'p str,
}

/// What the paths of all the files that hold work show together.
#[derive(Default)]
pub struct Layout<'p> {
    files: usize,
    /// For each folder, how many of the files are somewhere under it.
    files_under: BTreeMap<&'p str, usize>,
    files_named: BTreeMap<&'p str, usize>,
}

impl<'p> Place<'p> {
    pub fn of(whole_path: &'p str) -> Self {
        let mut place = Self {
            steps: Vec::new(),
            lms_sender: None,
        };
        let mut start = 0;
        for mut name in whole_path.split('/') {
            let (download, path) = (&whole_path[..start], &whole_path[..start + name.len()]);
            start += name.len() + 1;

            // A download's own name may look like one of Canvas's, so the innermost mark counts.
            let is_file = path.len() == whole_path.len() || name.ends_with(".zip");
            let is_known = place
                .lms_sender
                .as_ref()
                .is_some_and(|it| !it.is_name_rough);
            if !is_known
                && let Some(marked) = by_moodle(name).or(by_canvas(name).filter(|_| is_file))
            {
                place.lms_sender = Some(marked.sender(download));
                name = marked.rest;
            }
            place.steps.push(Step { name, path });
        }
        place
    }
}

impl<'p> Layout<'p> {
    pub fn of(paths: impl Iterator<Item = &'p str>) -> Self {
        let mut layout = Self::default();
        for path in paths {
            layout.files += 1;
            for (end, _) in path.match_indices('/') {
                *layout.files_under.entry(&path[..end]).or_default() += 1;
            }
            let name = path.rsplit('/').next().unwrap_or(path);
            *layout.files_named.entry(name).or_default() += 1;
        }
        layout
    }

    /// Whether it is the class's folder, or one above that.
    pub fn holds_all(&self, folder: Step) -> bool {
        self.files_under.get(folder.path) == Some(&self.files)
    }

    pub fn holds_one(&self, folder: Step) -> bool {
        self.files_under.get(folder.path) == Some(&1)
    }

    /// For a file whose name need not say what it is for, and so may say whose it is.
    pub fn sender_of_file(&self, place: &Place) -> Sender {
        if let Some(sender) = &place.lms_sender {
            return sender.clone();
        }
        let (file, folders) = place.steps.split_last().expect("a path has a name");
        let (own_name, _) = split_dialect(stem(file.name));

        if let Some(folder) = nearest_named(folders) {
            let names_nobody = if own_name == EXPORT_NAME {
                self.holds_one(folder) || !self.holds_all(folder)
            } else {
                self.holds_one(folder) && self.files_named.get(file.name) > Some(&1)
            };
            if names_nobody {
                // Two exports in a folder may still be two learners'.
                return Sender::named(folder.name, file.path);
            }
        }

        match own_name.strip_prefix(EXPORT_NAME) {
            // Each has another number from the browser that saved it.
            Some("") => Sender::named(file.name, file.path),
            Some(name) => Sender::named(&name.replace(['-', '_'], " "), file.path),
            None => Sender::named(own_name, file.path),
        }
    }
}

impl Sender {
    pub fn named(name: &str, origin: &str) -> Self {
        let mut name = plain_name(name.strip_suffix(".zip").unwrap_or(name));
        if name.is_empty() {
            name = plain_name(origin);
        }
        Self {
            name,
            origin: origin.to_owned(),
            account: None,
            is_name_rough: true,
        }
    }
}

/// The same for two spellings of a name that differ in case, in punctuation or in the order of
/// their words.
pub fn name_key(name: &str) -> String {
    let lowercase = name.to_lowercase();
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_ascii_punctuation();
    let mut words: Vec<&str> = lowercase.split(is_gap).collect();
    words.retain(|word| !word.is_empty());
    words.sort_unstable();
    words.join(" ")
}

/// The innermost of some folders that may be called after a learner.
pub fn nearest_named<'p>(folders: &[Step<'p>]) -> Option<Step<'p>> {
    let is_common = |name: &str| {
        COMMON_FOLDERS
            .split(' ')
            .any(|it| it.eq_ignore_ascii_case(name))
    };
    folders
        .iter()
        .copied()
        .rfind(|folder| !is_common(folder.name))
}

/// Without its ending, and without the ` (2)` that a browser gives a second download.
pub fn stem(file_name: &str) -> &str {
    let stem = file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem);
    let counted = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    match counted {
        Some((name, count)) if is_number(count) => name.trim_end(),
        _ => stem,
    }
}

/// `ada` and T-SQL, for the stem of `ada.tsql.sql`.
pub fn split_dialect(stem: &str) -> (&str, Option<Dialect>) {
    match stem
        .rsplit_once('.')
        .map(|(name, last)| (name, last.parse()))
    {
        Some((name, Ok(dialect))) => (name, Some(dialect)),
        _ => (stem, None),
    }
}

/// The name of a file or a folder, as an LMS has marked it.
struct Marked<'n> {
    learner: &'n str,
    number: &'n str,
    /// The name that the learner gave it.
    rest: &'n str,
    is_full_name: bool,
}

impl Marked<'_> {
    fn sender(&self, download: &str) -> Sender {
        let origin = format!("{download}{}_{}", self.learner, self.number);
        Sender {
            account: Some(Account {
                download: download.to_owned(),
                number: self.number.to_owned(),
            }),
            is_name_rough: !self.is_full_name,
            ..Sender::named(self.learner, &origin)
        }
    }
}

fn by_moodle(name: &str) -> Option<Marked<'_>> {
    let (person, submission) = name.split_once("_assignsubmission_")?;
    let (learner, number) = person.rsplit_once('_')?;
    // The kind of submission comes first: `file` or `onlinetext`.
    let rest = submission.split_once('_').map_or("", |(_, rest)| rest);
    is_number(number).then_some(Marked {
        learner,
        number,
        rest,
        is_full_name: true,
    })
}

fn by_canvas(name: &str) -> Option<Marked<'_>> {
    let (learner, rest) = name.split_once('_')?;
    let rest = (rest.strip_prefix("LATE_").or(rest.strip_prefix("late_"))).unwrap_or(rest);
    let (number, rest) = rest.split_once('_')?;
    let (upload, rest) = rest.split_once('_')?;

    // `export_2026_03_15.json` has a date in the same places.
    let is_date = upload.len() == 2 && [2, 4].contains(&number.len());
    (is_number(number) && is_number(upload) && !is_date).then_some(Marked {
        learner,
        number,
        rest,
        is_full_name: false,
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
