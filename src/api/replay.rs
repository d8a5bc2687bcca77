//! Stepping through a counterexample. Each request plays the whole history again, which is small,
//! so there is nothing to keep between two.

use super::{Call, Result};
use crate::course::{Exercise, History};
use crate::dialect::Dialect;
use crate::grade::{self, Event, Moment};
use crate::message::Message;
use crate::msg;
use crate::program::explain_error;
use crate::protocol::{Answer, Replay, WorkspaceView};
use crate::sql::LocatedError;

impl Call<'_> {
    pub(super) fn replay(
        &mut self,
        history: &str,
        answer: &Answer,
        wanted: Option<usize>,
        step: Option<usize>,
    ) -> Result<WorkspaceView> {
        let exercise = self.required_exercise()?;
        let history = read_history(history)?;
        let grade::Replay { moments, failure } =
            replay_with_help(exercise, self.dialect, answer, &history)?;

        let last = moments.len().checked_sub(1);
        let last = last.ok_or_else(|| msg!("stored-damaged"))?;
        let shown = wanted.unwrap_or(last).min(last);
        let moment = &moments[shown];
        let mut view = self.view_of_run(answer, &moment.run, &moment.before, moment.at, step);

        let mut replay = Replay {
            shown,
            fails: failure.is_some(),
            ..Replay::default()
        };
        for moment in &moments {
            replay.moments.push(self.phrases.say(&label(moment)));
        }
        if let Some(failure) = &failure {
            let shown = self.presenter().counterexample(failure);
            (replay.comparison, replay.report) = (shown.comparison, shown.report);
        }
        match &moment.event {
            Event::Arrival => {
                let (before, after) = (&moment.before, &moment.run.database);
                view.tables = self.presenter().arrival(before, after, moment.at).tables;
            }
            Event::LostConnection(statement) => replay.statement = Some(*statement),
            Event::Observation { sql, .. } => {
                replay.sql = Some(sql.clone());
                // Its statements have no place in the answer.
                view.steps.clear();
            }
            _ => {}
        }

        view.replay = Some(replay);
        Ok(view)
    }
}

/// An error of the answer's is pointed at the slip behind it, as that of a run or a check is.
fn replay_with_help(
    exercise: &Exercise,
    dialect: Dialect,
    answer: &Answer,
    history: &History,
) -> std::result::Result<grade::Replay, LocatedError> {
    let error_of = |mended: &Answer| match grade::replay(exercise, dialect, mended, history) {
        Ok(mut replay) => replay.moments.pop()?.run.error,
        Err(error) => Some(error),
    };
    let explain = |error: LocatedError| explain_error(error, answer, dialect, &error_of);

    let mut replay = grade::replay(exercise, dialect, answer, history).map_err(&explain)?;
    if let Some(last) = replay.moments.last_mut()
        && matches!(last.event, Event::Run | Event::Rerun)
    {
        last.run.error = last.run.error.take().map(&explain);
    }
    Ok(replay)
}

fn label(moment: &Moment) -> Message {
    match &moment.event {
        Event::Start => msg!("moment-start"),
        Event::Arrival => msg!("moment-arrival", date = moment.at.date().to_string()),
        Event::Run => msg!("moment-run"),
        Event::Rerun => msg!("moment-rerun"),
        Event::Wait => msg!("moment-wait"),
        Event::LostConnection(statement) => {
            msg!("moment-lost", line = statement.start.line.to_string())
        }
        Event::Observation { .. } => msg!("moment-observation"),
    }
}

/// The history that a counterexample gave as text. It has a load day.
fn read_history(text: &str) -> Result<History> {
    match serde_json::from_str::<History>(text) {
        Ok(history) if history.past < history.days.len() => Ok(history),
        _ => Err(msg!("stored-damaged").into()),
    }
}
