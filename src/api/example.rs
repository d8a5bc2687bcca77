//! The tables of an exercise's example, a load day at a time.

use chrono::{NaiveDateTime, TimeDelta};

use super::goal::Change;
use super::{Call, Result};
use crate::course::LessonKind;
use crate::fixture::{Fixture, Opening};
use crate::msg;
use crate::protocol::{Grid, GridKind, LoadDays, WorkspaceView};

impl Call<'_> {
    /// The tables as an answer first finds them.
    pub(super) fn open_example(&mut self) -> Result<WorkspaceView> {
        let exercise = self.required_exercise()?;
        let fixture = Fixture::new(exercise, self.dialect)?;
        let history = &exercise.example;
        let Opening {
            start,
            database,
            now,
            delivered,
        } = fixture.open(history)?;

        self.begin_trail();
        if delivered > 0 {
            self.note_arrival(now, &database);
        }

        // The first day's rows are marked only where there is a day before to compare them with.
        let has_day_before = exercise.kind.repeats() && history.past > 0;
        let before = if has_day_before { &start } else { &database };

        let mut view = self.presenter().arrival(before, &database, now);
        view.days = Some(LoadDays {
            delivered,
            total: history.loads().len(),
        });
        self.add_goal(&mut view, Change::none(&database, now));
        self.new_database = Some(database);
        Ok(view)
    }

    /// Brings the rows of the load day with this number, counted from 1.
    pub(super) fn deliver_day(
        &mut self,
        number: usize,
        clock: NaiveDateTime,
    ) -> Result<WorkspaceView> {
        let exercise = self.required_exercise()?;
        let fixture = Fixture::new(exercise, self.dialect)?;
        let history = &exercise.example;
        let before = self.database()?;

        let day = number
            .checked_sub(1)
            .and_then(|index| history.loads().get(index));
        let mut day = day.ok_or_else(|| msg!("no-exercise"))?.clone();

        // A learner who has moved the clock past this day gets it on a later date, at its own time
        // of day.
        let overshoot = clock - day.at;
        if overshoot >= TimeDelta::zero() {
            day.at += TimeDelta::days(overshoot.num_days() + 1);
        }

        let mut now = day.at;
        if exercise.kind == LessonKind::Pipeline {
            now += Fixture::PIPELINE_DELAY;
        }
        let delivered = fixture.deliver(before.clone(), &day, Fixture::options())?;
        let after = Fixture::wait(delivered, now, Fixture::options())?;

        let mut view = self.presenter().arrival(&before, &after, now);
        view.notices = self.loads_not_run(&view.tables);
        view.days = Some(LoadDays {
            delivered: number,
            total: history.loads().len(),
        });
        self.note_arrival(day.at, &after);
        self.add_goal(&mut view, Change::none(&after, now));
        self.new_database = Some(after);
        Ok(view)
    }

    /// Says why a day has gone by and loaded nothing.
    fn loads_not_run(&self, tables: &[Grid]) -> Vec<String> {
        let mut notices = Vec::new();
        if let Some(date) = self.unloaded_day() {
            let skipped = msg!("day-not-loaded", date = date.to_string());
            notices.push(self.phrases.say(&skipped));
        }
        for grid in tables {
            if grid.kind == GridKind::SuspendedTask {
                let suspended = msg!("task-not-run", name = grid.shown_name());
                notices.push(self.phrases.say(&suspended));
            }
        }
        notices
    }
}
