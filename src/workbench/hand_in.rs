//! What a teacher needs of an export beyond the drafts: whose it is, and the answers that passed.

use super::draft::DraftSetup;
use super::storage::Storage;
use crate::protocol::Answer;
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

/// Keeps an answer that has just passed, beside the draft that it was written in.
pub fn keep_pass(exercise: &str, draft: &DraftSetup, answer: Answer, storage: &Storage) {
    let progress: Progress = storage.load(&progress_key(exercise)).unwrap_or_default();
    let pass = Passed {
        answer,
        way: progress.way_of_next_pass(),
    };

    let key = passed_key(&draft.owner, draft.dialect);
    let earlier: Option<Passed> = storage.load(&key);
    if earlier.is_none_or(|earlier| pass.replaces(&earlier)) {
        storage.save(&key, &pass);
    }
}
