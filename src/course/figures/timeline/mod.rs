//! A figure of lanes over one time axis. A lane has bars, such as versions, and points, such as
//! facts. Which bars a point meets is worked out from their times, so a figure can't be wrong
//! about that.

mod drawing;
mod sentences;

use std::collections::BTreeSet;

use serde::Deserialize;

use super::axis::{Axis, Time};
use super::words::{Reader, Words};
use crate::message::Message;
use crate::msg;

const MOST_LANES: usize = 6;
/// Bars and points together.
const MOST_IN_A_LANE: usize = 12;

pub struct Timeline {
    lanes: Vec<Lane>,
    axis: Axis,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lane {
    label: Words,
    #[serde(default)]
    ends: Ends,
    /// Whether each bar gets a row, with a dot on the times that it starts and ends on.
    #[serde(default)]
    shows_ends: bool,
    #[serde(default)]
    bars: Vec<Bar>,
    #[serde(default)]
    points: Vec<Point>,
    /// Whether its points are joined to the bars of the next lane.
    #[serde(default)]
    meets_next: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Ends {
    #[default]
    HalfOpen,
    Inclusive,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bar {
    label: Words,
    from: Time,
    to: Option<Time>,
    #[serde(default)]
    look: Look,
}

#[derive(Clone, Copy, Default, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Look {
    #[default]
    Plain,
    New,
    Wrong,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Point {
    label: Words,
    at: Time,
}

impl Timeline {
    pub fn new(lanes: Vec<Lane>) -> Result<Self, Message> {
        let is_crowded = |lane: &Lane| lane.bars.len() + lane.points.len() > MOST_IN_A_LANE;
        if lanes.len() > MOST_LANES || lanes.iter().any(is_crowded) {
            let message = msg!("figure-lanes", lanes = MOST_LANES, most = MOST_IN_A_LANE);
            return Err(message);
        }
        if lanes.last().is_some_and(|lane| lane.meets_next) {
            return Err(msg!("figure-no-next-lane"));
        }

        let mut times = BTreeSet::new();
        for lane in &lanes {
            for bar in &lane.bars {
                if !lane.holds(bar, bar.from) {
                    return Err(msg!("figure-empty-bar"));
                }
                times.insert(bar.from);
                times.extend(bar.to);
            }
            times.extend(lane.points.iter().map(|point| point.at));
        }

        let axis = Axis::new(times)?;
        Ok(Self { lanes, axis })
    }

    /// The drawing, and under it the same in words.
    pub fn html(&self, reader: &Reader) -> String {
        self.svg(reader) + &self.in_words(reader)
    }
}

impl Lane {
    fn holds(&self, bar: &Bar, time: Time) -> bool {
        let has_ended = match (bar.to, self.ends) {
            (None, _) => false,
            (Some(end), Ends::HalfOpen) => time >= end,
            (Some(end), Ends::Inclusive) => time > end,
        };
        bar.from <= time && !has_ended
    }
}
