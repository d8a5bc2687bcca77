//! What a check comes to, and the sentence that says so.

use std::collections::BTreeMap;

use super::{Counterexample, Explanation, Hint, TaskRule};
use crate::diagnosis::Diagnosis;
use crate::message::{Message, Phrases};
use crate::msg;
use crate::protocol::{RuleState, Verdict};
use crate::sql::{ErrorKind, LocatedError};

pub struct Outcome {
    pub verdict: Verdict,
    /// How many were played.
    pub histories: usize,
    /// For [`Verdict::Fail`], unless only the verdict was asked for.
    pub explanation: Option<Explanation>,
    /// For [`Verdict::Error`] and [`Verdict::Unsupported`].
    pub error: Option<LocatedError>,
    pub counterexample: Option<Counterexample>,
    /// This and the warnings are left for [`super::advise`] to add.
    pub hint: Option<Hint>,
    pub warnings: Vec<Message>,
    /// The checklist. It is empty if the check did not get far enough to tell.
    pub rules: Vec<(TaskRule, RuleState)>,
    /// Where there are several dimensions, those that a line of the checklist is about, if not all.
    pub(super) rule_tables: BTreeMap<TaskRule, String>,
}

impl Outcome {
    pub(super) fn new(verdict: Verdict, histories: usize) -> Self {
        Self {
            verdict,
            histories,
            explanation: None,
            error: None,
            counterexample: None,
            hint: None,
            warnings: Vec::new(),
            rules: Vec::new(),
            rule_tables: BTreeMap::new(),
        }
    }

    pub(super) fn of_error(error: LocatedError, histories: usize) -> Self {
        let verdict = match error.error.kind {
            ErrorKind::Sql | ErrorKind::Limit => Verdict::Error,
            // A learner is never blamed for a bug of ours.
            ErrorKind::Unsupported | ErrorKind::Internal => Verdict::Unsupported,
        };
        Self {
            error: Some(error),
            ..Self::new(verdict, histories)
        }
    }

    pub fn diagnosis(&self) -> Option<Diagnosis> {
        Some(self.explanation.as_ref()?.diagnosis)
    }

    /// A line of the checklist.
    pub fn rule_message(&self, rule: TaskRule) -> Message {
        match self.rule_tables.get(&rule) {
            Some(tables) => msg!("rule-in-tables", rule = rule.message(), tables = tables),
            None => rule.message(),
        }
    }

    pub fn say(&self, phrases: &Phrases) -> String {
        let sentence = match (&self.explanation, &self.error) {
            (Some(explanation), _) if self.hint.is_some() => explanation.say_facts(phrases),
            (Some(explanation), _) => phrases.say(&explanation.message),
            (None, Some(error)) => self.say_error(error, phrases),
            (None, None) => phrases.say(&msg!("passed", histories = self.histories)),
        };

        // The rows of a counterexample do not show how far its counters have got.
        match &self.counterexample {
            Some(shown) if shown.history.days.iter().any(|day| day.large_keys) => {
                phrases.say(&msg!("with-large-keys-note", finding = sentence))
            }
            _ => sentence,
        }
    }

    fn say_error(&self, error: &LocatedError, phrases: &Phrases) -> String {
        let sentence = error.error.say(phrases);
        if self.counterexample.is_none() {
            return sentence;
        }
        phrases.say(&msg!("error-on-some", error = sentence))
    }
}
