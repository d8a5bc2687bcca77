//! The mutants that pass must be just those that the lesson lists as right too.

use std::collections::BTreeSet;

use super::{Place, VERDICT_ONLY, Verifier};
use crate::course::Exercise;
use crate::dialect::Dialect;
use crate::grade::mutants::{self, Mutant};
use crate::msg;
use crate::protocol::{ProblemKind, TriedMutant, Verdict};

/// A solution that several dialects share is mutated in the first of them.
pub fn mutants_of(exercise: &Exercise) -> Vec<(Dialect, Mutant)> {
    let mut mutated = BTreeSet::new();
    let mut all = Vec::new();
    for (&dialect, solution) in &exercise.solutions {
        if mutated.insert(solution) {
            let own = mutants::of(solution, dialect);
            all.extend(own.into_iter().map(|mutant| (dialect, mutant)));
        }
    }
    all
}

impl Verifier<'_> {
    pub(super) fn only_equivalent_mutants_pass(&mut self, mutants: Vec<(Dialect, Mutant)>) {
        for (dialect, mutant) in mutants {
            let tried = self.try_mutant(dialect, mutant);
            if tried.survived && tried.equivalent.is_none() {
                let place = Place::in_dialect(tried.file.clone(), tried.line, dialect);
                let message = msg!("verify-survivor", mutant = &tried.name);
                self.report(ProblemKind::Survivor, place, message);
            }
            self.mutants.push(tried);
        }

        for name in self.exercise.equivalent.keys() {
            if self
                .mutants
                .iter()
                .any(|it| it.survived && it.name == *name)
            {
                continue;
            }
            let mut place = Place::start_of("exercise.toml");
            if let Some((_, line)) = self.equivalent_lines.iter().find(|(own, _)| own == name) {
                place.line = *line;
            }
            let message = msg!("verify-not-equivalent", mutant = name);
            self.report(ProblemKind::NotEquivalent, place, message);
        }
    }

    fn try_mutant(&mut self, dialect: Dialect, mutant: Mutant) -> TriedMutant {
        let outcome = self.check(dialect, &mutant.answer, VERDICT_ONLY);
        let solution = self.exercise.path_of("solution", dialect);

        TriedMutant {
            file: match mutant.file {
                Some(file) => format!("{solution}/{file}"),
                None => solution,
            },
            line: mutant.line,
            dialect,
            survived: outcome.verdict == Verdict::Pass,
            equivalent: self.exercise.equivalent.get(&mutant.name).cloned(),
            name: mutant.name,
        }
    }
}
