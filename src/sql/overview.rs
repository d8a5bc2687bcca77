//! Every table, view, stream and task with its rows, as the page displays them.
//!
//! A view's rows come from a session of its own, so looking at them changes nothing.

use std::rc::Rc;

use chrono::NaiveDateTime;

use crate::sql::catalog_views::task_history;
use crate::sql::context::Context;
use crate::sql::dialect::Rules;
use crate::sql::error::{Error, Result};
use crate::sql::library::cast::printing;
use crate::sql::library::json;
use crate::sql::pipelines::streams;
use crate::sql::session::{Options, Session};
use crate::sql::storage::{Column, Database, Entry, Namespace, Object, ObjectKey, Table};
use crate::sql::types::{Json, Type};
use crate::value::Value;

/// An object as the page displays it.
pub struct Overview {
    pub name: String,
    /// The name as a query has to write it.
    pub spelling: String,
    pub shown: Shown,
    /// A temporary table may have the name of a permanent one.
    pub is_temporary: bool,
    /// A table's or a view's rows, a stream's pending rows, or a task's runs.
    pub rows: Result<Rc<Table>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Table,
    View,
    Stream,
    Task { resumed: bool },
}

impl Database {
    pub fn overview(&self, now: NaiveDateTime) -> Vec<Overview> {
        let context = Context::new(self.clone(), now);

        let mut overviews = Vec::new();
        for (key, entry) in self.catalog.entries() {
            let (shown, rows) = match &entry.object {
                Object::Table(table) => (Shown::Table, Ok(table.clone())),
                Object::View(_) => (Shown::View, self.select_all(key, entry, now).map(Rc::new)),
                Object::Stream(stream) if stream.is_on_view() => {
                    (Shown::Stream, self.select_all(key, entry, now).map(Rc::new))
                }
                Object::Stream(_) => (Shown::Stream, streams::read(key, &context).map(Rc::new)),
                Object::Task(task) => {
                    let resumed = task.is_resumed();
                    let runs = task_history::of_task(key, &context);
                    (Shown::Task { resumed }, Ok(Rc::new(runs)))
                }
                Object::Sequence(_)
                | Object::Type(_)
                | Object::Procedure(_)
                | Object::Trigger(_) => continue,
            };
            overviews.push(Overview {
                name: self.short_name(key, &entry.name),
                spelling: self.spelling(key, &entry.name),
                shown,
                is_temporary: key.namespace != Namespace::Permanent,
                rows,
            });
        }
        overviews
    }

    fn select_all(&self, key: &ObjectKey, entry: &Entry, now: NaiveDateTime) -> Result<Table> {
        let mut session = Session::new(self.clone(), now, Options::default());
        let query = format!("SELECT * FROM {}", quoted_path(key, entry));
        let report = session.execute(&query).map_err(Error::unplaced)?;

        let (columns, rows) = report.rows().unwrap_or_default();
        Ok(Table::new(columns.to_vec()).with_rows(rows.iter().cloned()))
    }
}

/// How the cells of a column are shown.
impl Column {
    /// An array or a record becomes the text that its dialect has for it.
    pub fn shown(&self, cell: &Value, rules: &Rules) -> Value {
        match cell {
            Value::Items(_) => printing::print(cell, self.ty, rules).into(),
            _ => cell.clone(),
        }
    }

    /// The cell as a JSON array, if it is one of Snowflake's arrays.
    pub fn as_json_array(&self, cell: &Value) -> Option<String> {
        let text = cell
            .as_text()
            .filter(|_| self.ty == Type::Json(Json::Array))?;
        json::plain_json(text).ok()
    }
}

/// A temporary object is found by its bare name.
fn quoted_path(key: &ObjectKey, entry: &Entry) -> String {
    let quoted = |part: &str| format!("\"{}\"", part.replace('"', "\"\""));

    let name = quoted(&entry.name);
    if key.namespace != Namespace::Permanent {
        return name;
    }
    let path = &key.schema_path;
    format!("{}.{}.{name}", quoted(&path.database), quoted(&path.schema))
}
