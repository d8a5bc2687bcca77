//! The check of an answer. It is the only action that needs the grader.

use super::{Call, Result, Serve};
use crate::grade;
use crate::protocol::{Check, Judgement};

impl Serve for Check {
    fn serve(self, call: &mut Call) -> Result<Judgement> {
        let exercise = call.required_exercise()?;
        let options = grade::Options {
            seed: self.seed.into(),
            progress: call.attached.progress,
            ..grade::Options::default()
        };

        let mut outcome = grade::check(exercise, call.dialect, &self.answer, options);
        grade::advise(exercise, call.dialect, &self.answer, &mut outcome);
        Ok(call.presenter().judgement(&outcome))
    }
}
