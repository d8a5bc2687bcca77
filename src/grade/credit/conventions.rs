//! A convention that an answer follows in place of the task's, told from its wrong cells.
//!
//! Such a load is wrong on nearly every history, and may not even find the current rows of the
//! past. Under its own convention, whatever else it gets right or wrong can be seen.

use std::collections::BTreeMap;
use std::mem::discriminant;

use chrono::{Datelike, NaiveDateTime, TimeDelta};

use crate::course::{Exercise, Oracle, Target};
use crate::grade::distance::WrongCell;
use crate::scd::{Dimension, Ends, Role};
use crate::value::Value;

/// A wrong cell shows a convention only if it comes this often.
const FEWEST_CELLS: usize = 10;
/// A time outside these years stands for "always".
const REAL_YEARS: std::ops::RangeInclusive<i32> = 2001..=2098;

pub struct Convention {
    table: String,
    habit: Habit,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Habit {
    /// How long before the next start a version ends.
    EndsEarly(TimeDelta),
    OpenEnd(Value),
    /// Without one, a key's first version starts when the key arrives.
    FirstStart(Option<NaiveDateTime>),
    /// What the current flag holds for yes, and for no.
    Flags(Value, Value),
    FirstNumber(i32),
}

impl Convention {
    /// The one that most of the wrong cells of a part's dimension show, of a kind not yet adopted.
    pub fn shown_by<'c>(
        part: &Exercise,
        wrong_cells: impl Iterator<Item = &'c WrongCell>,
        adopted: &[Self],
    ) -> Option<Self> {
        let target = part.dimension.as_ref()?;
        let (table, model) = (&target.table.name, &target.model);

        let wrong_cells: Vec<&WrongCell> = wrong_cells.collect();
        let mut counts: BTreeMap<Habit, usize> = BTreeMap::new();
        for cell in &wrong_cells {
            if let Some(habit) = habit_in(cell, model) {
                *counts.entry(habit).or_default() += 1;
            }
        }
        counts.extend(flag_habit(&wrong_cells, model));

        let is_adopted = |habit: &Habit| {
            let mut of_table = adopted.iter().filter(|other| other.table == *table);
            of_table.any(|other| discriminant(&other.habit) == discriminant(habit))
        };
        counts.retain(|habit, count| *count >= FEWEST_CELLS && !is_adopted(habit));
        let (habit, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
        Some(Self {
            table: table.clone(),
            habit,
        })
    }

    pub fn adopted_by(&self, exercise: &Exercise) -> Exercise {
        exercise.with_each_part(|part| {
            if let Some(target) = &mut part.dimension
                && target.table.name == self.table
                && part.oracle == Oracle::Model
            {
                self.habit.apply(target);
            }
        })
    }

    /// Where the solution says what is right, no model can adopt a convention. So the cells that
    /// follow it are let pass.
    pub fn excuses(&self, part: &Exercise, cell: &WrongCell) -> bool {
        let model = match &part.dimension {
            Some(target) if target.table.name == self.table && part.oracle == Oracle::Solution => {
                &target.model
            }
            _ => return false,
        };
        match &self.habit {
            Habit::Flags(yes, no) => {
                let column = &model.columns[cell.column];
                let own = if column.says_yes(&cell.expected) {
                    yes
                } else {
                    no
                };
                column.role == Role::CurrentFlag && cell.actual == *own
            }
            habit => habit_in(cell, model).as_ref() == Some(habit),
        }
    }
}

impl Habit {
    fn apply(&self, target: &mut Target) {
        let model = &mut target.model;
        match self {
            Self::EndsEarly(step) if step.is_zero() => model.ends = Ends::HalfOpen,
            Self::EndsEarly(step) => (model.ends, model.end_step) = (Ends::Inclusive, Some(*step)),
            Self::OpenEnd(value) => model.open_end = value.clone(),
            Self::FirstStart(start) => model.first_start = *start,
            Self::FirstNumber(number) => model.first_number = Some(*number),
            Self::Flags(yes, no) => {
                if let Some(flag) = model.position(Role::CurrentFlag) {
                    model.columns[flag].flag_values = Some((yes.clone(), no.clone()));
                }
            }
        }
    }
}

fn habit_in(cell: &WrongCell, model: &Dimension) -> Option<Habit> {
    let column = &model.columns[cell.column];
    let (expected, actual) = (column.time_in(&cell.expected), column.time_in(&cell.actual));
    let is_real =
        |time: Option<NaiveDateTime>| time.is_some_and(|it| REAL_YEARS.contains(&it.year()));

    match column.role {
        Role::ValidTo if cell.expected == model.open_end => {
            (!is_real(actual)).then(|| Habit::OpenEnd(cell.actual.clone()))
        }
        Role::ValidTo => {
            let next_start = match model.ends {
                Ends::HalfOpen => expected?,
                Ends::Inclusive => expected?.checked_add_signed(model.tick())?,
            };
            let step = next_start - actual?;
            let is_usual = TimeDelta::zero() <= step && step <= TimeDelta::days(1);
            is_usual.then_some(Habit::EndsEarly(step))
        }
        Role::ValidFrom if !is_real(actual) => Some(Habit::FirstStart(Some(actual?))),
        Role::ValidFrom if expected == model.first_start => Some(Habit::FirstStart(None)),
        Role::VersionNumber => {
            let first = i128::from(model.first_number.unwrap_or(1));
            let own_first = cell.actual.as_int()?;
            let is_first = cell.expected.as_int()? == first && (0..=1).contains(&own_first);
            is_first.then_some(Habit::FirstNumber(own_first as i32))
        }
        _ => None,
    }
}

/// Two values of the answer's own, such as `'1'` and `'0'` for `'Y'` and `'N'`. A yes where a no
/// belongs is a mistake, and no convention.
fn flag_habit(wrong_cells: &[&WrongCell], model: &Dimension) -> Option<(Habit, usize)> {
    let position = model.position(Role::CurrentFlag)?;
    let column = &model.columns[position];
    let (yes, no) = (column.flag(true), column.flag(false));

    let mut foreign = wrong_cells.to_vec();
    foreign.retain(|cell| cell.column == position && cell.actual != yes && cell.actual != no);
    let written_for = |value: &Value| {
        let cell = foreign.iter().find(|cell| cell.expected == *value);
        cell.map_or(value, |cell| &cell.actual).clone()
    };
    let (own_yes, own_no) = (written_for(&yes), written_for(&no));
    (own_yes != own_no).then_some((Habit::Flags(own_yes, own_no), foreign.len()))
}
