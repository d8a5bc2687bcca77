//! The share of a task's work that an answer has done, beyond a baseline that deserves nothing.
//!
//! It is what the answer *mends* of all that the baseline leaves wrong, scaled by what it *keeps* from
//! getting worse. So a rule that the baseline holds too earns nothing, and costs if it is broken.
//! Both are averaged within each rule and then over the rules, since a rule with many histories is
//! no more important for that.

use std::collections::BTreeMap;

use crate::grade::TaskRule;
use crate::grade::checker::{Aspect, Pass, Tally};

/// The most that a table earns while anything in it is wrong.
const NEARLY_RIGHT: f64 = 0.75;

/// What the answer and the baselines did on one history.
pub struct Played<'t> {
    pub rule: TaskRule,
    pub answer: &'t Tally,
    pub nothing: &'t Tally,
    /// Under the task's conventions, and under the answer's.
    pub starter: [&'t Tally; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Baseline {
    Nothing,
    Starter,
}

/// From 0 to 1.
pub fn of_work(histories: &[Played], baseline: Baseline) -> f64 {
    let mut mended = ByRule::default();
    let mut kept = ByRule::default();

    for played in histories {
        // Doing nothing raises no error, so it has every measure.
        for (&measure, after_nothing) in &played.nothing.distances {
            let rule = rule_of(measure, played.rule);

            // A history is worth as much as its worst run.
            let mut least_mended: Option<f64> = None;
            let mut is_kept = true;
            for (run, &undone) in after_nothing.iter().enumerate() {
                let distance_of = |tally: &Tally| tally.distances.get(&measure)?.get(run).copied();
                let bar = match baseline {
                    Baseline::Nothing if only_forbids(rule) => 0,
                    Baseline::Nothing => undone,
                    Baseline::Starter => {
                        let distances = played.starter.into_iter().filter_map(distance_of);
                        distances.min().unwrap_or(undone)
                    }
                };

                // After an error there is no distance.
                let distance = distance_of(played.answer).unwrap_or(u32::MAX);
                // A wrong table can be made worse, while a wrong result is only wrong.
                let is_result = matches!(measure.0, Aspect::Query | Aspect::Observation(_));
                is_kept &= distance <= bar || (is_result && bar > 0);
                if bar > 0 {
                    let progress = progress(bar, distance);
                    least_mended = Some(least_mended.map_or(progress, |least| least.min(progress)));
                }
            }

            kept.add(rule, f64::from(u8::from(is_kept)));
            if let Some(progress) = least_mended {
                mended.add(rule, progress);
            }
        }
    }

    let (mended, kept) = (mended.mean(), kept.mean());
    match baseline {
        // To spoil a table is worse than to leave it.
        Baseline::Nothing => mended * kept * kept,
        // A good starter leaves only the hardest cases, so a part of those is worth more.
        Baseline::Starter => (mended * kept).sqrt(),
    }
}

fn progress(bar: u32, distance: u32) -> f64 {
    if distance == 0 {
        return 1.0;
    }
    NEARLY_RIGHT * f64::from(bar.saturating_sub(distance)) / f64::from(bar)
}

fn rule_of((aspect, pass): (Aspect, Pass), rule_of_history: TaskRule) -> TaskRule {
    match aspect {
        Aspect::Upkeep => TaskRule::Keys,
        Aspect::Source => TaskRule::Source,
        Aspect::Atomic => TaskRule::Atomic,
        _ if pass == Pass::Rerun => TaskRule::Rerun,
        _ => rule_of_history,
    }
}

/// Whether a rule asks for nothing to be done. Its histories may have work too, such as the first
/// load of a key that then stays as it is, but other rules pay for that.
fn only_forbids(rule: TaskRule) -> bool {
    matches!(
        rule,
        TaskRule::Unchanged | TaskRule::Missing | TaskRule::Rerun
    )
}

/// The everyday job of a load counts for more than each of its edges.
fn weight(rule: TaskRule) -> f64 {
    match rule {
        TaskRule::Variations => 8.0,
        TaskRule::Changes | TaskRule::Unchanged | TaskRule::Several => 4.0,
        // A task that asks for it is about it.
        TaskRule::Atomic => 4.0,
        TaskRule::New | TaskRule::Again | TaskRule::Mixed => 2.0,
        _ => 1.0,
    }
}

/// Numbers from 0 to 1.
#[derive(Default)]
struct ByRule(BTreeMap<TaskRule, Vec<f64>>);

impl ByRule {
    fn add(&mut self, rule: TaskRule, number: f64) {
        self.0.entry(rule).or_default().push(number);
    }

    /// It is 0 if there are none.
    fn mean(&self) -> f64 {
        let (mut sum, mut weights) = (0.0, 0.0);
        for (&rule, numbers) in &self.0 {
            sum += weight(rule) * numbers.iter().sum::<f64>() / numbers.len() as f64;
            weights += weight(rule);
        }
        if weights == 0.0 { 0.0 } else { sum / weights }
    }
}
