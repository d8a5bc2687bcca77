//! What a teacher needs of an export beyond the drafts: whose it is, and the answers that passed.

use super::draft::DraftSetup;
use super::storage::Storage;
use crate::dialect::Dialect;
use crate::protocol::{Answer, Verdict};
use crate::stored::{Passed, Progress, passed_key, progress_key};

/// It belongs to no course, so it is typed once for a whole site. It is no entry of an export,
/// which keeps an import from renaming anyone.
pub const NAME_KEY: &str = "name";
pub const MOST_NAME_CHARACTERS: usize = 100;

/// Most systems allow 255 bytes, and an LMS puts its own words in front.
const MOST_FILE_NAME_BYTES: usize = 120;

/// The name as it was typed. Until one is, the one that the LMS knows the learner by.
pub fn learner_name(storage: &Storage, from_lms: Option<String>) -> String {
    storage.load(NAME_KEY).or(from_lms).unwrap_or_default()
}

/// As `scd-progress-Ada-Lovelace.json`, in the name's own script.
pub fn file_name(learner: &str) -> String {
    let mut name = String::from("scd-progress");
    let mut starts_word = true;

    for letter in learner.chars() {
        if !is_safe_in_file_name(letter) {
            starts_word = true;
            continue;
        }
        if name.len() >= MOST_FILE_NAME_BYTES {
            break;
        }
        if starts_word {
            name.push('-');
            starts_word = false;
        }
        name.push(letter);
    }
    name + ".json"
}

/// Beyond ASCII this lists what is unsafe, since many scripts are written with marks that are not
/// letters.
fn is_safe_in_file_name(letter: char) -> bool {
    if letter.is_ascii() {
        return letter.is_ascii_alphanumeric();
    }
    // Controls, spaces, dashes and quotes, and the unseen marks that turn a text around.
    !matches!(
        letter,
        '\u{80}'..='\u{bf}' | '\u{61c}' | '\u{2000}'..='\u{206f}' | '\u{3000}' | '\u{feff}'
    )
}

/// Records the edition that a draft has just been checked on, and keeps the answer if it passed.
pub fn note_check(
    exercise: &str,
    draft: &DraftSetup,
    answer: Answer,
    verdict: Verdict,
    storage: &Storage,
) {
    storage.note_work(&draft.owner);
    if verdict == Verdict::Pass {
        keep_pass(exercise, draft, answer, storage);
    }
}

/// Whether all the answers that passed did so on another edition than the one that is open.
pub fn has_changed_since_pass(owner: &str, storage: &Storage) -> bool {
    let Some(current) = storage.edition_of(owner) else {
        return false;
    };
    let mut editions = Vec::new();
    for dialect in Dialect::ALL {
        let pass: Option<Passed> = storage.load(&passed_key(owner, dialect));
        editions.extend(pass.and_then(|pass| pass.edition));
    }
    !editions.is_empty() && !editions.contains(&current)
}

fn keep_pass(exercise: &str, draft: &DraftSetup, answer: Answer, storage: &Storage) {
    let progress: Progress = storage.load(&progress_key(exercise)).unwrap_or_default();
    let mut pass = Passed {
        answer,
        way: progress.way_of_next_pass(),
        edition: storage.edition_of(&draft.owner),
    };

    let key = passed_key(&draft.owner, draft.dialect);
    if let Some(earlier) = storage.load::<Passed>(&key) {
        if earlier.answer == pass.answer {
            pass.way = pass.way.max(earlier.way);
        }
        // What passed an earlier edition may not pass this one, so it gives way to any pass.
        if earlier.edition == pass.edition && !pass.replaces(&earlier) {
            return;
        }
    }
    storage.save(&key, &pass);
}
