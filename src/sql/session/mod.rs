//! One connection. It runs a script batch by batch, and owns what lasts from one statement to the
//! next. The work is done by its parts, each of which is lent only the state that it needs:
//!
//! | Part | Job | Uses |
//! |---|---|---|
//! | `interpreter` | Control flow, variables and procedures | All those below |
//! | `scheduler` | Runs the tasks that are due | A new session for each run |
//! | `aside` | Runs a function or a trigger for a running statement | An interpreter for each call |
//! | `ddl` | CREATE, ALTER, DROP and TRUNCATE | `executor` |
//! | `failures` | What an error ends, and which handler takes it | `transactions` |
//! | `transactions` | BEGIN, COMMIT, ROLLBACK and savepoints | |
//! | `executor` | Binds and runs one query, write or expression | |
//!
//! A session knows nothing of lessons, grading or files, and never looks at the real time.

mod aside;
mod ddl;
mod executor;
mod failures;
mod interpreter;
mod options;
mod report;
mod scheduler;
mod transactions;
mod worksheet;

use std::rc::Rc;

use chrono::NaiveDateTime;

use self::executor::Executor;
use self::failures::Failures;
use self::interpreter::{Flow, Interpreter};
pub use self::options::Options;
pub use self::report::{Output, Report};
use self::scheduler::Scheduler;
use self::transactions::Transactions;
pub use self::worksheet::{ScriptRun, Worksheet};
use crate::dialect::Dialect;
use crate::msg;
use crate::span::Span;
use crate::sql::context::Context;
use crate::sql::context::clock::Clock;
use crate::sql::dialect::Doomed;
use crate::sql::error::{Error, Result};
use crate::sql::parse::syntax::StatementKind;
use crate::sql::parse::{Batch, Script, Statement};
use crate::sql::storage::{Database, Namespace};

/// The steps that keeping a report costs, which also bounds `GO 1000000`.
const REPORT_COST: usize = 500;

pub struct Session {
    context: Context,
    options: Options,
    executor: Executor,
    transactions: Transactions,
    failures: Failures,
    /// Whether this connection is the run of a task.
    is_task: bool,
}

impl Session {
    pub fn new(database: Database, now: NaiveDateTime, options: Options) -> Self {
        let mut context = Context::new(database, now);
        if options.still_clock {
            context.clock = Clock::still(now);
        } else if options.slow_clock {
            context.clock = Clock::slow(now);
        }

        Self {
            context,
            options,
            executor: Executor::new(&options),
            transactions: Transactions::new(&options),
            failures: Failures::new(&options),
            is_task: false,
        }
    }

    /// Gives a report for each top-level statement that it reaches.
    pub fn run(&mut self, script: &Script) -> Vec<Report> {
        let clock_may_tie = self.context.rules.transactions.start_precedes_any_instant
            && self.context.clock.awaits_first_reading()
            && !self.in_transaction();
        if !clock_may_tie {
            return self.run_batches(script);
        }

        let context = self.context.clone();
        let transactions = self.transactions.clone();
        let spent = self.steps();
        let reports = self.run_batches(script);
        if !self.context.clock.has_tied() {
            return reports;
        }

        // The set time went to clock_timestamp(), and then now() needed it. Only running could
        // tell, since now() may be in a default, a view or a branch of a procedure. So we start
        // again, knowing it.
        self.context = context;
        self.transactions = transactions;
        self.executor.budget.return_to(spent);
        self.context.clock.rule_out_tie();
        self.run_batches(script)
    }

    /// Runs SQL that is expected to succeed, and gives its last statement's report.
    pub fn execute(&mut self, sql: &str) -> Result<Report> {
        let mut reports = self.run(&Script::parse_verbatim(sql, self.dialect()));
        match reports.iter_mut().find_map(|report| report.error.take()) {
            Some(error) => Err(error),
            None => Ok(reports.pop().unwrap_or_default()),
        }
    }

    /// Runs, in order, the tasks that have come due since the clock was last seen. If it fails,
    /// none has run.
    pub fn catch_up(&mut self) -> Result<()> {
        let mut scheduler = Scheduler {
            context: &mut self.context,
            transactions: &mut self.transactions,
            budget: &self.executor.budget,
            options: self.options,
        };
        scheduler.catch_up()
    }

    /// Ends the connection: an open transaction is rolled back and temporary objects go.
    pub fn close(mut self) -> Database {
        self.transactions.roll_back(&mut self.context);

        let mut database = self.context.database;
        database.catalog.remove_where(|key, _| {
            !matches!(
                key.namespace,
                Namespace::Permanent | Namespace::Type | Namespace::Routine | Namespace::Trigger
            )
        });
        database.catalog.settings = Rc::default();
        database.catalog.drop_orphaned_triggers();
        database.reach(self.context.clock.now());
        database
    }

    pub fn dialect(&self) -> Dialect {
        self.context.database.dialect()
    }

    /// The database as this connection sees it, with its uncommitted changes and temporary tables.
    pub fn database(&self) -> &Database {
        &self.context.database
    }

    pub fn in_transaction(&self) -> bool {
        self.transactions.is_open()
    }

    /// Whether any result so far may depend on the time or the date.
    pub fn has_read_clock(&self) -> bool {
        self.context.clock.was_consulted()
    }

    /// Each state that was made permanent, with the statement that did it, inside procedures too.
    pub fn commits(&self) -> &[(Span, Database)] {
        self.transactions.commits()
    }

    /// How much of its allowance the connection has used.
    pub fn steps(&self) -> usize {
        self.executor.budget.spent()
    }
}

/// From a script to its top-level statements.
impl Session {
    fn run_batches(&mut self, script: &Script) -> Vec<Report> {
        self.context.own_procedures = script.adopted_routines.clone();

        let mut reports = Vec::new();
        for (index, batch) in script.batches.iter().enumerate() {
            let is_last = index + 1 == script.batches.len() && batch.repeats == 1;
            for _ in 0..batch.repeats {
                let first_new = reports.len();
                self.run_batch(batch, &mut reports);
                if !(is_last && self.options.keeps_variables) {
                    self.context.forget_variables();
                }
                self.end_batch(reports.last_mut());

                let has_failed = reports[first_new..].iter().any(Report::has_failed);
                if (has_failed && !self.goes_on_after(batch)) || self.executor.budget.is_exceeded()
                {
                    return reports;
                }
            }
        }
        reports
    }

    fn goes_on_after(&self, failed: &Batch) -> bool {
        let is_unsupported = match failed.statements.as_deref() {
            Ok([only]) => matches!(only.kind, StatementKind::Refused(_)),
            _ => false,
        };
        let is_passed = is_unsupported && self.options.passes_unsupported && !self.in_transaction();
        self.options.keep_going || is_passed
    }

    fn run_batch(&mut self, batch: &Batch, reports: &mut Vec<Report>) {
        let statements = match self.compile(batch) {
            Ok(statements) => statements,
            Err(error) => {
                failures::note_refused_batch(&mut self.context, &self.transactions);
                reports.push(Report::of_refusal(error));
                return;
            }
        };

        for statement in statements {
            let (mut report, flow) = self.run_statement(statement);
            let goes_on = matches!(flow, Ok(Flow::Next));
            report.error = report.error.or(flow.err());
            reports.push(report);
            if !goes_on {
                return;
            }
        }
    }

    /// The batch's statements, unless it is refused before any of them has run.
    fn compile<'b>(&mut self, batch: &'b Batch) -> Result<&'b [Statement]> {
        let statements = batch.statements.as_ref().map_err(Error::clone)?;
        self.interpreter().compile(statements)?;
        Ok(statements)
    }

    fn run_statement(&mut self, statement: &Statement) -> (Report, Result<Flow>) {
        let payment = self.executor.budget.spend(REPORT_COST);
        let mut interpreter = self.interpreter();
        let flow = payment.and_then(|()| interpreter.run_top_level(statement));

        interpreter.take_notices();
        let mut report = interpreter.report;
        report.span = statement.span;
        report.was_arbitrary = self.executor.take_was_arbitrary();
        for table in self.executor.tables_lacking_key.drain(..) {
            report
                .warnings
                .push(msg!("no-key-to-clash-on", table = table));
        }
        report.after = Some(self.context.database.clone());
        (report, flow)
    }

    fn end_batch(&mut self, last_report: Option<&mut Report>) {
        if self.context.is_doomed(Doomed::RefusesWrites) {
            self.transactions.roll_back(&mut self.context);
            if let Some(report) = last_report {
                report.warnings.push(msg!("doomed-at-batch-end"));
            }
        }
    }

    fn interpreter(&mut self) -> Interpreter<'_> {
        Interpreter {
            rules: self.context.rules,
            context: &mut self.context,
            executor: &mut self.executor,
            transactions: &mut self.transactions,
            failures: &mut self.failures,
            options: self.options,
            is_task: self.is_task,
            report: Report::default(),
            function_rows: None,
        }
    }
}
