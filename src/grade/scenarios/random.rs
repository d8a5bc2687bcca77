//! Seeded scenarios that mix everything that an exercise allows.

use std::collections::BTreeSet;

use chrono::TimeDelta;

use super::calendar::usual_age;
use super::chance::{one_in, pick};
use super::scenario::LoadDay;
use super::values::{self, natural};
use super::{Calendar, Event, Scenario, own};
use crate::course::{Exercise, Field, KeyList};
use crate::grade::task;
use crate::random::Rng;
use crate::scd::Row;
use crate::value::Value;

pub struct RandomScenarios<'e> {
    exercise: &'e Exercise,
    attributes: Vec<Attribute<'e>>,
}

struct Attribute<'e> {
    field: &'e Field,
    unusual_values: Vec<Value>,
}

/// The values that one attribute takes in one scenario. They are few, so that they often come back
/// and are shared between keys.
type Pool = Vec<Value>;

impl<'e> RandomScenarios<'e> {
    pub fn new(exercise: &'e Exercise) -> Self {
        let mut attributes = Vec::new();
        for field in task::attribute_fields(exercise) {
            let unusual_values = if own::is_review(exercise) {
                own::unusual_values(field, task::example_time(exercise))
            } else {
                values::unusual(field, exercise.case_sensitive)
            };
            attributes.push(Attribute {
                field,
                unusual_values,
            });
        }
        Self {
            exercise,
            attributes,
        }
    }

    /// A few keys over two to five days.
    pub fn draw(&self, rng: &mut Rng) -> Scenario {
        let day_count = rng.usize(2..=5);
        let mut scenario = Scenario {
            shuffled: true,
            ..Scenario::default()
        };
        for time in Calendar::random(self.exercise, day_count, rng).times {
            let runs_twice = one_in(rng, 5);
            scenario.days.push(LoadDay { time, runs_twice });
        }
        scenario.past = rng.usize(..day_count);

        let mut pools = Vec::new();
        for attribute in &self.attributes {
            pools.push(attribute.draw_pool(rng));
        }

        for key in draw_keys(&self.exercise.source.keys, rng) {
            let events = self.draw_events(key, day_count, &pools, rng);
            scenario.events.extend(events);

            own::fit(&mut scenario, self.exercise);

            // That the task rules out one key's events is no reason to lose the others.
            if !scenario.is_allowed(self.exercise) {
                scenario.events.retain(|event| event.key != key);
            }
        }
        scenario
    }

    /// Each day gives the key a chance to change, or several where a load may bring several rows.
    fn draw_events(&self, key: i32, day_count: usize, pools: &[Pool], rng: &mut Rng) -> Vec<Event> {
        let source = &self.exercise.source;
        let mut values: Row = pools.iter().map(|pool| pick(rng, pool)).collect();
        let mut events: Vec<Event> = Vec::new();

        for day in 0..day_count {
            let chances = if source.duplicates {
                pick(rng, &[1, 1, 1, 2, 3])
            } else {
                1
            };
            for chances_left in (0..chances).rev() {
                // Of ten chances, three pass, one deletes the key, and the rest save it.
                let is_present = events.last().is_some_and(|last| !last.is_delete());
                let is_delete = match rng.u8(..10) {
                    0..3 => continue,
                    3 => is_present && task::keys_may_go(self.exercise),
                    _ => false,
                };
                change_some(&mut values, pools, rng);

                let mut arrives = day;
                if source.late && one_in(rng, 4) {
                    arrives = rng.usize(day..day_count);
                }
                events.push(Event {
                    key,
                    values: (!is_delete).then(|| values.clone()),
                    day,
                    arrives,
                    age: self.draw_age(chances_left, rng),
                });
            }
        }
        events
    }

    /// The events of a day are a second apart, and the last may be at the very time of the load.
    fn draw_age(&self, chances_left: i64, rng: &mut Rng) -> TimeDelta {
        if chances_left == 0 && rng.bool() {
            return TimeDelta::zero();
        }
        let age = usual_age(self.exercise) - TimeDelta::seconds(10 - chances_left);
        age.max(TimeDelta::zero())
    }
}

impl Attribute<'_> {
    /// Three natural values, up to two unusual ones, and usually NULL.
    fn draw_pool(&self, rng: &mut Rng) -> Pool {
        let field = self.field;
        let unusual = [
            rng.choice(&self.unusual_values),
            rng.choice(&self.unusual_values),
        ];
        let unusual_count = rng.usize(..3);
        let has_null = !field.not_null && !one_in(rng, 3);

        let mut pool = Pool::new();
        for _ in 0..3 {
            pool.push(natural(field, rng.usize(..field.values.len().max(3))));
        }
        pool.extend(unusual.into_iter().flatten().take(unusual_count).cloned());
        if has_null {
            pool.push(Value::Null);
        }
        pool
    }
}

/// Either neighbours, or keys that are far apart. Two of them may be lookalikes.
fn draw_keys(list: &KeyList, rng: &mut Rng) -> BTreeSet<i32> {
    let last = list.count().map_or(999_999, |count| count as i32);
    let highest = if rng.bool() { last.min(7) } else { last };
    let count = rng.usize(1..=6);
    let mut keys: BTreeSet<i32> = (0..count).map(|_| rng.i32(1..=highest)).collect();

    if !list.lookalikes().is_empty() && one_in(rng, 3) {
        keys.extend(pick(rng, list.lookalikes()));
    }
    keys
}

/// Draws each value anew, two times in five.
fn change_some(values: &mut Row, pools: &[Pool], rng: &mut Rng) {
    for (value, pool) in values.iter_mut().zip(pools) {
        if rng.u8(..5) < 2 {
            *value = pick(rng, pool);
        }
    }
}
