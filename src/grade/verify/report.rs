//! A lesson's report must run on what its solution leaves.

use super::{Place, Verifier};
use crate::course::REPORT_FILE;
use crate::dialect::Dialect;
use crate::grade::checker::Checker;
use crate::grade::report::{run_report, tables_for_report};
use crate::grade::run_times::RunTimes;
use crate::message::Message;
use crate::msg;
use crate::protocol::ProblemKind;

impl Verifier<'_> {
    pub(super) fn report_runs(&mut self, skipped: &[Dialect]) {
        let exercise = self.exercise;
        if exercise.report.is_none() {
            return;
        }

        for &dialect in exercise.dialects.iter().filter(|it| !skipped.contains(it)) {
            if let Some(message) = self.fault_of_report(dialect) {
                let place = Place::in_dialect(REPORT_FILE.to_owned(), 1, dialect);
                let message = message.with("dialect", dialect.title());
                self.report(ProblemKind::Text, place, message);
            }
        }
    }

    /// A solution that does not get through the example is a problem of its own.
    fn fault_of_report(&self, dialect: Dialect) -> Option<Message> {
        let (exercise, example) = (self.exercise, &self.exercise.example);
        let checker = Checker::of(exercise, dialect, exercise.solutions.get(&dialect)).ok()?;
        let runs = vec![1; example.loads().len()];
        let run =
            checker.play_unchecked(checker.answer(), example, &runs, &mut RunTimes::default())?;

        let tables = tables_for_report(exercise, &run.database, &run.reports, &run.reports)?;
        match run_report(exercise, tables, example.days.last()?.at) {
            Ok(Some(_)) => None,
            Ok(None) => Some(msg!("verify-report-no-rows")),
            Err(error) => Some(msg!("verify-report", why = error.say(&self.phrases))),
        }
    }
}
