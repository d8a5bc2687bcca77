//! The goal: what the example's tables should hold, for a learner to hold their own against.
//!
//! It comes from the same comparisons as a verdict, so whatever a check leaves free is free here:
//! surrogate keys, hashes, the order of rows, the names of a query's columns, the moment within a
//! run. It also follows the learner's own way through the example:
//!
//! ```text
//! day 1   ran at 09:00                  the goal has this load
//! day 2   went on without a run         and not this one, as a right load would not
//! day 3   set the clock to April        so today's versions start in April
//! ```

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use super::inspection::Inspection;
use super::results::{first_error, last_result};
use super::{Checker, QueryResult};
use crate::course::{Arrival, Day, Exercise, History, LessonKind, Oracle, TableSpec};
use crate::fixture::ExpectedDimension;
use crate::grade::compare::{comparable, same_rows};
use crate::grade::counterexample::show_as_stored;
use crate::grade::read_table::Shape;
use crate::grade::run_times::RunTimes;
use crate::grade::{Difference, Figures, task};
use crate::message::Message;
use crate::msg;
use crate::program::Run;
use crate::sql::{Database, Report};

/// One of the example's load days, as the learner went through it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct VisitedDay {
    /// When its load began, or if there has been none, when its rows arrived.
    pub at: NaiveDateTime,
    /// When that load was over.
    pub loaded_by: Option<NaiveDateTime>,
}

/// What the learner has before them.
pub struct Attempt<'a> {
    /// The last is today.
    pub days: &'a [VisitedDay],
    pub before: &'a Database,
    pub after: &'a Database,
    /// Those of the run that led from the one to the other, if it was a run.
    pub reports: &'a [Report],
    pub now: NaiveDateTime,
}

pub struct Goal {
    /// The time of the load after which it holds.
    pub at: NaiveDateTime,
    pub tables: Vec<GoalTable>,
    /// For a query, the exercise's report on its rows.
    pub figures: Option<Figures>,
}

pub struct GoalTable {
    /// Without the columns in which any values will do.
    pub rows: Difference,
    /// The names of those.
    pub free_columns: Vec<String>,
    pub standing: Standing,
    /// Whether the rows are those of one of the task's observations.
    pub is_observed: bool,
}

/// How the learner's rows stand to those of the goal.
pub enum Standing {
    /// They have no such table or result yet.
    Absent,
    /// Theirs can't be compared row by row, for this reason.
    Unlike(Message),
    Differs,
    Met,
}

impl Goal {
    /// `None` if the lesson's own scripts fail, or the clock was set back before an earlier load.
    pub fn of(exercise: &Exercise, attempt: &Attempt) -> Option<Self> {
        let checker = Checker::of(exercise, attempt.after.dialect(), None).ok()?;
        let history = history_as_visited(exercise, attempt.days)?;
        let today = history.days.last()?;

        let mut run_times = RunTimes::default();
        let mut runs = Vec::new();
        for day in attempt.days {
            run_times.add(day.at, day.loaded_by.unwrap_or(day.at));
            runs.push(usize::from(day.loaded_by.is_some()));
        }
        *runs.last_mut()? = 1;

        let mut solved = None;
        if exercise.needs_solution() {
            let solution = checker.fixture.solution().ok()?;
            solved = Some(checker.play_unchecked(solution, &history, &runs, &mut run_times)?);
        }
        let inspection = Inspection {
            checker: &checker,
            options: checker.options(&history),
            day: today,
            before: attempt.before,
            delivered: attempt.before,
            expected: None,
            solution: solved.as_ref(),
            run_times: &run_times,
            now: attempt.now,
            watch: None,
        };

        let mut goal = Self {
            at: today.at,
            tables: Vec::new(),
            figures: None,
        };
        if exercise.kind == LessonKind::Query {
            let solved = solved.as_ref()?;
            let (expected, actual) = (last_result(&solved.reports)?, last_result(attempt.reports));
            goal.tables
                .push(inspection.goal_of_result("", expected, actual));

            let answered = (attempt.after, attempt.reports);
            goal.figures = Figures::against_solution(exercise, solved, answered, attempt.now);
        } else {
            goal.add_dimensions(&inspection, &history, &runs, attempt.after);
            if let Some(solved) = &solved {
                goal.add_rest(&inspection, solved, attempt.after);
            }
        }

        for table in &mut goal.tables {
            show_as_stored(&mut table.rows.expected, checker.fixture.writer());
            show_as_stored(&mut table.rows.actual, checker.fixture.writer());
        }
        Some(goal)
    }

    pub fn is_met(&self) -> bool {
        let mut tables = self.tables.iter();
        tables.all(|table| matches!(table.standing, Standing::Met))
    }

    fn add_dimensions(
        &mut self,
        inspection: &Inspection,
        history: &History,
        runs: &[usize],
        after: &Database,
    ) {
        for part in inspection.checker.exercise().all_parts() {
            let (Some(target), Some(mut model)) = (&part.dimension, ExpectedDimension::new(part))
            else {
                continue;
            };
            for (index, day) in part.own_history(history).days.iter().enumerate() {
                if index < history.past || runs[index - history.past] > 0 {
                    model.advance(day);
                }
            }

            let of_part = Inspection {
                expected: (part.oracle == Oracle::Model).then_some(&model),
                ..*inspection
            };
            self.tables.extend(of_part.goal_of_dimension(target, after));
        }
    }

    /// The other tables that the answer fills, and then the observations.
    fn add_rest(&mut self, inspection: &Inspection, solved: &Run, after: &Database) {
        let checker = inspection.checker;
        let exercise = checker.exercise();
        for table in &exercise.tables {
            let goal = inspection.goal_of_filled_table(table, &solved.database, after);
            self.tables.extend(goal);
        }

        for (observation, script) in exercise.observations.iter().zip(&checker.observations) {
            let name = &observation.name;
            let is_shown = self.tables.iter().any(|table| table.rows.name == *name);
            if is_shown || !is_plain_query(&observation.sql) {
                continue;
            }

            let result_on = |database| {
                let reports = inspection.observe(script, database);
                last_result(&reports).filter(|_| first_error(&reports).is_none())
            };
            if let Some(expected) = result_on(&solved.database) {
                let goal = inspection.goal_of_result(name, expected, result_on(after));
                self.tables.push(goal);
            }
        }
    }
}

impl GoalTable {
    /// `is_free` is asked about the positions of the columns.
    pub(super) fn new(
        mut rows: Difference,
        is_free: &dyn Fn(usize) -> bool,
        standing: Standing,
    ) -> Self {
        Self {
            free_columns: rows.remove_columns(is_free),
            rows,
            standing,
            is_observed: false,
        }
    }
}

impl Standing {
    pub(super) fn of_rows(are_right: bool) -> Self {
        if are_right { Self::Met } else { Self::Differs }
    }

    /// Of a table that could not be read as the task describes it.
    pub(super) fn of_unreadable(table: &TableSpec, database: &Database, why: Message) -> Self {
        match database.entry(&table.name) {
            Some(_) => Self::Unlike(why),
            None => Self::Absent,
        }
    }
}

impl Inspection<'_> {
    /// The answer's own result has no name, as an observation has.
    fn goal_of_result(
        &self,
        name: &str,
        expected: QueryResult,
        actual: Option<QueryResult>,
    ) -> GoalTable {
        let mut rows = Difference {
            name: name.to_owned(),
            columns: expected.columns,
            expected: self.run_times.snap(expected.rows),
            ..Difference::default()
        };

        let standing = match actual {
            None => Standing::Absent,
            Some(actual) if actual.columns.len() != rows.columns.len() => Standing::Unlike(msg!(
                "goal-columns",
                expected = rows.columns.len(),
                found = actual.columns.len()
            )),
            Some(actual) => {
                rows.actual = self.run_times.snap(actual.rows);
                let has_right_rows = same_rows(&rows.expected, &rows.actual, |_| false);
                let order_counts = name.is_empty() && self.checker.exercise().ordered;
                if has_right_rows && order_counts && rows.expected != rows.actual {
                    Standing::Unlike(msg!("goal-order"))
                } else {
                    Standing::of_rows(has_right_rows)
                }
            }
        };
        GoalTable {
            is_observed: !name.is_empty(),
            ..GoalTable::new(rows, &|_| false, standing)
        }
    }

    /// `None` if the answer has nothing to write in it that is compared. An observation then shows
    /// what its keys point at.
    fn goal_of_filled_table(
        &self,
        table: &TableSpec,
        solved: &Database,
        after: &Database,
    ) -> Option<GoalTable> {
        let is_free = |column| task::is_free_in(self.checker.exercise(), table, column);
        let mut columns = 0..table.fields.len();
        let has_blank = columns.any(|column| table.fields[column].blank && !is_free(column));
        if table.arrival != Arrival::Never && !has_blank {
            return None;
        }

        let shape = Shape {
            spec: table,
            may_have_more: false,
            has_any_type: &is_free,
        };
        let read = |database| {
            let rows = shape.read(database, self.now)?;
            Ok(comparable(self.run_times.snap(rows), is_free))
        };

        let mut rows = Difference {
            name: table.name.clone(),
            columns: table.names(),
            expected: read(solved).ok()?,
            ..Difference::default()
        };
        let standing = match read(after) {
            Ok(actual) => {
                rows.actual = actual;
                Standing::of_rows(rows.expected == rows.actual)
            }
            Err(why) => Standing::of_unreadable(table, after, why),
        };
        Some(GoalTable::new(rows, &is_free, standing))
    }
}

/// The example up to today. An answer that runs once is always checked at the example's own time.
fn history_as_visited(exercise: &Exercise, visited: &[VisitedDay]) -> Option<History> {
    let mut history = exercise.example.clone();
    history.days.truncate(history.past + visited.len());
    if history.loads().len() != visited.len() {
        return None;
    }

    if exercise.kind.repeats() {
        for (day, visit) in history.days[history.past..].iter_mut().zip(visited) {
            day.at = visit.at;
        }
    }
    let is_in_order = |pair: &[Day]| pair[0].at <= pair[1].at;
    history.days.windows(2).all(is_in_order).then_some(history)
}

/// Other observations put the answer to a test, by calling it or by writing to its tables. Their
/// rows are in no table that the learner can see.
fn is_plain_query(sql: &str) -> bool {
    let sql = sql.trim().trim_end_matches(';').to_ascii_lowercase();
    (sql.starts_with("select") || sql.starts_with("with")) && !sql.contains(';')
}
