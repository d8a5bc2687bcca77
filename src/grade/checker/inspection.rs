//! The checks after one run, and what they hold it against.

use std::rc::Rc;

use chrono::NaiveDateTime;

use super::{Checker, Symptom, Watch};
use crate::course::{Day, LessonKind, TableSpec};
use crate::fixture::ExpectedDimension;
use crate::grade::compare::comparable;
use crate::grade::read_table::Shape;
use crate::grade::run_times::RunTimes;
use crate::grade::{Difference, task};
use crate::program::Run;
use crate::scd::Row;
use crate::sql::{Database, Options};

/// What one run is judged against.
pub struct Inspection<'a> {
    pub checker: &'a Checker<'a>,
    pub options: Options,
    pub day: &'a Day,
    /// The tables as the run found them.
    pub before: &'a Database,
    /// The tables once the day's rows had come. A trigger has done its work by then.
    pub delivered: &'a Database,
    /// What the SCD model says that the dimension holds, unless the solution is what says so.
    pub expected: Option<&'a ExpectedDimension<'a>>,
    /// The solution's run of the same day, if anything is compared with it.
    pub solution: Option<&'a Run>,
    pub run_times: &'a RunTimes,
    /// When the runs were over.
    pub now: NaiveDateTime,
    /// If there is one, all but the part's own dimension is left to it.
    pub watch: Option<&'a Watch<'a>>,
}

impl Inspection<'_> {
    /// Everything that the task asks for: a query's rows, or the dimension and the other tables.
    pub fn check_results(&self, run: &Run) -> Result<(), Symptom> {
        let exercise = self.checker.exercise();
        if exercise.kind == LessonKind::Query
            && let Some(solution) = self.solution
        {
            return self.check_query(run, solution);
        }

        if let Some(target) = &exercise.dimension {
            self.check_dimension(target, &run.database)?;
        }
        if let Some(watch) = self.watch {
            watch.inspect(self, run);
        } else if self.checker.judges_rest {
            self.check_rest(run)?;
        }
        Ok(())
    }

    /// What the task asks for besides dimensions.
    pub fn check_rest(&self, run: &Run) -> Result<(), Symptom> {
        if let Some(solution) = self.solution {
            self.check_observations(&run.database, &solution.database)?;
            self.check_filled_tables(&run.database, &solution.database)?;
        }
        Ok(())
    }

    /// The tables that the answer was only to read are as they were.
    pub fn check_source(&self, run: &Run) -> Result<(), Symptom> {
        // What a user's own load does to its source is its own affair.
        if self.checker.fixture.has_own_tables() {
            return Ok(());
        }

        let exercise = self.checker.exercise();
        for source in exercise.sources() {
            if !source.table.name.is_empty() {
                self.check_unchanged(&source.table, run)?;
            }
        }
        for table in &exercise.tables {
            if task::is_read_only(exercise, table) {
                self.check_unchanged(table, run)?;
            }
        }
        if exercise.kind == LessonKind::Query {
            for target in exercise.dimensions() {
                self.check_unchanged(&target.table, run)?;
            }
        }
        Ok(())
    }

    fn check_unchanged(&self, table: &TableSpec, run: &Run) -> Result<(), Symptom> {
        let difference = match self.compare_table(table, self.delivered, &run.database, &|_| false)
        {
            Ok(None) => return Ok(()),
            Ok(Some(difference)) => difference,
            // It was dropped, or its columns were changed, so there are no rows to show.
            Err(_) => Difference {
                name: table.name.clone(),
                ..Difference::default()
            },
        };
        Err(Symptom::SourceChanged(difference.into()))
    }

    /// The tables besides the dimension that the answer fills are as the solution leaves them.
    fn check_filled_tables(&self, actual: &Database, expected: &Database) -> Result<(), Symptom> {
        let exercise = self.checker.exercise();
        for table in &exercise.tables {
            if !task::is_read_only(exercise, table)
                && let Some(difference) = self.compare_filled(table, expected, actual)?
            {
                return Err(Symptom::WrongResult(difference.into()));
            }
        }
        Ok(())
    }

    pub(super) fn compare_filled(
        &self,
        table: &TableSpec,
        expected: &Database,
        actual: &Database,
    ) -> Result<Option<Difference>, Symptom> {
        let is_free = |column| task::is_free_in(self.checker.exercise(), table, column);
        self.compare_table(table, expected, actual, &is_free)
    }

    /// How a table differs between two databases, if it does.
    fn compare_table(
        &self,
        table: &TableSpec,
        expected: &Database,
        actual: &Database,
        is_free: &dyn Fn(usize) -> bool,
    ) -> Result<Option<Difference>, Symptom> {
        // Storage is copy-on-write, so a table that nothing wrote to is the very same one.
        if let (Some(a), Some(b)) = (expected.table(&table.name), actual.table(&table.name))
            && Rc::ptr_eq(a, b)
        {
            return Ok(None);
        }

        let shape = Shape {
            spec: table,
            may_have_more: false,
            has_any_type: is_free,
        };
        let expected = comparable(self.run_times.snap(self.read(&shape, expected)?), is_free);
        let actual = comparable(self.run_times.snap(self.read(&shape, actual)?), is_free);
        if expected == actual {
            return Ok(None);
        }
        Ok(Some(Difference {
            name: table.name.clone(),
            columns: table.names(),
            before: Vec::new(),
            expected,
            actual,
        }))
    }

    pub fn read(&self, shape: &Shape, database: &Database) -> Result<Vec<Row>, Symptom> {
        shape
            .read(database, self.now)
            .map_err(Symptom::of_wrong_shape)
    }
}
