//! What a review comes to, before it is drawn or printed.

use super::describe::{self, Given};
use super::script::{Reproduction, script};
use super::showing::make_readable;
use super::spelling::Spellings;
use super::trial::Trial;
use crate::diagnosis::Diagnosis;
use crate::grade::{self, Cause, Findings};
use crate::message::{Message, Phrases};
use crate::msg;
use crate::protocol::{DesignQuestion, DesignSentence, LoadDesign, ReviewVerdict, TableNames};
use crate::sql::{Error, LocatedError};

pub struct Report {
    pub verdict: ReviewVerdict,
    pub message: String,
    pub histories: usize,
    /// Its file is `tables`, `load` or `design`.
    pub error: Option<LocatedError>,
    pub question: Option<DesignQuestion>,
    pub design: Option<LoadDesign>,
    pub description: Vec<DesignSentence>,
    pub tables: Vec<TableNames>,
    /// Worst first.
    pub findings: Vec<Fault>,
    pub assumptions: Vec<String>,
}

pub struct Fault {
    pub diagnosis: Option<Diagnosis>,
    pub message: String,
    pub error: Option<LocatedError>,
    /// There is none for a load that never inserts. Its message tells the one row that shows it.
    pub found: Option<grade::Finding>,
    pub script: String,
}

impl Report {
    pub fn new(verdict: ReviewVerdict, message: String) -> Self {
        Self {
            verdict,
            message,
            histories: 0,
            error: None,
            question: None,
            design: None,
            description: Vec::new(),
            tables: Vec::new(),
            findings: Vec::new(),
            assumptions: Vec::new(),
        }
    }

    pub fn of_error(error: LocatedError, phrases: &Phrases) -> Self {
        let verdict = match error.error.kind.is_unsupported() {
            true => ReviewVerdict::Unsupported,
            false => ReviewVerdict::Error,
        };
        let message = error.error.say(phrases);
        Self {
            error: Some(error),
            ..Self::new(verdict, message)
        }
    }

    pub(super) fn of_load_that_never_inserts(message: &Message, phrases: &Phrases) -> Self {
        let fault = Fault {
            diagnosis: Some(Diagnosis::NewCustomerForgotten),
            message: phrases.say(message),
            error: None,
            found: None,
            script: String::new(),
        };
        Self::of_faults(vec![fault], 1, phrases)
    }

    /// A fault stands whatever else the load does that we can't run. A pass does not.
    pub(super) fn of_trial(
        trial: &Trial,
        design: &LoadDesign,
        found: Findings,
        phrases: &Phrases,
    ) -> Self {
        let histories = found.histories;
        let spellings = Spellings::new(trial.subject, &design.dimension);
        let as_fault = |finding| Fault::new(trial, finding, &spellings, phrases);
        let faults: Vec<Fault> = found.findings.into_iter().map(as_fault).collect();

        let mut report = match found.obstacle.clone() {
            _ if !faults.is_empty() => Self::of_faults(faults, histories, phrases),
            Some(error) => return Self::of_error(trial.subject.locate(error), phrases),
            None if histories == 0 => {
                let message = msg!("fields-no-row", table = &design.source);
                return Self::of_error(Error::cannot_run(message).into(), phrases);
            }
            None => {
                let message = phrases.say(&msg!("review-passed", histories = histories));
                Self::new(ReviewVerdict::Pass, message)
            }
        };
        report.histories = histories;
        for message in assumptions(trial, design) {
            report.assumptions.push(spellings.say(&message, phrases));
        }
        if found.may_hide_more {
            let message = msg!("review-may-hide-more", verdict = report.message);
            report.message = phrases.say(&message);
        }
        if let Some(obstacle) = found.obstacle {
            let note = msg!("review-partly-run", error = obstacle.error.say(phrases));
            report.assumptions.push(phrases.say(&note));
        }
        report
    }

    fn of_faults(findings: Vec<Fault>, histories: usize, phrases: &Phrases) -> Self {
        let message = phrases.say(&msg!("review-failed", count = findings.len()));
        Self {
            findings,
            histories,
            ..Self::new(ReviewVerdict::Fail, message)
        }
    }
}

impl Fault {
    fn new(
        trial: &Trial,
        mut found: grade::Finding,
        spellings: &Spellings,
        phrases: &Phrases,
    ) -> Self {
        let message = spellings.say(&message_of(&found, trial, phrases), phrases);
        let error = match &found.cause {
            Cause::Mistake(_) => None,
            Cause::Error(error) => Some(trial.subject.locate(error.clone())),
        };

        let reproduction = Reproduction {
            subject: trial.subject,
            start: &trial.start,
            exercise: &found.exercise,
            counterexample: &found.counterexample,
            diagnosis: found.diagnosis(),
            lost_after: found.lost_after,
            message: &message,
        };
        let script = script(&reproduction, phrases);

        make_readable(&mut found, trial.subject);
        Self {
            script,
            diagnosis: found.diagnosis(),
            message,
            error,
            found: Some(found),
        }
    }

    /// How many keys and how many loads it takes to show it.
    pub fn size(&self) -> (usize, usize) {
        match self.found.as_ref().map(|found| &found.counterexample) {
            Some(example) => (example.customers, example.history.loads().len()),
            None => (1, 1),
        }
    }
}

fn message_of(found: &grade::Finding, trial: &Trial, phrases: &Phrases) -> Message {
    let explanation = match &found.cause {
        Cause::Mistake(explanation) => explanation,
        Cause::Error(error) => {
            let message = match found.is_of_rerun {
                true => msg!("review-error-on-rerun"),
                false => msg!("review-error-on-some"),
            };
            return message.with("error", error.error.say(phrases));
        }
    };

    let mut message = explanation.message.clone();
    if let Some(statement) = found.lost_after {
        // The grader does not know that it may be in the tables' script.
        message = message.with("line", trial.subject.line_of(statement));
    }
    if found.is_of_rerun && explanation.diagnosis != Diagnosis::RerunChangesData {
        message = msg!("review-on-rerun", finding = message);
    }
    message
}

fn assumptions(trial: &Trial, design: &LoadDesign) -> Vec<Message> {
    let emptied = trial.subject.emptied_in(&trial.start);
    let given = Given {
        ignores_case: trial.ignores_case(),
        emptied: emptied.iter().map(|table| table.name.clone()).collect(),
    };

    let mut assumed = describe::assumptions(design, &given);
    assumed.extend(trial.assumptions.iter().cloned());
    if let Some(sql) = &trial.subject.borrowed_use {
        assumed.push(msg!("review-assumed-use", sql = sql));
    }
    if let Some(call) = &trial.subject.call {
        assumed.push(msg!("review-assumed-call", call = call));
    }
    assumed
}
