//! The `[source]` and the `[[tables]]` of an `exercise.toml`.

use super::format::{FieldEntry, Refers, SourceEntry, TableEntry};
use super::spanned::Spanned;
use super::{Result, TomlFile};
use crate::course::{
    Arrival, Field, History, Holds, KeyList, KeyRules, Source, TableSpec, ValueType,
};
use crate::message::Message;
use crate::msg;
use crate::scd::{Key, Row};
use crate::sorting::Arrange;

pub fn read_source(toml: TomlFile, spanned: &Spanned<SourceEntry>) -> Result<Source> {
    let entry = spanned.get_ref();
    let mut fields = read_fields(toml, &entry.columns)?;

    let position_of = |name: &Option<Spanned<String>>| match name {
        Some(name) => source_position(toml, &fields, name).map(Some),
        None => Ok(None),
    };
    let stamp = position_of(&entry.stamp)?;
    let deleted = position_of(&entry.deleted)?;
    for position in [stamp, deleted].into_iter().flatten() {
        fields[position].not_null = true;
    }

    let mut source = Source {
        table: TableSpec {
            name: String::new(),
            fields,
            arrival: Arrival::Replaced,
            unique: Vec::new(),
        },
        holds: entry.holds,
        stamp,
        deleted,
        duplicates: entry.duplicates,
        late: entry.late,
        absences: entry.absences,
        live: entry.live,
        bulk: entry.bulk,
        keys: KeyList::default(),
        own: None,
    };
    if let Some(message) = mistake_in(&source) {
        return Err(toml.error(spanned, message));
    }
    if let Some(name) = &entry.table {
        source.table.name = toml.table_name(name)?;
    }
    Ok(source)
}

fn mistake_in(source: &Source) -> Option<Message> {
    if !has_key_and_attribute(source) {
        Some(msg!("lesson-source-key"))
    } else if !has_sound_change_columns(source) {
        Some(msg!("lesson-source-stamp"))
    } else if !can_hold_what_it_brings(source) {
        Some(msg!("lesson-source-holds"))
    } else {
        None
    }
}

/// The grader must be able to make up keys, and needs a column that can change.
fn has_key_and_attribute(source: &Source) -> bool {
    let parts = source.key_fields();
    let can_be_made_up = |part: &&Field| {
        matches!(
            part.ty,
            ValueType::Int | ValueType::Text(_) | ValueType::Date
        )
    };
    !parts.is_empty() && parts.iter().all(can_be_made_up) && !source.attributes().is_empty()
}

/// Without a stamp, there is no telling which of two rows of a key is the newer.
fn has_sound_change_columns(source: &Source) -> bool {
    let fields = &source.table.fields;
    let is_stamp_sound = match source.stamp {
        Some(position) => fields[position].ty.is_time(),
        None => source.holds == Holds::Extract && !source.duplicates && !source.late,
    };
    let is_deleted_sound = source
        .deleted
        .is_none_or(|position| fields[position].ty == ValueType::Flag || source.has_operations());

    is_stamp_sound && is_deleted_sound
}

/// An extract is the present state, so nothing in it is late or a deletion. A live table is an
/// extract with one row for each key.
fn can_hold_what_it_brings(source: &Source) -> bool {
    if source.bulk && !source.live {
        return false;
    }
    if source.holds != Holds::Extract {
        return !source.live;
    }
    let has_changes = source.late || source.deleted.is_some();
    let is_live_with_duplicates = source.live && source.duplicates;
    !has_changes && !is_live_with_duplicates
}

/// The position of the source's column with this name.
pub fn source_position(toml: TomlFile, fields: &[Field], name: &Spanned<String>) -> Result<usize> {
    fields
        .iter()
        .position(|field| field.name.eq_ignore_ascii_case(name.get_ref()))
        .ok_or_else(|| toml.error(name, msg!("lesson-source-column", name = name.get_ref())))
}

pub fn read_table(toml: TomlFile, entry: &TableEntry) -> Result<TableSpec> {
    Ok(TableSpec {
        name: toml.table_name(&entry.table)?,
        fields: read_fields(toml, &entry.columns)?,
        arrival: entry.rows_are,
        unique: Vec::new(),
    })
}

fn read_fields(toml: TomlFile, entries: &[FieldEntry]) -> Result<Vec<Field>> {
    entries
        .iter()
        .map(|entry| read_field(toml, entry))
        .collect()
}

fn read_field(toml: TomlFile, entry: &FieldEntry) -> Result<Field> {
    let name = toml.column_name(&entry.name)?;

    let mut values = Vec::new();
    for text in &entry.values {
        let Some(value) = entry.ty.read(text.get_ref()) else {
            let column = entry.name.get_ref();
            let message = msg!("lesson-cell", text = text.get_ref(), column = column);
            return Err(toml.error(text, message));
        };
        values.push(value);
    }

    Ok(Field {
        not_null: entry.not_null || entry.key || entry.identity,
        key: entry.key,
        identity: entry.identity,
        refers: entry.refers.is_some(),
        known: entry.refers == Some(Refers::KnownKey),
        blank: entry.blank || entry.identity,
        values,
        closed: entry.only,
        ..Field::new(name, entry.ty)
    })
}

/// Puts the values of the example first among each column's natural ones, so that a counterexample
/// looks like the data that the learner knows.
pub fn learn_values(example: &History, source: &mut TableSpec, other_tables: &mut [TableSpec]) {
    let days = &example.days;
    learn_from_rows(source, days.iter().flat_map(|day| &day.rows).collect());

    for (position, table) in other_tables.iter_mut().enumerate() {
        let rows = days.iter().flat_map(|day| &day.others[position]);
        learn_from_rows(table, rows.collect());
    }
}

/// The example's keys come first, for the same reason. It needs the values that were learnt.
pub fn learn_keys(example: &History, source: &Source, case_sensitive: bool) -> KeyList {
    let rows = example.days.iter().flat_map(|day| &day.rows);
    let familiar: Vec<Key> = rows.map(|row| source.key_of(row)).collect();
    KeyList::new(&KeyRules {
        parts: &source.key_fields(),
        familiar: &familiar,
        taken: &[],
        case_counts: case_sensitive,
    })
}

fn learn_from_rows(table: &mut TableSpec, mut rows: Vec<&Row>) {
    rows.arrange_by(|row| row.first());

    for (position, field) in table.fields.iter_mut().enumerate() {
        let seen = rows.iter().map(|row| row[position].clone());
        let listed = std::mem::take(&mut field.values);

        for value in seen.chain(listed) {
            let is_natural = !value.is_null() && value.as_text() != Some("");
            if is_natural && !field.values.contains(&value) {
                field.values.push(value);
            }
        }
    }
}
