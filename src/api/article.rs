//! The Run button of a block in someone's article.

use super::{Call, Result, Serve};
use crate::course::read_clock;
use crate::present::{error_report, steps};
use crate::protocol::{BlockError, BlocksRun, RunBlocks};
use crate::sql::{Error, ScriptRun, Worksheet};

impl Serve for RunBlocks {
    fn serve(self, call: &mut Call) -> Result<BlocksRun> {
        let mut worksheet = Worksheet::new(call.dialect, read_clock(&self.now)?);
        let mut reply = BlocksRun::default();

        // Articles have fragments and deliberate mistakes, so an error ends only its own block.
        for (index, block) in self.blocks.iter().enumerate() {
            let is_next_day = block.is_next_day.unwrap_or(worksheet.awaits_tasks());
            let waited = match index {
                _ if is_next_day => worksheet.start_next_day(),
                0 => Ok(()),
                _ => worksheet.pause(),
            };
            if let Err(error) = waited {
                let error = call.block_error(None, error.unplaced(), false);
                reply.errors.push(error);
            }

            if index + 1 == self.blocks.len() {
                reply.follows_tasks = is_next_day && worksheet.has_started_tasks();
                call.run_and_show(&mut worksheet, index, &block.sql, &mut reply);
            } else {
                call.note_errors(index, &worksheet.run(&block.sql), &mut reply);
            }
        }
        Ok(reply)
    }
}

impl Call<'_> {
    fn run_and_show(
        &mut self,
        worksheet: &mut Worksheet,
        index: usize,
        sql: &str,
        reply: &mut BlocksRun,
    ) {
        let before = worksheet.session().database().clone();
        let started = worksheet.now();
        let mut run = worksheet.run(sql);
        self.note_errors(index, &run, reply);

        let after = worksheet.session().database();
        let mut presenter = self.presenter();
        reply.view.now = started.to_string();
        reply.view.results = presenter.results(&run.reports, after.rules());
        reply.view.notices = presenter.notices(&run.reports);
        (reply.view.tables, reply.dropped) = presenter.changes(&before, after, worksheet.now());
        reply.is_in_transaction = worksheet.session().in_transaction();

        run.reports.retain(|report| report.error.is_none());
        reply.view.steps = steps(&run.reports, sql);
    }

    fn note_errors(&self, index: usize, run: &ScriptRun, reply: &mut BlocksRun) {
        for report in &run.reports {
            if let Some(error) = &report.error {
                let error = self.block_error(Some(index), error.clone(), run.is_rolled_back);
                reply.errors.push(error);
            }
        }
    }

    fn block_error(&self, block: Option<usize>, error: Error, is_rolled_back: bool) -> BlockError {
        BlockError {
            block,
            error: error_report(&error.into(), self.phrases),
            is_rolled_back,
        }
    }
}
