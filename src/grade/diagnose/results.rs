//! Mistakes in the rows of a query, or of a table that is not the dimension.

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};

use super::{Evidence, first_that_holds, subject};
use crate::course::{Exercise, ValueType};
use crate::diagnosis::Diagnosis::{self, *};
use crate::grade::checker::{Checker, Symptom};
use crate::grade::scenarios::{Event, LoadDay, Scenario};
use crate::grade::{Difference, Explanation};
use crate::msg;
use crate::scd::Row;
use crate::value::Value;

type Test = fn(&ResultEvidence) -> bool;

/// The causes come first. Counting the rows only says what the learner can see.
const TESTS: &[(Diagnosis, Test)] = &[
    (WrongOrder, has_the_right_rows),
    (FitsOnlyTheExample, ignores_the_data),
    (BoundaryDay, is_wrong_only_on_a_boundary),
    (RowsDropped, has_too_few_rows),
    (RowsDoubled, has_a_key_too_often),
    (ExtraRows, has_too_many_rows),
];

struct ResultEvidence<'a> {
    checker: &'a Checker<'a>,
    scenario: Option<&'a Scenario>,
    difference: &'a Difference,
    missing: Vec<&'a Row>,
    extra: Vec<&'a Row>,
}

pub fn diagnose(evidence: &Evidence, difference: &Difference) -> Explanation {
    let result = ResultEvidence {
        checker: evidence.checker,
        scenario: evidence.scenario,
        difference,
        missing: difference.missing_rows(),
        extra: difference.extra_rows(),
    };
    let diagnosis = first_that_holds(TESTS, &result).unwrap_or(WrongValues);

    // The answer's statements wrote such a table, so no condition "keeps a row out" of it. A key may
    // rightly have many rows there.
    let mut tables = evidence.exercise().tables.iter();
    let is_written = tables.any(|table| table.name == difference.name);
    let worded = |sentence| Explanation::worded(diagnosis, sentence);
    let explanation = match diagnosis {
        BoundaryDay if !has_times_of_day(evidence.exercise()) => {
            worded(msg!("diagnosis-boundary-date"))
        }
        RowsDropped if is_written => worded(msg!("diagnosis-row-not-written")),
        RowsDoubled | ExtraRows if is_written => worded(msg!("diagnosis-row-not-due")),
        WrongValues if is_written => worded(msg!("diagnosis-row-written-wrong")),
        _ => Explanation::new(diagnosis),
    };
    explanation
        .with("subject", subject(difference))
        .with("columns", result.differing_columns())
        .with("wanted", difference.expected.len())
        .with("got", difference.actual.len())
        .with("expected", result.first_of(&result.missing))
        .with("actual", result.first_of(&result.extra))
}

impl ResultEvidence<'_> {
    /// `(customer_id 1, city 'Lyon')`, since a row of bare dates can't be read.
    fn first_of(&self, rows: &[&Row]) -> String {
        let values = rows.first().copied().into_iter().flatten();
        let mut cells = Vec::new();
        for (column, value) in self.difference.columns.iter().zip(values) {
            cells.push(format!("{column} {}", value.literal()));
        }
        format!("({})", cells.join(", "))
    }

    /// Those in which the first missing row and the first extra one differ.
    fn differing_columns(&self) -> String {
        let mut names = Vec::new();
        if let (Some(missing), Some(extra)) = (self.missing.first(), self.extra.first()) {
            for (column, name) in self.difference.columns.iter().enumerate() {
                if missing.get(column) != extra.get(column) {
                    names.push(name.as_str());
                }
            }
        }
        names.join(", ")
    }
}

fn has_times_of_day(exercise: &Exercise) -> bool {
    let dimensions = exercise.dimensions().map(|target| &target.table);
    let tables = dimensions
        .chain(&exercise.tables)
        .chain([&exercise.source.table]);
    let mut fields = tables.flat_map(|table| &table.fields);
    fields.any(|field| field.ty == ValueType::Timestamp)
}

fn has_the_right_rows(result: &ResultEvidence) -> bool {
    result.missing.is_empty() && result.extra.is_empty()
}

/// The answer is right on the example, and gives the same rows with no data at all.
fn ignores_the_data(result: &ResultEvidence) -> bool {
    let (checker, actual) = (result.checker, &result.difference.actual);
    let Some(scenario) = result.scenario else {
        return false;
    };
    if actual.is_empty() || !checker.play(&checker.exercise().example).is_empty() {
        return false;
    }

    let mut no_data = scenario.clone();
    no_data.events.clear();
    no_data.facts.clear();
    no_data.beside.fill(Vec::new());

    let failures = checker.play_scenario(&no_data);
    match failures.first().map(|first| &first.symptom) {
        Some(Symptom::WrongResult(without_data)) => without_data.actual == *actual,
        _ => false,
    }
}

/// As with BETWEEN on half-open periods. A version changes within a day of a date that the answer
/// looks at, and the answer is right once that change is moved a little, both earlier and later.
fn is_wrong_only_on_a_boundary(result: &ResultEvidence) -> bool {
    let checker = result.checker;
    let Some(scenario) = result.scenario else {
        return false;
    };
    let boundary_days = days_on_a_boundary(checker, scenario);
    if boundary_days.is_empty() || scenario.events.iter().any(Event::is_late) {
        return false;
    }

    let mut moved = Vec::new();
    for shift in [TimeDelta::days(-3), TimeDelta::days(3)] {
        moved.extend(with_days_moved(checker, scenario, &boundary_days, shift));
    }
    !moved.is_empty()
        && moved.iter().all(|variation| checker.passes(variation))
        && !fails_inside_a_version(checker, scenario)
}

/// The days with a change that takes effect within a day of a fact, or of a date of the task.
fn days_on_a_boundary(checker: &Checker, scenario: &Scenario) -> Vec<usize> {
    let exercise = checker.exercise();
    let mut times: Vec<NaiveDateTime> = scenario.fact_times().collect();
    times.extend(&exercise.stated_dates);

    let mut days = Vec::new();
    for event in &scenario.events {
        let change = scenario.takes_effect(event, exercise).date();
        let is_near = |time: &NaiveDateTime| (time.date() - change).num_days().abs() <= 1;
        if times.iter().any(is_near) {
            days.push(event.day);
        }
    }
    days
}

/// `None` if that puts the days out of order, or the task rules it out.
fn with_days_moved(
    checker: &Checker,
    scenario: &Scenario,
    days: &[usize],
    shift: TimeDelta,
) -> Option<Scenario> {
    let exercise = checker.exercise();
    let last_day = scenario.days.len() - 1;

    let mut moved = scenario.clone();
    for (index, day) in moved.days.iter_mut().enumerate() {
        // An answer that runs once does so on the example's day.
        let is_fixed = index == last_day && !exercise.kind.repeats();
        if days.contains(&index) && !is_fixed {
            day.time += shift;
        }
    }

    let is_in_order = moved
        .days
        .is_sorted_by(|a, b| a.time.date() < b.time.date());
    if !is_in_order || !moved.is_allowed(exercise) {
        return None;
    }
    Some(moved)
}

/// A small move can take a fact out of a short version altogether. So the days are also pulled
/// apart, with each fact well after the day that it followed.
fn fails_inside_a_version(checker: &Checker, scenario: &Scenario) -> bool {
    let mut days = scenario.days.clone();
    for (from_last, day) in (0..).zip(days.iter_mut().rev()) {
        day.time -= TimeDelta::days(20 * from_last);
    }
    let well_inside = |date: NaiveDate| {
        let mut old_days = scenario.days.iter();
        match old_days.rposition(|day| day.time.date() <= date) {
            Some(followed) => days[followed].time.date() + TimeDelta::days(5),
            None => date,
        }
    };

    let mut stretched = scenario.clone();
    for cell in stretched.fact_cells_mut() {
        match cell {
            Value::Date(date) => *date = well_inside(*date),
            Value::Timestamp(time) => *time = well_inside(time.date()).and_time(time.time()),
            _ => {}
        }
    }
    stretched.days = days;

    // A fact that now lies after the last load needs a later one to bring it.
    if checker.exercise().kind.repeats() && !stretched.is_allowed(checker.exercise()) {
        let last = stretched.days.len() - 1;
        stretched.days.push(LoadDay::once(
            stretched.days[last].time + TimeDelta::days(10),
        ));
        for fact in stretched.facts.iter_mut().filter(|fact| fact.day == last) {
            fact.day += 1;
        }
    }
    stretched.is_allowed(checker.exercise()) && !checker.passes(&stretched)
}

/// As with an inner join where a fact may have no version.
fn has_too_few_rows(result: &ResultEvidence) -> bool {
    result.missing.len() > result.extra.len()
}

fn has_too_many_rows(result: &ResultEvidence) -> bool {
    result.missing.len() < result.extra.len()
}

/// As when a fact joins every version. A row's first column is taken for its key.
fn has_a_key_too_often(result: &ResultEvidence) -> bool {
    if !has_too_many_rows(result) {
        return false;
    }
    result.extra.iter().any(|row| {
        let allowed = count_with_key_of(row, &result.difference.expected).max(1);
        count_with_key_of(row, &result.difference.actual) > allowed
    })
}

fn count_with_key_of(row: &Row, rows: &[Row]) -> usize {
    let with_key = rows.iter().filter(|other| other.first() == row.first());
    with_key.count()
}
