//! The Run button, in an exercise and in the sandbox.

use chrono::{NaiveDateTime, SubsecRound, TimeDelta};

use super::goal::Change;
use super::workspace::after_due_tasks;
use super::{Call, Result, require_dbt};
use crate::course::LessonTables;
use crate::msg;
use crate::present::{database_after, error_report, name_our_steps, steps};
use crate::program::{Program, Run};
use crate::protocol::{Answer, WorkspaceView};
use crate::sql::{Database, Options};

impl Call<'_> {
    /// With a `step`, it shows only what that statement did, and keeps nothing.
    pub(super) fn run(
        &mut self,
        answer: &Answer,
        command: Option<&str>,
        now: NaiveDateTime,
        step: Option<usize>,
    ) -> Result<WorkspaceView> {
        let start = self.database()?;
        let run = self.run_with_help(answer, command, start.clone(), now)?;

        let mut view = self.view_of_run(answer, &run, &start, now, step);
        view.now = next_run_time(&start, &run.database, now).to_string();

        let mut change = Change {
            before: &start,
            after: &run.database,
            reports: Some(&run.reports),
            now,
        };
        if let Some(reports) = step.and_then(|step| run.reports.get(..=step)) {
            change.after = database_after(reports, &start);
            change.reports = Some(reports);
        }
        self.note_run(now, &run.database);
        self.add_goal(&mut view, change);

        if step.is_none() {
            self.keep_if_changed(&start, run.database);
        }
        Ok(view)
    }

    /// What a run that began on `start` did and said, or else one `step` of it.
    pub(super) fn view_of_run(
        &mut self,
        answer: &Answer,
        run: &Run,
        start: &Database,
        now: NaiveDateTime,
        step: Option<usize>,
    ) -> WorkspaceView {
        let mut presenter = self.presenter();
        let mut view = match step.filter(|step| *step < run.reports.len()) {
            Some(step) => presenter.one_statement(&run.reports, step, start, now),
            None => presenter.statements(&run.reports, start, &run.database, now),
        };

        if let Answer::Sql(sql) = answer {
            view.steps = steps(&run.reports, sql);
            if let Some(tables) = self.lesson_tables() {
                name_our_steps(&mut view.steps, |span| tables.word_if_ours(sql, span));
            }
        }
        if run.left_transaction_open {
            view.notices.push(self.phrases.say(&msg!("left-open")));
        }
        view.error = run.error.as_ref().map(|it| error_report(it, self.phrases));
        view.has_read_clock = run.has_read_clock;
        view.log = run.log.clone();
        view.sql = run.node_sql.clone();
        view
    }

    fn lesson_tables(&self) -> Option<&dyn LessonTables> {
        self.exercise?.lesson_tables()
    }

    /// A script that fails changes nothing, so its error is the request's. dbt keeps the nodes that
    /// succeeded, as it does at work.
    pub(super) fn run_answer(
        &self,
        answer: &Answer,
        command: Option<&str>,
        mut database: Database,
        now: NaiveDateTime,
    ) -> Result<Run> {
        if matches!(answer, Answer::Project(_)) {
            require_dbt()?;
        }
        let program = match (self.exercise, self.lesson_tables(), answer) {
            (_, Some(tables), Answer::Sql(sql)) => {
                let installed = tables.install_again(sql, database, now)?;
                database = installed.database;
                Program::Sql(installed.script)
            }
            (Some(exercise), ..) => Program::for_exercise(exercise, self.dialect, answer, command)?,
            (None, ..) => Program::new(self.dialect, answer, command)?,
        };

        // Runs move the sandbox's clock too, so a task may have come due since the last one.
        if self.exercise.is_none() {
            database = after_due_tasks(database, now)?;
        }

        let run = program.run(database, now, Options::default());
        match (answer, &run.error) {
            (Answer::Sql(_), Some(error)) => Err(error.clone().into()),
            _ => Ok(run),
        }
    }
}

/// The first whole second after a run that began at `started`.
fn next_run_time(before: &Database, after: &Database, started: NaiveDateTime) -> NaiveDateTime {
    // A clock that the learner has set back goes on from there, and not from the later time that
    // the tables have seen.
    let is_set_back = after.clock() == before.clock();
    if is_set_back {
        started.trunc_subsecs(0) + TimeDelta::seconds(1)
    } else {
        after.next_run_time(started)
    }
}
