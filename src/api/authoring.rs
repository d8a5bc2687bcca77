//! The action that makes a lesson of a teacher's own SQL.

use super::{Call, Result, Serve};
use crate::authoring;
use crate::protocol::{MadeLesson, MakeLesson};

impl Serve for MakeLesson {
    fn serve(self, call: &mut Call) -> Result<MadeLesson> {
        let made = authoring::make(&self, call.dialect, call.phrases, call.attached.progress);
        Ok(MadeLesson {
            bundle: made.bundle,
            review: call.reviewed(made.report),
            notes: made.notes,
        })
    }
}
