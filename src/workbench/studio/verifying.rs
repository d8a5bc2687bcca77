//! The proof of an exercise. A result is kept with the files that it is about, which is how it is
//! known to be outdated, and where the line of a mutant is read.

use std::sync::Arc;

use crate::protocol::{ErrorReport, Files, ProblemKind, TriedMutant, Verification};

#[derive(Default)]
pub struct Verifying {
    running: Option<Files>,
    result: Option<(Files, Arc<Verification>)>,
    /// Why the last request has no reply.
    failure: Option<ErrorReport>,
}

impl Verifying {
    /// Gives whether to ask the engine, which it is not while that is at work on just these files.
    pub fn start(&mut self, files: &Files) -> bool {
        if self.running.as_ref() == Some(files) {
            return false;
        }
        self.failure = None;
        self.running = Some(files.clone());
        true
    }

    pub fn finish(&mut self, files: Files, outcome: Result<Arc<Verification>, ErrorReport>) {
        if self.running.take_if(|running| *running == files).is_none() {
            return;
        }
        match outcome {
            Ok(verification) => self.result = Some((files, verification)),
            Err(error) => self.failure = Some(error),
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn result(&self) -> Option<&Arc<Verification>> {
        self.result.as_ref().map(|(_, verification)| verification)
    }

    pub fn failure(&self) -> Option<&ErrorReport> {
        self.failure.as_ref()
    }

    pub fn is_outdated(&self, files: &Files) -> bool {
        self.result
            .as_ref()
            .is_some_and(|(verified, _)| verified != files)
    }

    /// The mutants that passed, one of each name, each with the line that it changes.
    pub fn survivors(&self) -> Vec<(TriedMutant, String)> {
        let Some((files, verification)) = &self.result else {
            return Vec::new();
        };

        let mut survivors: Vec<(TriedMutant, String)> = Vec::new();
        for mutant in verification.mutants.iter().filter(|it| it.survived) {
            if survivors.iter().any(|(other, _)| other.name == mutant.name) {
                continue;
            }
            let text = files.get(&mutant.file).map_or("", String::as_str);
            let line = text.lines().nth(mutant.line.saturating_sub(1) as usize);
            survivors.push((mutant.clone(), line.unwrap_or_default().trim().to_owned()));
        }
        survivors
    }

    /// The names under `[equivalent]` that no mutant which passed has.
    pub fn needless<'n>(&self, listed: impl Iterator<Item = &'n String>) -> Vec<String> {
        let problems = self.result().into_iter().flat_map(|it| &it.problems);
        if !problems
            .into_iter()
            .any(|it| it.kind == ProblemKind::NotEquivalent)
        {
            return Vec::new();
        }
        let survivors = self.survivors();
        let needless = listed.filter(|name| survivors.iter().all(|(it, _)| it.name != **name));
        needless.cloned().collect()
    }
}
