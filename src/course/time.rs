//! Times as lessons, the page and the command line write them.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime};

use crate::message::Message;
use crate::msg;

/// When a block of a quiz runs, since a quiz has no example to take a day from.
pub const QUIZ_TIME: &str = "2026-03-15 09:00:00";

/// Leaves room for a clock to be moved on without leaving the dates that every dialect has.
const LAST_CLOCK_YEAR: i32 = 9000;

/// `2026-03-15 09:00:00`, with a `T` or a space, or a date for its midnight.
pub fn read_time(text: &str) -> Option<NaiveDateTime> {
    let (date, rest) = NaiveDate::parse_and_remainder(text.trim(), "%Y-%m-%d").ok()?;

    let time_of_day = match rest.trim_start_matches([' ', 'T']) {
        "" => NaiveTime::MIN,
        written => written.parse().ok()?,
    };
    Some(date.and_time(time_of_day))
}

/// A time that a learner's clock may be set to.
pub fn read_clock(text: &str) -> Result<NaiveDateTime, Message> {
    match read_time(text) {
        Some(time) if (1..=LAST_CLOCK_YEAR).contains(&time.year()) => Ok(time),
        _ => Err(msg!("lesson-time", text = text)),
    }
}
