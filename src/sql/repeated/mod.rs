//! A script that is meant to run again and again, cut into what is made once and what is done each
//! time. People keep both in one file:
//!
//! ```text
//! USE warehouse;                        both: every connection needs it
//! CREATE TABLE load_log (…);            once: a second run would be refused
//! DROP PROCEDURE IF EXISTS load_dim;    once
//! CREATE PROCEDURE load_dim …           once
//! EXEC load_dim;                        each time
//! ```

mod calls;
mod feed;
mod presumed;
mod replay;
mod timing;

use std::rc::Rc;

pub use self::calls::{Routine, entry_points};
pub use self::feed::Feed;
pub use self::replay::{Replay, UnsafeStatement};
use self::timing::{When, timings};
use super::dialect::{Rules, features};
use super::parse::syntax::{
    Definition, NewObject, Procedure, Statement, StatementKind, TriggerAction,
};
use super::parse::{Batch, Name, Script, as_server_reads};
use super::storage::{Database, Object};
use crate::dialect::Dialect;

/// Some of a script's statements. They keep their spans, so an error is still on its own line.
pub struct Part {
    pub script: Script,
    /// The same, to run in the dialect's own client.
    pub sql: String,
}

impl Part {
    /// `sql` is the text of `first`.
    pub fn prepend(&mut self, first: &Script, sql: &str, dialect: Dialect) {
        self.script
            .batches
            .splice(..0, first.batches.iter().cloned());
        if Rules::of(dialect).has(features::GO) {
            self.sql.insert_str(0, "GO\n");
        }
        self.sql.insert_str(0, sql);
    }
}

impl Database {
    /// Drops each routine, trigger and view that `given` does not have.
    pub fn keep_only_code_of(&mut self, given: &Self) {
        self.catalog.remove_where(|key, entry| {
            let is_code = matches!(
                entry.object,
                Object::Procedure(_) | Object::Trigger(_) | Object::View(_)
            );
            is_code && given.catalog.get(key).is_none()
        });
    }
}

impl Script {
    /// What is made once, and what is done each time. `text` is what it was parsed from.
    pub fn split(&self, text: &str, dialect: Dialect) -> (Part, Part) {
        let statements: Vec<&Statement> = self.top_level().collect();
        let timings = timings(&statements);

        let text = as_server_reads(text, dialect);
        let part_without = |left_out: When| {
            let script = self.keeping(timings.iter().map(|when| *when != left_out));
            let sql = script.write(&text, Rules::of(dialect));
            Part { script, sql }
        };
        (part_without(When::EachTime), part_without(When::Once))
    }

    /// Statements that take a connection where this script takes its own: to another database or
    /// schema.
    pub fn uses(&self, text: &str, dialect: Dialect) -> Vec<String> {
        let text = as_server_reads(text, dialect);
        let enters_new_schema = Rules::of(dialect).definitions.enters_new_schema;

        let mut uses = Vec::new();
        for statement in self.top_level() {
            match created(statement) {
                Some((name, NewObject::Database)) if enters_new_schema => {
                    uses.push(format!("USE DATABASE {};", name.span.text(&text)));
                }
                Some((name, NewObject::Schema)) if enters_new_schema => {
                    uses.push(format!("USE SCHEMA {};", name.span.text(&text)));
                }
                _ if timing::is_use(statement) => uses.push(terminated(statement, &text)),
                _ => {}
            }
        }
        uses
    }

    /// Whether any of its work is more than a query.
    pub fn does_more_than_read(&self) -> bool {
        let mut work = self
            .top_level()
            .filter(|statement| timing::is_work(statement));
        work.any(|it| !matches!(&it.kind, StatementKind::Data(query) if !calls::has_write(query)))
    }

    /// Whether it does more than prepare its connection.
    pub fn does_work(&self) -> bool {
        self.top_level().any(timing::is_work)
    }

    /// Whether nothing in it writes or defines anything, unless a routine that it calls does.
    pub fn only_reads_and_calls(&self) -> bool {
        self.all_statements().iter().all(|it| match &it.kind {
            StatementKind::Data(query) => !calls::has_write(query),
            StatementKind::Define(_) | StatementKind::Execute(_) => false,
            _ => true,
        })
    }

    /// Each top-level statement as a script of its own.
    pub fn each_statement(&self) -> Vec<Self> {
        let count = self.top_level().count();
        let alone = |kept| self.keeping((0..count).map(move |position| position == kept));
        (0..count).map(alone).collect()
    }

    pub fn append(&mut self, other: Self) {
        self.batches.extend(other.batches);
    }

    /// Has an error in a routine of the other script keep its place there, and not move to the call.
    pub fn adopt_routines(&mut self, other: &Self) {
        let mut routines: Vec<Rc<Procedure>> = self.adopted_routines.to_vec();
        routines.extend(other.adopted_routines.iter().cloned());
        for (_, object) in other.all_statements().into_iter().filter_map(created) {
            match object {
                NewObject::Procedure(procedure) => routines.push(procedure.clone()),
                NewObject::Trigger(trigger) => {
                    if let TriggerAction::Body(body) = &trigger.action {
                        routines.push(body.clone());
                    }
                }
                _ => {}
            }
        }
        self.adopted_routines = Rc::new(routines);
    }

    fn top_level(&self) -> impl Iterator<Item = &Statement> {
        let batches = self.batches.iter();
        batches.flat_map(|batch| batch.statements.iter().flatten())
    }

    /// Those inside blocks and branches too, but not those of the routines that it defines.
    fn all_statements(&self) -> Vec<&Statement> {
        with_inner(self.top_level())
    }

    /// `are_kept` has an answer for each top-level statement.
    fn keeping(&self, mut are_kept: impl Iterator<Item = bool>) -> Self {
        let mut script = self.clone();
        for batch in &mut script.batches {
            if let Ok(statements) = &mut batch.statements {
                statements.retain(|_| are_kept.next() == Some(true));
            }
        }

        let is_empty = |batch: &Batch| batch.statements.as_ref().is_ok_and(Vec::is_empty);
        script.batches.retain(|batch| !is_empty(batch));
        script
    }

    fn write(&self, text: &str, rules: &Rules) -> String {
        let mut sql = String::new();
        for batch in &self.batches {
            for statement in batch.statements.iter().flatten() {
                let own = terminated(statement, text);
                match own.strip_suffix(';') {
                    Some(routine) if rules.has(features::DELIMITER) && routine.contains(';') => {
                        sql += &format!("DELIMITER //\n{routine}//\nDELIMITER ;\n");
                    }
                    _ => sql += &format!("{own}\n"),
                }
            }
            if rules.has(features::GO) {
                sql += "GO\n";
            }
        }
        sql
    }
}

/// A statement's text with its semicolon. One of psql's own commands takes none.
fn terminated(statement: &Statement, text: &str) -> String {
    let own = statement.span.text(text).trim().trim_end_matches(';');
    if own.starts_with('\\') {
        return own.to_owned();
    }
    format!("{own};")
}

fn with_inner<'s>(statements: impl IntoIterator<Item = &'s Statement>) -> Vec<&'s Statement> {
    let mut all = Vec::new();
    for statement in statements {
        statement.collect(&mut all);
    }
    all
}

fn definition(statement: &Statement) -> Option<&Definition> {
    match &statement.kind {
        StatementKind::Define(definition) => Some(definition),
        _ => None,
    }
}

fn created(statement: &Statement) -> Option<(&Name, &NewObject)> {
    match definition(statement)? {
        Definition::Create { name, object, .. } => Some((name, object)),
        _ => None,
    }
}

/// By the last part alone, since the two may be written with and without their schema.
fn is_same(left: &Name, right: &Name) -> bool {
    left.object.eq_ignore_ascii_case(&right.object)
}
