//! A failing history, as it is shown.

use std::collections::BTreeSet;

use super::scenarios::is_review;
use super::{Difference, Figures};
use crate::course::{Exercise, Field, History, TableSpec};
use crate::fixture::Fixture;
use crate::message::Message;
use crate::msg;
use crate::scd::Row;
use crate::sql::{Database, LocatedError, Writer};
use crate::value::Value;

pub struct Counterexample {
    /// It goes wrong on its last day.
    pub history: History,
    /// How many keys it has.
    pub customers: usize,
    pub inputs: Vec<InputTable>,
    pub difference: Option<Difference>,
    /// The exercise's report after a right answer and after this one, if they differ.
    pub figures: Option<Figures>,
}

/// Rows that the answer had to work from.
#[derive(Clone)]
pub struct InputTable {
    pub title: Message,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    /// Its name, if it is one of the exercise's dimensions.
    pub dimension: Option<String>,
}

impl Counterexample {
    pub(super) fn new(fixture: &Fixture, history: History, difference: Option<Difference>) -> Self {
        let exercise = fixture.exercise;
        let source_rows = history.days.iter().flat_map(|day| &day.rows);
        let keys: BTreeSet<_> = source_rows.map(|row| exercise.source.key_of(row)).collect();

        let mut inputs = if exercise.kind.repeats() {
            arrivals(exercise, &history)
        } else {
            // If the tables can't be made, that is the error which is shown beside them.
            starting_tables(fixture, &history).unwrap_or_default()
        };

        let mut difference = difference.map(|rows| rows.without_free_columns(exercise));

        let writer = fixture.writer();
        for input in &mut inputs {
            show_as_stored(&mut input.rows, writer);
        }
        if let Some(difference) = &mut difference {
            show_as_stored(&mut difference.expected, writer);
            show_as_stored(&mut difference.actual, writer);
        }

        Self {
            history,
            customers: keys.len(),
            inputs,
            difference,
            figures: None,
        }
    }
}

/// Flags are to look as they do in the learner's own tables.
pub(super) fn show_as_stored(rows: &mut [Row], writer: Writer) {
    for cell in rows.iter_mut().flatten() {
        *cell = writer.stored_value(cell);
    }
}

/// For a load: what came on each day.
fn arrivals(exercise: &Exercise, history: &History) -> Vec<InputTable> {
    let mut inputs = Vec::new();
    for (index, day) in history.days.iter().enumerate() {
        let heading = if index < history.past {
            msg!("heading-past", date = day.at.to_string())
        } else {
            msg!("heading-load", date = day.at.to_string())
        };
        let input = |table: &TableSpec, rows: &[Row]| InputTable {
            title: heading.clone().with("table", &table.name),
            columns: table.names(),
            rows: rows.to_vec(),
            dimension: None,
        };

        // An empty source is shown too, since that may be the point.
        let mut extract = input(&exercise.source.table, &day.rows);
        if is_review(exercise) {
            drop_generated_columns(&mut extract, &exercise.source.table.fields);
        }
        inputs.push(extract);
        for (source, rows) in exercise.sources().into_iter().zip(&day.sources) {
            if source.table.name != exercise.source.table.name && !rows.is_empty() {
                inputs.push(input(&source.table, rows));
            }
        }
        for (table, rows) in exercise.tables.iter().zip(&day.others) {
            if !rows.is_empty() {
                inputs.push(input(table, rows));
            }
        }
    }
    inputs
}

/// A history has NULL in a column that the table numbers or computes, and the table never does.
fn drop_generated_columns(extract: &mut InputTable, fields: &[Field]) {
    for (column, field) in fields.iter().enumerate().rev() {
        if field.blank && field.values.iter().all(Value::is_null) {
            extract.columns.remove(column);
            for row in &mut extract.rows {
                row.remove(column);
            }
        }
    }
}

/// For an answer that runs once: the tables as it found them.
fn starting_tables(fixture: &Fixture, history: &History) -> Result<Vec<InputTable>, LocatedError> {
    let options = Fixture::options_for(history);
    let past = fixture.start(history, options)?;
    let database = fixture.deliver(past, &history.loads()[0], options)?;

    let mut inputs = Vec::new();
    for (name, spelling) in database.spellings() {
        inputs.extend(stored_table(&database, &name, &spelling, fixture.exercise));
    }
    Ok(inputs)
}

/// `None` for an object that is not a table.
fn stored_table(
    database: &Database,
    name: &str,
    spelling: &str,
    exercise: &Exercise,
) -> Option<InputTable> {
    let table = database.table(name)?;
    let dimension = exercise.dimension_named(name);
    let columns = table.columns.iter();
    Some(InputTable {
        title: msg!("subject-table", table = spelling),
        columns: columns.map(|column| column.name.to_lowercase()).collect(),
        rows: table.to_rows(),
        dimension: dimension.map(|target| target.table.name.clone()),
    })
}
