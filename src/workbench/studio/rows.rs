//! The example's rows as a form edits them. Each function gives the edit of one whole day.

use crate::message::Message;
use crate::msg;
use crate::protocol::{ExampleColumn, ExampleDay, ExampleRows, ExerciseEdit, ExerciseOutline};

pub const NULL: &str = "NULL";
pub const EMPTY: &str = "''";

/// The rows of one table on one day. Both are counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub day: usize,
    pub table: usize,
}

impl Place {
    /// `None` if the day gives the table none of its own.
    fn own_rows(self, exercise: &ExerciseOutline) -> Option<&ExampleRows> {
        exercise.days.get(self.day)?.rows.get(self.table)?.as_ref()
    }

    /// Those that arrive, which may be an earlier day's.
    pub fn rows(self, exercise: &ExerciseOutline) -> &[Vec<String>] {
        let repeats = exercise.tables.get(self.table).is_some_and(|it| it.repeats);
        let first_day = if repeats { 0 } else { self.day };

        let mut places = (first_day..=self.day).rev().map(|day| Self { day, ..self });
        let rows = places.find_map(|place| place.own_rows(exercise));
        rows.map_or(&[], Vec::as_slice)
    }

    pub fn is_repeated(self, exercise: &ExerciseOutline) -> bool {
        self.own_rows(exercise).is_none() && !self.rows(exercise).is_empty()
    }

    /// Gives the day its own copy of the rows that arrive, with this change.
    fn change(
        self,
        exercise: &ExerciseOutline,
        change: impl FnOnce(&mut ExampleRows),
    ) -> Option<ExerciseEdit> {
        let mut rows = self.rows(exercise).to_vec();
        change(&mut rows);

        let mut day = exercise.days.get(self.day)?.clone();
        *day.rows.get_mut(self.table)? = Some(rows);
        Some(ExerciseEdit::SetDay(self.day, day))
    }

    /// `cell` is as [`spelled`] gave it. A row with too few cells, or too many, is mended by it.
    pub fn set_cell(
        self,
        exercise: &ExerciseOutline,
        row: usize,
        column: usize,
        cell: String,
    ) -> Option<ExerciseEdit> {
        let width = exercise.tables.get(self.table)?.columns.len();
        self.change(exercise, |rows| {
            if let Some(cells) = rows.get_mut(row).filter(|_| column < width) {
                cells.resize(width, NULL.to_owned());
                cells[column] = cell;
            }
        })
    }

    pub fn remove_row(self, exercise: &ExerciseOutline, row: usize) -> Option<ExerciseEdit> {
        self.rows(exercise).get(row)?;
        self.change(exercise, |rows| drop(rows.remove(row)))
    }

    /// The new row is the table's latest with another key, so that it is right as it stands.
    pub fn add_row(self, exercise: &ExerciseOutline) -> Option<ExerciseEdit> {
        let columns = &exercise.tables.get(self.table)?.columns;
        let places = (0..exercise.days.len()).map(|day| Self { day, ..self });
        let all_rows: Vec<&Vec<String>> = places
            .filter_map(|it| it.own_rows(exercise))
            .flatten()
            .collect();

        let own_rows = self.rows(exercise);
        let model = own_rows.last().or(all_rows.last().copied());
        let mut row = model.cloned().unwrap_or_default();
        row.resize(columns.len(), NULL.to_owned());

        for (position, _) in columns.iter().enumerate().filter(|(_, it)| it.is_key) {
            let taken: Vec<&String> = all_rows.iter().filter_map(|it| it.get(position)).collect();
            if let Some(key) = next_key(&row[position], &taken) {
                row[position] = key;
                break;
            }
        }
        self.change(exercise, |rows| rows.push(row))
    }
}

/// Counts up the number that a key ends in: `C009` is followed by `C010`. One with none gains one.
fn next_key(key: &str, taken: &[&String]) -> Option<String> {
    let key = if key == NULL { "" } else { key };
    let stem = key.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let digits = &key[stem.len()..];
    let last: u32 = digits.parse().unwrap_or_default();

    let numbers = last.checked_add(1)?..=u32::MAX;
    let mut keys = numbers.map(|number| format!("{stem}{number:0width$}", width = digits.len()));
    keys.find(|key| !taken.contains(&key))
}

/// What was typed into a cell, as the file spells it.
pub fn spelled(typed: &str, column: &ExampleColumn) -> Result<String, Message> {
    match typed.trim() {
        cell if cell.contains('|') => Err(msg!("studio-bad-cell")),
        "" if column.is_text => Ok(EMPTY.to_owned()),
        "" => Ok(NULL.to_owned()),
        cell => Ok(cell.to_owned()),
    }
}

/// How many rows a day gives, in all tables.
pub fn count(day: &ExampleDay) -> usize {
    day.rows.iter().flatten().map(Vec::len).sum()
}
