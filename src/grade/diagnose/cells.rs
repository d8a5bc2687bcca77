//! Mistakes in one cell, of a key that has as many rows as it should.
//!
//! `dimension.rs` lists the variables that the sentences may use.

use chrono::TimeDelta;

use super::key_evidence::KeyEvidence;
use super::{first_that_holds, missed_change};
use crate::diagnosis::Diagnosis::{self, *};
use crate::grade::checker::Symptom;
use crate::grade::scenarios::{Scenario, USUAL_LENGTH};
use crate::scd::{Ends, Role, Row, ScdType};
use crate::value::Value;

type Tests = &'static [(Diagnosis, fn(&WrongCell) -> bool)];

/// The situation gives the mistake away, whatever value was written.
const BY_SITUATION: Tests = &[
    (WrongDuplicateKept, is_from_one_of_several_rows),
    (OpenEndConvention, should_mark_an_open_end),
    (HistoryRewritten, is_settled_history),
    (OriginalOverwritten, is_an_original_value),
    (PreviousOnNewCustomer, tells_the_past_of_a_new_key),
    (PreviousLost, is_a_previous_value_that_should_stay),
    (NeedlessChangeDate, is_a_change_date_that_should_stay),
    (OldValueCarried, is_the_old_value_in_a_new_version),
];

/// What was written gives it away, or failing that the column's role.
const BY_VALUE: Tests = &[
    (NullAndEmptyConfused, swaps_null_and_empty_text),
    (TextCut, has_lost_part_of_its_text),
    (PreviousNotKept, is_a_previous_value),
    (StaleCurrentValue, should_be_the_latest_on_every_version),
    (ValueNotOverwritten, is_an_attribute_that_stayed),
    (BackdatedStart, starts_years_before_the_key),
    (FixedDate, is_the_same_date_on_any_day),
    (EndDateConvention, ends_one_tick_off),
    (WrongStartDate, is_a_start),
    (WrongEndDate, is_an_end),
    (WrongChangeDate, is_a_change_date),
    (FlagDisagrees, is_the_current_flag),
];

pub struct WrongCell<'a> {
    key: &'a KeyEvidence<'a>,
    /// Positions among the key's rows, and among the dimension's columns.
    pub row: usize,
    pub column: usize,
    role: Role,
    pub expected: &'a Value,
    pub actual: &'a Value,
    /// The cell's row as it was before the load. `None` if the row is new.
    row_before: Option<&'a Row>,
}

impl<'a> WrongCell<'a> {
    pub fn first_of(key: &'a KeyEvidence<'a>) -> Option<Self> {
        for (index, (expected, actual)) in key.expected.iter().zip(&key.actual).enumerate() {
            if let Some(column) = expected.iter().zip(actual).position(|(a, b)| a != b) {
                return Some(Self {
                    key,
                    row: index,
                    column,
                    role: key.model.columns[column].role,
                    expected: &expected[column],
                    actual: &actual[column],
                    row_before: key.before.get(index),
                });
            }
        }
        None
    }

    pub fn diagnose(&self) -> Diagnosis {
        first_that_holds(BY_SITUATION, self)
            .or_else(|| self.as_missed_change())
            .or_else(|| first_that_holds(BY_VALUE, self))
            .unwrap_or(WrongValue)
    }

    /// The source's column that the cell takes its values from.
    pub fn source_column(&self) -> Option<usize> {
        match self.role {
            Role::Attribute(column, _) | Role::Previous(column) | Role::Current(column) => {
                Some(column)
            }
            _ => None,
        }
    }

    /// Whether it was written to, although changes in its column are to be ignored.
    pub fn is_ignored_and_was_set(&self) -> bool {
        matches!(self.role, Role::Attribute(_, ScdType::Untracked)) && self.should_stay()
    }

    pub fn differs_in_case_alone(&self) -> bool {
        let in_lower_case = |value: &Value| value.as_text().map(str::to_lowercase);
        self.actual.as_text().is_some()
            && in_lower_case(self.actual) == in_lower_case(self.expected)
    }

    pub fn belongs_in_another_column(&self) -> bool {
        !self.actual.is_null() && self.key.expected[self.row].contains(self.actual)
    }

    /// If the cell was left alone and the change is an odd one, the oddity is the cause.
    fn as_missed_change(&self) -> Option<Diagnosis> {
        if !self.has_stayed() {
            return None;
        }
        missed_change::by_its_values(self.key)
    }

    fn should_stay(&self) -> bool {
        self.row_before
            .is_some_and(|row| row[self.column] == *self.expected)
    }

    fn has_stayed(&self) -> bool {
        self.row_before
            .is_some_and(|row| row[self.column] == *self.actual)
    }

    /// For a date, by how much it is too early.
    fn too_early_by(&self) -> Option<TimeDelta> {
        let column = &self.key.model.columns[self.column];
        Some(column.time_in(self.expected)? - column.time_in(self.actual)?)
    }
}

/// The load brings several rows for the key, so the value is likely another row's.
fn is_from_one_of_several_rows(cell: &WrongCell) -> bool {
    cell.key.has_several_rows_today() && matches!(cell.role, Role::Attribute(..))
}

/// As with 9999-12-31 where the task asks for NULL.
fn should_mark_an_open_end(cell: &WrongCell) -> bool {
    cell.role == Role::ValidTo && *cell.expected == cell.key.model.open_end
}

/// A version's start and its versioned values never change, and nor does its end once it has one.
fn is_settled_history(cell: &WrongCell) -> bool {
    let was_closed = cell
        .row_before
        .is_some_and(|row| !cell.key.model.is_open(row));
    let is_settled = match cell.role {
        Role::ValidFrom => true,
        Role::ValidTo | Role::CurrentFlag => was_closed,
        Role::Attribute(_, ScdType::OneCurrent | ScdType::Untracked) => was_closed,
        Role::Attribute(_, scd_type) => scd_type.makes_versions(),
        _ => false,
    };
    is_settled && cell.should_stay()
}

fn is_an_original_value(cell: &WrongCell) -> bool {
    matches!(cell.role, Role::Attribute(_, ScdType::Zero)) && cell.should_stay()
}

/// A new key has no previous value and no date of change.
fn tells_the_past_of_a_new_key(cell: &WrongCell) -> bool {
    cell.key.before.is_empty() && (is_a_previous_value(cell) || is_a_change_date(cell))
}

/// As when a change in one column shifts the previous values of all.
fn is_a_previous_value_that_should_stay(cell: &WrongCell) -> bool {
    is_a_previous_value(cell) && cell.should_stay()
}

fn is_a_change_date_that_should_stay(cell: &WrongCell) -> bool {
    is_a_change_date(cell) && cell.should_stay()
}

/// As when the new version takes a column from the dimension, and not from the source.
fn is_the_old_value_in_a_new_version(cell: &WrongCell) -> bool {
    match (cell.role, &cell.key.old) {
        (Role::Attribute(column, _), Some(old)) => {
            let old = cell.key.model.columns[cell.column].written(&old[column]);
            cell.row_before.is_none() && old == *cell.actual
        }
        _ => false,
    }
}

fn swaps_null_and_empty_text(cell: &WrongCell) -> bool {
    let is_blank = |value: &Value| value.is_null() || value.as_text() == Some("");
    is_blank(cell.expected) && is_blank(cell.actual)
}

/// It has lost the spaces at its ends, or the end of an unusual length.
fn has_lost_part_of_its_text(cell: &WrongCell) -> bool {
    let (Some(whole), Some(part)) = (cell.expected.as_text(), cell.actual.as_text()) else {
        return false;
    };
    let is_trimmed = whole.trim() == part.trim() && part.len() < whole.len();
    let is_cut_short = whole.len() > USUAL_LENGTH && whole.starts_with(part);
    is_trimmed || is_cut_short
}

/// As when only the current version gets a new Type 1 or Type 6 value.
fn should_be_the_latest_on_every_version(cell: &WrongCell) -> bool {
    match cell.role {
        Role::Current(_) => true,
        Role::Attribute(_, ScdType::One) => cell.has_stayed() && cell.key.model.has_versions(),
        _ => false,
    }
}

fn is_an_attribute_that_stayed(cell: &WrongCell) -> bool {
    matches!(cell.role, Role::Attribute(..)) && cell.has_stayed()
}

/// As when first versions start in 1900.
fn starts_years_before_the_key(cell: &WrongCell) -> bool {
    let is_years_early = cell
        .too_early_by()
        .is_some_and(|early| early.num_days() > 3000);
    is_a_start(cell) && cell.key.before.is_empty() && is_years_early
}

/// As when the example's date is typed into the answer.
fn is_the_same_date_on_any_day(cell: &WrongCell) -> bool {
    let key = cell.key;
    let Some(scenario) = key.scenario else {
        return false;
    };
    let is_date = is_a_start(cell) || is_an_end(cell) || is_a_change_date(cell);
    let is_from_source = key.new.iter().flatten().any(|value| value == cell.actual);
    let was_there_before = key
        .before
        .iter()
        .any(|row| row[cell.column] == *cell.actual);

    is_date
        && cell.too_early_by().is_some()
        && !is_from_source
        && !was_there_before
        && key.exercise.kind.repeats()
        && is_written_weeks_later_too(cell, scenario)
}

fn is_written_weeks_later_too(cell: &WrongCell, scenario: &Scenario) -> bool {
    let mut later = scenario.clone();
    for day in &mut later.days {
        day.time += TimeDelta::days(45);
    }

    let failures = cell.key.checker.play_scenario(&later);
    let Some(Symptom::WrongDimension(rows)) = failures.first().map(|first| &first.symptom) else {
        return false;
    };
    rows.actual
        .iter()
        .any(|row| row[cell.column] == *cell.actual)
}

/// An inclusive end where the task asks for a half-open one, or the reverse.
fn ends_one_tick_off(cell: &WrongCell) -> bool {
    let model = cell.key.model;
    let by_other_convention = match model.ends {
        Ends::HalfOpen => model.tick(),
        Ends::Inclusive => -model.tick(),
    };
    is_an_end(cell) && cell.too_early_by() == Some(by_other_convention)
}

fn is_a_previous_value(cell: &WrongCell) -> bool {
    matches!(cell.role, Role::Previous(_))
}

fn is_a_start(cell: &WrongCell) -> bool {
    cell.role == Role::ValidFrom
}

fn is_an_end(cell: &WrongCell) -> bool {
    cell.role == Role::ValidTo
}

fn is_a_change_date(cell: &WrongCell) -> bool {
    cell.role == Role::ChangeDate
}

fn is_the_current_flag(cell: &WrongCell) -> bool {
    cell.role == Role::CurrentFlag
}
