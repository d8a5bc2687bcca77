//! Which of the task's rules an answer keeps.
//!
//! That a history fails does not show that the rule it was made for is broken. Say that Marc leaves
//! the extract and comes back with a NULL city. A load with `<>` fails on that, though it does
//! leave missing keys alone. So the history is shrunk first: the absence goes, the NULL stays, and
//! only the rule about NULL is crossed out. The rule about missing keys is then *untried*, since
//! its history could not be played to the end.

mod blame;

use std::collections::{BTreeMap, BTreeSet};

use super::TaskRule;
use super::checker::{Checker, FailedCheck};
use super::scenarios::{Scenario, TestCase};
use super::shrink::{FailureToKeep, shrink};
use crate::course::Exercise;
use crate::protocol::RuleState;

/// While one of these fails, few runs get as far as the checks that come after the comparison.
const BASIC_RULES: [TaskRule; 4] = [
    TaskRule::New,
    TaskRule::Unchanged,
    TaskRule::Changes,
    TaskRule::Variations,
];

pub struct Checklist<'s> {
    /// Those that the exercise has.
    rules: BTreeSet<TaskRule>,
    broken: BTreeSet<TaskRule>,
    /// For each rule, the first of its histories that failed for a reason not yet known. The
    /// exercise's example has no scenario.
    in_doubt: BTreeMap<TaskRule, Option<&'s Scenario>>,
}

impl<'s> Checklist<'s> {
    pub fn new(exercise: &Exercise, cases: &[TestCase]) -> Self {
        let mut rules: BTreeSet<TaskRule> = cases.iter().map(|case| case.rule).collect();
        rules.extend(TaskRule::of_every_run(exercise));
        Self {
            rules,
            broken: BTreeSet::new(),
            in_doubt: BTreeMap::new(),
        }
    }

    /// Notes a failure on a history that was made to test the rule `tested`.
    pub fn record(
        &mut self,
        tested: TaskRule,
        scenario: Option<&'s Scenario>,
        failure: &FailedCheck,
    ) {
        if let Some(rule) = failure.rule {
            self.broken.insert(rule);
        } else {
            self.in_doubt.entry(tested).or_insert(scenario);
        }
    }

    /// Crosses out what the counterexample that the learner is shown breaks.
    pub fn record_shrunk(&mut self, checker: &Checker, scenario: &Scenario, failure: &FailedCheck) {
        if failure.rule.is_none() && checker.exercise().kind.repeats() {
            self.broken
                .extend(blame::broken_rules(checker, scenario, failure));
        }
    }

    pub fn finish(mut self, checker: &Checker) -> Vec<(TaskRule, RuleState)> {
        self.settle_doubts(checker);
        if self.rules.contains(&TaskRule::Rerun)
            && self.state(TaskRule::Rerun) == RuleState::Holds
            && self.fails_a_rerun(checker)
        {
            self.broken.insert(TaskRule::Rerun);
        }

        let listed = self.rules.union(&self.broken);
        listed.map(|&rule| (rule, self.state(rule))).collect()
    }

    /// Finds what each failing history really breaks, from the simplest rule to the most complex.
    fn settle_doubts(&mut self, checker: &Checker) {
        for (&rule, &scenario) in &self.in_doubt {
            // Random histories hold a little of everything, so any other mistake accounts for them.
            let is_accounted_for = rule == TaskRule::Mixed && self.in_doubt.len() > 1;
            if is_accounted_for || self.broken.contains(&rule) {
                continue;
            }

            if let Some(scenario) = scenario
                && rule != TaskRule::Variations
            {
                self.broken
                    .extend(rules_broken_when_shrunk(checker, scenario));
            } else {
                self.broken.insert(rule);
            }
        }
    }

    /// Only some histories run their loads twice, and data that trips the answer may trip a second
    /// run too.
    fn fails_a_rerun(&self, checker: &Checker) -> bool {
        for scenario in self.in_doubt.values().flatten() {
            for failure in checker.play_scenario(&scenario.with_reruns()) {
                if failure.rule == Some(TaskRule::Rerun) {
                    return true;
                }
            }
        }
        false
    }

    fn state(&self, rule: TaskRule) -> RuleState {
        if self.broken.contains(&rule) {
            RuleState::Broken
        } else if self.is_hidden_by_other_mistake(rule) {
            RuleState::Untried
        } else {
            RuleState::Holds
        }
    }

    fn is_hidden_by_other_mistake(&self, rule: TaskRule) -> bool {
        // An answer that loads nothing keeps every rule that only forbids, and that shows nothing.
        if self.broken.contains(&TaskRule::New) && self.in_doubt.contains_key(&TaskRule::Changes) {
            return true;
        }

        let fails_early = BASIC_RULES
            .iter()
            .any(|basic| self.in_doubt.contains_key(basic));
        match rule {
            TaskRule::Keys | TaskRule::Atomic => fails_early,
            // Observations come after the check of the surrogate keys.
            TaskRule::Rest => fails_early || self.broken.contains(&TaskRule::Keys),
            // An answer that changes its source is not run a second time.
            TaskRule::Rerun => fails_early || self.broken.contains(&TaskRule::Source),
            _ => self.in_doubt.contains_key(&rule),
        }
    }
}

/// The rules that a failing scenario shows broken, once it has lost everything that its failure
/// does not need.
fn rules_broken_when_shrunk(checker: &Checker, scenario: &Scenario) -> Vec<TaskRule> {
    let mut failures = checker.play_scenario(scenario).into_iter();
    let Some(mut failure) = failures.find(|failure| failure.rule.is_none()) else {
        return Vec::new();
    };

    let mut scenario = scenario.clone();
    shrink(
        checker,
        &mut scenario,
        &mut failure,
        FailureToKeep::AnyWithoutRule,
    );
    blame::broken_rules(checker, &scenario, &failure)
}
