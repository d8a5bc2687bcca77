//! The texts that a draft had before something took their place.
//!
//! Each has an entry of its own, named after its content. So two tabs never write over each
//! other's, the same text is kept only once however often it is replaced, and an import simply adds
//! the entries that are missing.

use serde::{Deserialize, Serialize};

use super::storage::Storage;
use crate::protocol::Answer;
use crate::stored::{self, Export, fingerprint};

pub const MOST_TEXTS: usize = 20;
/// Browsers allow about 5 MB for all the small entries together.
const MOST_BYTES: usize = 500_000;
/// This many are kept whatever their size, so that replacing a very long draft twice loses nothing.
const FEWEST_TEXTS: usize = 2;

/// One entry of a history.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EarlierDraft {
    pub answer: Answer,
    pub cause: Cause,
    /// In milliseconds since 1970.
    pub kept_at: u64,
}

/// Why a text is in the history, and not in the editor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Reset,
    Solution,
    /// By an earlier text, a link's answer or an imported draft.
    Replaced,
    FileRemoved,
    TypedOver,
    OtherTab,
    /// It was typed where the draft must not be written, as over the answer from a link.
    TypedAside,
    Imported,
}

/// The history of the draft that is stored under `draft_key`.
pub struct History<'a> {
    storage: &'a Storage,
    prefix: String,
}

impl<'a> History<'a> {
    pub fn of(draft_key: &str, storage: &'a Storage) -> Self {
        let owner = draft_key.strip_prefix("draft/").unwrap_or(draft_key);
        Self {
            storage,
            prefix: format!("earlier/{owner}/"),
        }
    }

    /// The newest first.
    pub fn list(&self) -> Vec<EarlierDraft> {
        let mut texts: Vec<EarlierDraft> = Vec::new();
        for key in self.storage.keys() {
            if key.starts_with(&self.prefix) {
                texts.extend(self.storage.load(&key));
            }
        }
        texts.sort_by_key(|earlier| std::cmp::Reverse(earlier.kept_at));
        texts
    }

    /// Adds the answer as the newest entry. Gives whether that will outlive the page.
    pub fn keep(&self, answer: &Answer, cause: Cause) -> bool {
        // Two texts can be kept within one millisecond, and their order must still be known.
        let after_newest = self.list().first().map_or(0, |newest| newest.kept_at + 1);
        let earlier = EarlierDraft {
            answer: answer.clone(),
            cause,
            kept_at: self.storage.now().max(after_newest),
        };
        let is_saved = self.storage.save(&self.key_of(answer), &earlier);

        self.drop_oldest();
        is_saved
    }

    /// Puts the answer among an export's earlier drafts, and stores nothing.
    pub fn add_to_export(&self, answer: Answer, export: &mut Export) {
        let key = self.key_of(&answer);
        let earlier = EarlierDraft {
            answer,
            cause: Cause::Replaced,
            kept_at: self.storage.now(),
        };
        export.entries.insert(key, stored::encode(&earlier));
    }

    pub fn has(&self, answer: &Answer) -> bool {
        self.storage.read(&self.key_of(answer)).is_some()
    }

    pub fn forget(&self, answer: &Answer) {
        self.storage.remove(&self.key_of(answer));
    }

    fn drop_oldest(&self) {
        let mut bytes = 0;
        for (newer_count, earlier) in self.list().iter().enumerate() {
            bytes += stored::encode(&earlier.answer).len();
            let is_too_much = newer_count >= MOST_TEXTS || bytes > MOST_BYTES;
            if is_too_much && newer_count >= FEWEST_TEXTS {
                self.forget(&earlier.answer);
            }
        }
    }

    fn key_of(&self, answer: &Answer) -> String {
        format!("{}{}", self.prefix, fingerprint(&stored::encode(answer)))
    }
}
