//! Which exercises are solved. In a SCORM package that is what the LMS has on record, and nothing
//! else. A view that reads any of this is drawn again when it changes, in this tab or another.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::Deserialize;

use super::env::Env;
use crate::protocol::Verdict;
use crate::stored::{Progress, Solved, progress_key};
use crate::workbench::hand_in;

/// As `LmsRecord` in `www/options.ts`.
#[derive(Deserialize)]
struct LmsRecord {
    solved: BTreeMap<String, Solved>,
    /// The id of a sentence that says why passes are not reaching the LMS.
    problem: Option<String>,
    /// The learner's.
    name: Option<String>,
}

impl Env {
    pub fn solved(self, exercise: &str) -> Option<Solved> {
        match self.lms_record() {
            Some(record) => record.solved.get(exercise).copied(),
            None => self.local_progress(exercise).solved,
        }
    }

    /// Counts a pass in this browser too, although the LMS may not have recorded it.
    pub fn has_passed(self, exercise: &str) -> bool {
        self.solved(exercise).is_some() || self.local_progress(exercise).solved.is_some()
    }

    pub fn lms_problem(self) -> Option<String> {
        self.lms_record()?.problem
    }

    /// The name that goes into an export. It may be blank.
    pub fn learner_name(self) -> String {
        let from_lms = self.lms_record().and_then(|record| record.name);
        hand_in::learner_name(&self.storage(), from_lms)
    }

    pub fn set_learner_name(self, name: String) {
        self.storage().save(hand_in::NAME_KEY, &name);
        self.storage_changed.notify();
    }

    pub fn record_solution_seen(self, exercise: &str) {
        let mut progress = untrack(|| self.local_progress(exercise));
        progress.saw_solution = true;
        self.save_progress(exercise, progress);
    }

    /// Records a pass, and tells the host page of any verdict.
    pub fn record_verdict(self, exercise: &str, verdict: Verdict) {
        if verdict == Verdict::Pass {
            let progress = untrack(|| self.local_progress(exercise));
            self.save_progress(exercise, progress.passed());
        }

        let solved = untrack(|| self.local_progress(exercise)).solved;
        let saw_solution = solved == Some(Solved::WithSolution);
        self.host().report(exercise, verdict.id(), saw_solution);
    }

    fn local_progress(self, exercise: &str) -> Progress {
        self.storage_changed.track();
        self.storage()
            .load(&progress_key(exercise))
            .unwrap_or_default()
    }

    fn save_progress(self, exercise: &str, progress: Progress) {
        self.storage().save(&progress_key(exercise), &progress);
        self.storage_changed.notify();
    }

    fn lms_record(self) -> Option<LmsRecord> {
        self.storage_changed.track();
        serde_json::from_str(&self.host().lms_record()?).ok()
    }
}
