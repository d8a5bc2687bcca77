//! The `[[days]]` as they are written, and changes of them.

use chrono::Days;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::edit::set;
use crate::course::read_time;
use crate::protocol::{ExampleDay, ExampleRows, ExampleTable, ExerciseOutline};

/// The date of a day that follows none, or one whose date can't be read.
pub const FIRST_DATE: &str = "2026-01-01";

pub fn read(file: &DocumentMut, tables: &[ExampleTable]) -> Vec<ExampleDay> {
    let entries = (0..).map_while(|index: usize| file.get("days")?.get(index));
    entries.map(|entry| read_day(entry, tables)).collect()
}

fn read_day(entry: &Item, tables: &[ExampleTable]) -> ExampleDay {
    let named = entry.get("tables").and_then(Item::as_table_like);

    let mut rows = Vec::new();
    for (position, table) in tables.iter().enumerate() {
        let of_first_source = entry.get("rows").filter(|_| position == 0);
        let by_name = named.and_then(|named| named.get(&key_of(&table.name, named)));
        rows.push(
            of_first_source
                .or(by_name)
                .and_then(Item::as_str)
                .map(rows_in),
        );
    }

    let at = entry.get("at").and_then(Item::as_str);
    ExampleDay {
        at: at.unwrap_or_default().to_owned(),
        is_past: entry.get("past").and_then(Item::as_bool) == Some(true),
        rows,
    }
}

fn rows_in(text: &str) -> ExampleRows {
    let mut rows = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        rows.push(line.split('|').map(|cell| cell.trim().to_owned()).collect());
    }
    rows
}

/// A table's name in the letter case that the day gives it.
fn key_of(table: &str, named: &dyn TableLike) -> String {
    let mut keys = named.iter().map(|(key, _)| key);
    let key = keys.find(|key| key.eq_ignore_ascii_case(table));
    key.unwrap_or(table).to_owned()
}

/// Writes only what differs from the day in `outline`.
pub fn set_day(
    file: &mut DocumentMut,
    outline: &ExerciseOutline,
    index: usize,
    day: &ExampleDay,
) -> Option<()> {
    let before = outline.days.get(index)?;
    let has_one_source = !file.contains_key("sources");
    let entry = entries(file)?.get_mut(index)?;

    if day.at != before.at {
        set(entry, "at", day.at.as_str());
    }
    if day.is_past != before.is_past {
        set(entry, "past", day.is_past);
    }

    for (position, table) in outline.tables.iter().enumerate() {
        let rows = day.rows.get(position)?;
        if *rows == before.rows[position] {
            continue;
        }
        if position == 0 && (has_one_source || entry.contains_key("rows")) {
            set_rows(entry, "rows", rows);
        } else {
            set_named_rows(entry, &table.name, rows)?;
        }
    }
    Some(())
}

pub fn add_day(file: &mut DocumentMut) -> Option<()> {
    let kind = file.get("kind").and_then(Item::as_str);
    let has_many_loads = matches!(kind, Some("load" | "pipeline"));
    let entries = entries(file)?;

    // An answer that runs once does so on the last day.
    if !has_many_loads && let Some(last) = entries.iter_mut().last() {
        set(last, "past", true);
    }

    let next_time = entries.iter().last().and_then(day_after);
    let mut entry = Table::new();
    set(&mut entry, "at", next_time.as_deref().unwrap_or(FIRST_DATE));
    entries.push(entry);
    Some(())
}

/// The last day that is left stays, since the file could not be read without any.
pub fn remove_day(file: &mut DocumentMut, index: usize) -> Option<()> {
    let entries = entries(file)?;
    if index >= entries.len() || entries.len() == 1 {
        return None;
    }

    let removed = entries.remove(index);
    // A comment above the first day is usually about them all.
    if index == 0 {
        let next = entries.get_mut(0)?;
        let comments = [comments_above(&removed), comments_above(next)].concat();
        next.decor_mut().set_prefix(format!("\n{comments}"));
    }
    Some(())
}

fn comments_above(table: &Table) -> String {
    let prefix = table.decor().prefix().and_then(|prefix| prefix.as_str());
    prefix.unwrap_or_default().trim_start().to_owned()
}

/// Days that were written as one inline list become `[[days]]`.
fn entries(file: &mut DocumentMut) -> Option<&mut ArrayOfTables> {
    let days = file.get_mut("days")?;
    if days.is_array() {
        *days = days.clone().into_array_of_tables().ok()?.into();
    }
    days.as_array_of_tables_mut()
}

fn day_after(entry: &Table) -> Option<String> {
    let at = entry.get("at")?.as_str()?;
    let next = read_time(at)?.checked_add_days(Days::new(1))?;
    Some(next.to_string())
}

fn set_named_rows(entry: &mut Table, table: &str, rows: &Option<ExampleRows>) -> Option<()> {
    let mut dotted = Table::new();
    dotted.set_dotted(true);
    let named = entry.entry("tables").or_insert(dotted.into());
    let named = named.as_table_like_mut()?;

    let key = key_of(table, named);
    set_rows(named, &key, rows);
    Some(())
}

fn set_rows(table: &mut dyn TableLike, key: &str, rows: &Option<ExampleRows>) {
    let Some(rows) = rows else {
        table.remove(key);
        return;
    };

    let mut text = String::new();
    for row in rows {
        text += &row.join(" | ");
        text.push('\n');
    }
    set(table, key, Value::from(text));
}
