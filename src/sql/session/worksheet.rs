//! One connection that is given script after script, as by someone who works through an article.
//!
//! Days pass between the scripts, so that the versions they make can be told apart. But an article
//! often shows one load in steps, and a day between two of those would leave a gap. So a day ends
//! only once rows have been added, and never inside a transaction:
//!
//! ```text
//! INSERT INTO dim … CURRENT_DATE                 Monday
//! UPDATE staging SET city = 'Lyon'               Tuesday
//! UPDATE dim SET valid_to = CURRENT_DATE …       Tuesday
//! INSERT INTO dim … CURRENT_DATE                 Tuesday
//! SELECT * FROM dim                              Wednesday
//! ```
//!
//! While a task is started, any change ends the day, since the task needs time to act on it.
//!
//! An article may also show one T-SQL batch in steps. So a batch's variables last until a GO, though
//! any script may declare them anew.

use chrono::{NaiveDateTime, TimeDelta};

use super::{Options, Report, Session};
use crate::dialect::Dialect;
use crate::sql::context::clock::Clock;
use crate::sql::dialect::VariableScope;
use crate::sql::error::Result;
use crate::sql::parse::Script;
use crate::sql::parse::syntax::StatementKind;
use crate::sql::storage::{Database, Namespace};

pub struct Worksheet {
    session: Session,
    day_start: NaiveDateTime,
    /// The database before the latest script, or before the one that began the open transaction.
    earlier: Database,
    /// Whether any script of this day has done what ends one.
    has_done_day: bool,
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
            has_done_day: false,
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
            self.has_done_day |= self.ends_day();
        }
        ScriptRun {
            reports,
            is_rolled_back,
        }
    }

    pub fn is_day_over(&self) -> bool {
        self.has_done_day && !self.session.in_transaction()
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
        self.has_done_day = false;

        let session = &mut self.session;
        if session.in_transaction() {
            session.context.clock.move_to(self.day_start);
            return Ok(());
        }

        let pinned = session.context.clock.pinned;
        session.context.clock = Clock::new(self.day_start);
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

    fn ends_day(&self) -> bool {
        if self.has_started_tasks() {
            return !self.session.database().same_contents(&self.earlier);
        }
        self.has_added_rows()
    }

    /// Temporary tables don't count, since a load fills those on its way.
    fn has_added_rows(&self) -> bool {
        for (key, table) in self.session.context.catalog().tables() {
            let earlier = self.earlier.catalog.get(key);
            let earlier_table = earlier.and_then(|entry| entry.object.as_table());
            let earlier_count = earlier_table.map_or(0, |table| table.rows.len());
            if key.namespace == Namespace::Permanent && table.rows.len() > earlier_count {
                return true;
            }
        }
        false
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
