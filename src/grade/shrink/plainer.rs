//! The steps that put something ordinary in the place of something odd.

use std::collections::BTreeSet;

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};

use super::smaller::ever_smaller_ranges;
use crate::course::{Exercise, Field, LessonKind};
use crate::grade::scenarios::{Calendar, PLAIN_VALUES, Scenario, is_review, natural};
use crate::grade::task;
use crate::value::Value;

/// How much of a large scenario a step looks at, so that it can't use up every try.
const MOST_EVENTS: usize = 20;
const MOST_KEYS: usize = 4;
const MOST_VALUES: usize = 12;
const MOST_FACTS: usize = 6;

/// Keys from 1, rows in order, no reruns, nothing late, and ordinary days.
pub fn plainer_form(scenario: &Scenario, exercise: &Exercise) -> Vec<Scenario> {
    let mut variations = vec![
        with_keys_from_one(scenario, exercise),
        scenario.edited(|plain| plain.shuffled = false),
        scenario.edited(|plain| plain.reversed_keys = false),
        scenario.edited(|plain| plain.large_keys = false),
    ];
    for day in 0..scenario.days.len() {
        variations.push(scenario.edited(|plain| plain.days[day].runs_twice = false));
    }
    for (index, event) in scenario.events.iter().enumerate().take(MOST_EVENTS) {
        variations.push(scenario.edited(|plain| plain.events[index].arrives = event.day));
    }
    if exercise.kind.repeats() {
        let calendar = Calendar::plain(exercise, scenario.days.len(), scenario.past);
        variations.push(scenario.edited(|plain| plain.move_to(&calendar)));
    }
    variations
}

/// The keys keep their order. One that only facts refer to comes after them.
pub fn with_keys_from_one(scenario: &Scenario, exercise: &Exercise) -> Scenario {
    let keys = scenario.keys();
    let renumbered = |key: i32| keys.binary_search(&key).unwrap_or(keys.len()) as i32 + 1;
    with_other_keys(scenario, exercise, renumbered)
}

/// The same events and facts, with another number for each key.
pub fn with_other_keys(
    scenario: &Scenario,
    exercise: &Exercise,
    renumbered: impl Fn(i32) -> i32,
) -> Scenario {
    let mut plain = scenario.clone();
    for event in &mut plain.events {
        event.key = renumbered(event.key);
    }
    for fact in &mut plain.facts {
        let fields = &exercise.tables[fact.table].fields;
        for (field, cell) in fields.iter().zip(&mut fact.row) {
            if field.refers {
                *cell = cell.as_int().map(|key| renumbered(key as i32)).into();
            }
        }
    }
    plain
}

/// Two keys that had to stay odd become a plainer pair of lookalikes. Those that only share a part
/// are listed first, so a glued pair is left only if the gluing is the cause.
pub fn plainer_lookalikes(scenario: &Scenario, exercise: &Exercise) -> Vec<Scenario> {
    let list = &exercise.source.keys;
    let [first, second] = scenario.keys()[..] else {
        return Vec::new();
    };
    if (list.is_plain(first) && list.is_plain(second)) || !scenario.facts.is_empty() {
        return Vec::new();
    }

    let mut variations = Vec::new();
    for pair in list.lookalikes() {
        if pair.contains(&first) && pair.contains(&second) {
            break;
        }
        variations.push(scenario.edited(|plain| {
            for event in &mut plain.events {
                event.key = pair[usize::from(event.key == second)];
            }
        }));
    }
    variations
}

/// For a user's table, which may be wide: whole runs of columns keep their most natural value.
pub fn plainer_columns(scenario: &Scenario, exercise: &Exercise) -> Vec<Scenario> {
    if !is_review(exercise) {
        return Vec::new();
    }
    let fields = task::attribute_fields(exercise);
    let usual: Vec<Value> = fields.iter().map(|field| natural(field, 0)).collect();

    let mut variations = Vec::new();
    for columns in ever_smaller_ranges(usual.len()) {
        let usual = &usual[columns.clone()];
        if scenario
            .saved_rows()
            .all(|row| row[columns.clone()] == *usual)
        {
            continue;
        }
        variations.push(scenario.edited(|plain| {
            for row in plain.events.iter_mut().flat_map(|event| &mut event.values) {
                row[columns.clone()].clone_from_slice(usual);
            }
        }));
    }
    variations
}

/// Fewer changed cells, and natural values in the place of odd ones.
pub fn plainer_values(scenario: &Scenario, exercise: &Exercise) -> Vec<Scenario> {
    let mut variations = Vec::new();
    for (position, field) in task::attribute_fields(exercise).into_iter().enumerate() {
        let mut naturals: Vec<Value> = (0..PLAIN_VALUES).map(|nth| natural(field, nth)).collect();
        let stated = values_of_stated_change(exercise, position);
        naturals.retain(|value| !stated.contains(&value));

        let column = Column {
            scenario,
            position,
            naturals,
        };
        for key in scenario.keys().into_iter().take(MOST_KEYS) {
            variations.extend(column.with_fewer_values(key));
        }
        variations.extend(column.with_natural_value());
    }
    variations
}

/// If the task is "Marc moves from Paris to Lyon", those two cities. A past that has them too would
/// hide a mistake, or read as the change itself.
fn values_of_stated_change(exercise: &Exercise, position: usize) -> Vec<&Value> {
    let source = &exercise.source;
    let mut values = Vec::new();
    if exercise.kind == LessonKind::Change {
        let column = source.attributes()[position];
        for row in exercise.example.days.iter().flat_map(|day| &day.rows) {
            if exercise.stated_keys.contains(&source.key_of(row)) {
                values.push(&row[column]);
            }
        }
    }
    if values.iter().all(|value| *value == values[0]) {
        values.clear();
    }
    values
}

/// One attribute's values throughout a scenario.
struct Column<'a> {
    scenario: &'a Scenario,
    position: usize,
    /// The most natural first.
    naturals: Vec<Value>,
}

impl Column<'_> {
    /// Each way to replace one of a key's values with a plainer one that it has too.
    fn with_fewer_values(&self, key: i32) -> Vec<Scenario> {
        let rows = self
            .scenario
            .events_of(key)
            .filter_map(|event| event.values.as_ref());
        let values: BTreeSet<&Value> = rows.map(|row| &row[self.position]).collect();

        let mut variations = Vec::new();
        for &old in &values {
            for &new in &values {
                // The values themselves break a tie, so that two never swap for ever.
                if (self.oddness(new), new) < (self.oddness(old), old) {
                    variations.push(self.replaced(old, new, Some(key)));
                }
            }
        }
        variations
    }

    /// Each way to replace a value, for all keys, with the most natural one that none of them has.
    /// Cells that were equal stay equal, and those that differed still differ.
    fn with_natural_value(&self) -> Vec<Scenario> {
        let rows = self.scenario.saved_rows();
        let used: BTreeSet<&Value> = rows.map(|row| &row[self.position]).collect();
        let Some(unused) = self.naturals.iter().find(|value| !used.contains(value)) else {
            return Vec::new();
        };

        let mut variations = Vec::new();
        for old in used.into_iter().take(MOST_VALUES) {
            if self.oddness(unused) < self.oddness(old) {
                variations.push(self.replaced(old, unused, None));
            }
        }
        variations
    }

    /// 0 for the most natural value, and the most for any that is not natural.
    fn oddness(&self, value: &Value) -> usize {
        let rank = self.naturals.iter().position(|natural| natural == value);
        rank.unwrap_or(self.naturals.len())
    }

    fn replaced(&self, old: &Value, new: &Value, only_key: Option<i32>) -> Scenario {
        let mut plain = self.scenario.clone();
        for event in &mut plain.events {
            if only_key.is_none_or(|key| key == event.key)
                && let Some(row) = &mut event.values
                && row[self.position] == *old
            {
                row[self.position] = new.clone();
            }
        }
        plain
    }
}

/// Facts with small numbers and the first natural values, and dates clear of the days when
/// something changes.
pub fn plainer_facts(scenario: &Scenario, exercise: &Exercise) -> Vec<Scenario> {
    let mut change_dates = Vec::new();
    for event in &scenario.events {
        change_dates.push(scenario.takes_effect(event, exercise).date());
    }

    let mut variations = Vec::new();
    for (index, fact) in scenario.facts.iter().enumerate().take(MOST_FACTS) {
        for (column, field) in exercise.tables[fact.table].fields.iter().enumerate() {
            if field.blank || exercise.refers_to_a_source(fact.table, column) {
                continue;
            }

            let cell = &fact.row[column];
            let plainer_values = if let Some(time) = cell.as_timestamp() {
                clear_of_changes(time, field, &change_dates)
            } else if field.key {
                smaller_number(scenario, column, cell).into_iter().collect()
            } else if field.ty.is_time() {
                // This date is NULL, so it is near no change already.
                Vec::new()
            } else {
                vec![natural(field, 0)]
            };

            for value in plainer_values {
                variations.push(scenario.edited(|plain| plain.facts[index].row[column] = value));
            }
        }
    }
    variations
}

/// For a time within a day of a change, those a few days either side of it that are not. For one
/// that is years after the last change, a time soon after that.
fn clear_of_changes(time: NaiveDateTime, field: &Field, change_dates: &[NaiveDate]) -> Vec<Value> {
    if let Some(&last) = change_dates.iter().max()
        && (time.date() - last).num_days() > 1000
    {
        let soon_after = last + TimeDelta::days(4);
        return vec![field.ty.at(soon_after.and_time(time.time()))];
    }

    let is_near_change = |time: NaiveDateTime| {
        change_dates
            .iter()
            .any(|&date| (date - time.date()).num_days().abs() <= 1)
    };
    if !is_near_change(time) {
        return Vec::new();
    }

    let mut values = Vec::new();
    for moved in [time + TimeDelta::days(4), time - TimeDelta::days(4)] {
        if !is_near_change(moved) {
            values.push(field.ty.at(moved));
        }
    }
    values
}

/// A small number below a fact's own that no fact has.
fn smaller_number(scenario: &Scenario, column: usize, own: &Value) -> Option<Value> {
    let is_taken = |number: &Value| {
        scenario
            .facts
            .iter()
            .any(|fact| fact.row.get(column) == Some(number))
    };
    let mut small_numbers = (1..=MOST_FACTS).map(Value::from);
    small_numbers.find(|number| number < own && !is_taken(number))
}
