//! The checks of what a query gives: the answer's own, or one of the task's observations.

use super::inspection::Inspection;
use super::{Event, Symptom};
use crate::course::{LessonKind, Observation};
use crate::diagnosis::Diagnosis;
use crate::fixture::{LARGE_KEY, broken_lesson_at};
use crate::grade::{Difference, Explanation};
use crate::message::Argument;
use crate::msg;
use crate::program::Run;
use crate::scd::Row;
use crate::sorting::Arrange;
use crate::sql::{Database, Error, ErrorKind, Report, Script, Session};
use crate::value::Value;

/// More keys than a script and an observation draw together. A counter is moved on by so many less
/// than `LARGE_KEY`, so that it never has to give more numbers than that.
const ROOM_FOR_KEYS: i128 = 100;

/// The last rows that a script gave.
#[derive(Default)]
pub struct QueryResult {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, PartialEq)]
enum RowOrder {
    Counts,
    Free,
}

impl Inspection<'_> {
    pub fn check_query(&self, run: &Run, solution: &Run) -> Result<(), Symptom> {
        let order = if self.checker.exercise().ordered {
            RowOrder::Counts
        } else {
            RowOrder::Free
        };
        // The answer's own result has no name, as a table or an observation has.
        self.compare_results("", &solution.reports, &run.reports, order)
    }

    /// Each observation gives the same after the answer as after the solution.
    pub fn check_observations(
        &self,
        answered: &Database,
        solved: &Database,
    ) -> Result<(), Symptom> {
        let observations = &self.checker.exercise().observations;
        for (observation, script) in observations.iter().zip(&self.checker.observations) {
            let expected = self.observe(script, solved);
            if let Some(error) = first_error(&expected) {
                let detail = error.message.clone();
                return Err(broken_lesson_at("exercise.toml", observation.line, detail).into());
            }

            let actual = self.observe(script, answered);
            if let Err(symptom) = self.compare_observed(observation, &expected, &actual) {
                self.note_observation(observation, &symptom, answered, actual);
                return Err(in_authors_words(observation, symptom));
            }
        }
        Ok(())
    }

    fn compare_observed(
        &self,
        observation: &Observation,
        expected: &[Report],
        actual: &[Report],
    ) -> Result<(), Symptom> {
        match first_error(actual) {
            // What we can't run is no mistake of the answer's. The error's place is dropped, since
            // it is in the observation, and not in the learner's text.
            Some(error) if error.kind != ErrorKind::Sql => {
                Err(Symptom::Error(error.clone().unplaced().into()))
            }
            Some(error) => Err(Explanation::new(Diagnosis::NotBuilt)
                .with("sql", observation.sql.trim())
                .with("error", error.message.clone())
                .into()),
            None => self.compare_results(&observation.name, expected, actual, RowOrder::Free),
        }
    }

    fn note_observation(
        &self,
        observation: &Observation,
        symptom: &Symptom,
        before: &Database,
        reports: Vec<Report>,
    ) {
        let event = Event::Observation {
            sql: observation.sql.trim().to_owned(),
            difference: match symptom {
                Symptom::WrongResult(difference) => Some((**difference).clone()),
                _ => None,
            },
        };
        let after = reports.iter().rev().find_map(|it| it.after.as_ref());
        let mut run = Run::idle(after.unwrap_or(before).clone());
        run.error = first_error(&reports).map(|error| error.clone().unplaced().into());
        run.reports = reports;
        self.checker.note_run(event, self.now, before, &run);
    }

    /// As it is compared. A script that gave no result has no rows.
    #[cfg(feature = "class")]
    pub(super) fn result_of(&self, reports: &[Report]) -> QueryResult {
        let mut result = last_result(reports).unwrap_or_default();
        result.rows = self.run_times.snap(result.rows);
        result
    }

    /// Runs a script on a copy, so that it may write as well as read.
    pub(super) fn observe(&self, script: &Script, database: &Database) -> Vec<Report> {
        let mut database = database.clone();

        // Some histories test that the surrogate key's type can hold LARGE_KEY. Usually its counter
        // is moved on before the answer runs, but here the answer creates the counter. So it is
        // moved on now, and the rows that the observation inserts get large keys.
        if self.day.large_keys && self.answer_creates_dimension() {
            database.skip_numbers(LARGE_KEY - ROOM_FOR_KEYS);
        }
        Session::new(database, self.now, self.options).run(script)
    }

    fn answer_creates_dimension(&self) -> bool {
        let exercise = self.checker.exercise();
        let mut dimensions = exercise.dimensions();
        exercise.kind == LessonKind::Script && dimensions.any(|target| target.made_by_answer)
    }

    /// The names of the columns are free, and their number is not.
    fn compare_results(
        &self,
        name: &str,
        expected: &[Report],
        actual: &[Report],
        order: RowOrder,
    ) -> Result<(), Symptom> {
        let expected = last_result(expected).unwrap_or_default();
        let Some(actual) = last_result(actual) else {
            return Err(Explanation::new(Diagnosis::NoResult).into());
        };
        if actual.columns.len() != expected.columns.len() {
            let wrong_columns = Explanation::new(Diagnosis::WrongColumns)
                .with("expected", expected.columns.join(", "))
                .with("found", actual.columns.join(", "));
            return Err(wrong_columns.into());
        }

        // Any reading of the clock during a run is as good as another, so all become the first.
        let mut difference = Difference {
            name: name.to_owned(),
            columns: expected.columns,
            before: Vec::new(),
            expected: self.run_times.snap(expected.rows),
            actual: self.run_times.snap(actual.rows),
        };
        if order == RowOrder::Free {
            difference.expected.arrange();
            difference.actual.arrange();
        }
        if difference.expected != difference.actual {
            return Err(Symptom::WrongResult(difference.into()));
        }
        Ok(())
    }
}

pub(super) fn first_error(reports: &[Report]) -> Option<&Error> {
    reports.iter().find_map(|report| report.error.as_ref())
}

/// An author's own sentence for an observation stands in for any of ours. It says what the answer
/// should have built, so the diagnosis is `NotBuilt` even if it is the rows that differ.
fn in_authors_words(observation: &Observation, symptom: Symptom) -> Symptom {
    if observation.says.is_empty() || matches!(symptom, Symptom::Error(_)) {
        return symptom;
    }
    let text = Argument::Authored(observation.says.clone());
    Explanation::worded(Diagnosis::NotBuilt, msg!("diagnosis-authored", text = text)).into()
}

pub fn last_result(reports: &[Report]) -> Option<QueryResult> {
    let (columns, rows) = reports.iter().rev().find_map(Report::rows)?;

    let mut result = QueryResult::default();
    for column in columns {
        result.columns.push(column.name.to_lowercase());
    }
    for row in rows {
        result.rows.push(row.iter().map(sure_digits).collect());
    }
    Some(result)
}

/// A number that a dialect computes in floating point is rounded to the twelve digits that do not
/// depend on the order of the steps.
pub fn sure_digits(cell: &Value) -> Value {
    let Value::Float(float) = cell else {
        return cell.clone();
    };
    match format!("{float:.11e}").parse::<f64>() {
        Ok(rounded) => rounded.into(),
        Err(_) => Value::Null,
    }
}
