//! Scenarios at the edges of what the columns can hold: symbols, times of day, fractions of a
//! second, the longest text, the largest numbers and the farthest dates. Most of these need the
//! exercise to say that they occur, under `may_have`.

mod numbers;
mod rare;
mod text;
mod times;

use chrono::{NaiveDateTime, TimeDelta};

use super::builder::{ScenarioBuilder, daily, with_cell};
use super::collisions::Collision;
use super::{Calendar, Scenario, TestCase, facts, own};
use crate::course::{Exercise, Extreme, Field, LessonKind};
use crate::grade::{TaskRule, task};
use crate::random::Rng;
use crate::scd::Row;
use crate::value::Value;

/// `separators` are more texts to try between two words.
pub fn cases(exercise: &Exercise, seed: u64, separators: &[String]) -> Vec<TestCase> {
    let mut extremes = Extremes::new(exercise, seed);
    // A review has the others among its directed scenarios.
    if own::is_review(exercise) {
        extremes.confusing_times();
        return extremes.cases;
    }

    extremes.symbols();
    extremes.confusing_times();
    for extreme in &exercise.may_have {
        match extreme {
            Extreme::Fractions => extremes.fractions(),
            Extreme::LongText => extremes.long_text(),
            Extreme::PaddedText => extremes.padded_text(),
            Extreme::LargeNumbers => extremes.large_numbers(),
            Extreme::FarDates => extremes.far_dates(),
            Extreme::UnorderedKeys => extremes.unordered_keys(),
        }
    }
    extremes.reruns();
    extremes.shifted_symbols(separators);
    if exercise.lesson_tables().is_some() {
        extremes.rare_values();
    }
    extremes.cases
}

/// Keys that go from one value of a collision to the other.
pub fn of_collision(exercise: &Exercise, collision: &Collision) -> Vec<TestCase> {
    let mut extremes = Extremes::new(exercise, 0);
    extremes.add_changes(collision.attribute, vec![collision.values.clone()]);
    extremes.cases
}

/// The cases so far, and what it takes to make more.
struct Extremes<'e> {
    exercise: &'e Exercise,
    builder: ScenarioBuilder<'e>,
    rng: Rng,
    cases: Vec<TestCase>,
}

impl<'e> Extremes<'e> {
    fn new(exercise: &'e Exercise, seed: u64) -> Self {
        Self {
            exercise,
            builder: ScenarioBuilder::new(exercise),
            rng: Rng::with_seed(seed),
            cases: Vec::new(),
        }
    }

    /// The attributes that may hold values of our choice, each with its position.
    fn open_columns(&self) -> Vec<(usize, &'e Field)> {
        let mut open = Vec::new();
        for column in self.builder.columns() {
            let field = self.builder.fields[column];
            if !field.closed {
                open.push((column, field));
            }
        }
        open
    }

    /// Three keys over three days, each with two changes.
    fn three_changing_keys(&self, past: usize) -> Scenario {
        let [a, b, c] = self.builder.rows();
        let keys = [
            daily(&[&a, &b, &c]),
            daily(&[&b, &a, &b]),
            daily(&[&c, &b, &a]),
        ];
        self.builder.scenario(past, &keys)
    }

    /// Adds a scenario that is ready to play, if the task allows it.
    fn add_as_is(&mut self, rule: TaskRule, scenario: Scenario) {
        self.cases
            .extend(TestCase::if_allowed(self.exercise, rule, scenario));
    }

    /// Adds a scenario with random facts, and on random days if the answer runs once. A query sees
    /// only the versions that its dates or its facts happen to meet, so it gets more than one try.
    fn add(&mut self, rule: TaskRule, scenario: &Scenario) {
        let tries = if self.exercise.kind == LessonKind::Query {
            3
        } else {
            1
        };
        for _ in 0..tries {
            let completed = scenario.clone().completed(self.exercise, &mut self.rng);
            self.add_as_is(rule, completed);
        }
    }

    /// Adds a scenario with two keys for each pair of values. Each value is first seen, stays for a
    /// day, and then gives way to the other.
    fn add_changes(&mut self, column: usize, pairs: Vec<(Value, Value)>) {
        let usual = self.builder.row(0);
        let mut keys = Vec::new();
        for (plain, odd) in pairs {
            let a = with_cell(&usual, column, plain);
            let b = with_cell(&usual, column, odd);
            keys.push(daily(&[&a, &a, &b]));
            keys.push(daily(&[&b, &b, &a]));
            if self.exercise.kind == LessonKind::Query {
                self.add_constant_row(&b);
            }
        }
        if !keys.is_empty() {
            self.add(TaskRule::Exact, &self.builder.scenario(0, &keys));
        }
    }

    /// A query may ask about one key or one date only. So the first few keys have this row, on
    /// every date of the task.
    fn add_constant_row(&mut self, row: &Row) {
        let today = task::example_time(self.exercise);
        let stated_dates = self.exercise.stated_dates.iter().copied();
        let earliest = stated_dates.fold(today, NaiveDateTime::min);

        let mut scenario = self.builder.scenario(1, &vec![daily(&[row, row]); 3]);
        scenario.move_to(&Calendar {
            times: vec![earliest - TimeDelta::days(45), today],
        });
        scenario.facts = facts::at_times(self.exercise, &scenario, &[today]);
        self.add_as_is(TaskRule::Exact, scenario);
    }

    /// A load that takes an odd value for a changed one does so on a second run too.
    fn reruns(&mut self) {
        if !self.exercise.reruns {
            return;
        }
        let with_odd_values = self
            .cases
            .iter()
            .filter(|case| case.rule == TaskRule::Exact);
        let reruns: Vec<Scenario> = with_odd_values
            .map(|case| case.scenario.with_reruns())
            .collect();
        for scenario in reruns {
            self.add_as_is(TaskRule::Exact, scenario);
        }
    }
}
