//! Puts the goal and the report beside the tables of an exercise.
//!
//! The goal depends on which days the learner has loaded, and when. That is their *trail*, and it
//! travels as the first line of the workspace's text. So it is always that of the tables at hand,
//! whichever of them the page goes back to, and the page need not know of it.

#[cfg(test)]
mod tests;

use chrono::{NaiveDate, NaiveDateTime};
use serde::{Deserialize, Serialize};

use super::Call;
use crate::course::LessonKind;
use crate::grade::{Attempt, Figures, Goal, VisitedDay};
use crate::protocol::WorkspaceView;
use crate::sql::{Database, Report};

const TRAIL_MARK: &str = "trail ";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Trail {
    /// The days whose rows have arrived.
    days: Vec<VisitedDay>,
    /// The first of them after whose load the goal was not met, unless it has been since.
    missed_day: Option<usize>,
}

impl Trail {
    /// Takes it off the start of a workspace's text. Only an exercise's example has one.
    pub(super) fn take_from(workspace: &mut Option<String>) -> Option<Self> {
        let (line, tables) = workspace
            .as_ref()?
            .strip_prefix(TRAIL_MARK)?
            .split_once('\n')?;
        let trail = serde_json::from_str(line).ok();
        *workspace = Some(tables.to_owned());
        trail
    }

    pub(super) fn put_before(&self, tables: &str) -> String {
        let line = serde_json::to_string(self).unwrap_or_default();
        format!("{TRAIL_MARK}{line}\n{tables}")
    }
}

/// What an action did to the tables.
pub(super) struct Change<'a> {
    pub before: &'a Database,
    pub after: &'a Database,
    /// Only if it was a run. Those of a dbt project are none.
    pub reports: Option<&'a [Report]>,
    pub now: NaiveDateTime,
}

impl<'a> Change<'a> {
    /// For tables that no answer has just run on.
    pub(super) fn none(tables: &'a Database, now: NaiveDateTime) -> Self {
        Self {
            before: tables,
            after: tables,
            reports: None,
            now,
        }
    }
}

impl Call<'_> {
    pub(super) fn begin_trail(&mut self) {
        self.trail = Some(Trail::default());
    }

    /// The next day's rows have come. A pipeline has loaded them too, and left these tables.
    pub(super) fn note_arrival(&mut self, at: NaiveDateTime, tables: &Database) {
        let loaded_by = self.is_pipeline().then(|| tables.clock().unwrap_or(at));
        if let Some(trail) = &mut self.trail {
            trail.days.push(VisitedDay { at, loaded_by });
        }
    }

    /// The date of the latest rows, if no answer has run since they came.
    pub(super) fn unloaded_day(&self) -> Option<NaiveDate> {
        let today = self.trail.as_ref()?.days.last()?;
        today.loaded_by.is_none().then(|| today.at.date())
    }

    /// Only the first run of a day is its load, since a second must change nothing.
    pub(super) fn note_run(&mut self, at: NaiveDateTime, tables: &Database) {
        if let Some(trail) = &mut self.trail
            && let Some(today) = trail.days.last_mut()
            && today.loaded_by.is_none()
        {
            let loaded_by = Some(tables.clock().unwrap_or(at));
            *today = VisitedDay { at, loaded_by };
        }
    }

    pub(super) fn add_goal(&mut self, view: &mut WorkspaceView, change: Change) {
        let (Some(exercise), Some(mut trail)) = (self.exercise, self.trail.take()) else {
            return;
        };
        let Change {
            before, after, now, ..
        } = change;

        // A load that is still to come would run now, and a pipeline starts before its first day.
        let mut days = trail.days.clone();
        match days.last_mut() {
            Some(today) if today.loaded_by.is_none() => today.at = now,
            Some(_) => {}
            None => days.push(VisitedDay {
                at: exercise.example.loads()[0].at,
                loaded_by: None,
            }),
        }
        let attempt = Attempt {
            days: &days,
            before,
            after,
            reports: change.reports.unwrap_or_default(),
            now,
        };

        let mut figures = match change.reports {
            _ if exercise.kind == LessonKind::Query => None,
            Some(_) => Figures::around_run(exercise, before, after, now),
            None => Figures::of_tables(exercise, after, now),
        };
        if let Some(goal) = Goal::of(exercise, &attempt) {
            let today = days.len() - 1;
            if days[today].loaded_by.is_some() {
                let missed_day = trail.missed_day.unwrap_or(today);
                trail.missed_day = (!goal.is_met()).then_some(missed_day);
            }

            let has_strayed = trail.missed_day.is_some_and(|day| day < today);
            let needs_date = exercise.kind.repeats() || goal.at.date() != now.date();
            for table in &goal.tables {
                let date = needs_date.then(|| goal.at.date().to_string());
                let shown = self
                    .presenter()
                    .goal(table, date, has_strayed, &view.tables);
                view.goals.push(shown);
            }
            figures = figures.or(goal.figures);
        }

        view.report = figures.map(|figures| self.presenter().report(&figures));
        self.trail = Some(trail);
    }

    fn is_pipeline(&self) -> bool {
        self.exercise
            .is_some_and(|exercise| exercise.kind == LessonKind::Pipeline)
    }
}
