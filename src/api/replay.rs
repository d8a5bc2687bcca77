//! Stepping through a counterexample. Each request plays the whole history again, which is small,
//! so there is nothing to keep between two.

use super::{Call, Result};
use crate::course::History;
use crate::grade::{self, Event, Moment};
use crate::message::Message;
use crate::msg;
use crate::protocol::{Answer, Replay, WorkspaceView};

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
            grade::replay(exercise, self.dialect, answer, &history)?;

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
