//! What happened to each key and when, whatever form the source gives it in.

use chrono::{NaiveDateTime, NaiveTime, SubsecRound, TimeDelta};

use super::calendar::usual_age;
use super::{Calendar, facts, own};
use crate::course::{Exercise, LessonKind};
use crate::random::Rng;
use crate::scd::Row;
use crate::sorting::Arrange;
use crate::value::Value;

/// How long after a load it is run again.
pub const RERUN_DELAY: TimeDelta = TimeDelta::hours(3);

const LAST_SECOND: NaiveTime = NaiveTime::from_hms_opt(23, 59, 59).unwrap();

/// A load is run again on its own date, however late in the day it was.
pub fn rerun_time(load_time: NaiveDateTime) -> NaiveDateTime {
    (load_time + RERUN_DELAY).min(load_time.date().and_time(LAST_SECOND))
}

/// A hidden history, in the form that is generated and shrunk. Days are numbered from 0.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scenario {
    pub days: Vec<LoadDay>,
    /// How many of the days are in the tables already when the answer first runs.
    pub past: usize,
    /// Those of one key are in the order in which they happened.
    pub events: Vec<Event>,
    pub facts: Vec<Fact>,
    /// In an exercise with several parts, the events of each source but the one in focus.
    pub beside: Vec<Vec<Event>>,
    /// Whether rows are stored out of order, and an update with several matches uses the last.
    pub shuffled: bool,
    /// Whether the surrogate keys of the past fall with time.
    pub reversed_keys: bool,
    /// Whether new surrogate keys are above a billion.
    pub large_keys: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LoadDay {
    pub time: NaiveDateTime,
    pub runs_twice: bool,
}

/// A key was saved with some values, or deleted.
#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub key: i32,
    /// One for each attribute of the source. Without them, the key is gone.
    pub values: Option<Row>,
    /// The day on which it happened.
    pub day: usize,
    /// The day whose load brings it. That is later than `day` for a late change.
    pub arrives: usize,
    /// How long before the load of `day` it happened.
    pub age: TimeDelta,
}

/// A row for one of the exercise's other tables, such as an order.
#[derive(Debug, Clone, PartialEq)]
pub struct Fact {
    /// The day on which it arrives.
    pub day: usize,
    /// A position in [`Exercise::tables`].
    pub table: usize,
    pub row: Row,
}

impl LoadDay {
    pub fn once(time: NaiveDateTime) -> Self {
        Self {
            time,
            runs_twice: false,
        }
    }
}

impl Event {
    pub fn is_delete(&self) -> bool {
        self.values.is_none()
    }

    pub fn is_late(&self) -> bool {
        self.arrives != self.day
    }
}

impl Scenario {
    /// In rising order, each once.
    pub fn keys(&self) -> Vec<i32> {
        let mut keys: Vec<i32> = self.events.iter().map(|event| event.key).collect();
        keys.arrange();
        keys.dedup();
        keys
    }

    pub fn events_of(&self, key: i32) -> impl DoubleEndedIterator<Item = &Event> + Clone {
        self.events.iter().filter(move |event| event.key == key)
    }

    /// The values of every event that has some.
    pub fn saved_rows(&self) -> impl Iterator<Item = &Row> {
        self.events.iter().filter_map(|event| event.values.as_ref())
    }

    /// Every date and timestamp in the facts.
    pub fn fact_times(&self) -> impl Iterator<Item = NaiveDateTime> {
        let cells = self.facts.iter().flat_map(|fact| &fact.row);
        cells.filter_map(Value::as_timestamp)
    }

    pub fn fact_cells_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.facts.iter_mut().flat_map(|fact| &mut fact.row)
    }

    /// When an event happened.
    pub fn stamp(&self, event: &Event) -> NaiveDateTime {
        self.days[event.day].time - event.age
    }

    /// From when the dimension shows an event.
    pub fn takes_effect(&self, event: &Event, exercise: &Exercise) -> NaiveDateTime {
        let source = &exercise.source;
        let dimension = exercise.dimension.as_ref();
        let is_dated_by_source =
            source.stamp.is_some() && dimension.is_none_or(|target| target.dated_by_source);
        // A row that is absent from an extract has no stamp.
        let is_absence = event.is_delete() && source.deleted.is_none();

        if is_dated_by_source && !is_absence {
            self.stamp(event)
        } else {
            self.days[event.arrives].time
        }
    }

    /// Makes a scenario ready to play: fitted to the exercise, on suitable days, and with facts.
    pub fn completed(mut self, exercise: &Exercise, rng: &mut Rng) -> Self {
        self.fit_to(exercise);
        own::fit(&mut self, exercise);
        if !exercise.kind.repeats() {
            let calendar = Calendar::near_stated_dates(exercise, self.days.len(), rng);
            self.move_to(&calendar);
        }
        self.facts = facts::random(exercise, &self, rng);
        self
    }

    /// Keeps only the keys, the reruns and the past that the exercise has room for.
    pub fn fit_to(&mut self, exercise: &Exercise) {
        let source = &exercise.source;
        self.events.retain(|event| source.keys.has(event.key));
        for day in &mut self.days {
            day.runs_twice &= exercise.reruns;
        }
        self.past = match exercise.kind {
            _ if source.own.is_some() => 0,
            // All of it comes before the change that the task states.
            LessonKind::Change => self.days.len(),
            LessonKind::Query | LessonKind::Script => self.days.len() - 1,
            LessonKind::Load | LessonKind::Pipeline if exercise.starts_from_nothing() => 0,
            LessonKind::Load | LessonKind::Pipeline => self.past,
        };
    }

    /// Gives the days other times. The events move with them, and the facts do not.
    pub fn move_to(&mut self, calendar: &Calendar) {
        for (day, time) in self.days.iter_mut().zip(&calendar.times) {
            day.time = *time;
        }
    }

    /// A copy with one edit.
    pub fn edited(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut copy = self.clone();
        edit(&mut copy);
        copy
    }

    /// The same with every load run twice.
    pub fn with_reruns(&self) -> Self {
        let mut copy = self.clone();
        for day in &mut copy.days {
            day.runs_twice = true;
        }
        copy
    }

    /// The same events at ordinary times, with the load of `day` at the time of the example's
    /// first. A key's events of one day keep their order, half an hour apart.
    pub fn at_plain_times(&self, exercise: &Exercise, day: usize) -> Self {
        let mut plain = self.clone();
        plain.move_to(&Calendar::plain(exercise, self.days.len(), day));

        for (moved, event) in plain.events.iter_mut().zip(&self.events) {
            let later_that_day = self
                .events_of(event.key)
                .filter(|other| other.day == event.day && other.age < event.age)
                .count();
            moved.age = usual_age(exercise) + TimeDelta::minutes(30) * later_that_day as i32;
        }
        plain
    }

    /// The same with no fraction of a second. If only a fraction kept two events apart, they get
    /// ordinary times, as in [`Self::at_plain_times`].
    pub fn in_whole_seconds(&self, exercise: &Exercise, day: usize) -> Self {
        let mut whole = self.clone();
        for day in &mut whole.days {
            day.time = day.time.trunc_subsecs(0);
        }
        for event in &mut whole.events {
            event.age = whole.days[event.day].time - self.stamp(event).trunc_subsecs(0);
        }
        for cell in whole.fact_cells_mut() {
            if let Value::Timestamp(time) = cell {
                *time = time.trunc_subsecs(0);
            }
        }

        if whole.is_allowed(exercise) {
            return whole;
        }
        Self {
            facts: whole.facts,
            ..self.at_plain_times(exercise, day)
        }
    }
}
