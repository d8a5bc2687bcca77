//! The rules of a task, which are the lines of a learner's checklist.

use strum::IntoStaticStr;

use crate::course::{Exercise, Holds, LessonKind, Target};
use crate::message::Message;
use crate::msg;
use crate::scd::Missing;

/// A rule of the task. They go from simple to complex, which is the order of the checklist.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum TaskRule {
    /// A new key is added.
    New,
    /// What has not changed stays as it is.
    Unchanged,
    /// A change in each column is handled.
    Changes,
    /// NULL is a value of its own.
    Nulls,
    /// The smallest difference between two values counts.
    Exact,
    /// A second and a third change are handled.
    Again,
    /// Each key is handled on its own.
    Several,
    /// A key that an extract lacks is left alone.
    Missing,
    /// Deletes and returns are handled.
    Deletes,
    /// One load may bring several rows for a key.
    Duplicates,
    /// A change that arrives after a newer one finds its place.
    Late,
    /// Any date and time of day works.
    Dates,
    /// Surrogate keys are unique and stable, and the answer assumes nothing else of them.
    Keys,
    /// What a load must fill or build besides the dimension.
    Rest,
    /// A second run changes nothing.
    Rerun,
    /// The tables that are only to be read are left alone.
    Source,
    /// A lost connection leaves all of the change or none.
    Atomic,
    /// Several of the others at once.
    Mixed,
    /// The one rule of a query or a one-off change.
    Variations,
}

impl TaskRule {
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn message(self) -> Message {
        msg!(format!("rule-{}", self.id()))
    }

    /// The rule about a key that goes from the source.
    pub(super) fn of_absence(exercise: &Exercise) -> Self {
        let closes_missing_keys = exercise
            .dimension
            .as_ref()
            .is_some_and(|target| target.model.missing != Missing::Keep);
        if closes_missing_keys || exercise.source.holds != Holds::Extract {
            Self::Deletes
        } else {
            Self::Missing
        }
    }

    /// The rule that the exercise's own example tests.
    pub(super) fn of_example(exercise: &Exercise) -> Self {
        if exercise.kind.repeats() {
            Self::Mixed
        } else {
            Self::Variations
        }
    }

    /// The rules that have no histories of their own, since they are checked on all.
    pub(super) fn of_every_run(exercise: &Exercise) -> Vec<Self> {
        let is_load = exercise.kind.repeats();
        let keeps_more = |target: &Target| target.current.is_some() || !target.standing.is_empty();
        let builds_more = exercise.fills_other_tables()
            || !exercise.observations.is_empty()
            || exercise.dimensions().any(keeps_more);

        let mut rules = Vec::new();
        if is_load && exercise.has_surrogate_key() {
            rules.push(Self::Keys);
        }
        if is_load && builds_more {
            rules.push(Self::Rest);
        }
        if exercise.reruns {
            rules.push(Self::Rerun);
        }
        // On a teacher's own tables an answer may empty its source, as the solution may.
        let reads = exercise.kind == LessonKind::Query || !exercise.source.table.name.is_empty();
        if reads && exercise.lesson_tables().is_none() {
            rules.push(Self::Source);
        }
        if exercise.atomic {
            rules.push(Self::Atomic);
        }
        rules
    }
}
