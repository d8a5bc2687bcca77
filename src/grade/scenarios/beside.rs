//! Scenarios for an exercise with several sources.
//!
//! Each part has the scenarios that it would have alone. The other sources are then given events on
//! the same days, mostly none after the first, so that a failure has one cause:
//!
//! ```text
//!                  day 0                     day 1
//! stg_customers    1 Marc Paris              1 Marc NULL      the part's own: `events`
//! stg_products     1 Pen, 2 Ink, 3 Pad       (no change)      `beside`
//! stg_sales                                  customer 1 buys product 3
//! ```
//!
//! In the random scenarios every source changes. A scenario can be *turned* to another part, whose
//! events are then its own. That leaves its history as it is.

use super::builder::{ScenarioBuilder, daily};
use super::{Event, Fact, Scenario, SuspectValues, TestCase, facts, test_cases};
use crate::course::{Exercise, History};
use crate::grade::TaskRule;
use crate::random::Rng;

/// How many keys a source has while another is tested.
const QUIET_KEYS: usize = 3;

/// How many of its own scenarios a source may try to fit to the days of another's.
const MOST_TRIES: usize = 30;

/// For each part, the cases of the whole exercise that test it. `suspects` has an entry for each.
pub fn cases_of_parts(
    exercise: &Exercise,
    seed: u64,
    suspects: &[SuspectValues],
) -> Vec<Vec<TestCase>> {
    let parts = exercise.all_parts();
    let mut cases_alone = Vec::new();
    let mut random_scenarios = vec![Vec::new(); exercise.sources().len()];
    for (part, suspects) in parts.iter().zip(suspects) {
        let cases = test_cases(part, seed, suspects);
        let random = cases
            .iter()
            .filter(|case| case.scenario.is_random(case.rule));
        random_scenarios[part.parts.source].extend(random.map(|case| case.scenario.clone()));
        cases_alone.push(cases);
    }

    let mut rng = Rng::with_seed(seed);
    let mut all_cases = Vec::new();
    for (part, alone) in parts.iter().zip(cases_alone) {
        let company = Company {
            exercise: &exercise.focused_on(part),
            random_scenarios: &random_scenarios,
        };
        let mut cases = Vec::new();
        for TestCase { rule, scenario } in alone {
            let mut whole = None;
            if scenario.is_random(rule) {
                whole = company.join(&scenario, Others::Changing, &mut rng);
            }
            let whole = whole.or_else(|| company.join(&scenario, Others::Quiet, &mut rng));
            cases.extend(whole.map(|scenario| TestCase { rule, scenario }));
        }
        all_cases.push(cases);
    }
    all_cases
}

#[derive(Clone, Copy, PartialEq)]
enum Others {
    Quiet,
    Changing,
}

/// Gives one part's scenarios the events of the other sources.
struct Company<'a> {
    /// The whole, focused on that part.
    exercise: &'a Exercise,
    /// For each source, some that it would have alone.
    random_scenarios: &'a [Vec<Scenario>],
}

impl Company<'_> {
    /// `None` if the task rules the result out.
    fn join(&self, alone: &Scenario, others: Others, rng: &mut Rng) -> Option<Scenario> {
        let mut whole = alone.clone();
        whole.fit_to(self.exercise);

        for part in self.exercise.part_of_each_source() {
            let events = if part.parts.source == self.exercise.parts.source {
                Vec::new()
            } else if others == Others::Changing {
                self.changing_events(part, &whole, rng)?
            } else {
                quiet_events(part)
            };
            whole.beside.push(events);
        }

        let mut whole = whole.with_references_mended(self.exercise);
        whole.facts = self.facts_for_all_sources(&whole, rng);
        whole.is_allowed(self.exercise).then_some(whole)
    }

    /// The events of one of a source's own scenarios, if they can happen on the days of this one.
    fn changing_events(
        &self,
        part: &Exercise,
        whole: &Scenario,
        rng: &mut Rng,
    ) -> Option<Vec<Event>> {
        let mut candidates: Vec<&Scenario> = self.random_scenarios[part.parts.source]
            .iter()
            .filter(|scenario| scenario.days.len() == whole.days.len())
            .collect();
        rng.shuffle(&mut candidates);

        for candidate in candidates.into_iter().take(MOST_TRIES) {
            // These days may be closer together than its own, which rules out some keys' events.
            let mut events = Vec::new();
            for key in candidate.keys() {
                let mut more = events.clone();
                more.extend(candidate.events_of(key).cloned());
                if whole.with_only(more.clone()).is_allowed(part) {
                    events = more;
                }
            }
            if events.iter().any(|event| event.day > 0) {
                return Some(events);
            }
        }
        None
    }

    /// A part's facts have made-up values where they should refer to other sources. They take those
    /// cells from facts that are drawn for each of the others.
    fn facts_for_all_sources(&self, whole: &Scenario, rng: &mut Rng) -> Vec<Fact> {
        let mut donors = Vec::new();
        for part in self.exercise.part_of_each_source() {
            if part.parts.source != self.exercise.parts.source {
                let seen = whole.seen_by(self.exercise, part);
                donors.push((part, facts::random(part, &seen, rng)));
            }
        }

        let parts = self.exercise.all_parts().iter();
        let views: Vec<_> = parts
            .map(|part| (part, whole.seen_by(self.exercise, part)))
            .collect();

        let mut kept: Vec<Fact> = Vec::new();
        for fact in &whole.facts {
            let Some(fact) = with_cells_of_donors(fact, &donors, rng) else {
                continue;
            };
            if views
                .iter()
                .all(|(part, seen)| seen.allows_fact(&fact, &kept, part))
            {
                kept.push(fact);
            }
        }
        kept
    }
}

/// `None` if a source that the fact must refer to has no fact to give it a key.
fn with_cells_of_donors(
    fact: &Fact,
    donors: &[(&Exercise, Vec<Fact>)],
    rng: &mut Rng,
) -> Option<Fact> {
    let mut fact = fact.clone();
    for (part, facts) in donors {
        let fields = &part.tables[fact.table].fields;
        if !fields.iter().any(|field| field.refers) {
            continue;
        }
        let of_table: Vec<&Fact> = facts
            .iter()
            .filter(|other| other.table == fact.table)
            .collect();
        let donor = rng.choice(of_table)?;
        for (column, field) in fields.iter().enumerate() {
            if field.refers {
                fact.row[column] = donor.row[column].clone();
            }
        }
    }
    Some(fact)
}

/// A few keys with natural values, which are there from the first day and never change.
fn quiet_events(part: &Exercise) -> Vec<Event> {
    let builder = ScenarioBuilder::new(part);
    let keys = builder.rows::<QUIET_KEYS>().map(|row| daily(&[&row]));
    let mut scenario = builder.scenario(0, &keys);

    // A unique column may have fewer values than that.
    while !scenario.is_allowed(part) && scenario.events.pop().is_some() {}
    scenario.events
}

impl Scenario {
    /// The same happenings with the events of `to` as its own, where they were those of `from`.
    pub fn turned(&self, from: &Exercise, to: &Exercise) -> Self {
        let mut turned = self.clone();
        std::mem::swap(&mut turned.events, &mut turned.beside[from.parts.source]);
        std::mem::swap(&mut turned.events, &mut turned.beside[to.parts.source]);
        turned
    }

    /// The same days with other events, and nothing else.
    pub fn with_only(&self, events: Vec<Event>) -> Self {
        Self {
            events,
            facts: Vec::new(),
            beside: Vec::new(),
            ..self.clone()
        }
    }

    /// What a part would have alone.
    pub(super) fn seen_by(&self, exercise: &Exercise, part: &Exercise) -> Self {
        let mut seen = self.turned(exercise, part);
        seen.beside.clear();
        seen
    }

    pub(super) fn is_allowed_in_each_part(&self, exercise: &Exercise) -> bool {
        let mut parts = exercise.all_parts().iter();
        parts.all(|part| self.seen_by(exercise, part).is_allowed(part))
    }

    /// Each source has the rows that it would have alone, and says what its keys are in the facts.
    pub(super) fn history_of_parts(&self, exercise: &Exercise) -> History {
        let in_order = self.edited(|in_order| in_order.shuffled = false);
        let parts = exercise.part_of_each_source();
        let mut whole = in_order.seen_by(exercise, parts[0]).history(parts[0]);

        for part in parts {
            let alone = in_order.seen_by(exercise, part).history(part);
            for (day, own_day) in whole.days.iter_mut().zip(alone.days) {
                day.sources.truncate(part.parts.source);
                day.sources.push(own_day.rows);

                let tables = day.others.iter_mut().zip(own_day.others);
                for ((rows, own_rows), table) in tables.zip(&part.tables) {
                    for (row, own_row) in rows.iter_mut().zip(own_rows) {
                        for (column, field) in table.fields.iter().enumerate() {
                            if field.refers {
                                row[column] = own_row[column].clone();
                            }
                        }
                    }
                }
            }
        }

        if self.shuffled {
            whole.shuffled = true;
            let events = self.events.len() + self.beside.iter().flatten().count();
            let mut rng = Rng::with_seed(events as u64);
            for day in &mut whole.days {
                for rows in day.sources.iter_mut().chain(&mut day.others) {
                    rng.shuffle(rows);
                }
            }
        }
        exercise.own_history(&whole).into_owned()
    }

    /// Where an answer runs once, all scenarios test one rule, and the random ones are shuffled.
    fn is_random(&self, rule: TaskRule) -> bool {
        rule == TaskRule::Mixed || (rule == TaskRule::Variations && self.shuffled)
    }
}
