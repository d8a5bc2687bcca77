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

use chrono::{NaiveDateTime, TimeDelta};

use super::{Options, Report, Session};
use crate::dialect::Dialect;
use crate::sql::context::clock::Clock;
use crate::sql::error::Result;
use crate::sql::parse::Script;
use crate::sql::storage::{Database, Namespace};

pub struct Worksheet {
    session: Session,
    day_start: NaiveDateTime,
    /// The database before the latest script, or before the one that began the open transaction.
    earlier: Database,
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
        let options = Options {
            passes_unsupported: true,
            ..Options::default()
        };
        let database = Database::new(dialect);

        Self {
            session: Session::new(database.clone(), now, options),
            day_start: now,
            earlier: database,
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
        let reports = self.session.run(&script);

        // Left open, the transaction would take in, or refuse, all the scripts that follow.
        let is_rolled_back = self.session.in_transaction() && missed_end(&script, sql, &reports);
        if is_rolled_back {
            self.session
                .transactions
                .roll_back(&mut self.session.context);
        }
        ScriptRun {
            reports,
            is_rolled_back,
        }
    }

    pub fn is_day_over(&self) -> bool {
        if self.session.in_transaction() {
            return false;
        }
        if self.has_started_tasks() {
            return !self.session.database().same_contents(&self.earlier);
        }
        self.has_added_rows()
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
