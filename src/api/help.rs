//! Gives the error of a run the help that comes from mending the answer and running it again.

use chrono::NaiveDateTime;

use super::error::{RequestError, Unserved};
use super::{Call, Result};
use crate::program::{Run, explain_error};
use crate::protocol::Answer;
use crate::sql::Database;

impl Call<'_> {
    pub(super) fn run_with_help(
        &self,
        answer: &Answer,
        command: Option<&str>,
        database: Database,
        now: NaiveDateTime,
    ) -> Result<Run> {
        let run = |answer: &Answer| self.run_answer(answer, command, database.clone(), now);
        let error_of = |mended: &Answer| match run(mended) {
            Err(Unserved::Error(RequestError::Run(error))) => Some(error),
            _ => None,
        };
        let explain = |error| explain_error(error, answer, self.dialect, &error_of);

        match run(answer) {
            Ok(mut run) => {
                run.error = run.error.map(explain);
                Ok(run)
            }
            Err(Unserved::Error(RequestError::Run(error))) => Err(explain(error).into()),
            Err(other) => Err(other),
        }
    }
}
