//! One connection that is given script after script, as by someone who works through an article.
//!
//! All the scripts run on one day, as they would for that reader. Nothing in the SQL says where one
//! load ends and the next begins, and a day in the middle of one would give a wrong table. Only a
//! started task makes a day pass, after any change, since it needs time to act on that.
//!
//! An article may also show one T-SQL batch in steps. So a batch's variables last until a GO, though
//! any script may declare them anew.

use chrono::{NaiveDateTime, SubsecRound, TimeDelta};

use super::{Options, Report, Session};
use crate::dialect::Dialect;
use crate::sql::context::clock::Clock;
use crate::sql::dialect::VariableScope;
use crate::sql::error::Result;
use crate::sql::parse::Script;
use crate::sql::parse::syntax::StatementKind;
use crate::sql::storage::Database;

pub struct Worksheet {
    session: Session,
    day_start: NaiveDateTime,
    /// The database before the latest script, or before the one that began the open transaction.
    earlier: Database,
    /// Whether a script of this day has changed anything while a task was started.
    has_work_for_tasks: bool,
}

/// What one script did.
#[derive(Default)]
pub struct ScriptRun {
    pub reports: Vec<Report>,
    /// Whether it failed before its COMMIT or ROLLBACK, and the transaction was rolled back for it.
    pub is_rolled_back: bool,
}

impl Worksheet {
    pub fn new(dialect: Dialect, now: NaiveDateTime) -> Self {
        let database = Database::new(dialect);
        let options = Options {
            passes_unsupported: true,
            keeps_variables: database.rules().scripts.variable_scope == VariableScope::Batch,
            ..Options::default()
        };

        Self {
            session: Session::new(database.clone(), now, options),
            day_start: now,
            earlier: database,
            has_work_for_tasks: false,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn now(&self) -> NaiveDateTime {
        self.session.context.clock.now()
    }

    /// It stops at an error, and keeps what was done until then.
    pub fn run(&mut self, sql: &str) -> ScriptRun {
        if !self.session.in_transaction() {
            self.earlier = self.session.database().clone();
        }
        let script = Script::parse(sql, self.session.dialect());
        self.session.executor.budget.return_to(0);
        self.forget_variables_of(&script);
        let reports = self.session.run(&script);

        if ends_in_go(sql) {
            self.session.context.forget_variables();
        } else if reports.last().is_some_and(Report::has_failed) {
            // Those that it did not reach would pass for NULL in the scripts that follow.
            self.forget_variables_of(&script);
        }

        // Left open, the transaction would take in, or refuse, all the scripts that follow.
        let is_rolled_back = self.session.in_transaction() && missed_end(&script, sql, &reports);
        if is_rolled_back {
            self.session
                .transactions
                .roll_back(&mut self.session.context);
        }

        if !self.session.in_transaction() {
            self.has_work_for_tasks |=
                self.has_started_tasks() && !self.session.database().same_contents(&self.earlier);
        }
        ScriptRun {
            reports,
            is_rolled_back,
        }
    }

    pub fn awaits_tasks(&self) -> bool {
        self.has_work_for_tasks && !self.session.in_transaction()
    }

    pub fn has_started_tasks(&self) -> bool {
        let mut tasks = self.session.context.catalog().tasks();
        tasks.any(|(_, task)| task.is_resumed())
    }

    /// Moves the clock on, and runs the tasks that come due.
    pub fn start_next_day(&mut self) -> Result<()> {
        // A script may have waited for longer than a day.
        let whole_days = (self.now() - self.day_start).num_days();
        self.day_start += TimeDelta::days(whole_days + 1);
        self.has_work_for_tasks = false;
        self.move_to(self.day_start)
    }

    /// The time that a reader takes to reach the next script, which tells its timestamps from the
    /// last one's. Started tasks get their turn only when a day passes, which the reader is told.
    pub fn pause(&mut self) -> Result<()> {
        if self.has_started_tasks() {
            return Ok(());
        }
        self.move_to(self.now().trunc_subsecs(0) + TimeDelta::minutes(1))
    }

    fn move_to(&mut self, time: NaiveDateTime) -> Result<()> {
        let session = &mut self.session;
        if session.in_transaction() {
            session.context.clock.move_to(time);
            return Ok(());
        }

        let pinned = session.context.clock.pinned;
        session.context.clock = Clock::new(time);
        session.context.clock.pinned = pinned;
        session.executor.budget.return_to(0);
        session.catch_up()
    }

    /// Forgets the variables that the script declares.
    fn forget_variables_of(&mut self, script: &Script) {
        let mut statements = Vec::new();
        for batch in &script.batches {
            for statement in batch.statements.iter().flatten() {
                statement.collect(&mut statements);
            }
        }

        let context = &mut self.session.context;
        for statement in statements {
            match &statement.kind {
                StatementKind::Declare { name, .. } => context.forget_variable(&name.value),
                StatementKind::DeclareTable { name, .. } => context.forget_variable(&name.object),
                _ => {}
            }
        }
    }
}

fn ends_in_go(sql: &str) -> bool {
    let last_line = sql.trim_end().lines().last().unwrap_or_default();
    last_line.trim().eq_ignore_ascii_case("GO")
}

/// Whether the script stopped at an error before a statement that would have ended its transaction.
fn missed_end(script: &Script, sql: &str, reports: &[Report]) -> bool {
    let Some(failed) = reports.last().filter(|report| report.has_failed()) else {
        return false;
    };

    let mut unreached = script.spans().filter(|span| span.start > failed.span.start);
    unreached.any(|span| {
        let text = span.text(sql).to_ascii_uppercase();
        let endings = ["COMMIT", "ROLLBACK", "END"];
        endings.iter().any(|word| text.starts_with(word))
    })
}
