//! The work in the entries of an export. `stored.rs` makes their keys:
//!
//! ```text
//! draft/OWNER/DIALECT    passed/OWNER/DIALECT    quiz/OWNER    passed-quiz/OWNER
//! ```
//!
//! An owner is a lesson's id, or `ID@ELEMENT` for an element that has an `id` of its own.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::parcel::{Content, Work};
use super::plain_name;
use crate::dialect::Dialect;
use crate::stored::{self, Begun, Passed, Progress, Solved, begun_key, progress_key};

type Entries = BTreeMap<String, String>;

const KINDS: [&str; 6] = [
    "draft",
    "passed",
    "quiz",
    "passed-quiz",
    "progress",
    "begun",
];

/// The owners that are not lessons start with a colon.
pub fn is_about_lesson(key: &str) -> bool {
    let parts = key.split_once('/');
    parts.is_some_and(|(kind, owner)| KINDS.contains(&kind) && !owner.starts_with(':'))
}

/// A draft that is also the last answer that passed is listed once, unless it has since been
/// checked on another edition.
pub fn work_in_export(entries: &Entries) -> Vec<Work> {
    let mut all: Vec<Work> = Vec::new();
    for (key, text) in entries {
        if is_about_lesson(key) {
            all.extend(read_entry(key, text, entries));
        }
    }

    let (passes, mut work): (Vec<Work>, Vec<Work>) =
        all.into_iter().partition(|work| work.is_earlier_pass);
    for draft in &mut work {
        let progress: Progress = load(entries, &progress_key(&draft.lesson)).unwrap_or_default();
        // Where the answer that passed was not kept, the draft has to stand for it.
        let is_own_pass = progress.solved == Some(Solved::Alone)
            && !passes.iter().any(|pass| pass.lesson == draft.lesson);
        draft.saw_solution = progress.saw_solution && !is_own_pass;
    }

    for pass in passes {
        let is_same =
            |draft: &&mut Work| draft.lesson == pass.lesson && draft.content == pass.content;
        if let Some(draft) = work.iter_mut().find(is_same) {
            draft.saw_solution = pass.saw_solution;
            if draft.edition == pass.edition {
                draft.has_passed = true;
                continue;
            }
        }
        work.push(pass);
    }
    work
}

pub fn progress_in_export(entries: &Entries) -> BTreeMap<String, Progress> {
    let mut by_lesson = BTreeMap::new();
    for key in entries.keys() {
        if let Some(owner) = key.strip_prefix("progress/")
            && let Some(progress) = load::<Progress>(entries, key)
        {
            by_lesson.insert(lesson_of(owner), progress);
        }
    }
    by_lesson
}

/// `None` for an entry that holds no work.
fn read_entry(key: &str, text: &str, entries: &Entries) -> Option<Work> {
    let (kind, rest) = key.split_once('/')?;
    let (owner, dialect) = match kind {
        "draft" | "passed" => rest.rsplit_once('/').unwrap_or((rest, "")),
        "quiz" | "passed-quiz" => (rest, ""),
        _ => return None,
    };

    let mut saw_solution = false;
    let mut own_edition = None;
    let content = match (kind, dialect.parse::<Dialect>()) {
        ("draft", Ok(dialect)) => stored::decode(text)
            .ok()
            .map(|answer| Content::Answer(dialect, answer)),
        ("passed", Ok(dialect)) => stored::decode(text).ok().map(|passed: Passed| {
            saw_solution = passed.way == Solved::WithSolution;
            own_edition = passed.edition;
            Content::Answer(dialect, passed.answer)
        }),
        ("quiz" | "passed-quiz", _) => stored::decode(text).ok().map(Content::Picks),
        _ => None,
    };

    let begun: Option<Begun> = load(entries, &begun_key(owner));
    Some(Work {
        lesson: lesson_of(owner),
        content: content.unwrap_or_else(|| Content::Damaged(plain_name(key))),
        is_earlier_pass: kind.starts_with("passed"),
        has_passed: kind.starts_with("passed"),
        saw_solution,
        begun_at: begun.as_ref().map(|begun| begun.at),
        edition: own_edition.or(begun.map(|begun| begun.edition)),
    })
}

fn lesson_of(owner: &str) -> String {
    plain_name(owner.split('@').next().unwrap_or(owner))
}

fn load<T: DeserializeOwned>(entries: &Entries, key: &str) -> Option<T> {
    stored::decode(entries.get(key)?).ok()
}
