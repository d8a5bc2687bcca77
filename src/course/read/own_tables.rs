//! An exercise whose tables are made by its own `tables.sql`, and whose `[design]` says what they
//! are for. Only running the script tells its columns, so this asks `review`.

use std::collections::BTreeSet;
use std::rc::Rc;

use chrono::TimeDelta;

use super::answers::take_scripts;
use super::format::ExerciseFile;
use super::parts::Part;
use super::spanned::Spanned;
use super::{Result, TomlFile, days};
use crate::course::{
    Day, Files, History, LessonError, LessonKind, LessonTables, Parts, Source, TABLES_SCRIPT, fits,
};
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;
use crate::protocol::HarderSources;
use crate::review::lesson::{
    GivenTables, OwnLoad, OwnQuery, QueryPlan, learn_from_example, odd_numbers, ruled_out,
};
use crate::review::{DESIGN_FILE, DesignFile};
use crate::scd::Row;
use crate::sql::LocatedError;

type Read = (Part, Rc<dyn LessonTables>);

/// `None` for an exercise that describes its tables.
pub fn read(toml: TomlFile, written: &ExerciseFile, files: &mut Files) -> Result<Option<Read>> {
    let Some(design) = &written.design else {
        if written.standing.is_some()
            || !written.facts.is_empty()
            || !written.may_be_null.is_empty()
            || !written.plain_columns.is_empty()
        {
            return Err(toml.error(&written.kind, msg!("own-needs-design")));
        }
        return Ok(None);
    };
    if let Some(name) = foreign_key_in(written, files) {
        return Err(toml.error(design, msg!("own-foreign-key", name = name)));
    }
    let Some(&[dialect]) = written.dialects.as_deref() else {
        return Err(toml.error(&written.kind, msg!("own-one-dialect")));
    };
    let Some(script) = files.remove(TABLES_SCRIPT) else {
        return Err(LessonError::in_file(TABLES_SCRIPT, msg!("lesson-missing")));
    };

    let reader = Reader {
        toml,
        written,
        design,
    };
    let given = GivenTables::new(dialect, &script).map_err(|error| reader.locate(error))?;
    match written.kind.get_ref() {
        LessonKind::Load => reader.read_load(given).map(Some),
        LessonKind::Query => reader
            .read_query(given, solution_in(files, dialect))
            .map(Some),
        _ => Err(toml.error(&written.kind, msg!("own-kind"))),
    }
}

/// The first thing that such an exercise can't honour.
fn foreign_key_in(written: &ExerciseFile, files: &Files) -> Option<&'static str> {
    let is_query = *written.kind.get_ref() == LessonKind::Query;
    let has_source = written.source.is_some() || !written.sources.is_empty();
    let has_dimension = written.dimension.is_some() || !written.dimensions.is_empty();
    let has_past = written.days.get_ref().iter().any(|day| day.past);

    let keys = [
        ("[source]", has_source),
        ("[dimension]", has_dimension),
        ("[[tables]]", !written.tables.is_empty()),
        ("[[observe]]", !written.observe.is_empty()),
        ("command", written.command.is_some()),
        ("expect", written.expect.is_some()),
        ("case_sensitive", !written.case_sensitive),
        ("may_have", !written.may_have.is_empty()),
        ("stated_keys", !written.stated_keys.is_empty()),
        ("past", has_past),
        ("setup.sql", files.keys().any(|it| it.starts_with("setup."))),
        ("standing", is_query && written.standing.is_some()),
        ("[[facts]]", !is_query && !written.facts.is_empty()),
        ("may_be_null", !is_query && !written.may_be_null.is_empty()),
        (
            "plain_columns",
            !is_query && !written.plain_columns.is_empty(),
        ),
    ];
    let (name, _) = keys.into_iter().find(|(_, is_there)| *is_there)?;
    Some(name)
}

/// The file stays, to be read with the other answers.
fn solution_in(files: &Files, dialect: Dialect) -> String {
    let mut solutions = take_scripts(&mut files.clone(), "solution", &[dialect]);
    solutions.remove(&dialect).unwrap_or_default()
}

struct Reader<'a> {
    toml: TomlFile<'a>,
    written: &'a ExerciseFile,
    design: &'a Spanned<DesignFile>,
}

impl Reader<'_> {
    fn read_load(&self, given: GivenTables) -> Result<Read> {
        let design = given.validated(&self.design.get_ref().design());
        let design = design.map_err(|error| self.locate(error))?;

        let mut standing = Vec::new();
        if let Some(text) = &self.written.standing {
            let table = given.every_column_of(&design.dimension);
            standing = days::read_rows(self.toml, text, &table.map_err(|it| self.locate(it))?)?;
        }
        let made = OwnLoad::lesson(given, &design, standing);
        let (tables, mut source, target) = made.map_err(|error| self.locate(error))?;
        if let Some((key, why)) = ruled_out(design.tries, &source).into_iter().next() {
            let message = msg!("own-try-ruled-out", key = key, why = why);
            return Err(self.toml.error_at_key(&["design", "tries", key], message));
        }

        let example = self.read_extracts(&source)?;
        let rows: Vec<&Row> = example.days.iter().flat_map(|day| &day.rows).collect();
        learn_from_example(&mut source, &rows);
        for position in source.attributes() {
            let field = &mut source.table.fields[position];
            field.rare = odd_numbers(field);
        }

        let part = Part {
            source,
            dimension: Some(target),
            tables: Vec::new(),
            example,
            place: Parts::default(),
            is_atomic: design.tries.lost_connection,
        };
        Ok((part, Rc::new(tables)))
    }

    fn read_extracts(&self, source: &Source) -> Result<History> {
        let entries = &self.written.days;
        let mut example = days::read(self.toml, entries, &source.table, &[])?;

        for (day, entry) in example.days.iter_mut().zip(entries.get_ref()) {
            let error = |message| self.toml.error(&entry.at, message);
            let mut keys = BTreeSet::new();
            for row in &mut day.rows {
                *row = as_its_table_takes(row, source).map_err(error)?;
                if !keys.insert(source.key_of(row)) && !source.duplicates {
                    return Err(error(msg!("own-key-twice", row = spelled(row))));
                }
            }
        }
        Ok(example)
    }

    /// Its example is the sample rows of `tables.sql`, so its one day gives only the time.
    fn read_query(&self, given: GivenTables, solution: String) -> Result<Read> {
        let entries = &self.written.days;
        let today = match entries.get_ref().as_slice() {
            [day] if day.rows.is_none() && day.tables.is_empty() => self.toml.time(&day.at)?,
            _ => return Err(self.toml.error(entries, msg!("own-query-day"))),
        };

        let plan = QueryPlan {
            design: self.design.get_ref().design(),
            facts: self.written.facts.clone(),
            may_be_null: self.written.may_be_null.clone(),
            plain_columns: self.written.plain_columns.clone(),
        };
        if plan.design.tries != HarderSources::default() {
            let message = msg!("own-query-tries");
            return Err(self.toml.error_at_key(&["design", "tries"], message));
        }
        let made = OwnQuery::lesson(given, &plan, &solution);
        let (tables, source, target) = made.map_err(|error| self.locate(error))?;

        let facts = tables.fact_tables();
        let day = |at| Day {
            at,
            others: vec![Vec::new(); facts.len()],
            ..Day::default()
        };
        let example = History {
            days: vec![day(today - TimeDelta::days(1)), day(today)],
            past: 1,
            is_sample: true,
            ..History::default()
        };

        let part = Part {
            source,
            dimension: Some(target),
            tables: facts,
            example,
            place: Parts::default(),
            is_atomic: false,
        };
        Ok((part, Rc::new(tables)))
    }

    fn locate(&self, located: LocatedError) -> LessonError {
        let message = located.error.message.clone();
        if located.file.as_deref() == Some(DESIGN_FILE) {
            return self.toml.error(self.design, message);
        }
        LessonError {
            line: located.error.span.start.line.max(1),
            ..LessonError::in_file(TABLES_SCRIPT, message)
        }
    }
}

/// The row with the cells that a line leaves out. Rows reach the table with no SQL, so its
/// constraints are kept here.
fn as_its_table_takes(row: &Row, source: &Source) -> std::result::Result<Row, Message> {
    let mut row = row.clone();
    for (cell, field) in row.iter_mut().zip(&source.table.fields) {
        if field.blank {
            *cell = field.values.first().cloned().unwrap_or_default();
        } else if !fits(field, cell) {
            let text = cell.to_string();
            return Err(msg!("lesson-cell", text = text, column = &field.name));
        }
    }

    match source.row_rules() {
        Some(rules) => rules(&row).ok_or_else(|| msg!("own-row-refused", row = spelled(&row))),
        None => Ok(row),
    }
}

fn spelled(row: &Row) -> String {
    let cells: Vec<String> = row.iter().map(ToString::to_string).collect();
    cells.join(" | ")
}
