//! The rows that the tables' script leaves. Samples in the source and the dimension would be no part
//! of our histories, so they are set aside. An unknown member, lookup rows and control rows stay.

use chrono::{Datelike, NaiveDate, NaiveDateTime};
use rust_decimal::Decimal;

use super::{OwnTable, Subject};
use crate::sql::{Database, Table};
use crate::value::Value;

/// The year of a plain history, unless some row has a later one.
const USUAL_YEAR: i32 = 2026;

/// From here on, a date stands for "never".
const FAR_YEAR: i32 = 2090;

/// How the texts of an unknown member begin, in lower case and without their punctuation.
const PLACEHOLDERS: &str = "unk notapp notav notset notdef notspec undefined missing inconnu \
    nonrens desconhec desconoc naoinf nãoinf naoseap nãoseap unbekannt sconosc onbekend неизв";

impl Subject {
    /// The tables before the first load of a history.
    pub fn without_samples(&self, source: &OwnTable, dimensions: &[&OwnTable]) -> Database {
        let mut database = self.database.clone();
        if !source.table.rows.is_empty() {
            database.set_rows(&source.path, Vec::new());
        }

        for dimension in dimensions {
            let rows = dimension.standing_rows();
            if rows.len() == dimension.table.rows.len() {
                continue;
            }
            database.set_rows(&dimension.path, rows);

            // Sample facts would be left with no parent.
            for other in &self.tables {
                let is_dimension = dimensions.iter().any(|it| it.path == other.path);
                if !is_dimension && database.refers(&other.path, &dimension.path) {
                    database.set_rows(&other.path, Vec::new());
                }
            }
        }
        database.forget_pending_changes();
        database.renew_streams(self.first_day());
        database
    }

    /// The names of the tables that have fewer rows in `start` than their script gave them.
    pub fn emptied_in(&self, start: &Database) -> Vec<&OwnTable> {
        let has_fewer = |own: &&OwnTable| {
            let now = start.table(&own.path);
            now.is_some_and(|table| table.rows.len() < own.table.rows.len())
        };
        self.tables.iter().filter(has_fewer).collect()
    }

    /// When a plain history starts. Random ones reach a year and some days further back, and even
    /// that must be after any watermark.
    pub fn first_day(&self) -> NaiveDateTime {
        let rows = self.tables.iter().flat_map(|own| own.table.rows.iter());
        let times = rows.flat_map(|row| row.cells.iter().filter_map(Value::as_timestamp));
        let years = times
            .map(|time| time.year())
            .filter(|year| *year < FAR_YEAR);
        let year = years.fold(USUAL_YEAR, |year, seen| year.max(seen + 3));

        let date = NaiveDate::from_ymd_opt(year, 3, 2).unwrap_or_default();
        date.and_hms_opt(9, 0, 0).unwrap_or_default()
    }
}

impl OwnTable {
    /// Of a dimension, the rows of its script that are no samples.
    pub fn standing_rows(&self) -> Vec<Vec<Value>> {
        let mut rows = self.table.to_rows();
        rows.retain(|row| self.is_standing(row));
        rows
    }

    pub fn is_standing(&self, row: &[Value]) -> bool {
        is_unknown_member(&self.table, row)
    }
}

/// It has a key that no counter gives, such as -1 or 0, or it says "Unknown" more than anything else.
fn is_unknown_member(table: &Table, row: &[Value]) -> bool {
    let primary_key = table.primary_key().unwrap_or_default();
    let mut cells = table.columns.iter().zip(row).enumerate();
    let has_reserved_key = cells.any(|(position, (column, cell))| {
        let is_key =
            position == 0 || column.identity.is_some() || primary_key == [column.name.clone()];
        is_key && cell.as_decimal().is_some_and(|key| key <= Decimal::ZERO)
    });

    // A flag's Y or N says nothing either way.
    let texts = row.iter().filter_map(Value::as_text);
    let texts: Vec<&str> = texts.filter(|text| text.trim().len() > 1).collect();
    let placeholders = texts.iter().filter(|text| is_placeholder(text)).count();
    has_reserved_key || (placeholders > 0 && placeholders * 2 >= texts.len())
}

fn is_placeholder(text: &str) -> bool {
    let letters = text.chars().filter(|letter| letter.is_alphanumeric());
    let word = letters.collect::<String>().to_lowercase();
    let mut beginnings = PLACEHOLDERS.split_whitespace();
    matches!(word.as_str(), "" | "na" | "nd" | "none")
        || text.trim() == "-1"
        || beginnings.any(|beginning| word.starts_with(beginning))
}
