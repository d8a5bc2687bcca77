//! The time axis of a figure. It is not to scale: two years and one day must both fit on a phone.
//!
//! Each time that the figure names gets a slot. A day has width, so an inclusive end and a half-open
//! one can be told apart. A narrow space stands for all the days between two slots.
//!
//! ```text
//! │ 2024-01-01 │ … │ 2026-03-14 │ 2026-03-15 │ … │
//! ```

use std::collections::BTreeSet;

use chrono::{NaiveDateTime, NaiveTime, TimeDelta};
use serde::Deserialize;

use crate::course::read_time;
use crate::message::Message;
use crate::msg;

/// With more, their labels touch at 360 px.
const MOST_TIMES: usize = 7;
/// The width of a space, where that of a slot is 1.
const SPACE: f64 = 0.3;
/// Of the two lines of a slot's label.
pub const LABELS_HEIGHT: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Time(NaiveDateTime);

impl TryFrom<String> for Time {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let time = read_time(&text).ok_or("expected \"2026-03-15\" or \"2026-03-15 09:00:00\"")?;
        Ok(Self(time))
    }
}

pub struct Axis {
    /// Each time with its slot, in order.
    slots: Vec<(Time, Slot)>,
    has_times_of_day: bool,
}

/// In percent of the figure's width.
#[derive(Clone, Copy)]
pub struct Slot {
    pub start: f64,
    pub end: f64,
}

impl Slot {
    pub fn middle(self) -> f64 {
        (self.start + self.end) / 2.0
    }
}

impl Axis {
    pub fn new(times: BTreeSet<Time>) -> Result<Self, Message> {
        if times.is_empty() || times.len() > MOST_TIMES {
            return Err(msg!("figure-times", most = MOST_TIMES));
        }

        let mut starts = Vec::new();
        let mut width = 0.0;
        let mut previous: Option<Time> = None;
        for &time in &times {
            if previous.is_some_and(|before| time.0 - before.0 > TimeDelta::days(1)) {
                width += SPACE;
            }
            starts.push((time, width));
            width += 1.0;
            previous = Some(time);
        }
        // Room for an open bar to run on into.
        width += SPACE;

        let slot_at = |start: f64| Slot {
            start: 100.0 * start / width,
            end: 100.0 * (start + 1.0) / width,
        };
        let slots = starts.into_iter().map(|(time, at)| (time, slot_at(at)));
        Ok(Self {
            slots: slots.collect(),
            has_times_of_day: times.iter().any(|time| time.0.time() != NaiveTime::MIN),
        })
    }

    /// The time must be one of those that the axis was made from.
    pub fn slot(&self, time: Time) -> Slot {
        self.slots[self.slots.partition_point(|(known, _)| *known < time)].1
    }

    /// As the lesson's tables show it.
    pub fn spelled(&self, time: Time) -> String {
        match self.has_times_of_day {
            true => time.0.to_string(),
            false => time.0.date().to_string(),
        }
    }

    /// A band for each slot, down to `bottom`, with its time under it.
    pub fn svg(&self, bottom: u32) -> String {
        let (upper, lower) = match self.has_times_of_day {
            true => ("%m-%d", "%H:%M"),
            false => ("%Y", "%m-%d"),
        };

        let mut svg = String::new();
        for (Time(time), slot) in &self.slots {
            let (start, width, middle) = (slot.start, slot.end - slot.start, slot.middle());
            svg += &format!(
                r#"<rect class="slot" x="{start:.1}%" width="{width:.1}%" height="{bottom}"/>"#
            );
            for (pattern, y) in [(upper, bottom + 14), (lower, bottom + 28)] {
                let label = time.format(pattern);
                svg += &format!(r#"<text class="time" x="{middle:.1}%" y="{y}">{label}</text>"#);
            }
        }
        svg
    }
}
