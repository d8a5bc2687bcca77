//! The teacher's sample rows, as the first extracts of the example.
//!
//! An exercise's dimension starts empty, since only an answer knows its own hashes and audit columns.
//! So sample rows of the dimension become the first day's extract, and those of the source the next.

use std::collections::{BTreeMap, BTreeSet};

use super::naturals;
use super::rows::can_be_written;
use crate::course::{Exercise, Field, Source, TableSpec, Target, fits, numbered};
use crate::message::Message;
use crate::msg;
use crate::review::lesson::{learn_from_example, prefer};
use crate::review::subject::Subject;
use crate::scd::{Key, Role, Row};
use crate::value::Value;

/// More would hide the few rows that change.
const MOST_ROWS: usize = 20;

/// A row of the source in which some cells are not known.
type Sample = Vec<Option<Value>>;

#[derive(Default)]
pub struct Samples {
    /// None, one or two.
    pub extracts: Vec<Vec<Row>>,
    /// The columns in which a sample had a value that the example can't have.
    pub altered: BTreeSet<String>,
    /// Which samples the example does not have, and why.
    pub left_out: Vec<Message>,
}

/// The exercise learns their keys and values, and other natural ones.
pub fn extracts(subject: &Subject, exercise: &mut Exercise) -> Samples {
    let source = &mut exercise.source;
    let Some(target) = &exercise.dimension else {
        return Samples::default();
    };

    if source.row_rules().is_none() {
        for position in source.attributes() {
            let field = &mut source.table.fields[position];
            prefer(field, naturals::values_for(field, &target.table.name));
        }
    }

    let staged = rows_of(subject, &source.table).into_iter();
    let staged: Vec<Sample> = staged
        .map(|it| it.into_iter().map(Some).collect())
        .collect();
    let loaded = current_versions(subject, source, target);

    let mut left_out = Vec::new();
    let staged = kept(staged, source, &mut left_out);
    let loaded = kept(loaded, source, &mut left_out);
    let altered = altered_columns(staged.iter().chain(&loaded), source);

    let staged = completed(&staged, source, &[]);
    let loaded = completed(&loaded, source, &staged);

    let rows: Vec<&Row> = loaded.iter().chain(&staged).collect();
    learn_from_example(source, &rows);
    let extracts = [loaded, staged].into_iter();
    Samples {
        extracts: extracts.filter(|rows| !rows.is_empty()).collect(),
        altered,
        left_out,
    }
}

/// The first few samples with a key of their own that the example can have. Each of the others gets
/// a note.
fn kept(samples: Vec<Sample>, source: &Source, notes: &mut Vec<Message>) -> Vec<Sample> {
    let mut kept: Vec<Sample> = Vec::new();
    for (nth, sample) in samples.iter().enumerate() {
        if kept.len() == MOST_ROWS || nth == 2 * MOST_ROWS {
            notes.push(msg!("make-samples-too-many", count = samples.len() - nth));
            break;
        }

        let key = usable_key(sample, source);
        let cells: Vec<String> = sample.iter().flatten().map(Value::literal).collect();
        if key.is_none() {
            notes.push(msg!("make-sample-odd-key", row = cells.join(", ")));
        } else if kept.iter().any(|other| usable_key(other, source) == key) {
            notes.push(msg!("make-sample-key-twice", row = cells.join(", ")));
        } else {
            kept.push(sample.clone());
        }
    }
    kept
}

fn usable_key(sample: &Sample, source: &Source) -> Option<Key> {
    let cells = source.table.fields.iter().zip(sample);
    let parts = cells.filter(|(field, _)| field.key);
    parts
        .map(|(field, cell)| cell.clone().filter(|value| is_usable(field, value)))
        .collect()
}

fn altered_columns<'s>(
    samples: impl Iterator<Item = &'s Sample>,
    source: &Source,
) -> BTreeSet<String> {
    let mut altered = BTreeSet::new();
    for sample in samples {
        for (field, cell) in source.table.fields.iter().zip(sample) {
            if !field.blank && cell.as_ref().is_some_and(|value| !is_usable(field, value)) {
                altered.insert(field.name.clone());
            }
        }
    }
    altered
}

fn is_usable(field: &Field, value: &Value) -> bool {
    fits(field, value) && can_be_written(field, value)
}

fn rows_of(subject: &Subject, table: &TableSpec) -> Vec<Row> {
    let stored = subject.database.table(&table.name);
    let mut rows = stored.map(|it| it.to_rows()).unwrap_or_default();
    for row in &mut rows {
        for (cell, field) in row.iter_mut().zip(&table.fields) {
            *cell = field.read_back(cell);
        }
    }
    rows
}

/// What the source must have held, for the dimension to have its sample rows.
fn current_versions(subject: &Subject, source: &Source, target: &Target) -> Vec<Sample> {
    let (table, model) = match &target.current {
        Some(current) => (&current.table, &current.model),
        None => (&target.table, &target.model),
    };
    let mut by_key: BTreeMap<Key, Vec<Row>> = BTreeMap::new();
    for row in rows_of(subject, table) {
        by_key.entry(model.key_of(&row)).or_default().push(row);
    }
    by_key.retain(|key, _| !target.is_standing(key));

    let mut samples = Vec::new();
    for rows in by_key.values() {
        let Some(row) = model.current_rows(rows).pop() else {
            continue;
        };
        let mut sample = vec![None; source.table.fields.len()];
        for (column, cell) in model.columns.iter().zip(row) {
            if let Role::BusinessKey(position) | Role::Attribute(position, _) = column.role {
                sample[position] = Some(cell.clone());
            }
        }
        samples.push(sample);
    }
    samples
}

/// A row for each sample. A cell that is not known, or that no history may have, is taken from the
/// key's row among the `others`, or made up.
fn completed(samples: &[Sample], source: &Source, others: &[Row]) -> Vec<Row> {
    let fields = &source.table.fields;

    let mut rows: Vec<Row> = Vec::new();
    for (nth, sample) in samples.iter().enumerate() {
        let usable = |position: usize| {
            let field = &fields[position];
            let cell = sample[position].clone();
            cell.filter(|value| is_usable(field, value))
        };
        let key = usable_key(sample, source);
        let other = others.iter().find(|row| Some(source.key_of(row)) == key);
        let cell = |position: usize| {
            let known = usable(position).or_else(|| Some(other?[position].clone()));
            known.unwrap_or_else(|| numbered(&fields[position], nth))
        };
        rows.push((0..fields.len()).map(cell).collect());
    }
    rows
}
