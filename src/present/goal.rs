//! The goal of an exercise, and the figures of its report, as grids.

use super::Presenter;
use super::listing::Listing;
use crate::grade::{Figures, GoalTable, Standing};
use crate::message::Message;
use crate::msg;
use crate::protocol::{GoalView, Grid, GridKind, Mark, ReportView};

impl Presenter<'_> {
    /// `date` is that of the load, if it needs saying. `has_strayed` is whether the learner has
    /// left an earlier day with other rows than its goal's. `shown` are their tables.
    pub fn goal(
        &mut self,
        goal: &GoalTable,
        date: Option<String>,
        has_strayed: bool,
        shown: &[Grid],
    ) -> GoalView {
        let rows = &goal.rows;
        let mut caption = self.phrases.say(&match date {
            Some(date) => msg!("goal-on", date = date),
            None => msg!("goal"),
        });
        if !rows.name.is_empty() {
            caption += &format!(" · {}", rows.name);
        }

        let is_compared = matches!(goal.standing, Standing::Differs | Standing::Met);
        let other = if is_compared {
            &rows.actual
        } else {
            &rows.expected
        };
        let mut listing = Listing::against(&caption, &rows.columns, other, &rows.expected);
        listing.head.kind = GridKind::Goal;
        for row in &mut listing.rows {
            row.mark = match row.mark {
                Mark::Inserted => Mark::Missing,
                Mark::Changed => Mark::Differs,
                Mark::Deleted => Mark::Extra,
                same => same,
            };
        }
        self.mark_validity(&mut listing);

        let has_table = shown
            .iter()
            .any(|it| it.name.eq_ignore_ascii_case(&rows.name));
        let mut own = None;
        if goal.is_observed && is_compared && !has_table {
            let listing = Listing::of_rows(&rows.name, &rows.columns, &rows.actual, &rows.actual);
            own = Some(self.grids.keep(listing));
        }

        let sentences = note_on(goal, has_strayed);
        let sentences: Vec<String> = sentences.iter().map(|it| self.phrases.say(it)).collect();
        GoalView {
            table: rows.name.to_lowercase(),
            grid: self.grids.keep(listing),
            own,
            is_met: matches!(goal.standing, Standing::Met),
            note: sentences.join(" "),
        }
    }

    pub fn report(&mut self, figures: &Figures) -> ReportView {
        let mut sides = Vec::new();
        let others = figures.sides.iter().rev();
        for ((caption, side), (_, other)) in figures.sides.iter().zip(others) {
            let caption = self.phrases.say(caption);
            let mut listing = Listing::against(&caption, &side.columns, &other.rows, &side.rows);

            // Neither side is a change to be made, so both are marked alike.
            listing.rows.retain(|row| row.mark != Mark::Deleted);
            for row in listing.rows.iter_mut().filter(|row| row.mark != Mark::Same) {
                row.mark = Mark::Differs;
            }
            sides.push(self.grids.keep(listing));
        }

        ReportView {
            title: self.phrases.say(&figures.title),
            sides,
        }
    }
}

fn note_on(goal: &GoalTable, has_strayed: bool) -> Vec<Message> {
    let mut sentences = match &goal.standing {
        Standing::Absent => Vec::new(),
        Standing::Unlike(why) => vec![why.clone()],
        Standing::Differs if has_strayed => vec![msg!("goal-differs"), msg!("goal-strayed")],
        Standing::Differs => vec![msg!("goal-differs")],
        Standing::Met => vec![msg!("goal-met")],
    };
    if !goal.free_columns.is_empty() {
        sentences.push(msg!("goal-free", columns = goal.free_columns.join(", ")));
    }
    sentences
}
