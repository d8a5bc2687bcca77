//! A timeline in words, for those who can't see it, or would sooner read.

use super::{Bar, Ends, Lane, Point, Timeline};
use crate::course::figures::words::Reader;
use crate::message::Message;
use crate::msg;

impl Timeline {
    pub(super) fn in_words(&self, reader: &Reader) -> String {
        let mut lanes = String::new();
        for (index, lane) in self.lanes.iter().enumerate() {
            let met_lane = self.lanes.get(index + 1).filter(|_| lane.meets_next);

            let mut items = String::new();
            for bar in &lane.bars {
                items += &format!("<li>{}</li>", reader.say(&self.of_bar(bar, lane, reader)));
            }
            for point in &lane.points {
                let sentence = self.of_point(point, met_lane, reader);
                items += &format!("<li>{}</li>", reader.say(&sentence));
            }
            lanes += &format!("<p>{}</p><ul>{items}</ul>", reader.html(&lane.label));
        }

        let summary = reader.say(&msg!("figure-in-words"));
        format!("<details><summary>{summary}</summary><div>{lanes}</div></details>")
    }

    fn of_bar(&self, bar: &Bar, lane: &Lane, reader: &Reader) -> Message {
        let sentence = match (bar.to, lane.ends) {
            (None, _) => msg!("figure-open-bar"),
            (Some(end), Ends::HalfOpen) => msg!("figure-bar-up-to", to = self.axis.spelled(end)),
            (Some(end), Ends::Inclusive) => msg!("figure-bar-through", to = self.axis.spelled(end)),
        };
        sentence
            .with("label", reader.text(&bar.label))
            .with("from", self.axis.spelled(bar.from))
    }

    fn of_point(&self, point: &Point, met_lane: Option<&Lane>, reader: &Reader) -> Message {
        let sentence = match met_lane {
            None => msg!("figure-point"),
            Some(lane) => {
                let met = lane.bars.iter().filter(|bar| lane.holds(bar, point.at));
                let labels: Vec<&str> = met.map(|bar| reader.text(&bar.label)).collect();
                match labels.is_empty() {
                    true => msg!("figure-point-meets-none"),
                    false => msg!("figure-point-meets", bars = labels.join(", ")),
                }
            }
        };
        sentence
            .with("label", reader.text(&point.label))
            .with("at", self.axis.spelled(point.at))
    }
}
