//! The words with which an author marks a block, such as `postgres new`.

use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;

#[derive(Debug, Default)]
pub struct Marks {
    /// In place of the article's.
    pub dialect: Option<Dialect>,
    /// Whether it starts in an empty warehouse, without the blocks above it.
    pub is_new: bool,
    pub is_next_day: Option<bool>,
    /// Why the block can't be run: a misspelt mark might have been a dialect, or `skip`.
    pub refusal: Option<Message>,
}

impl Marks {
    /// Of two words that disagree, the later holds.
    pub fn read(words: &[String]) -> Self {
        let mut marks = Self::default();
        for word in words {
            match word.as_str() {
                // The page has already acted on this one.
                "setup" => {}
                "new" => marks.is_new = true,
                "next-day" => marks.is_next_day = Some(true),
                "same-day" => marks.is_next_day = Some(false),
                _ => match word.parse() {
                    Ok(dialect) => marks.dialect = Some(dialect),
                    Err(_) => marks.refusal = Some(unknown(word)),
                },
            }
        }
        marks
    }
}

fn unknown(word: &str) -> Message {
    let dialects = Dialect::ALL.map(Dialect::id).join(", ");
    let known = format!("skip, setup, new, next-day, same-day, {dialects}");
    msg!("article-mark-unknown", word = word, known = known)
}
