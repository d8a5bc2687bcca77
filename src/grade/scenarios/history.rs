//! Turns a scenario into a [`History`]: the rows that the tables get on each day.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDateTime;

use super::{Event, Scenario, facts};
use crate::course::{Day, Exercise, History, Holds, LessonKind, Source, TableSpec};
use crate::grade::task;
use crate::random::Rng;
use crate::scd::{Key, Row};
use crate::value::Value;

impl Scenario {
    pub fn history(&self, exercise: &Exercise) -> History {
        if exercise.has_several_parts() {
            return self.history_of_parts(exercise);
        }
        let mut days = Vec::new();
        for day in 0..self.days.len() {
            days.push(self.day(day, exercise));
        }
        let mut past = self.past;

        if exercise.kind == LessonKind::Change {
            days = followed_by_stated_change(days, exercise);
            past += exercise.example.past;
        } else if !exercise.kind.repeats() && exercise.example.past == 0 {
            days = vec![all_on_last_day(days, exercise)];
            past = 0;
        }

        if self.shuffled {
            let mut rng = Rng::with_seed(self.events.len() as u64);
            for day in &mut days {
                for rows in &mut day.others {
                    rng.shuffle(rows);
                }
                rng.shuffle(&mut day.rows);
            }
        }

        History {
            days,
            past,
            shuffled: self.shuffled,
            reversed_keys: self.reversed_keys,
            is_sample: false,
        }
    }

    fn day(&self, day: usize, exercise: &Exercise) -> Day {
        let mut rows = Vec::new();
        for key in self.keys() {
            self.add_source_rows(key, day, &exercise.source, &mut rows);
        }

        let mut others = vec![Vec::new(); exercise.tables.len()];
        for fact in self.facts.iter().filter(|fact| fact.day == day) {
            others[fact.table].push(facts::with_real_keys(exercise, fact));
        }

        Day {
            at: self.days[day].time,
            rows,
            others,
            sources: Vec::new(),
            rerun: self.days[day].runs_twice,
            large_keys: self.large_keys,
        }
    }

    /// Adds what the source holds for one key on one day.
    fn add_source_rows(&self, key: i32, day: usize, source: &Source, rows: &mut Vec<Row>) {
        let arrived = self.events_of(key).filter(|event| event.arrives <= day);
        let has_news = arrived.clone().any(|event| event.arrives == day);
        let mut arrived = arrived.peekable();
        // The row of a deletion repeats the values that the key last had.
        let mut last_values = None;

        while let Some(event) = arrived.next() {
            last_values = event.values.as_ref().or(last_values);
            let is_new = event.arrives == day;
            let is_latest = arrived.peek().is_none();
            let is_shown = match source.holds {
                // A late row takes the latest one's place for a day.
                Holds::Extract => {
                    let has_row = !event.is_delete() || source.deleted.is_some();
                    has_row && (is_new || (is_latest && !has_news))
                }
                Holds::Changes => is_new,
                Holds::Log => true,
            };
            if is_shown && let Some(values) = last_values {
                let row = self.source_row(source, event, values);
                rows.push(
                    source
                        .row_rules()
                        .and_then(|rules| rules(&row))
                        .unwrap_or(row),
                );
            }
        }
    }

    /// An event in the source's own columns.
    pub(super) fn source_row(&self, source: &Source, event: &Event, values: &[Value]) -> Row {
        let mut key_parts = source.keys.key(event.key).into_iter();
        let mut values = values.iter().cloned();
        let mut row = Row::with_capacity(source.table.fields.len());
        for (column, field) in source.table.fields.iter().enumerate() {
            let cell = if field.key {
                key_parts.next().unwrap_or_default()
            } else if source.stamp == Some(column) {
                stamp_cell(source, self.stamp(event))
            } else if source.deleted == Some(column) {
                self.kind_of_change(source, event)
            } else {
                values.next().unwrap_or_default()
            };
            row.push(cell);
        }
        row
    }

    /// The cell that says whether an event is a deletion.
    fn kind_of_change(&self, source: &Source, event: &Event) -> Value {
        if !source.has_operations() {
            return event.is_delete().into();
        }

        let earlier = self
            .events_of(event.key)
            .take_while(|other| *other != event);
        let operation = match earlier.last() {
            _ if event.is_delete() => Source::DELETE,
            Some(previous) if !previous.is_delete() => Source::UPDATE,
            _ => Source::INSERT,
        };
        operation.into()
    }
}

/// A time as the source's stamp column holds it, which may be as a date. NULL if there is none.
pub fn stamp_cell(source: &Source, time: NaiveDateTime) -> Value {
    match source.stamp {
        Some(column) => source.table.fields[column].ty.at(time),
        None => Value::Null,
    }
}

/// For an exercise with no past: everything arrives on the last day.
fn all_on_last_day(mut days: Vec<Day>, exercise: &Exercise) -> Day {
    let mut last = days.pop().unwrap_or_default();
    for day in days.into_iter().rev() {
        // The last extract or log already holds all that it should.
        if exercise.source.holds == Holds::Changes {
            last.rows.splice(..0, day.rows);
        }
        for (all, rows) in last.others.iter_mut().zip(day.others) {
            all.splice(..0, rows);
        }
    }
    last
}

/// For a one-off change, such as "Marc moves to Lyon". The scenario is the distant past. Then the
/// example's days happen to the keys that the task states or adds, and the other keys stand by.
fn followed_by_stated_change(mut days: Vec<Day>, exercise: &Exercise) -> Vec<Day> {
    let source = &exercise.source;
    let last_rows = days.last().map(|day| day.rows.clone()).unwrap_or_default();
    let change = StatedChange::new(exercise, &last_rows);

    let newcomers = change.keys_without_past();
    for day in &mut days {
        day.rows
            .retain(|row| !newcomers.contains(&&source.key_of(row)));
    }

    for example_day in &exercise.example.days {
        let mut day = example_day.clone();
        day.rows
            .retain(|row| change.stated.contains(&source.key_of(row)));
        day.rows
            .extend(change.bystanders().map(|(_, row)| row.clone()));
        for (table, facts) in exercise.tables.iter().zip(&mut day.others) {
            facts.retain(|fact| !change.has_lost_its_key(table, fact));
        }
        days.push(day);
    }
    days
}

/// Where a made-up past meets the example of a one-off change.
struct StatedChange<'a> {
    exercise: &'a Exercise,
    /// The keys whose values the task gives.
    stated: BTreeSet<Key>,
    end_of_past: BTreeMap<Key, &'a Row>,
    start_of_example: BTreeMap<Key, &'a Row>,
}

impl<'a> StatedChange<'a> {
    fn new(exercise: &'a Exercise, last_rows_of_past: &'a [Row]) -> Self {
        let source = &exercise.source;
        let rows_by_key = |rows: &'a [Row]| -> BTreeMap<Key, &'a Row> {
            rows.iter().map(|row| (source.key_of(row), row)).collect()
        };
        let start_of_example = rows_by_key(&exercise.example.days[0].rows);

        let mut stated: BTreeSet<Key> = exercise.stated_keys.iter().cloned().collect();
        for row in exercise.example.loads().iter().flat_map(|day| &day.rows) {
            let key = source.key_of(row);
            let is_added_by_task = !start_of_example.contains_key(&key);
            if is_added_by_task {
                stated.insert(key);
            }
        }

        Self {
            exercise,
            stated,
            end_of_past: rows_by_key(last_rows_of_past),
            start_of_example,
        }
    }

    /// The keys that the task does not mention, each with its latest row.
    fn bystanders(&self) -> impl Iterator<Item = (&Key, &Row)> {
        let latest = self.end_of_past.iter().map(|(key, row)| (key, *row));
        latest.filter(|(key, _)| !self.stated.contains(*key))
    }

    /// Whether a fact of the example is of a key that the made-up past has left out.
    fn has_lost_its_key(&self, table: &TableSpec, fact: &Row) -> bool {
        let mut key = Key::new();
        for (field, cell) in table.fields.iter().zip(fact) {
            if field.refers {
                key.push(cell.clone());
            }
        }
        self.start_of_example.contains_key(&key)
            && !self.stated.contains(&key)
            && !self.end_of_past.contains_key(&key)
    }

    /// The keys that must first appear on the example's first day.
    fn keys_without_past(&self) -> Vec<&Key> {
        let stated = self.stated.iter().filter(|key| !self.may_have_past(key));

        // Every second lookalike of a stated key starts on that day too, so that only the key tells
        // them apart.
        let lookalikes = self
            .bystanders()
            .filter(|(_, row)| self.is_like_stated_row(row));
        let lookalikes = lookalikes.step_by(2).map(|(key, _)| key);

        stated.chain(lookalikes).collect()
    }

    /// A stated version must start on its stated day, so what went before it must differ from it.
    fn may_have_past(&self, key: &Key) -> bool {
        let (Some(stated), Some(older)) =
            (self.start_of_example.get(key), self.end_of_past.get(key))
        else {
            return false;
        };
        let versioned = task::versioned_columns(self.exercise);
        versioned.is_empty()
            || versioned
                .iter()
                .any(|&column| stated[column] != older[column])
    }

    fn is_like_stated_row(&self, row: &Row) -> bool {
        let columns = self.exercise.source.attributes();
        self.start_of_example.iter().any(|(key, stated)| {
            self.stated.contains(key) && columns.iter().all(|&column| stated[column] == row[column])
        })
    }
}
