//! Puts a day's extract into the user's source table.

use chrono::NaiveDateTime;

use super::{OwnTable, Subject};
use crate::course::Field;
use crate::fixture::Fixture;
use crate::msg;
use crate::program::Program;
use crate::scd::Row;
use crate::sql::{Column, Database, Error, Feed, LocatedError, Type, Writer};
use crate::value::Value;

impl Subject {
    /// The rows are as a history has them, in these fields.
    pub fn deliver_extract(
        &self,
        database: Database,
        source: &OwnTable,
        fields: &[Field],
        rows: &[Row],
        at: NaiveDateTime,
    ) -> Result<Database, LocatedError> {
        let key: Vec<usize> = (0..fields.len()).filter(|at| fields[*at].key).collect();

        let mut rows = rows.to_vec();
        for row in &mut rows {
            for (cell, field) in row.iter_mut().zip(fields) {
                *cell = field.stored(cell);
            }
        }
        self.deliver(database, source, &key, rows, at)
    }

    /// Each row has a cell for every column. The table fills in those that it numbers or computes.
    /// `key` has the positions by which a row is followed from day to day, if they are known.
    pub fn deliver(
        &self,
        mut database: Database,
        source: &OwnTable,
        key: &[usize],
        mut rows: Vec<Row>,
        at: NaiveDateTime,
    ) -> Result<Database, LocatedError> {
        let columns = &source.table.columns;
        let old_rows = match database.table(&source.path) {
            Some(table) if table.columns.len() == columns.len() => table.rows.clone(),
            _ => {
                let message = msg!("review-cannot-deliver", table = &source.name);
                return Err(self.locate(Error::cannot_run(message).into()));
            }
        };
        for row in &mut rows {
            store_flags(row, columns);
        }

        // The long pauses of a history are ours, and no fault of the load.
        database.renew_streams(at);

        let statements = Statements::new(source, key, Writer::new(self.dialect));
        let sql = match database.feed_of(&source.path) {
            Feed::Replace => {
                database.set_rows(&source.path, rows);
                return Ok(database);
            }
            Feed::Reload => {
                database.set_rows(&source.path, Vec::new());
                statements.insert(&rows.iter().collect::<Vec<_>>())
            }
            Feed::Change => {
                let old_rows = old_rows.iter().map(|row| &*row.cells);
                statements.changes(old_rows.collect(), &rows)
            }
        };

        let mut script = self.places.parse_ours(&sql);
        script.adopt_routines(&self.daily);
        let run = Program::Sql(script).run(database, at, Fixture::options());
        match run.error {
            Some(error) => Err(self.locate(error)),
            None => Ok(run.database),
        }
    }
}

fn store_flags(row: &mut Row, columns: &[Column]) {
    for (cell, column) in row.iter_mut().zip(columns) {
        if let Value::Bool(flag) = *cell
            && column.ty.is_number()
        {
            *cell = i32::from(flag).into();
        }
    }
}

pub struct Statements<'s> {
    source: &'s OwnTable,
    key: Vec<usize>,
    /// The positions of the columns that a statement can give a value.
    written: Vec<usize>,
    writer: Writer,
}

impl<'s> Statements<'s> {
    pub fn new(source: &'s OwnTable, key: &[usize], writer: Writer) -> Self {
        let columns = &source.table.columns;
        let positions_where = |is_wanted: &dyn Fn(&Column) -> bool| -> Vec<usize> {
            let positions = 0..columns.len();
            positions.filter(|at| is_wanted(&columns[*at])).collect()
        };

        let primary_key = source.table.primary_key().unwrap_or_default();
        let mut key = key.to_vec();
        if key.is_empty() {
            key = positions_where(&|column| primary_key.contains(&column.name));
        }
        if key.is_empty() {
            key.push(0);
        }

        let mut written = positions_where(&|it| it.computed.is_none() && it.period.is_none());
        written.retain(|at| columns[*at].identity.is_none() || key.contains(at));
        Self {
            source,
            key,
            written,
            writer,
        }
    }

    /// What makes the old rows into the new ones, as an application would do it.
    pub fn changes(&self, mut unmatched: Vec<&[Value]>, new_rows: &[Row]) -> String {
        let agree = |positions: &[usize], old: &[Value], new: &[Value]| {
            positions.iter().all(|at| old[*at] == new[*at])
        };
        let table = &self.source.path;

        let mut updates = String::new();
        let mut inserted = Vec::new();
        for row in new_rows {
            let Some(found) = unmatched.iter().position(|old| agree(&self.key, old, row)) else {
                inserted.push(row);
                continue;
            };
            if !agree(&self.written, unmatched.remove(found), row) {
                let mut changed = self.written.clone();
                changed.retain(|at| !self.key.contains(at));
                let assignments = self.equalities(&changed, row).join(", ");
                let condition = self.condition(row);
                updates += &format!("UPDATE {table} SET {assignments} WHERE {condition}; ");
            }
        }

        // What goes may free a unique value for what stays or comes.
        let mut sql = String::new();
        for row in unmatched {
            sql += &format!("DELETE FROM {table} WHERE {}; ", self.condition(row));
        }
        sql + &updates + &self.insert(&inserted)
    }

    /// One statement for them all, since a trigger must cope with several rows.
    pub fn insert(&self, rows: &[&Row]) -> String {
        let Some(first) = rows.first() else {
            return String::new();
        };
        let columns = &self.source.table.columns;
        let mut written = self.written.clone();
        written.retain(|at| columns[*at].identity.is_none() || !first[*at].is_null());

        let names: Vec<String> = written.iter().map(|at| self.name(*at)).collect();
        let mut tuples = Vec::new();
        for row in rows {
            let cells: Vec<String> = written.iter().map(|at| self.literal(*at, row)).collect();
            tuples.push(format!("({})", cells.join(", ")));
        }

        let table = &self.source.path;
        let (names, tuples) = (names.join(", "), tuples.join(", "));
        let numbers_by_hand = written.iter().any(|at| columns[*at].identity.is_some());
        self.writer.insert(table, &names, &tuples, numbers_by_hand)
    }

    fn condition(&self, row: &[Value]) -> String {
        self.equalities(&self.key, row).join(" AND ")
    }

    fn equalities(&self, positions: &[usize], row: &[Value]) -> Vec<String> {
        let equality = |at: &usize| format!("{} = {}", self.name(*at), self.literal(*at, row));
        positions.iter().map(equality).collect()
    }

    fn name(&self, position: usize) -> String {
        let column = &self.source.table.columns[position];
        self.writer.stored_name(&column.name)
    }

    fn literal(&self, position: usize, row: &[Value]) -> String {
        let literal = self.writer.literal(&row[position]);
        match self.source.table.columns[position].ty {
            Type::Text(text) if text.national && !row[position].is_null() => format!("N{literal}"),
            _ => literal,
        }
    }
}
