//! A class's work as a gradebook, for `scd grade` and for the page. `docs/class.md` has the rules.
//!
//! ```text
//! hand_ins    files and zips, as exports and texts
//! unpack      those, as parcels of work: see `export` and `loose`, and `sender` for whose they are
//! roster      parcels, as learners
//! book        each learner's cells, from the grades so far
//! mistakes    what the answers that count have in common
//! sheet       the rows as CSV
//! ```
//!
//! Only [`grade_answer`] runs SQL. Whatever an export says of its own progress earns nothing.

mod attempt;
mod book;
mod cell;
mod export;
mod hand_ins;
mod lessons;
mod loose;
mod mistakes;
mod parcel;
mod roster;
mod sender;
mod sheet;
mod unpack;

pub use self::attempt::is_attempt;
pub use self::book::gradebook;
pub use self::export::work_in_export;
pub use self::hand_ins::HandIns;
pub use self::parcel::{Content, Work};
use crate::course::{Answer, Exercise};
use crate::dialect::Dialect;
use crate::grade;
use crate::message::Phrases;
use crate::protocol::Grade;

/// A name or an id that is longer is cut.
const LONGEST_NAME: usize = 100;

pub fn grade_answer(
    exercise: &Exercise,
    dialect: Dialect,
    answer: &Answer,
    seed: u64,
    phrases: &Phrases,
) -> Grade {
    let options = grade::Options {
        seed,
        ..grade::Options::default()
    };
    let outcome = grade::check(exercise, dialect, answer, options);
    Grade {
        verdict: outcome.verdict,
        score: grade::score(exercise, dialect, answer, &outcome, seed),
        diagnosis: outcome.diagnosis(),
        message: outcome.say(phrases),
    }
}

/// Without what a terminal would obey, or what would turn the rest of a row back to front.
fn harmless(text: &str) -> String {
    let is_order = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|letter: char| letter.is_control() || is_order(letter), " ")
}

/// On one line, with single spaces.
fn plain_name(text: &str) -> String {
    let text = harmless(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").chars().take(LONGEST_NAME).collect()
}
