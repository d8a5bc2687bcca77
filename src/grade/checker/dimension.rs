//! The checks of the dimension: its rows, its current table if it has one, and what a lost
//! connection would leave of it.

use super::inspection::Inspection;
use super::{Event, GoalTable, Standing, Symptom};
use crate::course::{LessonKind, TableSpec, Target};
use crate::grade::Difference;
use crate::grade::compare::{in_order_of_history, is_free, same_rows};
use crate::grade::read_table::Shape;
use crate::message::Message;
use crate::program::Run;
use crate::scd::{Dimension, Key, Row};
use crate::sql::Database;

/// A table that the model describes: the dimension, or the current table beside it.
#[derive(Clone, Copy)]
pub struct Modelled<'a> {
    pub target: &'a Target,
    pub table: &'a TableSpec,
    pub model: &'a Dimension,
}

/// Its rows around one run, with their times snapped.
pub struct Loaded<'a> {
    pub of: Modelled<'a>,
    /// There are none if the answer has yet to make the table.
    pub before: Vec<Row>,
    pub actual: Vec<Row>,
}

/// How the rows of one table are wrong, if they are.
#[cfg(feature = "class")]
pub struct ComparedTable {
    /// If it is missing or has other columns, it counts as empty.
    pub is_readable: bool,
    pub difference: Option<Box<Difference>>,
}

impl Inspection<'_> {
    /// The faults that end a history are looked for first.
    pub fn check_dimension(&self, target: &Target, after: &Database) -> Result<(), Symptom> {
        let dimension = Modelled::dimension(target);
        let stored = self.stored_rows(dimension, after)?;
        let rows_with_gap = self.rows_with_gap(dimension, &stored);

        let history = self.loaded(dimension, stored);
        if let Some(difference) = self.wrong_rows(&history, rows_with_gap)? {
            return Err(Symptom::WrongDimension(difference));
        }
        self.check_hashes(&history)?;

        if let Some(table) = Modelled::current_table(target) {
            let current = self.loaded(table, self.stored_rows(table, after)?);
            if let Some(difference) = self.wrong_rows(&current, None)? {
                return Err(Symptom::WrongResult(difference));
            }
            self.check_hashes(&current)?;
            current.check_standing_rows()?;
            current.check_surrogate_keys(Some(&history))?;
        }
        history.check_standing_rows()?;
        history.check_surrogate_keys(None)
    }

    /// The dimension and then its current table, whether or not the first is right.
    #[cfg(feature = "class")]
    pub fn each_table_of(&self, target: &Target, after: &Database) -> Vec<ComparedTable> {
        let mut tables = vec![Modelled::dimension(target)];
        tables.extend(Modelled::current_table(target));

        let mut compared = Vec::new();
        for table in tables {
            let stored = self.stored_rows(table, after);
            let is_readable = stored.is_ok();
            let loaded = self.loaded(table, stored.unwrap_or_default());
            compared.push(ComparedTable {
                is_readable,
                difference: self.wrong_rows(&loaded, None).unwrap_or_default(),
            });
        }
        compared
    }

    /// What the dimension and its current table should hold, beside what they do.
    pub(super) fn goal_of_dimension(&self, target: &Target, after: &Database) -> Vec<GoalTable> {
        let mut tables = vec![Modelled::dimension(target)];
        tables.extend(Modelled::current_table(target));
        let goals = tables.into_iter();
        goals
            .filter_map(|table| self.goal_of_modelled(table, after))
            .collect()
    }

    fn goal_of_modelled(&self, table: Modelled, after: &Database) -> Option<GoalTable> {
        let (stored, unreadable) = match self.read_modelled(table, after) {
            Ok(rows) => (rows, None),
            Err(why) => (
                Vec::new(),
                Some(Standing::of_unreadable(table.table, after, why)),
            ),
        };
        let rows_with_gap = self.rows_with_gap(table, &stored);
        let loaded = self.loaded(table, stored);

        let mut difference = self.wrong_rows(&loaded, rows_with_gap).ok()?;
        if difference.is_none() {
            difference = loaded
                .check_standing_rows()
                .err()
                .and_then(Symptom::into_difference)
                .map(Box::new);
        }

        // A script that only reads its dimension has its goal elsewhere.
        let is_given =
            self.checker.exercise().kind == LessonKind::Script && !table.target.made_by_answer;
        if is_given && difference.is_none() && loaded.before == loaded.actual {
            return None;
        }

        let standing = unreadable.unwrap_or(Standing::of_rows(difference.is_none()));
        let rows =
            difference.unwrap_or_else(|| table.difference(&[], &loaded.actual, &loaded.actual));
        Some(GoalTable::new(
            *rows,
            &|column| is_free(table.model, column),
            standing,
        ))
    }

    /// Snapping hides a gap between two readings of the clock, so it is looked for first.
    fn rows_with_gap(&self, table: Modelled, stored: &[Row]) -> Option<Vec<Row>> {
        let gap = self.run_times.find_gap(table.model, stored);
        gap.map(|_| stored.to_vec())
    }

    /// After each commit, the dimension is either as the run found it or as the run left it. So is
    /// its current table.
    pub fn check_atomicity(&self, run: &Run) -> Result<(), Symptom> {
        let exercise = self.checker.exercise();
        let target = match &exercise.dimension {
            Some(target) if exercise.atomic => target,
            _ => return Ok(()),
        };
        let mut tables = vec![Modelled::dimension(target)];
        tables.extend(Modelled::current_table(target));

        let rows_in = |database: &Database| -> Vec<Vec<Row>> {
            let rows_of = |&table: &Modelled| {
                let stored = self.stored_rows(table, database).unwrap_or_default();
                in_order_of_history(table.model, stored, &[])
            };
            tables.iter().map(rows_of).collect()
        };
        let (before, after) = (rows_in(self.before), rows_in(&run.database));

        for (statement, database) in &run.commits {
            let committed = rows_in(database);
            if committed == before || committed == after {
                continue;
            }
            let unfinished = usize::from(committed[0] == after[0]);
            let difference = tables[unfinished].difference(
                &before[unfinished],
                &after[unfinished],
                &committed[unfinished],
            );
            let event = Event::LostConnection(*statement);
            self.checker.note(event, self.now, self.before, database);
            return Err(Symptom::PartialCommit {
                statement: *statement,
                difference,
            });
        }
        Ok(())
    }

    /// How the rows of the source's keys are wrong, if they are. `rows_with_gap` are the same rows
    /// before they were snapped, if that hid a fault.
    fn wrong_rows(
        &self,
        loaded: &Loaded,
        rows_with_gap: Option<Vec<Row>>,
    ) -> Result<Option<Box<Difference>>, Symptom> {
        let (table, actual) = (loaded.of, &loaded.actual);
        let is_right =
            |expected: &[Row]| same_rows(expected, actual, |column| is_free(table.model, column));
        // They have a check of their own.
        let with_standing_rows = |mut rows: Vec<Row>| {
            rows.retain(|row| !table.is_standing(row));
            rows.extend(actual.iter().filter(|row| table.is_standing(row)).cloned());
            rows
        };

        let expected = match (self.expected, self.solution) {
            (Some(expected), _) => {
                // Most right loads have the usual habits, and those cost the least to derive.
                let usual = with_standing_rows(expected.ledger.rows_of(table.model));
                if rows_with_gap.is_none() && is_right(&usual) {
                    return Ok(None);
                }
                expected.ledger.rows_like(table.model, actual)
            }
            (None, Some(solution)) => {
                let rows = self.stored_rows(table, &solution.database);
                let rows = rows.map_err(Symptom::blame_lesson)?;
                self.run_times.snap_versions(table.model, rows)
            }
            (None, None) => Vec::new(),
        };
        let expected = with_standing_rows(expected);

        let shown = match &rows_with_gap {
            _ if !is_right(&expected) => actual,
            Some(stored) => stored,
            None => return Ok(None),
        };
        Ok(Some(table.difference(&loaded.before, &expected, shown)))
    }

    fn loaded<'t>(&self, table: Modelled<'t>, stored: Vec<Row>) -> Loaded<'t> {
        let before = self.stored_rows(table, self.before).unwrap_or_default();
        Loaded {
            of: table,
            before: self.run_times.snap_versions(table.model, before),
            actual: self.run_times.snap_versions(table.model, stored),
        }
    }

    pub(super) fn stored_rows(
        &self,
        table: Modelled,
        database: &Database,
    ) -> Result<Vec<Row>, Symptom> {
        self.read_modelled(table, database)
            .map_err(Symptom::of_wrong_shape)
    }

    fn read_modelled(&self, table: Modelled, database: &Database) -> Result<Vec<Row>, Message> {
        let shape = Shape {
            spec: table.table,
            may_have_more: table.target.made_by_answer,
            has_any_type: &|column| table.model.columns[column].role.has_any_type(),
        };
        shape.read(database, self.now)
    }
}

impl Loaded<'_> {
    /// Each standing row is as the run found it. One that was not there, the run may have made.
    fn check_standing_rows(&self) -> Result<(), Symptom> {
        let Modelled { target, model, .. } = self.of;
        let is_dimension = self.of.table.name == target.table.name;
        if target.standing.is_empty() {
            return Ok(());
        }

        let mut expected = self.actual.clone();
        expected.retain(|row| !self.of.is_standing(row));
        let mut seen: Vec<Key> = Vec::new();
        for declared in &target.standing {
            let key = target.model.key_of(declared);
            if seen.contains(&key) {
                continue;
            }
            let of_key = |rows: &[Row]| -> Vec<Row> {
                let rows = rows.iter().filter(|row| model.key_of(row) == key);
                rows.cloned().collect()
            };

            let mut rows = of_key(&self.before);
            if rows.is_empty() {
                rows = of_key(&self.actual);
            }
            if rows.is_empty() && is_dimension {
                rows.push(declared.clone());
            }
            expected.extend(rows);
            seen.push(key);
        }

        if same_rows(&expected, &self.actual, |column| is_free(model, column)) {
            return Ok(());
        }
        let difference = self.of.difference(&self.before, &expected, &self.actual);
        Err(Symptom::WrongResult(difference))
    }
}

impl<'a> Modelled<'a> {
    fn dimension(target: &'a Target) -> Self {
        Self {
            target,
            table: &target.table,
            model: &target.model,
        }
    }

    fn current_table(target: &'a Target) -> Option<Self> {
        let current = target.current.as_ref()?;
        Some(Self {
            target,
            table: &current.table,
            model: &current.model,
        })
    }

    pub fn is_standing(self, row: &Row) -> bool {
        let target = self.target;
        !target.standing.is_empty() && target.is_standing(&self.model.key_of(row))
    }

    fn difference(self, before: &[Row], expected: &[Row], actual: &[Row]) -> Box<Difference> {
        let in_order = |rows: &[Row]| in_order_of_history(self.model, rows.to_vec(), expected);
        Box::new(Difference {
            name: self.table.name.clone(),
            columns: self.table.names(),
            before: in_order(before),
            expected: in_order(expected),
            actual: in_order(actual),
        })
    }
}
