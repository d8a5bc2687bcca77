//! The review of a user's own load, and stepping through one of its findings.

use super::{Call, Result, Serve};
use crate::msg;
use crate::present::{Presenter, error_report, name_our_steps, steps};
use crate::protocol::{Counterexample, Finding, Review, ReviewRun, ReviewStep, Reviewed};
use crate::review::subject::Subject;
use crate::review::{self, Fault, Report, Trial};

impl Serve for Review {
    fn serve(self, call: &mut Call) -> Result<Reviewed> {
        let phrases = call.phrases;
        let report = review::review(&self, call.dialect, phrases, call.attached.progress);
        Ok(call.reviewed(report))
    }
}

impl Serve for ReviewStep {
    fn serve(self, call: &mut Call) -> Result<ReviewRun> {
        let Review { tables, load, .. } = &self.review;
        let design = self.review.design.as_ref();
        let design = design.ok_or_else(|| msg!("stored-damaged"))?;
        let subject = Subject::prepare(call.dialect, tables, load)?;
        let trial = Trial::new(&subject, design)?;
        let replayed = trial.replay(&self.history, self.run)?;

        let phrases = call.phrases;
        let mut presenter = Presenter {
            exercise: Some(&trial.exercise),
            ..call.presenter()
        };
        let (run, at) = (&replayed.run, replayed.at);
        let mut view = match self.step.filter(|step| *step < run.reports.len()) {
            Some(step) => presenter.one_statement(&run.reports, step, &replayed.delivered, at),
            None => presenter.statements(&run.reports, &replayed.earlier, &run.database, at),
        };

        view.steps = steps(&run.reports, load);
        name_our_steps(&mut view.steps, |span| subject.word_if_ours(span));
        view.error = run.error.as_ref().map(|error| error_report(error, phrases));
        let runs = replayed.labels.iter().map(|label| phrases.say(label));
        Ok(ReviewRun {
            runs: runs.collect(),
            view,
        })
    }
}

impl Call<'_> {
    pub(super) fn reviewed(&mut self, report: Report) -> Reviewed {
        let phrases = self.phrases;
        let design = report.design.as_ref();
        Reviewed {
            verdict: report.verdict,
            message: report.message,
            histories: report.histories,
            error: report.error.map(|error| error_report(&error, phrases)),
            question: report.question,
            description: report.description,
            design_file: design.map(|design| review::write_design(design, phrases)),
            design: report.design,
            tables: report.tables,
            findings: report.findings.iter().map(|it| self.finding(it)).collect(),
            assumptions: report.assumptions,
        }
    }

    fn finding(&mut self, fault: &Fault) -> Finding {
        let phrases = self.phrases;
        let (customers, loads) = fault.size();
        let counterexample = match &fault.found {
            Some(found) => {
                let mut presenter = Presenter {
                    exercise: Some(&found.exercise),
                    ..self.presenter()
                };
                presenter.counterexample(&found.counterexample)
            }
            None => Counterexample {
                customers,
                loads,
                history: String::new(),
                arrivals: Vec::new(),
                comparison: Vec::new(),
                report: None,
            },
        };

        Finding {
            diagnosis: fault.diagnosis,
            message: fault.message.clone(),
            error: fault
                .error
                .as_ref()
                .map(|error| error_report(error, phrases)),
            counterexample,
            script: fault.script.clone(),
        }
    }
}
