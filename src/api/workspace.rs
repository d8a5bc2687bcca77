//! The actions on a workspace's tables. Those that only look or move the clock are served here.

use chrono::{NaiveDateTime, SubsecRound, TimeDelta};

use super::goal::Change;
use super::{Call, Result, Serve};
use crate::course::read_clock;
use crate::msg;
use crate::protocol::{WorkspaceAction, WorkspaceView};
use crate::sql::{self, Database, Options, Session};

/// About eleven years.
const MOST_HOURS: i64 = 100_000;

impl Serve for WorkspaceAction {
    fn serve(self, call: &mut Call) -> Result<WorkspaceView> {
        match self {
            Self::Open {} => call.open_example(),
            Self::Deliver { day, now } => call.deliver_day(day, read_clock(&now)?),
            Self::Replay {
                history,
                answer,
                moment,
                step,
            } => call.replay(&history, &answer, moment, step),
            Self::Run {
                answer,
                command,
                now,
                step,
            } => call.run(&answer, command.as_deref(), read_clock(&now)?, step),
            Self::Show { now } => call.show(read_clock(&now)?),
            Self::SetClock { now } => call.move_clock(read_clock(&now)?),
            Self::Wait { now, hours } => {
                let wait = TimeDelta::hours(hours.clamp(0, MOST_HOURS));
                call.move_clock(read_clock(&now)? + wait)
            }

            #[cfg(feature = "csv")]
            Self::Load {
                settings,
                encodings,
                attachment,
                table,
                now,
            } => call.load_csv(&settings, &encodings, attachment, &table, &now),
            #[cfg(not(feature = "csv"))]
            Self::Load { .. } => Err(super::Unserved::NeedsWholeEngine),
        }
    }
}

impl Call<'_> {
    fn show(&mut self, now: NaiveDateTime) -> Result<WorkspaceView> {
        let database = self.database()?;
        let mut view = self.presenter().tables(&database, &database, now);
        self.add_goal(&mut view, Change::none(&database, now));
        Ok(view)
    }

    fn move_clock(&mut self, now: NaiveDateTime) -> Result<WorkspaceView> {
        let before = self.database()?;
        let after = after_due_tasks(before.clone(), now)?;

        let mut view = self.presenter().tables(&before, &after, now);
        if let Some(last_run) = before.clock()
            && now <= last_run
        {
            let time = last_run.trunc_subsecs(0).to_string();
            let warning = msg!("clock-set-back", time = time);
            view.notices.push(self.phrases.say(&warning));
        }

        self.add_goal(&mut view, Change::none(&after, now));
        self.keep_if_changed(&before, after);
        Ok(view)
    }
}

/// The tables once every task that comes due by `now` has run.
pub(super) fn after_due_tasks(database: Database, now: NaiveDateTime) -> sql::Result<Database> {
    let mut session = Session::new(database, now, Options::default());
    session.catch_up()?;
    Ok(session.close())
}
