//! Questions about an exercise that several steps of a check ask.

use chrono::NaiveDateTime;

use crate::course::{Exercise, Field, Holds, TableSpec};
use crate::scd::ScdType;

/// The source's columns that describe a key: all but the key, the stamp and the deletion flag.
pub fn attribute_fields(exercise: &Exercise) -> Vec<&Field> {
    let fields = &exercise.source.table.fields;
    let columns = exercise.source.attributes();
    columns.into_iter().map(|column| &fields[column]).collect()
}

/// The positions in the source of the columns whose changes make a version.
pub fn versioned_columns(exercise: &Exercise) -> Vec<usize> {
    match &exercise.dimension {
        Some(target) => target.model.attributes(ScdType::makes_versions).collect(),
        None => Vec::new(),
    }
}

/// Whether a key can leave the source, by its absence from an extract or by a deletion flag.
pub fn keys_may_go(exercise: &Exercise) -> bool {
    let source = &exercise.source;
    match source.holds {
        Holds::Extract => source.absences,
        Holds::Changes | Holds::Log => source.deleted.is_some(),
    }
}

/// When the answer first runs in the example. An answer that runs once always runs at this time.
pub fn example_time(exercise: &Exercise) -> NaiveDateTime {
    exercise.example.days[exercise.example.past].at
}

/// Whether the answer must leave one of the exercise's other tables as it found it.
pub fn is_read_only(exercise: &Exercise, table: &TableSpec) -> bool {
    exercise.only_reads(table)
}

/// Whether any values will do in a column of a table that the answer fills. Where it fills in
/// surrogate keys, an observation judges what they point at.
pub fn is_free_in(exercise: &Exercise, table: &TableSpec, column: usize) -> bool {
    let field = &table.fields[column];
    field.identity || (field.blank && !exercise.observations.is_empty())
}
