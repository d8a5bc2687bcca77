//! The facts of a query on a teacher's own tables.
//!
//! The grader makes up a fact for a business key at some time. A real table may hold the surrogate
//! key of the version instead, and its date as a number. So the grader is given the business key in
//! further columns, and each fact is put in the table's own form as it is stored:
//!
//! ```text
//! made up   sale_id 1   customer_sk NULL   date_key 2026-03-15   (customer_id 'C1')
//! stored    sale_id 1   customer_sk 1002   date_key 20260315
//! ```

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime};
use serde::Deserialize;

use super::Result;
use super::query::{ColumnMaker, position_of, refused, samples_of, stored};
use crate::course::{Arrival, Field, Source, TableSpec, Target, ValueType};
use crate::message::Message;
use crate::msg;
use crate::review::subject::OwnTable;
use crate::review::validation::find_table;
use crate::scd::{Key, Role, Row};
use crate::sql::ConstraintRule;
use crate::value::Value;

/// One of the `[[facts]]`.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FactsEntry {
    pub table: String,
    /// Its columns that hold the dimension's business key, in the order of that key.
    #[serde(default)]
    pub key: Vec<String>,
    /// Its column that holds the surrogate key of a version.
    pub surrogate_key: Option<String>,
    /// Its column that says when a fact happened.
    pub date: Option<String>,
    /// Whether a fact may have no version on its date.
    #[serde(default)]
    pub orphans: bool,
}

pub struct Facts {
    /// Has the table's own columns, and then the business key.
    pub spec: TableSpec,
    entry: FactsEntry,
    /// The table's own columns, as its DDL has them.
    fields: Vec<Field>,
    key: Vec<usize>,
    surrogate_key: Option<usize>,
    date: Option<usize>,
}

impl Facts {
    pub(super) fn new(
        maker: &ColumnMaker,
        entry: &FactsEntry,
        source: &Source,
        target: &Target,
    ) -> Result<Self> {
        let table = find_table(&maker.given.subject, &entry.table)?;
        let position = |name: &String| position_of(table, name);
        let spec = maker.given.spec_of(table)?;

        let mut facts = Self {
            entry: entry.clone(),
            fields: spec.fields.clone(),
            spec,
            key: entry.key.iter().map(position).collect::<Result<_>>()?,
            surrogate_key: entry.surrogate_key.as_ref().map(position).transpose()?,
            date: entry.date.as_ref().map(position).transpose()?,
        };
        let has_whole_key = facts.key.len() == source.key_fields().len();
        let is_sound = match facts.surrogate_key {
            Some(_) => {
                target.model.has(Role::SurrogateKey) && (has_whole_key || facts.key.is_empty())
            }
            None => has_whole_key,
        };
        if !is_sound || facts.spec.name == target.table.name {
            return Err(refused(msg!("own-facts-key", table = &table.name)));
        }

        facts.spec.arrival = Arrival::Added;
        for column in 0..facts.fields.len() {
            facts.spec.fields[column] = facts.own_column(maker, table, column);
        }
        facts.add_business_key(maker, table, source);
        facts.keep_unique(table);
        Ok(facts)
    }

    fn own_column(&self, maker: &ColumnMaker, table: &OwnTable, position: usize) -> Field {
        let field = &self.fields[position];
        if self.refers(position) {
            return Field {
                blank: true,
                ..field.clone()
            };
        }

        let mut column = maker.attribute(table, position, field);
        let is_date_number = self.date == Some(position) && field.ty == ValueType::Int;
        if field.ty.is_time() || is_date_number {
            let samples = samples_of(table, position, field);
            let mut times = samples.iter().filter_map(Value::as_timestamp);
            if times.all(|time| time.time() == NaiveTime::MIN) {
                column.ty = ValueType::Date;
            }
            // It may have any date, unless a calendar table lists those that there are.
            column.closed = field.closed || maker.looked_up(table, position, field).is_some();
            let dates = column.values.iter().filter_map(time_in);
            column.values = dates.map(|time| column.ty.at(time)).collect();
            column.declared = None;
            column.rare.clear();
            column.closed &= !column.values.is_empty();
        }
        column
    }

    fn add_business_key(&mut self, maker: &ColumnMaker, table: &OwnTable, source: &Source) {
        let referring = self.key.first().copied().or(self.surrogate_key);
        let name = &self.fields[referring.unwrap_or_default()].name;
        for part in source.key_fields() {
            self.spec.fields.push(Field {
                name: name.clone(),
                key: false,
                refers: true,
                known: !self.entry.orphans,
                not_null: !maker.may_be_null(table, name),
                ..part.clone()
            });
        }
    }

    /// A primary key of one number counts the facts. Any other must only not repeat.
    fn keep_unique(&mut self, table: &OwnTable) {
        let (width, spec_width) = (self.fields.len(), self.spec.fields.len());
        for constraint in table.table.constraints.iter() {
            if let ConstraintRule::Unique { columns, .. } = &constraint.rule {
                let positions = columns.iter().filter_map(|it| position_of(table, it).ok());
                let mut group: Vec<usize> = positions.collect();
                if group.iter().any(|column| self.refers(*column)) {
                    group.retain(|column| !self.refers(*column));
                    group.extend(width..spec_width);
                }
                if !group.is_empty() {
                    self.spec.unique.push(group);
                }
            }
        }

        // With no constraint, a first column whose samples all differ is taken for such a key.
        let mut firsts: Vec<&Value> = table.table.rows.iter().map(|it| &it.cells[0]).collect();
        firsts.sort();
        let all_differ = firsts.windows(2).all(|pair| pair[0] != pair[1]);
        if self.spec.unique.is_empty() && all_differ && !self.refers(0) && self.date != Some(0) {
            self.spec.unique.push(vec![0]);
        }

        for group in &self.spec.unique {
            if let [column] = group[..]
                && column < width
            {
                let field = &mut self.spec.fields[column];
                (field.key, field.blank, field.not_null) = (true, false, true);
                field.closed = self.fields[column].closed;
                field.rare.clear();
            }
        }
    }

    fn refers(&self, column: usize) -> bool {
        self.key.contains(&column) || self.surrogate_key == Some(column)
    }

    /// `None` for a fact that the table can't hold, or that has yet to happen.
    pub(super) fn stored_row(
        &self,
        fact: &Row,
        target: &Target,
        versions: &[Row],
        now: NaiveDateTime,
    ) -> Option<Row> {
        let (own, key) = fact.split_at_checked(self.fields.len())?;
        let mut times = own.iter().filter_map(Value::as_timestamp);
        if times.any(|time| time.date() >= now.date()) {
            return None;
        }

        let mut row = own.to_vec();
        for (column, part) in self.key.iter().zip(key) {
            row[*column] = part.clone();
        }
        let time = self.date.and_then(|column| own[column].as_timestamp());
        if let Some(column) = self.surrogate_key {
            row[column] = match version_of(&key.to_vec(), time, target, versions, own) {
                Some(version) => target.model.cell(version, Role::SurrogateKey)?.clone(),
                None if key.iter().any(Value::is_null) => Value::Null,
                None if !self.entry.orphans => return None,
                None => self.stand_in(column, target)?,
            };
        }
        if let (Some(column), Some(time)) = (self.date, time)
            && self.fields[column].ty == ValueType::Int
        {
            row[column] = (time.year() * 10_000 + (time.month() * 100 + time.day()) as i32).into();
        }
        Some(stored(&self.fields, &row))
    }

    /// The surrogate key of a fact that has no version: the unknown member's, or else NULL.
    fn stand_in(&self, column: usize, target: &Target) -> Option<Value> {
        match target.standing.first() {
            Some(row) => target.model.cell(row, Role::SurrogateKey).cloned(),
            None => (!self.fields[column].not_null).then_some(Value::Null),
        }
    }

    pub(super) fn rules(&self) -> Vec<Message> {
        let entry = &self.entry;
        let mut rules = Vec::new();
        if let Some(column) = &entry.surrogate_key {
            rules.push(msg!("rules-version-key", column = column));
        }
        if !entry.key.is_empty() || entry.orphans {
            let message = match entry.orphans {
                true => msg!("rules-any-keys"),
                false => msg!("rules-known-keys"),
            };
            let columns = entry.key.iter().chain(&entry.surrogate_key);
            let columns: Vec<&str> = columns.map(String::as_str).collect();
            rules.push(message.with("columns", columns.join(", ")));
        }
        if let Some(column) = &entry.date {
            rules.push(msg!("rules-fact-date", column = column));
        }
        let about_table = |rule: Message| rule.with("table", &self.spec.name);
        rules.into_iter().map(about_table).collect()
    }
}

/// The version that a fact belongs to. One with no date may belong to any, and its other cells pick.
fn version_of<'v>(
    key: &Key,
    time: Option<NaiveDateTime>,
    target: &Target,
    versions: &'v [Row],
    fact: &[Value],
) -> Option<&'v Row> {
    let model = &target.model;
    let of_key = |row: &&Row| model.key_of(row) == *key;
    let own: Vec<&Row> = versions.iter().filter(of_key).collect();

    if let Some(time) = time.filter(|_| model.has_dates()) {
        let rows: Vec<Row> = own.iter().copied().cloned().collect();
        let valid = *model.as_of(&rows, time).first()?;
        return own.into_iter().find(|row| *row == valid);
    }
    let spelled = fact.iter().flat_map(|cell| cell.to_string().into_bytes());
    let pick: usize = spelled.map(usize::from).sum();
    own.get(pick % own.len().max(1)).copied()
}

/// A date, a timestamp, or a number such as 20260315.
pub fn time_in(cell: &Value) -> Option<NaiveDateTime> {
    match cell {
        Value::Int(number @ 19_000_101..=99_991_231) => {
            let digits = *number as u32;
            let date =
                NaiveDate::from_ymd_opt((digits / 10_000) as i32, digits / 100 % 100, digits % 100);
            date.map(NaiveDateTime::from)
        }
        _ => cell.as_timestamp(),
    }
}
