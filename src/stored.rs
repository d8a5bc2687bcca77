//! What a learner keeps: entries in the browser's storage, the file that they export to, and share
//! links. Each carries a format number. One from a newer release is reported and left alone.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;
use crate::protocol::Answer;

const FORMAT: usize = 1;
/// The format of a workspace, which the page stores and only the engine reads.
pub const WORKSPACE_FORMAT: usize = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: usize,
    value: T,
}

/// As `{"format":1,"value":…}`.
pub fn encode<T: Serialize>(value: &T) -> String {
    let entry = Versioned {
        format: FORMAT,
        value,
    };
    serde_json::to_string(&entry).unwrap_or_default()
}

/// Reads what [`encode`] wrote, or says why it can't.
pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Message> {
    // The value is read only once its format is known, since a newer one may have another shape.
    let entry: Versioned<&RawValue> =
        serde_json::from_str(text).map_err(|_| msg!("stored-damaged"))?;
    if entry.format != FORMAT {
        return Err(msg!("stored-newer"));
    }
    serde_json::from_str(entry.value.get()).map_err(|_| msg!("stored-damaged"))
}

/// `owner` is an exercise's id, or starts with a colon for the sandbox or a block.
pub fn draft_key(owner: &str, dialect: Dialect) -> String {
    format!("draft/{owner}/{dialect}")
}

pub fn progress_key(exercise: &str) -> String {
    format!("progress/{exercise}")
}

/// Where a [`Begun`] is kept. `owner` is that of a draft, or of the picks in a quiz.
pub fn begun_key(owner: &str) -> String {
    format!("begun/{owner}")
}

/// Where a [`Passed`] is kept. `owner` is that of its draft.
pub fn passed_key(owner: &str, dialect: Dialect) -> String {
    format!("passed/{owner}/{dialect}")
}

/// Where the picks that passed a quiz are kept, in the form that `quiz/OWNER` has.
pub fn passed_quiz_key(owner: &str) -> String {
    format!("passed-quiz/{owner}")
}

/// The sandbox's workspace in an export. The first release kept it in the browser under this key
/// too.
pub fn tables_key(dialect: Dialect) -> String {
    format!("sandbox/{dialect}/tables")
}

/// The time that goes with [`tables_key`].
pub fn clock_key(dialect: Dialect) -> String {
    format!("sandbox/{dialect}/clock")
}

/// A short name for a text: its 64-bit FNV-1a hash. Stored keys hold these, so it must never
/// change.
pub fn fingerprint(text: &str) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{hash:016x}")
}

/// Tells a starter that was stored in one language from the learner's own work in another.
pub fn starter_print(dialect: Dialect, answer: &Answer) -> String {
    fingerprint(&format!("{dialect}{}", encode(answer)))
}

/// How far a learner is with one exercise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub saw_solution: bool,
    pub solved: Option<Solved>,
}

/// How an exercise was solved. The better way is the greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Solved {
    WithSolution,
    Alone,
}

impl Progress {
    /// A pass on one's own stays one, even if the solution is looked at and the check is run again.
    pub fn passed(self) -> Self {
        Self {
            solved: self.solved.max(Some(self.way_of_next_pass())),
            ..self
        }
    }

    pub fn way_of_next_pass(self) -> Solved {
        if self.saw_solution {
            Solved::WithSolution
        } else {
            Solved::Alone
        }
    }

    /// Progress is never taken back.
    pub fn merge(self, other: Self) -> Self {
        Self {
            saw_solution: self.saw_solution || other.saw_solution,
            solved: self.solved.max(other.solved),
        }
    }
}

/// Lets a gradebook tell two lessons with one id apart, and two learners with one name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Begun {
    /// Of the lesson, as it was when the learner last edited or checked their answer.
    pub edition: String,
    /// When they first did, in milliseconds since 1970.
    pub at: u64,
}

/// The last answer that passed. A learner may go on editing, press Reset or load the solution, and
/// a teacher must still be able to check it again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Passed {
    pub answer: Answer,
    /// Whether the solution had been seen by then.
    pub way: Solved,
    /// Of the lesson that it passed, if that had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edition: Option<String>,
}

impl Passed {
    /// What passed after a look at the solution never takes the place of what passed before it.
    pub fn replaces(&self, earlier: &Self) -> bool {
        self.way >= earlier.way
    }
}

/// What a share link carries.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    pub answer: Answer,
}

/// The file that a learner exports. The first release wrote only `entries`, and ignores the rest.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Export {
    /// As the learner typed it, so it may hold anything. A backup needs none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// In milliseconds since 1970, by the learner's own clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exported_at: Option<u64>,
    /// Every entry by its key, each as [`encode`] wrote it.
    pub entries: BTreeMap<String, String>,
}

impl Export {
    pub fn read(text: &str) -> Result<Self, Message> {
        decode(text)
    }

    /// The exercise's draft in each dialect that has one which can be read.
    #[cfg(test)]
    pub fn drafts(&self, exercise: &str) -> Vec<(Dialect, Answer)> {
        let mut drafts = Vec::new();
        for dialect in Dialect::ALL {
            if let Some(text) = self.entries.get(&draft_key(exercise, dialect))
                && let Ok(answer) = decode(text)
            {
                drafts.push((dialect, answer));
            }
        }
        drafts
    }
}
