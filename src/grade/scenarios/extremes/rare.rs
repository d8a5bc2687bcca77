//! The rare values of a query on a teacher's own tables, one column at a time. The other columns
//! have their first values, which are those that the solution's filters name.
//!
//! ```text
//! alike    amount is -137.37 in every fact     however they are grouped, each sum is negative
//! spread   each key has another region         there are more groups than a LIMIT lets through
//! ```

use chrono::{NaiveDateTime, TimeDelta};

use super::Extremes;
use crate::course::{Field, ValueType};
use crate::grade::scenarios::builder::daily;
use crate::grade::scenarios::{Calendar, Fact, Scenario, facts, natural};
use crate::grade::{TaskRule, task};
use crate::value::Value;

/// A column's first rare values are its odd numbers.
const ODD_NUMBERS: usize = 3;
const KEYS_ALIKE: usize = 3;

/// After `amount > 100`, the first value is 100 and only the second gets through.
const BACKGROUNDS: usize = 2;

/// How far back the first versions start, so that a filter on recent years shows.
const LONG_AGO: TimeDelta = TimeDelta::days(800);
const MOST_STATED_DATES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Attribute(usize),
    OfFacts { table: usize, column: usize },
}

impl<'e> Extremes<'e> {
    pub fn rare_values(&mut self) {
        for (column, field) in self.columns_with_rare_values() {
            let spread = [&field.values[..], &field.rare[..]].concat();
            for background in 0..BACKGROUNDS {
                if !matches!(field.ty, ValueType::Text(_)) {
                    for number in field.rare.iter().take(ODD_NUMBERS) {
                        self.add_with_values(column, &vec![number.clone(); KEYS_ALIKE], background);
                    }
                }
                self.add_with_values(column, &spread, background);
            }
        }
    }

    fn columns_with_rare_values(&self) -> Vec<(Column, &'e Field)> {
        let mut columns = Vec::new();
        for (attribute, field) in self.builder.fields.iter().enumerate() {
            columns.push((Column::Attribute(attribute), *field));
        }
        for (table, spec) in self.exercise.tables.iter().enumerate() {
            for (column, field) in spec.fields.iter().enumerate() {
                columns.push((Column::OfFacts { table, column }, field));
            }
        }
        columns.retain(|(_, field)| !field.rare.is_empty());
        columns
    }

    /// Key 1 and its facts have the first of the values, key 2 the second, and so on. Other columns
    /// have their natural value number `background`, but for a change long ago.
    fn add_with_values(&mut self, column: Column, values: &[Value], background: usize) {
        let mut keys = Vec::new();
        for value in values {
            let [mut old, mut new] = [background + 1, background].map(|nth| self.builder.row(nth));
            if let Column::Attribute(attribute) = column {
                old[attribute] = value.clone();
                new[attribute] = value.clone();
            }
            keys.push(daily(&[&old, &new, &new]));
        }

        let Some((calendar, fact_times)) = self.long_past() else {
            return;
        };
        let mut scenario = self.builder.scenario(2, &keys);
        scenario.fit_to(self.exercise);
        scenario.move_to(&calendar);

        for (key, value) in (1..).zip(values) {
            for &time in &fact_times {
                self.add_facts(&mut scenario, key, time, background, (column, value));
            }
        }
        self.add_as_is(TaskRule::Exact, scenario);
    }

    /// Adds a fact to each table, where the task allows it.
    fn add_facts(
        &self,
        scenario: &mut Scenario,
        key: i32,
        time: NaiveDateTime,
        background: usize,
        (rare_column, value): (Column, &Value),
    ) {
        for (table, spec) in self.exercise.tables.iter().enumerate() {
            let number = scenario.facts.len() + 1;
            let mut row = facts::plain_row(spec, number, key, time);
            for (column, field) in spec.fields.iter().enumerate() {
                if rare_column == (Column::OfFacts { table, column }) {
                    row[column] = value.clone();
                } else if field.key && field.ty != ValueType::Int && !field.ty.is_time() {
                    row[column] = natural(field, number);
                } else if field.closed && !(field.key || field.refers || field.blank) {
                    row[column] = natural(field, background);
                }
            }

            let day = scenario.days.len() - 1;
            let fact = Fact { day, table, row };
            if scenario.allows_fact(&fact, &scenario.facts, self.exercise) {
                scenario.facts.push(fact);
            }
        }
    }

    /// Two days before all dates of the task and then today, and the times of each key's facts.
    /// `None` if the dimension's first start leaves no room for them.
    fn long_past(&self) -> Option<(Calendar, Vec<NaiveDateTime>)> {
        let (day, today) = (TimeDelta::days(1), task::example_time(self.exercise));
        let first_start = self.exercise.dimension.as_ref()?.model.first_start;
        let not_before = first_start.unwrap_or_default();

        let mut stated = self.exercise.stated_dates.clone();
        stated.retain(|date| not_before < *date && *date < today);
        stated.truncate(MOST_STATED_DATES);
        let earliest = stated.iter().copied().fold(today, NaiveDateTime::min);

        let first = (earliest - LONG_AGO).max(not_before);
        let second = (earliest - day * 45).max(first + day * 2);
        let calendar = Calendar {
            times: vec![first, second, today],
        };
        let fact_times = [vec![first + day, today - day], stated].concat();
        (second + day < today).then_some((calendar, fact_times))
    }
}
