//! The page that reviews a user's own load: their [`Work`], the result that belongs to it, and the
//! step of a finding that is on show.
//!
//! A result is kept with the request that it answers. That is how it is known to be outdated, and
//! why stepping through a finding still runs the text that it was found in.

mod corrections;
mod examples;
mod work;

use std::sync::Arc;

pub use self::corrections::{Correction, Settled, has_source, is_flag};
pub use self::examples::example_in;
pub use self::work::{Paths, Script, Scripts, Work};
use super::{Marker, MarkerKind, Storage};
use crate::dialect::Dialect;
use crate::protocol::{ErrorReport, LoadDesign, Review, ReviewRun, ReviewStep, Reviewed};

/// An action for the engine, with the dialect to run it in.
#[derive(Debug, Clone, PartialEq)]
pub struct Asked<A> {
    pub dialect: Dialect,
    pub action: A,
}

/// A point in the history of one finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    /// An index into the findings.
    pub finding: usize,
    /// Counted from 1.
    pub run: usize,
    /// One statement of that run, or all of it.
    pub step: Option<usize>,
}

/// The tables at one [`Moment`].
#[derive(Debug)]
pub struct Stepped {
    pub moment: Moment,
    pub reply: Arc<ReviewRun>,
}

pub struct ReviewForm {
    pub work: Work,
    running: Option<Asked<Review>>,
    result: Option<(Asked<Review>, Arc<Reviewed>)>,
    /// Why the last request has no reply.
    failure: Option<ErrorReport>,
    awaited_step: Option<(Moment, Asked<ReviewStep>)>,
    stepped: Option<Arc<Stepped>>,
}

impl ReviewForm {
    pub fn new(work: Work) -> Self {
        Self {
            work,
            running: None,
            result: None,
            failure: None,
            awaited_step: None,
            stepped: None,
        }
    }

    /// Drops all that the engine has said or is yet to say, as for another load or language.
    pub fn forget_results(&mut self) {
        self.running = None;
        self.result = None;
        self.failure = None;
        self.stop_stepping();
    }

    // The review.

    /// Gives what to ask the engine, unless it is already at work on just that.
    pub fn start(&mut self) -> Option<Asked<Review>> {
        let asked = self.request();
        if self.awaits(&asked) {
            return None;
        }
        self.failure = None;
        self.running = Some(asked.clone());
        Some(asked)
    }

    pub fn awaits(&self, asked: &Asked<Review>) -> bool {
        self.running.as_ref() == Some(asked)
    }

    pub fn finish(&mut self, asked: Asked<Review>, outcome: Result<Arc<Reviewed>, ErrorReport>) {
        if !self.awaits(&asked) {
            return;
        }
        self.running = None;
        match outcome {
            Ok(reviewed) => {
                self.result = Some((asked, reviewed));
                self.stop_stepping();
            }
            Err(error) => self.failure = Some(error),
        }
    }

    /// The request for the work as it is now, if that has a review or awaits one.
    pub fn work_under_review(&self) -> Option<Asked<Review>> {
        (self.running.is_some() || self.result.is_some()).then(|| self.request())
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.awaited_step.is_some()
    }

    pub fn is_reviewing(&self) -> bool {
        self.running.is_some()
    }

    pub fn reviewed(&self) -> Option<&Arc<Reviewed>> {
        self.result.as_ref().map(|(_, reviewed)| reviewed)
    }

    /// Whether the SQL, the dialect, the design or a switch has changed since the result.
    pub fn is_outdated(&self) -> bool {
        self.result
            .as_ref()
            .is_some_and(|(asked, _)| *asked != self.request())
    }

    pub fn failure(&self) -> Option<&ErrorReport> {
        self.failure.as_ref()
    }

    pub fn fail(&mut self, error: ErrorReport) {
        self.failure = Some(error);
    }

    pub fn request(&self) -> Asked<Review> {
        Asked {
            dialect: self.work.dialect(),
            action: self.work.to_review(),
        }
    }

    // The design.

    /// What the form's controls show.
    pub fn design(&self) -> Option<LoadDesign> {
        let found = self.reviewed()?.design.as_ref()?;
        Some(match self.work.settled() {
            Some(settled) => corrections::overlay(found, &settled),
            None => found.clone(),
        })
    }

    /// The same review, with the text of a design file in place of all that is settled.
    pub fn request_with_file(&self, design_file: String) -> Asked<Review> {
        let mut asked = self.request();
        asked.action.design = None;
        asked.action.conventions = None;
        asked.action.design_file = Some(design_file);
        asked
    }

    pub fn correct(&mut self, correction: Correction, storage: &Storage) {
        let Some(shown) = self.design() else {
            return;
        };
        let earlier = self.work.settled().unwrap_or_default();
        let settled = corrections::corrected(shown, earlier, correction);
        self.work.settle(settled, storage);
    }

    /// `chosen` is the design of one of the choices of the last review's question.
    pub fn answer(&mut self, chosen: &LoadDesign, storage: &Storage) {
        let Some(reviewed) = self.reviewed() else {
            return;
        };
        let choices = reviewed.question.iter().flat_map(|it| &it.choices);
        let designs = choices.map(|choice| &choice.design);
        let rivals: Vec<&LoadDesign> = designs.chain(&reviewed.design).collect();

        let earlier = self.work.settled().unwrap_or_default();
        let settled = corrections::answered(chosen, &rivals, &earlier);
        self.work.settle(settled, storage);
    }

    /// The settled columns that the last review did not find in the tables, as after a renaming.
    pub fn vanished_columns(&self) -> Vec<String> {
        match (self.reviewed(), self.work.settled()) {
            (Some(reviewed), Some(settled)) if !self.is_outdated() => {
                corrections::vanished(&settled.design, &reviewed.tables)
            }
            _ => Vec::new(),
        }
    }

    /// Keeps all the other corrections.
    pub fn forget_vanished_columns(&mut self, storage: &Storage) {
        let names = self.vanished_columns();
        if let Some(mut settled) = self.work.settled() {
            settled.design = corrections::without(settled.design, &names);
            self.work.settle(settled, storage);
        }
    }

    /// Leaves the design to experiment again. The result goes too, or the next correction would
    /// start from the design in it, and bring the old ones back.
    pub fn reset_design(&mut self, storage: &Storage) {
        self.work.replace_design(None, storage);
        self.forget_results();
    }

    // Stepping through a finding.

    /// Gives what to ask the engine for the tables at that moment.
    pub fn step_to(&mut self, moment: Moment) -> Option<Asked<ReviewStep>> {
        let (asked, reviewed) = self.result.as_ref()?;
        let finding = reviewed.findings.get(moment.finding)?;
        let action = ReviewStep {
            review: Review {
                design: reviewed.design.clone(),
                ..asked.action.clone()
            },
            history: finding.counterexample.history.clone(),
            run: moment.run,
            step: moment.step,
        };
        let asked = Asked {
            dialect: asked.dialect,
            action,
        };

        self.failure = None;
        self.awaited_step = Some((moment, asked.clone()));
        Some(asked)
    }

    pub fn finish_step(
        &mut self,
        asked: &Asked<ReviewStep>,
        outcome: Result<Arc<ReviewRun>, ErrorReport>,
    ) {
        let Some((moment, _)) = self.awaited_step.take_if(|(_, it)| it == asked) else {
            return;
        };
        match outcome {
            Ok(reply) => self.stepped = Some(Arc::new(Stepped { moment, reply })),
            Err(error) => self.failure = Some(error),
        }
    }

    pub fn stepped(&self) -> Option<&Arc<Stepped>> {
        self.stepped.as_ref()
    }

    pub fn stop_stepping(&mut self) {
        self.awaited_step = None;
        self.stepped = None;
    }

    /// The text of the one statement that is on show.
    pub fn statement(&self) -> Option<String> {
        let (asked, _) = self.result.as_ref()?;
        let text = self.step_marker()?.span?.text(&asked.action.load);
        (!text.is_empty()).then(|| text.to_owned())
    }

    // The editors.

    /// What an editor points out. Once its text has changed, the place would be wrong.
    pub fn marker_in(&self, script: Script) -> Option<Marker> {
        let (asked, reviewed) = self.result.as_ref()?;
        let reviewed_text = match script {
            Script::Tables => &asked.action.tables,
            Script::Load => &asked.action.load,
        };
        if reviewed_text != self.work.text(script) || asked.dialect != self.work.dialect() {
            return None;
        }

        let of_findings = reviewed.findings.iter().flat_map(|it| &it.error);
        let errors = reviewed
            .error
            .iter()
            .chain(of_findings)
            .map(|error| Marker {
                kind: MarkerKind::Error,
                file: error.file.clone(),
                span: error.span,
            });
        let mut markers = self.step_marker().into_iter().chain(errors);
        markers.find(|marker| marker.file.as_deref() == Some(script.id()))
    }

    fn step_marker(&self) -> Option<Marker> {
        let stepped = self.stepped.as_ref()?;
        let step = stepped.reply.view.steps.get(stepped.moment.step?)?;
        Some(Marker {
            kind: MarkerKind::Step,
            file: Some(Script::Load.id().to_owned()),
            span: step.span.known(),
        })
    }
}
