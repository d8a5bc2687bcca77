//! Runs an exercise's report, to show what an answer does to its figures. Nothing is judged by it,
//! so a report that can't run on someone's tables is just not shown.

use chrono::NaiveDateTime;

use super::checker::{QueryResult, last_result};
use super::compare::same_rows;
use crate::course::{Exercise, LessonKind};
use crate::fixture::Fixture;
use crate::message::{Argument, Message};
use crate::msg;
use crate::program::Run;
use crate::sql::{Column, Database, Error, Report, Script, Session, Table, Type};

/// The table as which a report reads the rows of a query.
const RESULT_TABLE: &str = "result";

/// A report on one state of the tables, or on two in which its figures differ.
pub struct Figures {
    pub title: Message,
    /// Each with its caption.
    pub sides: Vec<(Message, QueryResult)>,
}

impl Figures {
    /// On tables that no SQL of the learner's has just run on.
    pub fn of_tables(exercise: &Exercise, tables: &Database, now: NaiveDateTime) -> Option<Self> {
        let rows = run_report(exercise, tables.clone(), now).ok()??;
        Self::new(exercise, vec![(msg!("report-now"), rows)])
    }

    pub fn around_run(
        exercise: &Exercise,
        before: &Database,
        after: &Database,
        now: NaiveDateTime,
    ) -> Option<Self> {
        let after = run_report(exercise, after.clone(), now).ok()??;
        let sides = match run_report(exercise, before.clone(), now) {
            Ok(Some(before)) if are_same(&before, &after) => {
                vec![(msg!("report-unchanged"), after)]
            }
            Ok(Some(before)) => vec![
                (msg!("report-before"), before),
                (msg!("report-after"), after),
            ],
            // The answer has made the tables that it reads.
            _ => vec![(msg!("report-after"), after)],
        };
        Self::new(exercise, sides)
    }

    /// After the solution's run and after the answer's. If they agree, it has only the second.
    pub(super) fn against_solution(
        exercise: &Exercise,
        solved: &Run,
        answered: (&Database, &[Report]),
        now: NaiveDateTime,
    ) -> Option<Self> {
        let report_on = |(database, reports)| {
            let tables = tables_for_report(exercise, database, reports, &solved.reports)?;
            run_report(exercise, tables, now).ok()?
        };
        let right = report_on((&solved.database, &solved.reports[..]))?;
        let yours = report_on(answered)?;

        let mut sides = Vec::new();
        if !are_same(&right, &yours) {
            sides.push((msg!("report-right"), right));
        }
        sides.push((msg!("report-yours"), yours));
        Self::new(exercise, sides)
    }

    fn new(exercise: &Exercise, sides: Vec<(Message, QueryResult)>) -> Option<Self> {
        let title = Argument::Authored(exercise.report.as_ref()?.title.clone());
        Some(Self {
            title: msg!("report-title", title = title),
            sides,
        })
    }
}

/// On a copy of the tables. `None` if the exercise has no report, or that is no query.
pub(super) fn run_report(
    exercise: &Exercise,
    tables: Database,
    now: NaiveDateTime,
) -> Result<Option<QueryResult>, Error> {
    let Some(report) = &exercise.report else {
        return Ok(None);
    };
    let dialect = tables.dialect();
    let script = Script::parse(report.sql(dialect), dialect);
    if let Some(error) = script.syntax_error() {
        return Err(error.clone());
    }

    let reports = Session::new(tables, now, Fixture::options()).run(&script);
    match reports.iter().find_map(|report| report.error.clone()) {
        Some(error) => Err(error),
        None => Ok(last_result(&reports)),
    }
}

/// The tables that a run has left. A query's rows are one more, whose columns have the solution's
/// names. `None` if they can't be taken for those columns.
pub(super) fn tables_for_report(
    exercise: &Exercise,
    database: &Database,
    reports: &[Report],
    solution: &[Report],
) -> Option<Database> {
    let mut tables = database.clone();
    if exercise.kind != LessonKind::Query {
        return Some(tables);
    }

    let (wanted, _) = solution.iter().rev().find_map(Report::rows)?;
    let (given, rows) = reports.iter().rev().find_map(Report::rows)?;
    if given.len() != wanted.len() {
        return None;
    }

    let mut columns = Vec::new();
    for (wanted, given) in wanted.iter().zip(given) {
        let ty = match given.ty {
            Type::Null => wanted.ty,
            ty if ty.is_number() == wanted.ty.is_number() => ty,
            _ => return None,
        };
        columns.push(Column::new(&wanted.name, ty));
    }
    tables.put_table(RESULT_TABLE, Table::new(columns).with_rows(rows.to_vec()));
    Some(tables)
}

fn are_same(one: &QueryResult, other: &QueryResult) -> bool {
    same_rows(&one.rows, &other.rows, |_| false)
}
