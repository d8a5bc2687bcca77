//! A query on a teacher's own tables. The learner sees the sample rows. In a hidden history the SCD
//! model fills the dimension, facts are made up around its versions, and other tables keep their
//! rows.
//!
//! A column mostly has the values of its samples and those that the solution names, so that filters
//! and joins find rows. A few histories add its rare values: odd numbers, and enough others for
//! many groups. Odd text would fail right answers for things that the task never speaks of.

use std::collections::BTreeSet;

use super::facts::{Facts, FactsEntry, time_in};
use super::mentions::{Mentions, with_neighbours};
use super::values::{odd_numbers, prefer};
use super::{GivenTables, Kind, OwnLesson, Result};
use crate::course::{
    Arrival, Day, Exercise, Field, History, Holds, KeyList, KeyRules, Source, TableSpec, Target,
    ValueType, fits, numbered,
};
use crate::fixture::past_rows;
use crate::message::Message;
use crate::msg;
use crate::protocol::{ColumnUse, LoadDesign, Missing};
use crate::review::subject::OwnTable;
use crate::review::validation::{find_table, in_design};
use crate::scd::{Key, Role, Row};
use crate::sql::{ConstraintRule, Database, Error, LocatedError};
use crate::value::Value;

/// How many of a column's samples are used, and how many values it has at least.
const MOST_SAMPLES: usize = 12;
const FEWEST_VALUES: usize = 4;
/// With its rare ones, a column has more values than a stray LIMIT 20 lets through.
const MANY_VALUES: usize = 24;

/// What `exercise.toml` says of a query's tables.
#[derive(Clone, Default)]
pub struct QueryPlan {
    pub design: LoadDesign,
    pub facts: Vec<FactsEntry>,
    /// Each is `table.column`.
    pub may_be_null: Vec<String>,
    /// Those that get no rare values, written in the same way.
    pub plain_columns: Vec<String>,
}

pub struct OwnQuery {
    pub(super) facts: Vec<Facts>,
}

impl OwnQuery {
    pub fn lesson(
        given: GivenTables,
        plan: &QueryPlan,
        solution: &str,
    ) -> Result<(OwnLesson, Source, Target)> {
        let design = given.validated(&plan.design)?;
        let subject = &given.subject;
        let dimension = find_table(subject, &design.dimension)?;
        let maker = ColumnMaker::new(&given, plan, solution)?;

        let mut empty = subject.database.clone();
        let standing = unknown_members(dimension, &design)?;
        empty.set_rows(&dimension.path, standing.clone());

        let table = given.spec_of(dimension)?;
        let standing: Vec<Row> = standing.iter().map(|it| read_back(&table, it)).collect();
        let source = maker.source(&design, dimension, &table, &standing)?;
        let mut target = Target::designed(&design, &source.table, table, None).map_err(refused)?;
        target.standing = standing;
        for (position, field) in target.table.fields.iter_mut().enumerate() {
            prefer(field, samples_of(dimension, position, field));
        }

        let mut facts = Vec::new();
        for entry in &plan.facts {
            let made = Facts::new(&maker, entry, &source, &target)?;
            empty.set_rows(&made.spec.name, Vec::new());
            facts.push(made);
        }

        let lesson = OwnLesson {
            subject: given.subject,
            empty,
            dimension: design.dimension,
            kind: Kind::Query(Self { facts }),
        };
        Ok((lesson, source, target))
    }

    pub(super) fn with_past(
        &self,
        mut database: Database,
        exercise: &Exercise,
        history: &History,
    ) -> Database {
        let Some(target) = &exercise.dimension else {
            return database;
        };
        let mut rows = past_rows(exercise, target, history);

        // The model says nothing of these columns.
        let fields = &target.table.fields;
        for (nth, row) in rows.iter_mut().skip(target.standing.len()).enumerate() {
            for ((cell, column), field) in row.iter_mut().zip(&target.model.columns).zip(fields) {
                match column.role {
                    Role::SurrogateKey => *cell = surrogate_key(field, nth),
                    Role::Free | Role::Hash => *cell = numbered(field, 0),
                    _ => {}
                }
            }
        }
        if history.shuffled {
            rows.reverse();
        }

        let rows = rows.iter().map(|row| stored(&target.table.fields, row));
        database.set_rows(&target.table.name, rows.collect());
        database
    }

    pub(super) fn with_facts(
        &self,
        mut database: Database,
        exercise: &Exercise,
        day: &Day,
    ) -> Database {
        let Some(target) = &exercise.dimension else {
            return database;
        };
        let versions = database.table(&target.table.name).map(|it| it.to_rows());
        let versions = versions.unwrap_or_default().into_iter();
        let versions: Vec<Row> = versions.map(|it| read_back(&target.table, &it)).collect();

        for (facts, arrivals) in self.facts.iter().zip(&day.others) {
            let as_stored = |fact| facts.stored_row(fact, target, &versions, day.at);
            let rows: Vec<Row> = arrivals.iter().filter_map(as_stored).collect();
            if !rows.is_empty() {
                database.set_rows(&facts.spec.name, rows);
            }
        }
        database
    }
}

/// A row that only looks like one, by a tier "None" say, may be one of its key's versions.
fn unknown_members(dimension: &OwnTable, design: &LoadDesign) -> Result<Vec<Row>> {
    let key = design.key.iter().map(|name| position_of(dimension, name));
    let key: Vec<usize> = key.collect::<Result<_>>()?;

    let mut rows = dimension.standing_rows();
    rows.retain(|row| {
        let all = dimension.table.rows.iter();
        let of_its_key = all.filter(|other| key.iter().all(|at| other.cells[*at] == row[*at]));
        of_its_key.count() == 1
    });
    Ok(rows)
}

/// They start far from the business keys, so that a join of one with the other finds nothing.
fn surrogate_key(field: &Field, nth: usize) -> Value {
    match field.ty {
        ValueType::Int => (1001 + nth).into(),
        _ => numbered(field, nth + field.values.len()),
    }
}

/// Says what the columns of a query's tables hold in hidden histories.
pub(super) struct ColumnMaker<'a> {
    pub given: &'a GivenTables,
    plan: &'a QueryPlan,
    mentions: Mentions,
    /// The names of all tables' columns.
    columns: Vec<String>,
}

impl<'a> ColumnMaker<'a> {
    fn new(given: &'a GivenTables, plan: &'a QueryPlan, solution: &str) -> Result<Self> {
        let subject = &given.subject;
        for name in plan.may_be_null.iter().chain(&plan.plain_columns) {
            let (table, column) = name.rsplit_once('.').unwrap_or(("", name));
            position_of(find_table(subject, table)?, column)?;
        }

        let tables = subject.tables.iter();
        Ok(Self {
            given,
            plan,
            mentions: Mentions::new(solution, subject.dialect),
            columns: tables.flat_map(OwnTable::column_names).collect(),
        })
    }

    /// The dimension has no source, so one is imagined with its key and its attributes.
    fn source(
        &self,
        design: &LoadDesign,
        dimension: &OwnTable,
        table: &TableSpec,
        standing: &[Row],
    ) -> Result<Source> {
        let mut fields = Vec::new();
        let mut key = Vec::new();
        for column in &design.columns {
            let position = position_of(dimension, &column.name)?;
            let is_original = column.of.as_ref().is_none_or(|of| *of == column.name);
            if column.role == ColumnUse::Key {
                fields.push(self.key_part(dimension, position, &table.fields[position]));
                key.push(position);
            } else if column.role.is_copy() && is_original {
                fields.push(self.attribute(dimension, position, &table.fields[position]));
            }
        }
        if key.is_empty() || fields.len() == key.len() {
            return Err(refused(msg!("own-key-and-attribute")));
        }

        let key_in = |row: &Row| -> Key { key.iter().map(|at| row[*at].clone()).collect() };
        let samples = dimension.table.to_rows().into_iter();
        let mut familiar: Vec<Key> = samples.map(|it| key_in(&read_back(table, &it))).collect();

        // Most histories have only the first few keys, so those that the solution names go first.
        let parts: Vec<&Field> = fields.iter().filter(|field| field.key).collect();
        let named = self.mentions.values_for(parts[0], &self.columns);
        familiar.sort_by_key(|key| !named.contains(&key[0]));
        familiar.dedup();
        familiar.truncate(MOST_SAMPLES);
        let keys = KeyList::new(&KeyRules {
            parts: &parts,
            familiar: &familiar,
            taken: &standing.iter().map(key_in).collect::<Vec<_>>(),
            case_counts: false,
        });

        Ok(Source {
            table: TableSpec {
                name: String::new(),
                fields,
                arrival: Arrival::Replaced,
                unique: Vec::new(),
            },
            holds: Holds::Extract,
            stamp: None,
            deleted: None,
            duplicates: false,
            late: false,
            absences: design.missing != Missing::Keep,
            live: false,
            bulk: false,
            keys,
            own: None,
        })
    }

    fn key_part(&self, table: &OwnTable, position: usize, field: &Field) -> Field {
        let mut part = Field {
            key: true,
            not_null: true,
            blank: false,
            ..field.clone()
        };
        prefer(&mut part, samples_of(table, position, field));
        part
    }

    pub fn attribute(&self, table: &OwnTable, position: usize, field: &Field) -> Field {
        let mut values = Vec::new();
        for value in self.mentions.values_for(field, &self.columns) {
            values.extend(with_neighbours(value, field.ty));
        }
        values.extend(samples_of(table, position, field));

        let mut attribute = field.clone();
        attribute.not_null = !self.may_be_null(table, &field.name);
        if let Some(choices) = self.looked_up(table, position, field) {
            (attribute.values, attribute.closed) = (choices, true);
        }

        // Made-up values only fill up a list that is too short.
        let is_held = |value: &&Value| fits(&attribute, value);
        let given: BTreeSet<&Value> = values.iter().filter(is_held).collect();
        let count = given.len().max(FEWEST_VALUES);
        prefer(&mut attribute, values);
        if !self.is_plain(table, position, field) {
            attribute.rare = rare_values(&attribute, count);
        }
        attribute.values.truncate(count);
        attribute.closed = true;
        attribute
    }

    pub fn may_be_null(&self, table: &OwnTable, column: &str) -> bool {
        is_listed(&self.plan.may_be_null, table, column)
    }

    /// Beside those that the lesson lists, these are dates, also as numbers, and columns that a CHECK
    /// ties to another. A value can't be held to such a CHECK by itself.
    fn is_plain(&self, table: &OwnTable, position: usize, field: &Field) -> bool {
        let samples = samples_of(table, position, field);
        let has_dates = !samples.is_empty() && samples.iter().all(|it| time_in(it).is_some());

        let is_tied = table.table.constraints.iter().any(|constraint| {
            let ConstraintRule::Check(check) = &constraint.rule else {
                return false;
            };
            let mentions = Mentions::new(&check.text, self.given.subject.dialect);
            let mut named = table.column_names();
            named.retain(|name| mentions.has(name));
            named.len() > 1 && named.contains(&field.name)
        });

        field.ty.is_time()
            || has_dates
            || is_tied
            || is_listed(&self.plan.plain_columns, table, &field.name)
    }

    /// The values of the lookup table that a column is joined to, where no foreign key says so. That
    /// has a column of its name, or one that the solution equates with it, with all of its samples.
    pub fn looked_up(
        &self,
        table: &OwnTable,
        position: usize,
        field: &Field,
    ) -> Option<Vec<Value>> {
        let subject = &self.given.subject;
        let is_made_up = |other: &OwnTable| {
            let facts = self.plan.facts.iter().map(|entry| &entry.table);
            let mut names = facts.chain([&self.plan.design.dimension]);
            names.any(|name| subject.table(name).is_some_and(|it| it.path == other.path))
        };
        let samples = samples_of(table, position, field);
        let equated = self.mentions.equated_with(&field.name);

        for lookup in subject.tables.iter().filter(|other| !is_made_up(other)) {
            for (column, name) in lookup.column_names().iter().enumerate() {
                let is_namesake = *name == field.name && (column == 0 || !samples.is_empty());
                if !is_namesake && !equated.contains(&name.as_str()) {
                    continue;
                }
                let cells = lookup.table.rows.iter().map(|row| &row.cells[column]);
                let mut keys: Vec<Value> = cells.map(|cell| field.read_back(cell)).collect();
                keys.retain(|key| !key.is_null());
                if !keys.is_empty() && samples.iter().all(|sample| keys.contains(sample)) {
                    return Some(keys);
                }
            }
        }
        None
    }
}

fn is_listed(list: &[String], table: &OwnTable, column: &str) -> bool {
    let names = [&table.name, &table.path].map(|table| format!("{table}.{column}"));
    let mut listed = list.iter();
    listed.any(|it| names.iter().any(|name| it.eq_ignore_ascii_case(name)))
}

/// A column's odd numbers, and then the natural values that follow its first `usual` ones.
fn rare_values(field: &Field, usual: usize) -> Vec<Value> {
    let mut longer = field.clone();
    prefer(
        &mut longer,
        (0..MANY_VALUES).map(|nth| numbered(field, nth)),
    );

    let mut rare = odd_numbers(field);
    rare.extend(longer.values.into_iter().skip(usual));
    rare
}

/// The first few different values, but for those of an unknown member.
pub(super) fn samples_of(table: &OwnTable, position: usize, field: &Field) -> Vec<Value> {
    let mut values = Vec::new();
    for row in table.table.rows.iter() {
        let value = field.read_back(&row.cells[position]);
        if !value.is_null() && !values.contains(&value) && !table.is_standing(&row.cells) {
            values.push(value);
        }
        if values.len() == MOST_SAMPLES {
            break;
        }
    }
    values
}

pub(super) fn position_of(table: &OwnTable, column: &str) -> Result<usize> {
    let names = table.column_names();
    let position = names.iter().position(|it| *it == column.to_lowercase());
    position.ok_or_else(|| refused(msg!("review-no-column", table = &table.name, name = column)))
}

pub(super) fn refused(message: Message) -> LocatedError {
    in_design(Error::rejected(message))
}

fn read_back(table: &TableSpec, row: &Row) -> Row {
    let cells = table.fields.iter().zip(row);
    cells.map(|(field, cell)| field.read_back(cell)).collect()
}

pub(super) fn stored(fields: &[Field], row: &Row) -> Row {
    let cells = fields.iter().zip(row);
    cells.map(|(field, cell)| field.stored(cell)).collect()
}
