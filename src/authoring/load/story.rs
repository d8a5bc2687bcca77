//! The example days of a load, which show each of its rules once.
//!
//! ```text
//! day 1   three keys, or the teacher's sample rows
//! day 2   a change of each kind, and a new key
//! day 3   nothing
//! day 4   a value becomes NULL, and a key is missing
//! day 5   the value and the key come back
//! ```
//!
//! Each step is only proposed. The grader says whether the tables and the design allow it, as it
//! does of a hidden history, so no right answer can fail on the example alone.

use super::rows::can_be_written;
use crate::course::{Day, Exercise, Field, numbered};
use crate::grade::history_of_states;
use crate::message::Message;
use crate::msg;
use crate::scd::{Role, Row, ScdType};
use crate::value::Value;

const FIRST_KEYS: usize = 3;
/// How many of a column's natural values are tried.
const TRIES: usize = 12;

pub struct ToldDay {
    pub day: Day,
    /// What is new in its extract.
    pub events: Vec<Message>,
}

/// Empty if the tables take no row at all.
pub fn tell(exercise: &Exercise, samples: &[Vec<Row>]) -> Vec<ToldDay> {
    let mut story = Story::new(exercise);
    story.begin(samples);
    let present = story.present_keys();
    let (Some(&first), Some(&last)) = (present.first(), present.last()) else {
        return Vec::new();
    };

    story.next_day();
    let kinds = story.one_column_of_each_kind();
    for (&key, &column) in present.iter().cycle().zip(&kinds) {
        story.change(key, column);
    }
    story.add_key();

    story.next_day();
    story.note(msg!("make-day-idle"));

    story.next_day();
    let emptied = story.empty_a_value(present[1 % present.len()]);
    let gone = story.today(last).filter(|_| present.len() >= FIRST_KEYS);
    let gone = gone.filter(|_| story.try_state(last, None));
    if gone.is_some() {
        story.note(msg!("make-day-missing", key = story.name_of(last)));
    }

    story.next_day();
    if let Some((key, column)) = emptied {
        story.change(key, column);
    }
    if let Some(row) = gone {
        story.bring_back(last, row, &kinds);
    }
    if let Some(&column) = kinds.first() {
        story.change(first, column);
    }
    story.into_days()
}

struct Story<'e> {
    exercise: &'e Exercise,
    /// The positions in the source of its attributes. A column is a position among these.
    attributes: Vec<usize>,
    /// For each key, its attributes on each day, unless it is absent. Key 0 is the grader's key 1.
    keys: Vec<Vec<Option<Row>>>,
    events: Vec<Vec<Message>>,
}

impl<'e> Story<'e> {
    fn new(exercise: &'e Exercise) -> Self {
        Self {
            exercise,
            attributes: exercise.source.attributes(),
            keys: Vec::new(),
            events: vec![Vec::new()],
        }
    }

    fn begin(&mut self, samples: &[Vec<Row>]) {
        for (index, extract) in samples.iter().enumerate() {
            if index > 0 {
                self.next_day();
            }
            self.take_extract(extract);
        }
        for _ in self.present_keys().len()..FIRST_KEYS {
            self.add_key();
        }

        self.events[0] = vec![msg!("make-day-first")];
        if let Some(second) = self.events.get_mut(1) {
            second.insert(0, msg!("make-day-samples"));
        }
    }

    fn take_extract(&mut self, extract: &[Row]) {
        let source = &self.exercise.source;
        let mut absent = self.present_keys();
        for row in extract {
            let Some(id) = source.keys.id(&source.key_of(row)) else {
                continue;
            };
            let key = id as usize - 1;
            absent.retain(|other| *other != key);
            let values = self.attributes.iter().map(|at| row[*at].clone()).collect();
            self.try_state(key, Some(values));
        }
        for key in absent {
            self.try_state(key, None);
        }
    }

    /// Every key is as on the day before.
    fn next_day(&mut self) {
        for states in &mut self.keys {
            states.push(states.last().cloned().flatten());
        }
        self.events.push(Vec::new());
    }

    fn add_key(&mut self) {
        let key = self.keys.len();
        // The first values of the columns are known to go together.
        for nth in (key..key + TRIES).chain([0]) {
            let columns = 0..self.attributes.len();
            let row = columns.map(|at| numbered(self.field(at), nth)).collect();
            if self.try_state(key, Some(row)) {
                return self.note(msg!("make-day-new", key = self.name_of(key)));
            }
        }
    }

    /// To a value that no key has had, if there is one.
    fn change(&mut self, key: usize, column: usize) {
        let Some(row) = self.today(key) else {
            return;
        };
        let field = self.field(column);
        let mut values: Vec<Value> = (0..TRIES).map(|nth| numbered(field, nth)).collect();
        values.retain(|value| *value != row[column] && can_be_written(field, value));
        let rows_so_far = || self.keys.iter().flatten().flatten();
        values.sort_by_key(|value| rows_so_far().any(|other| other[column] == *value));

        for value in values {
            if self.try_cell(key, column, value) {
                let message = msg!("make-day-change", column = &field.name);
                return self.note(message.with("key", self.name_of(key)));
            }
        }
    }

    /// Gives the key and the column, if any may be NULL.
    fn empty_a_value(&mut self, key: usize) -> Option<(usize, usize)> {
        let row = self.today(key)?;
        for (column, _) in self.copied_columns() {
            if !row[column].is_null() && self.try_cell(key, column, Value::Null) {
                let message = msg!("make-day-null", column = &self.field(column).name);
                self.note(message.with("key", self.name_of(key)));
                return Some((key, column));
            }
        }
        None
    }

    /// Where rows are stamped, one can't come back as it was.
    fn bring_back(&mut self, key: usize, row: Row, columns: &[usize]) {
        let mut candidates = vec![row.clone()];
        for &column in columns {
            for nth in 0..TRIES {
                let mut changed = row.clone();
                changed[column] = numbered(self.field(column), nth);
                candidates.push(changed);
            }
        }
        if candidates
            .into_iter()
            .any(|it| self.try_state(key, Some(it)))
        {
            self.note(msg!("make-day-return", key = self.name_of(key)));
        }
    }

    fn one_column_of_each_kind(&self) -> Vec<usize> {
        let mut kinds = Vec::new();
        let mut columns = Vec::new();
        for (column, kind) in self.copied_columns() {
            if !kinds.contains(&kind) && self.field(column).values.len() > 1 {
                kinds.push(kind);
                columns.push(column);
            }
        }
        columns
    }

    /// Those that make versions come first. The first of all is usually a name, and a move makes a
    /// more natural change than a new name.
    fn copied_columns(&self) -> Vec<(usize, ScdType)> {
        let mut copied = Vec::new();
        for target in self.exercise.dimensions() {
            for column in &target.model.columns {
                if let Role::Attribute(of, kind) = column.role {
                    let position = self.attributes.iter().position(|at| *at == of);
                    copied.extend(position.map(|position| (position, kind)));
                }
            }
        }
        copied.sort_by_key(|(column, kind)| (!kind.makes_versions(), *column == 0));
        copied
    }

    fn try_cell(&mut self, key: usize, column: usize, value: Value) -> bool {
        let Some(mut row) = self.today(key) else {
            return false;
        };
        row[column] = value;
        self.try_state(key, Some(row))
    }

    /// Gives a key this state today, if the exercise allows it.
    fn try_state(&mut self, key: usize, state: Option<Row>) -> bool {
        let mut keys = self.keys.clone();
        keys.resize(keys.len().max(key + 1), vec![None; self.events.len()]);
        keys[key][self.events.len() - 1] = state;

        let is_allowed = history_of_states(self.exercise, &keys).is_some();
        if is_allowed {
            self.keys = keys;
        }
        is_allowed
    }

    fn note(&mut self, event: Message) {
        if let Some(today) = self.events.last_mut() {
            today.push(event);
        }
    }

    fn today(&self, key: usize) -> Option<Row> {
        self.keys.get(key)?.last()?.clone()
    }

    fn present_keys(&self) -> Vec<usize> {
        let keys = 0..self.keys.len();
        keys.filter(|key| self.today(*key).is_some()).collect()
    }

    fn field(&self, column: usize) -> &'e Field {
        &self.exercise.source.table.fields[self.attributes[column]]
    }

    fn name_of(&self, key: usize) -> String {
        let parts = self.exercise.source.keys.key(key as i32 + 1);
        let parts: Vec<String> = parts.iter().map(Value::to_string).collect();
        parts.join(", ")
    }

    /// A day on which no step was allowed is left out.
    fn into_days(self) -> Vec<ToldDay> {
        let history = history_of_states(self.exercise, &self.keys).unwrap_or_default();
        let days = history.days.into_iter().zip(self.events);
        let told = days.map(|(day, events)| ToldDay { day, events });
        told.filter(|day| !day.events.is_empty()).collect()
    }
}
