//! When the days of a scenario are.

use std::collections::BTreeSet;

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

use super::chance::pick;
use crate::course::{Exercise, LessonKind, read_time};
use crate::grade::task;
use crate::random::Rng;
use crate::sorting::Arrange;

const SECONDS_IN_A_DAY: i64 = 86_400;

/// The time of each day's load, in rising order.
pub struct Calendar {
    pub times: Vec<NaiveDateTime>,
}

impl Calendar {
    /// The loads start on the example's first load day, after a past of one day a month.
    pub fn plain(exercise: &Exercise, day_count: usize, past: usize) -> Self {
        // The scenario of a one-off change must end before all of its example.
        let first_load = if exercise.kind == LessonKind::Change {
            exercise.example.days[0].at
        } else {
            task::example_time(exercise)
        };

        // Nothing in a review is before its first day.
        let past = if exercise.source.own.is_some() {
            0
        } else {
            past
        };

        let mut times = Vec::new();
        for day in 0..day_count {
            let step = if day < past {
                30
            } else {
                days_between_loads(exercise)
            };
            times.push(first_load + TimeDelta::days((day as i64 - past as i64) * step));
        }
        Self { times }
    }

    /// Three days that follow each other as closely as they can, the second at `middle`.
    pub(super) fn around(exercise: &Exercise, middle: NaiveDateTime) -> Self {
        let gap = TimeDelta::days(days_between_loads(exercise));
        let times = [middle - gap, middle, middle + gap];
        Self {
            times: times.map(|time| with_room_to_run(exercise, time)).into(),
        }
    }

    /// Days within a few years of the example's, mostly close together, at any time of day.
    pub(super) fn random(exercise: &Exercise, day_count: usize, rng: &mut Rng) -> Self {
        let year = task::example_time(exercise).year() + rng.i32(-1..3);
        let mut date = NaiveDate::from_yo_opt(year, rng.u32(1..=365)).unwrap_or_default();
        // A stream that nobody reads goes stale after two weeks.
        let longest_pause = if exercise.source.live { 5 } else { 400 };

        let mut times = Vec::new();
        for _ in 0..day_count {
            let pauses = [0, 0, 0, 1, rng.i64(0..=5), rng.i64(0..=longest_pause)];
            date += TimeDelta::days(days_between_loads(exercise) + pick(rng, &pauses));

            let time_of_day = NaiveTime::MIN + TimeDelta::seconds(rng.i64(0..SECONDS_IN_A_DAY));
            times.push(with_room_to_run(exercise, date.and_time(time_of_day)));
        }
        Self { times }
    }

    /// For an answer that runs once, on the example's day: earlier days that often touch the task's
    /// own dates.
    pub(super) fn near_stated_dates(exercise: &Exercise, day_count: usize, rng: &mut Rng) -> Self {
        if exercise.kind == LessonKind::Change {
            return Self::plain(exercise, day_count, day_count);
        }
        let today = task::example_time(exercise);
        let gap = days_between_loads(exercise);

        // A date that is drawn may be too near another, so there are many more draws than days.
        let mut times = vec![today];
        for _ in 0..200 {
            let stated = rng.choice(&exercise.stated_dates).copied();
            let anchor = stated.unwrap_or(today - TimeDelta::days(40));
            let date = anchor.date() + random_distance(rng);

            let is_clear_of = |time: &NaiveDateTime| (time.date() - date).num_days().abs() >= gap;
            if times.len() < day_count && date < today.date() && times.iter().all(is_clear_of) {
                let time_of_day = pick(rng, &[anchor.time(), NaiveTime::MIN, today.time()]);
                times.push(date.and_time(time_of_day));
            }
        }

        // Any days that are still lacking go before the others.
        times.arrange();
        while times.len() < day_count {
            times.insert(0, times[0] - TimeDelta::days(30));
        }
        Self { times }
    }

    /// Calendars whose second day is on or next to a date of the task, and whose last is the
    /// example's day.
    pub(super) fn on_stated_dates(exercise: &Exercise, day_count: usize) -> Vec<Self> {
        let mut calendars = Vec::new();
        for edge in edges_of_stated_dates(exercise) {
            let mut times = vec![edge - TimeDelta::days(45)];
            for day in 0..day_count as i64 - 2 {
                times.push(edge + TimeDelta::days(day * days_between_loads(exercise)));
            }
            times.push(task::example_time(exercise));

            if times.is_sorted_by(|a, b| a.date() < b.date()) {
                calendars.push(Self { times });
            }
        }
        calendars
    }
}

/// A time that is spelt out in this folder's source.
pub fn time(text: &str) -> NaiveDateTime {
    read_time(text).expect("a valid time")
}

/// How long before a load the changes that it brings were made.
pub fn usual_age(exercise: &Exercise) -> TimeDelta {
    TimeDelta::days(days_between_loads(exercise) - 1)
}

/// A source that stamps its rows needs a day in between for them to change on.
fn days_between_loads(exercise: &Exercise) -> i64 {
    if exercise.source.stamp.is_some() {
        2
    } else {
        1
    }
}

/// A pipeline's script runs three hours before its first day's changes, and it has two hours for
/// them. All of that must be on one date.
fn with_room_to_run(exercise: &Exercise, time: NaiveDateTime) -> NaiveDateTime {
    if exercise.kind != LessonKind::Pipeline {
        return time;
    }
    let midnight = time.date().and_time(NaiveTime::MIN);
    time.clamp(
        midnight + TimeDelta::hours(4),
        midnight + TimeDelta::hours(21),
    )
}

/// Mostly a day or two, and sometimes weeks, months or decades.
fn random_distance(rng: &mut Rng) -> TimeDelta {
    let weeks_away = rng.i64(-30..30);
    let months_away = rng.i64(-400..40);
    let decades_ago = -rng.i64(0..13_000);
    let days = [0, 0, 1, 1, -1, 2, weeks_away, months_away, decades_ago];
    TimeDelta::days(pick(rng, &days))
}

/// Each stated date, its neighbours and a month before it, at both ends of the day and at the
/// stated time.
fn edges_of_stated_dates(exercise: &Exercise) -> BTreeSet<NaiveDateTime> {
    let last_second = NaiveTime::MIN + TimeDelta::seconds(SECONDS_IN_A_DAY - 1);
    let mut edges = BTreeSet::new();
    for stated in &exercise.stated_dates {
        for days_after in [-30, -1, 0, 1] {
            let date = stated.date() + TimeDelta::days(days_after);
            for time_of_day in [stated.time(), NaiveTime::MIN, last_second] {
                edges.insert(date.and_time(time_of_day));
            }
        }
    }
    edges
}
