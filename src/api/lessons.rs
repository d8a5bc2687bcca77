//! The actions that turn lessons' Markdown into HTML, and that prove a lesson.

use super::{Call, Result, Serve};
use crate::course::Course;
use crate::grade::{self, VerifyOptions};
use crate::msg;
use crate::present::Presenter;
use crate::protocol::{
    Files, LessonProblem, Page, PublishCourse, RenderLesson, Verification, VerifyLesson,
};

impl Serve for RenderLesson {
    fn serve(self, call: &mut Call) -> Result<Page> {
        let bundle = call.bundle.ok_or_else(|| msg!("no-exercise"))?;
        Ok(bundle.page(call.phrases.language())?)
    }
}

impl Serve for PublishCourse {
    fn serve(self, _: &mut Call) -> Result<Files> {
        let mut course = Course::new(self.files)?;
        if self.hide_solutions {
            course.hide_solutions()?;
        }
        Ok(course.publish()?)
    }
}

impl Serve for VerifyLesson {
    fn serve(self, call: &mut Call) -> Result<Verification> {
        let options = VerifyOptions {
            with_mutants: self.with_mutants,
            language: call.phrases.language(),
            progress: call.attached.progress,
        };
        let verified = grade::verify_lesson(&self.bundle, options);

        let mut presenter = Presenter {
            phrases: call.phrases,
            exercise: verified.exercise.as_deref(),
            grids: call.grids,
        };
        let folder = format!("{}/", self.bundle.id);
        let mut problems = Vec::new();
        for problem in verified.problems {
            let file = &problem.error.file;
            problems.push(LessonProblem {
                kind: problem.kind,
                file: file.strip_prefix(&folder).unwrap_or(file).to_owned(),
                line: problem.error.line,
                message: call.phrases.say(&problem.error.message),
                dialect: problem.dialect,
                judgement: problem.outcome.map(|it| presenter.judgement(&it)),
            });
        }

        Ok(Verification {
            problems,
            mutants: verified.mutants,
        })
    }
}
