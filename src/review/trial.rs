//! A load held to a design: an exercise on the user's own tables, whose answer is the load.

use std::collections::BTreeMap;

use chrono::NaiveDateTime;

use super::fields::{Shaped, shape};
use super::subject::{OwnTable, Subject};
use super::validation::{find_table, in_design};
use crate::course::{Day, Exercise, History, LessonKind, Oracle, Source, Target};
use crate::fixture::OwnTables;
use crate::message::Message;
use crate::program::Program;
use crate::protocol::LoadDesign;
use crate::scd::Row;
use crate::sql::{Database, Error, LocatedError};

pub struct Trial<'s> {
    pub subject: &'s Subject,
    pub exercise: Exercise,
    /// The tables before the first load of each history.
    pub start: Database,
    /// What the DDL keeps a review from trying.
    pub assumptions: Vec<Message>,
    pub(super) source: &'s OwnTable,
}

impl<'s> Trial<'s> {
    pub fn new(subject: &'s Subject, design: &LoadDesign) -> Result<Self, LocatedError> {
        let standing = |start: &Database, table: &OwnTable| standing_rows(subject, start, table);
        Self::with_standing_rows(subject, design, standing)
    }

    /// `standing` is given the tables before the first load, and the dimension.
    pub(super) fn with_standing_rows(
        subject: &'s Subject,
        design: &LoadDesign,
        standing: impl FnOnce(&Database, &OwnTable) -> Vec<Row>,
    ) -> Result<Self, LocatedError> {
        let source = find_table(subject, &design.source)?;
        let dimension = find_table(subject, &design.dimension)?;
        let current = design.current_table.as_ref();
        let current = current.map(|name| find_table(subject, name)).transpose()?;

        let filled: Vec<&OwnTable> = [dimension].into_iter().chain(current).collect();
        let start = subject.without_samples(source, &filled);
        let standing = standing(&start, dimension);
        let mut with_standing = start.clone();
        with_standing.set_rows(&dimension.path, standing.clone());

        let current = current.map(|table| table.path.as_str());
        let shaped = shape(
            &with_standing,
            design,
            &source.path,
            &dimension.path,
            current,
        );
        let Shaped {
            source: shaped_source,
            dimension,
            current,
            assumptions,
        } = shaped.map_err(Error::cannot_run)?;

        let target = Target::designed(design, &shaped_source.table, dimension, current);
        let mut target = target.map_err(|message| in_design(Error::rejected(message)))?;
        for row in standing {
            let cells = target.table.fields.iter().zip(&row);
            let row = cells.map(|(field, cell)| field.read_back(cell)).collect();
            target.standing.push(row);
        }

        Ok(Self {
            subject,
            exercise: exercise(subject, design, shaped_source, target),
            start,
            assumptions,
            source,
        })
    }

    /// Whether any text of the source is compared without its case.
    pub fn ignores_case(&self) -> bool {
        let fields = self.exercise.source.table.fields.iter();
        let texts = fields.filter(|field| field.ty.longest_text().is_some());
        let mut columns = texts.filter_map(|field| field.declared.as_ref());
        columns.any(|column| column.likeness(&"a".into()) == column.likeness(&"A".into()))
    }
}

impl OwnTables for Trial<'_> {
    fn load(&self) -> Program {
        self.subject.program()
    }

    fn start(&self) -> Database {
        self.start.clone()
    }

    fn deliver(
        &self,
        database: Database,
        rows: &[Row],
        at: NaiveDateTime,
    ) -> Result<Database, LocatedError> {
        let fields = &self.exercise.source.table.fields;
        self.subject
            .deliver_extract(database, self.source, fields, rows, at)
    }
}

/// The rows that belong to no key of the source, such as an unknown member. Either the tables'
/// script makes them, or the load does, even with nothing to load.
fn standing_rows(subject: &Subject, start: &Database, dimension: &OwnTable) -> Vec<Row> {
    let rows_in = |database: &Database| match database.table(&dimension.path) {
        Some(table) if table.columns.len() == dimension.table.columns.len() => table.to_rows(),
        _ => Vec::new(),
    };

    let given = rows_in(start);
    let run = subject.run(start.clone(), subject.first_day());
    let after = rows_in(&run.database);
    if run.error.is_none() && after.len() > given.len() {
        return after;
    }
    given
}

fn exercise(subject: &Subject, design: &LoadDesign, source: Source, target: Target) -> Exercise {
    let first_day = Day {
        at: subject.first_day(),
        ..Day::default()
    };

    Exercise {
        id: design.dimension.clone(),
        kind: LessonKind::Load,
        dialects: vec![subject.dialect],
        texts: BTreeMap::new(),
        starters: BTreeMap::new(),
        solutions: BTreeMap::new(),
        hides_solution: false,
        paths: Vec::new(),
        wrong: Vec::new(),
        equivalent: BTreeMap::new(),
        report: None,
        source,
        dimension: Some(target),
        tables: Vec::new(),
        parts: Default::default(),
        own_tables: None,
        setup: BTreeMap::new(),
        project: BTreeMap::new(),
        command: None,
        example: History {
            days: vec![first_day],
            ..History::default()
        },
        oracle: Oracle::Model,
        observations: Vec::new(),
        stated_keys: Vec::new(),
        stated_dates: Vec::new(),
        may_have: Vec::new(),
        case_sensitive: false,
        reruns: true,
        atomic: design.tries.lost_connection,
        ordered: false,
    }
}
