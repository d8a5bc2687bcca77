//! The Run button of a block in a lesson's text. It takes no workspace and gives none, so nothing
//! of the learner's is read or changed.

use super::{Call, Result, Serve};
use crate::course::{QUIZ_TIME, read_clock};
use crate::dialect::Dialect;
use crate::fixture::{BlockRun, Fixture};
use crate::message::Message;
use crate::msg;
use crate::present::{error_report, steps};
use crate::protocol::{RunTextBlock, WorkspaceView};
use crate::sql::Database;

impl Serve for RunTextBlock {
    fn serve(self, call: &mut Call) -> Result<WorkspaceView> {
        let block = self.run_where_it_can(call)?;
        let BlockRun { before, run, .. } = &block;

        let mut presenter = call.presenter();
        let (mut tables, dropped) = presenter.changes(before, &run.database, block.now);
        // A column of text has no room for one.
        for grid in &mut tables {
            (grid.timeline, grid.timeline_note) = (None, None);
        }
        let mut view = WorkspaceView {
            tables,
            results: presenter.results(&run.reports, before.rules()),
            notices: presenter.notices(&run.reports),
            steps: steps(&run.reports, &self.sql),
            error: run.error.as_ref().map(|it| error_report(it, call.phrases)),
            ..WorkspaceView::default()
        };

        let mut reports = run.reports.iter();
        view.steps
            .retain(|_| reports.next().is_some_and(|it| it.error.is_none()));
        for remark in remarks(call, &block, &view, &dropped) {
            view.log.push(call.phrases.say(&remark));
        }
        Ok(view)
    }
}

impl RunTextBlock {
    /// A teacher may have written it for the exercise's first dialect alone.
    fn run_where_it_can(&self, call: &Call) -> Result<BlockRun> {
        let block = self.run_in(self.dialect.unwrap_or(call.dialect), call)?;

        if let Some(exercise) = call.exercise
            && block.run.error.is_some()
            && self.dialect.is_none()
            && !self.is_meant_to_fail
            && exercise.dialects[0] != call.dialect
        {
            let in_first = self.run_in(exercise.dialects[0], call)?;
            if in_first.run.error.is_none() {
                return Ok(in_first);
            }
        }
        Ok(block)
    }

    fn run_in(&self, dialect: Dialect, call: &Call) -> Result<BlockRun> {
        let Some(exercise) = call.exercise else {
            let now = read_clock(QUIZ_TIME)?;
            return Ok(BlockRun::new(&self.sql, Database::new(dialect), now));
        };
        let fixture = Fixture::new(exercise, dialect)?;
        Ok(fixture.run_block(&self.sql, self.is_meant_to_fail)?)
    }
}

/// What the reader must know of a run, and can't see in its grids.
fn remarks(
    call: &Call,
    block: &BlockRun,
    view: &WorkspaceView,
    dropped: &[String],
) -> Vec<Message> {
    let mut remarks = Vec::new();

    let dialect = block.before.dialect();
    if call.exercise.is_none() {
        remarks.push(msg!("block-no-tables", dialect = dialect.title()));
    } else if dialect != call.dialect {
        remarks.push(msg!("block-other-dialect", dialect = dialect.title()));
    }
    if block.follows_solution {
        remarks.push(msg!("block-follows-solution"));
    }
    if block.run.left_transaction_open {
        remarks.push(msg!("block-left-open"));
    }
    if !dropped.is_empty() {
        remarks.push(msg!("block-dropped", names = dropped.join(", ")));
    }

    if !view.tables.is_empty() || !dropped.is_empty() {
        remarks.extend(call.exercise.map(|_| msg!("block-on-copy")));
    } else if view.results.is_empty() {
        remarks.push(msg!("block-no-change"));
    }
    remarks
}
