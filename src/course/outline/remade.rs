//! Brings an edited `exercise.toml` up to date after the exercise is made again from changed SQL.
//!
//! A key is taken from the fresh file only where that differs from the one made earlier:
//!
//! ```text
//! made earlier       edited by the teacher     made afresh          result
//! reruns = true      reruns = false            reruns = true        reruns = false
//! columns: id, city  columns: id, city         id, tier, city       id, tier, city
//! rows: 1 | Oslo     rows: 7 | Lima            1 | Gold | Oslo      7 | Gold | Lima
//! ```

use toml_edit::{DocumentMut, Item, Table};

use super::{days, document, has_own_tables, outline_of};
use crate::course::Files;
use crate::protocol::{EXERCISE_PATH, ExampleRows, ExampleTable, ExerciseOutline};

const DAYS: &str = "days";

/// `None` if the two are too different to merge, and the fresh file is to be taken as it is.
pub fn merged(own: &Files, earlier: &Files, fresh: &Files) -> Option<DocumentMut> {
    let mut file = document(own)?;
    let fresh_file = document(fresh)?;
    let is_same_kind = text_of(file.get("kind")) == text_of(fresh_file.get("kind"));
    if !is_same_kind || !has_own_tables(&file) {
        return None;
    }

    let made_file = document(earlier);
    let has_own_days = match &made_file {
        Some(made_file) => text_of(made_file.get(DAYS)) != text_of(file.get(DAYS)),
        None => true,
    };
    let earlier_file = made_file.unwrap_or_else(|| without_choices(&file));
    take_changes(&mut file, &earlier_file, &fresh_file);

    if has_own_days {
        // The rows are still in the columns of the earlier tables.
        let mut as_it_was = own.clone();
        as_it_was.extend(earlier.clone());
        as_it_was.insert(EXERCISE_PATH.to_owned(), own[EXERCISE_PATH].clone());
        take_legend(&mut file, &earlier_file, &fresh_file);
        fit_days(&mut file, &outline_of(&as_it_was)?, &outline_of(fresh)?)?;
    } else {
        file.insert(DAYS, unplaced(fresh_file.get(DAYS)?));
    }
    Some(file)
}

/// Of a file that was not made here, only the design is known to have come from the SQL.
fn without_choices(file: &DocumentMut) -> DocumentMut {
    let mut made = file.clone();
    made.retain(|key, _| key == "design");
    made
}

fn take_changes(own: &mut Table, earlier: &Table, fresh: &Table) {
    for (key, _) in earlier {
        if !fresh.contains_key(key) {
            own.remove(key);
        }
    }

    let no_table = Table::new();
    for (key, item) in fresh {
        let was = earlier.get(key);
        if key == DAYS || text_of(was) == text_of(Some(item)) {
            continue;
        }
        match (own.get_mut(key), item) {
            (Some(Item::Table(own)), Item::Table(fresh)) => {
                take_changes(
                    own,
                    was.and_then(Item::as_table).unwrap_or(&no_table),
                    fresh,
                );
            }
            (Some(own), _) => *own = unplaced(item),
            (None, _) => {
                own.insert(key, unplaced(item));
            }
        }
    }
}

/// All that an item holds, the tables inside it too.
fn text_of(item: Option<&Item>) -> Option<String> {
    let value = item?.clone().into_value().ok()?;
    Some(value.decorated("", "").to_string())
}

/// A table remembers its place in its own file, which means nothing in another.
fn unplaced(item: &Item) -> Item {
    let mut item = item.clone();
    let tables: Vec<&mut Table> = match &mut item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        _ => Vec::new(),
    };
    for table in tables {
        table.set_position(None);
        for (_, inner) in table.iter_mut() {
            *inner = unplaced(inner);
        }
    }
    item
}

/// The comment above the first day names the columns. It follows them, unless it has been edited.
fn take_legend(own: &mut Table, earlier: &Table, fresh: &Table) -> Option<()> {
    let legend_of = |file: &Table| {
        let first = file.get(DAYS)?.as_array_of_tables()?.get(0)?;
        Some(first.decor().prefix()?.as_str()?.to_owned())
    };
    if legend_of(own) == legend_of(earlier) {
        let first = own.get_mut(DAYS)?.as_array_of_tables_mut()?.get_mut(0)?;
        first.decor_mut().set_prefix(legend_of(fresh)?);
    }
    Some(())
}

/// Writes the teacher's rows again, in the columns that the source now has.
fn fit_days(file: &mut DocumentMut, own: &ExerciseOutline, fresh: &ExerciseOutline) -> Option<()> {
    let (Some(was), Some(table)) = (own.tables.first(), fresh.tables.first()) else {
        return Some(());
    };
    let mut fresh_days = fresh.days.iter();
    let sample = fresh_days.find_map(|day| day.rows[0].as_ref()?.first());

    for (index, own_day) in own.days.iter().enumerate() {
        let mut day = own_day.clone();
        if let Some(rows) = &mut day.rows[0] {
            fit_rows(rows, was, table, sample);
        }
        days::set_day(file, own, index, &day)?;
    }
    Some(())
}

/// A new column gets its value from `sample`, which is a row of the fresh example.
fn fit_rows(
    rows: &mut ExampleRows,
    was: &ExampleTable,
    table: &ExampleTable,
    sample: Option<&Vec<String>>,
) {
    // A row of another length has already been changed by hand.
    for row in rows.iter_mut().filter(|it| it.len() == was.columns.len()) {
        let mut cells = Vec::new();
        for (position, column) in table.columns.iter().enumerate() {
            let cell = match was.columns.iter().position(|old| old.name == column.name) {
                Some(old_position) => row.get(old_position),
                None if is_renamed(position, was, table) => row.get(position),
                None => sample.and_then(|sample| sample.get(position)),
            };
            cells.push(cell.map_or("NULL", String::as_str).to_owned());
        }
        *row = cells;
    }
}

/// Whether a new column stands just where one like it has gone.
fn is_renamed(position: usize, was: &ExampleTable, table: &ExampleTable) -> bool {
    was.columns.get(position).is_some_and(|old| {
        let has_gone = table.columns.iter().all(|column| column.name != old.name);
        has_gone && old.is_text == table.columns[position].is_text
    })
}
