//! What can be seen to go wrong in a run.

use std::mem::discriminant;

use crate::course::Exercise;
use crate::diagnosis::Diagnosis;
use crate::fixture::broken_lesson;
use crate::grade::{Difference, Explanation, TaskRule};
use crate::message::Message;
use crate::span::Span;
use crate::sql::LocatedError;

pub struct FailedCheck {
    /// A position among the history's days.
    pub day: usize,
    pub symptom: Symptom,
    /// The rule that it breaks, where that is plain whatever the history.
    pub rule: Option<TaskRule>,
    /// How many moments of the trace lead up to it, if one was kept.
    pub moments: usize,
}

pub enum Symptom {
    Error(LocatedError),
    /// One that names its own cause, such as a transaction left open.
    Obvious(Explanation),
    WrongDimension(Box<Difference>),
    /// In the result of a query, in an observation, or in another table that the answer fills.
    WrongResult(Box<Difference>),
    /// In a table that the answer was only to read.
    SourceChanged(Box<Difference>),
    /// What a connection lost after a statement would leave.
    PartialCommit {
        statement: Span,
        difference: Box<Difference>,
    },
}

impl FailedCheck {
    pub fn is_error(&self) -> bool {
        matches!(self.symptom, Symptom::Error(_))
    }
}

impl Symptom {
    pub(super) fn of_wrong_shape(what_is_wrong: Message) -> Self {
        Explanation::new(Diagnosis::WrongTable)
            .with("shape", what_is_wrong)
            .into()
    }

    /// Whether two symptoms are of one kind. Two wrong dimensions must also both have too many
    /// rows, too few, or the right number.
    pub fn is_like(&self, other: &Self) -> bool {
        let surplus = |rows: &Difference| rows.actual.len().cmp(&rows.expected.len());
        match (self, other) {
            (Self::WrongDimension(a), Self::WrongDimension(b)) => surplus(a) == surplus(b),
            _ => discriminant(self) == discriminant(other),
        }
    }

    pub fn into_difference(self) -> Option<Difference> {
        match self {
            Self::WrongDimension(difference)
            | Self::WrongResult(difference)
            | Self::SourceChanged(difference)
            | Self::PartialCommit { difference, .. } => Some(*difference),
            Self::Error(_) | Self::Obvious(_) => None,
        }
    }

    /// The rule that it breaks, if it leaves the dimension's rows right, so that the history can go
    /// on.
    pub(super) fn side_rule(&self, exercise: &Exercise) -> Option<TaskRule> {
        let loads_a_dimension = exercise.kind.repeats() && exercise.dimension.is_some();
        match self {
            Self::SourceChanged(_) => Some(TaskRule::Source),
            Self::PartialCommit { .. } => Some(TaskRule::Atomic),
            // It is in a standing row, or in the current table.
            Self::WrongResult(difference) if loads_a_dimension => {
                let model = exercise.dimension.as_ref()?.model_of(&difference.name);
                model.map(|_| TaskRule::Rest)
            }
            Self::Obvious(explanation) if loads_a_dimension => match explanation.diagnosis {
                Diagnosis::SurrogateKeyNotUnique | Diagnosis::SurrogateKeyChanged => {
                    Some(TaskRule::Keys)
                }
                Diagnosis::NotBuilt => Some(TaskRule::Rest),
                _ => None,
            },
            _ => None,
        }
    }

    /// For a symptom of the lesson's own solution, which is never the learner's mistake.
    pub(super) fn blame_lesson(self) -> Self {
        match self {
            Self::Error(error) => broken_lesson(error.error.message.clone()).into(),
            Self::Obvious(explanation) => broken_lesson(explanation.message).into(),
            other => other,
        }
    }
}

impl From<LocatedError> for Symptom {
    fn from(error: LocatedError) -> Self {
        Self::Error(error)
    }
}

impl From<Explanation> for Symptom {
    fn from(explanation: Explanation) -> Self {
        Self::Obvious(explanation)
    }
}
