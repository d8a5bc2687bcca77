//! What a history goes through, noted while the checker plays it. A learner steps through these
//! notes, and so sees the very runs that the verdict came from.

use std::cell::RefCell;

use chrono::NaiveDateTime;

use super::Checker;
use crate::grade::Difference;
use crate::program::Run;
use crate::span::Span;
use crate::sql::Database;

pub type Trace = RefCell<Vec<Moment>>;

/// One thing that happened to the answer's tables.
pub struct Moment {
    pub event: Event,
    pub at: NaiveDateTime,
    pub before: Database,
    /// Holds the tables as they were afterwards.
    pub run: Run,
}

pub enum Event {
    /// Nothing has happened yet.
    Start,
    /// A day's rows have come.
    Arrival,
    /// The answer has run.
    Run,
    /// It has run once more, on the same day's rows.
    Rerun,
    /// A pipeline has had its time to load the day's rows.
    Wait,
    /// The run before this, had it got no further than this statement.
    LostConnection(Span),
    /// The exercise has tried what the answer built with this SQL, which gave the wrong result.
    Observation {
        sql: String,
        difference: Option<Difference>,
    },
}

impl Checker<'_> {
    /// From now on, it notes every moment of what it plays.
    pub fn start_trace(&mut self) {
        self.trace = Some(Trace::default());
    }

    pub fn take_trace(&self) -> Vec<Moment> {
        self.trace.as_ref().map(Trace::take).unwrap_or_default()
    }

    pub(super) fn note_run(&self, event: Event, at: NaiveDateTime, before: &Database, run: &Run) {
        if let Some(trace) = &self.trace {
            trace.borrow_mut().push(Moment {
                event,
                at,
                before: before.clone(),
                run: run.clone(),
            });
        }
    }

    /// For a moment in which no statement of the answer is to be seen.
    pub(super) fn note(
        &self,
        event: Event,
        at: NaiveDateTime,
        before: &Database,
        after: &Database,
    ) {
        if self.trace.is_some() {
            self.note_run(event, at, before, &Run::idle(after.clone()));
        }
    }

    pub(super) fn moments_so_far(&self) -> usize {
        self.trace.as_ref().map_or(0, |trace| trace.borrow().len())
    }
}
