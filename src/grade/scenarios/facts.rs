//! Rows for an exercise's other tables, such as orders, with dates on and around the days when
//! versions change.

use chrono::{NaiveDateTime, TimeDelta};
use rust_decimal::Decimal;

use super::chance::{one_in, pick};
use super::values::natural;
use super::{Fact, Scenario};
use crate::course::{Arrival, Exercise, Field, LessonKind, TableSpec, ValueType};
use crate::random::Rng;
use crate::scd::Row;
use crate::value::Value;

/// Some facts for each table, of those that the task allows.
pub fn random(exercise: &Exercise, scenario: &Scenario, rng: &mut Rng) -> Vec<Fact> {
    let generator = RandomFacts::new(exercise, scenario);
    let mut facts: Vec<Fact> = Vec::new();

    for (table, spec) in tables_with_arrivals(exercise) {
        for number in generator.draw_numbers(spec, rng) {
            let day = generator.draw_day(rng);
            // Two facts that differ only in their number catch a stray DISTINCT.
            let twin = facts
                .last()
                .filter(|last| last.table == table && one_in(rng, 6));
            let row = generator.draw_row(spec, number, twin, rng);

            let fact = Fact { day, table, row };
            if scenario.allows_fact(&fact, &facts, exercise) {
                facts.push(fact);
            }
        }
    }
    facts
}

/// One fact for each key at each time, where the task allows it. They all arrive on the last day.
pub fn at_times(exercise: &Exercise, scenario: &Scenario, times: &[NaiveDateTime]) -> Vec<Fact> {
    let day = scenario.days.len() - 1;
    let mut facts: Vec<Fact> = Vec::new();

    for (table, spec) in tables_with_arrivals(exercise) {
        for key in scenario.keys() {
            for &time in times {
                let row = plain_row(spec, facts.len() + 1, key, time);
                let fact = Fact { day, table, row };
                if scenario.allows_fact(&fact, &facts, exercise) {
                    facts.push(fact);
                }
            }
        }
    }
    facts
}

/// A fact's row, with the keys themselves in the place of their numbers.
pub fn with_real_keys(exercise: &Exercise, fact: &Fact) -> Row {
    let fields = &exercise.tables[fact.table].fields;
    let mut row = fact.row.clone();
    for (column, cell) in row.iter_mut().enumerate() {
        if fields[column].refers
            && let Some(id) = cell.as_int()
        {
            let key = exercise.source.keys.key(id as i32);
            *cell = key
                .get(place_in_key(exercise, fields, column))
                .cloned()
                .into();
        }
    }
    row
}

/// Which part of the key a column that `refers` holds. Such columns take the parts in turn.
fn place_in_key(exercise: &Exercise, fields: &[Field], column: usize) -> usize {
    let earlier = fields[..column].iter().filter(|field| field.refers).count();
    earlier % exercise.source.key_fields().len()
}

/// Moves the facts' own numbers close to the largest INT.
pub fn enlarge_numbers(exercise: &Exercise, facts: &mut [Fact]) {
    for fact in facts {
        let fields = &exercise.tables[fact.table].fields;
        for (field, cell) in fields.iter().zip(&mut fact.row) {
            if is_own_number(field)
                && let Value::Int(number) = cell
            {
                *number += 2_000_000_000;
            }
        }
    }
}

/// Makes amounts and quantities as large as they can be while a plain SUM of them still fits in
/// every dialect.
pub fn enlarge_amounts(exercise: &Exercise, facts: &mut [Fact]) {
    for (nth, fact) in (0..).zip(facts) {
        let fields = &exercise.tables[fact.table].fields;
        for (field, cell) in fields.iter().zip(&mut fact.row) {
            if field.key || field.refers || field.blank || field.closed || field.identity {
                continue;
            }
            match field.ty {
                // T-SQL adds up INTs as an INT.
                ValueType::Int => *cell = Value::Int(100_000_001 + nth),
                ValueType::Decimal(precision, scale) => {
                    let largest = 10i128.pow(precision.min(18)) - 1;
                    *cell = Decimal::from_i128_with_scale(largest - nth % 2, scale).into();
                }
                _ => {}
            }
        }
    }
}

/// The tables that get rows from outside, each with its position in the exercise.
fn tables_with_arrivals(exercise: &Exercise) -> impl Iterator<Item = (usize, &TableSpec)> {
    let tables = exercise.tables.iter().enumerate();
    tables.filter(|(_, spec)| spec.arrival != Arrival::Never)
}

/// Whether a column numbers the facts, as `order_id` does.
fn is_own_number(field: &Field) -> bool {
    field.key && field.ty == ValueType::Int && !field.refers
}

pub fn plain_row(spec: &TableSpec, number: usize, key: i32, time: NaiveDateTime) -> Row {
    let mut row = Row::new();
    for field in &spec.fields {
        let cell = if field.blank {
            Value::Null
        } else if field.refers {
            key.into()
        } else if is_own_number(field) {
            number.into()
        } else if field.ty.is_time() && !field.closed {
            field.ty.at(time)
        } else {
            natural(field, number % 5)
        };
        row.push(cell);
    }
    row
}

struct RandomFacts<'a> {
    exercise: &'a Exercise,
    scenario: &'a Scenario,
    keys: Vec<i32>,
    /// The times of the changes, of the loads and of the task's own dates.
    moments: Vec<NaiveDateTime>,
}

impl<'a> RandomFacts<'a> {
    fn new(exercise: &'a Exercise, scenario: &'a Scenario) -> Self {
        let mut moments = Vec::new();
        for event in &scenario.events {
            moments.push(scenario.takes_effect(event, exercise));
        }
        moments.extend(scenario.days.iter().map(|day| day.time));
        moments.extend(&exercise.stated_dates);

        Self {
            exercise,
            scenario,
            keys: scenario.keys(),
            moments,
        }
    }

    /// The number of each fact to try for a table.
    fn draw_numbers(&self, spec: &TableSpec, rng: &mut Rng) -> Vec<usize> {
        // The scenario that is there to catch a stray TOP or LIMIT needs many facts too.
        let count = if self.keys.len() > 100 {
            130
        } else {
            rng.usize(1..=4 + self.keys.len().min(8) * 3)
        };

        let mut numbers: Vec<usize> = if self.scenario.shuffled {
            (1..=count.max(60)).rev().take(count).collect()
        } else {
            (1..=count).collect()
        };
        // Half of them come again, as corrections.
        if spec.arrival == Arrival::Replaced {
            numbers.extend_from_within(..count.div_ceil(2));
        }
        numbers
    }

    fn draw_day(&self, rng: &mut Rng) -> usize {
        let day_count = self.scenario.days.len();
        if self.exercise.kind == LessonKind::Load || self.exercise.example.past == 0 {
            rng.usize(..day_count)
        } else {
            day_count - 1
        }
    }

    /// With a `twin`, the row is a copy of that under another number.
    fn draw_row(&self, spec: &TableSpec, number: usize, twin: Option<&Fact>, rng: &mut Rng) -> Row {
        let mut row = Row::new();
        let mut owner = Value::Null;
        for (column, field) in spec.fields.iter().enumerate() {
            let cell = if field.blank {
                Value::Null
            } else if is_own_number(field) {
                number.into()
            } else if let Some(twin) = twin {
                twin.row[column].clone()
            } else if field.refers && place_in_key(self.exercise, &spec.fields, column) > 0 {
                owner.clone()
            } else {
                self.draw_cell(field, rng)
            };
            if field.refers {
                owner = cell.clone();
            }
            row.push(cell);
        }
        row
    }

    fn draw_cell(&self, field: &Field, rng: &mut Rng) -> Value {
        if !field.not_null && one_in(rng, 8) {
            return Value::Null;
        }
        if field.refers {
            return self.draw_owner(field, rng).into();
        }
        if field.ty.is_time() && !field.closed {
            let moment = pick(rng, &self.moments);
            return field.ty.at(draw_time_near(moment, rng));
        }
        if matches!(field.ty, ValueType::Decimal(..)) && !field.closed && one_in(rng, 8) {
            return draw_zero_or_refund(field, rng);
        }
        natural(field, rng.usize(..field.values.len().max(5)))
    }

    /// One of the scenario's keys, or sometimes one that the source never had.
    fn draw_owner(&self, field: &Field, rng: &mut Rng) -> i32 {
        let is_unknown = !field.known && one_in(rng, 6);
        if is_unknown {
            self.keys.last().unwrap_or(&0) + 1
        } else {
            rng.choice(&self.keys).copied().unwrap_or(1)
        }
    }
}

fn draw_zero_or_refund(field: &Field, rng: &mut Rng) -> Value {
    let Some(amount) = natural(field, 0).as_decimal() else {
        return Value::Null;
    };
    if rng.bool() {
        Decimal::new(0, amount.scale()).into()
    } else {
        (-amount).into()
    }
}

/// Mostly within a day and a second, since that is where a join on dates goes wrong.
fn draw_time_near(moment: NaiveDateTime, rng: &mut Rng) -> NaiveDateTime {
    let weeks_away = rng.i64(-20..20);
    let years_away = rng.i64(-900..900);
    let far_future = pick(rng, &[40_000, 2_900_000]);

    let days = pick(rng, &[0, 0, 0, -1, 1, weeks_away, years_away, far_future]);
    let seconds = pick(rng, &[0, 0, 0, -1, 1, 3600]);
    moment + TimeDelta::days(days) + TimeDelta::seconds(seconds)
}
