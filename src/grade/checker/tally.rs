//! How far an answer's tables are from the right ones, after every run of a history.
//!
//! A check stops at the first thing that is wrong. Partial credit must compare wrong answers, so
//! here the history goes on, and each thing that the task asks for is measured by itself.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::inspection::Inspection;
use super::playthrough::Playthrough;
use super::{Checker, Symptom};
use crate::course::{History, LessonKind, Target};
use crate::diagnosis::Diagnosis;
use crate::grade::distance::{Mismatch, WrongCell};
use crate::grade::{Difference, task};
use crate::program::Run;
use crate::scd::Row;

/// One thing that is measured after a run. A number is a position among those of its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    Query,
    /// The dimension's rows, and then those of its current table.
    Dimension(usize),
    Observation(usize),
    FilledTable(usize),
    /// Surrogate keys, hashes, standing rows and readings of the clock.
    Upkeep,
    Source,
    Atomic,
}

/// What was measured on one history.
#[derive(Default)]
pub struct Tally {
    /// For each aspect, and for first runs and for reruns, the distance after each run. An error
    /// ends the history, and leaves these short.
    pub distances: BTreeMap<(Aspect, Pass), Vec<u32>>,
    /// In the dimension, each with the pass and the position of the run that left it.
    wrong_cells: Vec<(Pass, usize, WrongCell)>,
    /// Each result that a query gave.
    pub results: BTreeSet<Vec<Row>>,
    pub left_transaction_open: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    First,
    Rerun,
}

impl Checker<'_> {
    pub fn tally(&self, history: &History) -> Tally {
        let tally = RefCell::default();
        let mut playthrough = Playthrough::new(self, history, self.options(history));
        playthrough.tally = Some(&tally);
        let failures = playthrough.finish();

        let mut tally: Tally = tally.into_inner();
        tally.left_transaction_open = failures.iter().any(|failure| {
            matches!(&failure.symptom, Symptom::Obvious(explanation)
                if explanation.diagnosis == Diagnosis::OpenTransaction)
        });
        tally
    }
}

impl Tally {
    /// Those in the dimension.
    pub fn wrong_cells(&self) -> impl Iterator<Item = &WrongCell> {
        self.wrong_cells.iter().map(|(_, _, cell)| cell)
    }

    /// Takes some of those for right.
    pub fn forgive(&mut self, is_forgiven: impl Fn(&WrongCell) -> bool) {
        for (pass, run, _) in self
            .wrong_cells
            .extract_if(.., |(_, _, cell)| is_forgiven(cell))
        {
            if let Some(distances) = self.distances.get_mut(&(Aspect::Dimension(0), pass)) {
                distances[run] -= 1;
            }
        }
    }

    pub(super) fn measure(&mut self, inspection: &Inspection, run: &Run, pass: Pass) {
        let exercise = inspection.checker.exercise();
        let mut found = Vec::new();

        if exercise.kind == LessonKind::Query {
            found.extend(self.of_query(inspection, run));
        } else {
            if let Some(target) = &exercise.dimension {
                found.extend(self.of_dimension(inspection, target, run, pass));
            }
            found.extend(of_rest(inspection, run));
        }
        found.push((Aspect::Source, inspection.check_source(run).is_err().into()));
        if exercise.atomic {
            let is_torn = inspection.check_atomicity(run).is_err();
            found.push((Aspect::Atomic, is_torn.into()));
        }

        for (aspect, distance) in found {
            let so_far = self.distances.entry((aspect, pass)).or_default();
            so_far.push(distance);
        }
    }

    fn of_query(&mut self, inspection: &Inspection, run: &Run) -> Option<(Aspect, u32)> {
        let expected = inspection.result_of(&inspection.solution?.reports);
        let actual = inspection.result_of(&run.reports);

        let mut distance = Mismatch::of_results(&expected, &actual).distance;
        let is_out_of_order = inspection.checker.exercise().ordered && expected.rows != actual.rows;
        if distance == 0 && is_out_of_order {
            distance = 1;
        }
        self.results.insert(actual.rows);
        Some((Aspect::Query, distance))
    }

    fn of_dimension(
        &mut self,
        inspection: &Inspection,
        target: &Target,
        run: &Run,
        pass: Pass,
    ) -> Vec<(Aspect, u32)> {
        let earlier_runs = self
            .distances
            .get(&(Aspect::Upkeep, pass))
            .map_or(0, Vec::len);

        let mut found = Vec::new();
        let tables = inspection.each_table_of(target, &run.database);
        for (position, table) in tables.into_iter().enumerate() {
            let mut distance = u32::from(!table.is_readable);
            if let Some(difference) = table.difference {
                let mismatch = Mismatch::of(&difference, target.model_of(&difference.name));
                distance += mismatch.distance;
                if position == 0 {
                    let cells = mismatch.wrong_cells.into_iter();
                    self.wrong_cells
                        .extend(cells.map(|cell| (pass, earlier_runs, cell)));
                }
            }
            found.push((Aspect::Dimension(position), distance));
        }

        // While the rows are wrong, the rest can't be told, and is not held against the answer.
        let has_right_rows = found.iter().all(|(_, distance)| *distance == 0);
        let is_ill_kept =
            has_right_rows && inspection.check_dimension(target, &run.database).is_err();
        found.push((Aspect::Upkeep, is_ill_kept.into()));
        found
    }
}

/// The observations, and the other tables that the answer fills.
fn of_rest(inspection: &Inspection, run: &Run) -> Vec<(Aspect, u32)> {
    let Some(solution) = inspection.solution else {
        return Vec::new();
    };
    let mut found = Vec::new();

    for (position, script) in inspection.checker.observations.iter().enumerate() {
        let expected = inspection.result_of(&inspection.observe(script, &solution.database));
        let reports = inspection.observe(script, &run.database);
        let has_failed = reports.iter().any(|report| report.error.is_some());
        let actual = inspection.result_of(if has_failed { &[] } else { &reports });

        let distance = Mismatch::of_results(&expected, &actual).distance + u32::from(has_failed);
        found.push((Aspect::Observation(position), distance));
    }

    let exercise = inspection.checker.exercise();
    for (position, table) in exercise.tables.iter().enumerate() {
        if task::is_read_only(exercise, table) {
            continue;
        }
        let of_rows = |difference: Difference| Mismatch::of(&difference, None).distance;
        let distance = match inspection.compare_filled(table, &solution.database, &run.database) {
            Ok(difference) => difference.map_or(0, of_rows),
            // It was dropped, or has other columns.
            Err(_) => u32::MAX,
        };
        found.push((Aspect::FilledTable(position), distance));
    }
    found
}
