//! What happens to an exercise's source, day by day.

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::scd::Row;

/// An exercise's example is one history, and the grader makes up many more.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub days: Vec<Day>,
    /// How many of the first days are already in the tables when the answer first runs.
    pub past: usize,
    /// Whether rows are stored out of order, and an update with several matches uses the last.
    pub shuffled: bool,
    /// Whether the surrogate keys of the past fall with time.
    #[serde(default)]
    pub reversed_keys: bool,
    /// Whether the tables hold the sample rows of the lesson's own script, and none of its days'.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_sample: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    /// When its rows arrive, and the load runs.
    pub at: NaiveDateTime,
    /// What arrives in the source.
    pub rows: Vec<Row>,
    /// In an exercise with several parts, what arrives in each source, that one included.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Vec<Row>>,
    /// What arrives in each of the exercise's other tables.
    pub others: Vec<Vec<Row>>,
    /// Whether the answer runs a second time that day.
    pub rerun: bool,
    /// Whether the surrogate keys given from this day on are large.
    #[serde(default)]
    pub large_keys: bool,
}

impl History {
    /// The days on which the answer runs.
    pub fn loads(&self) -> &[Day] {
        &self.days[self.past..]
    }
}
