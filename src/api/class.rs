//! The actions that make a class's gradebook.

use super::{Call, Result, Serve};
use crate::class::{self, HandIns};
use crate::protocol::{Grade, GradeAnswer, Gradebook, HandIn, MakeGradebook, OpenHandIns};

impl Serve for OpenHandIns {
    fn serve(self, call: &mut Call) -> Result<Vec<HandIn>> {
        let mut hand_ins = HandIns::new(call.phrases);
        let files = std::mem::take(&mut call.attached.files);
        for (path, bytes) in self.paths.iter().zip(files) {
            hand_ins.add(path, bytes.len() as u64, || Ok(bytes));
        }
        Ok(hand_ins.into_list())
    }
}

impl Serve for MakeGradebook {
    fn serve(self, call: &mut Call) -> Result<Gradebook> {
        Ok(class::gradebook(&self, call.phrases)?)
    }
}

impl Serve for GradeAnswer {
    fn serve(self, call: &mut Call) -> Result<Grade> {
        let exercise = call.required_exercise()?;
        let seed = self.seed.into();
        Ok(class::grade_answer(
            exercise,
            call.dialect,
            &self.answer,
            seed,
            call.phrases,
        ))
    }
}
