//! How a caller wants a session to run. No statement can change these.

use crate::sql::limits::Allowance;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// After an error, go on as the dialect's own command-line client would.
    pub keep_going: bool,
    /// Go on after a statement that we lack altogether, such as CREATE STAGE, unless it is part of
    /// a transaction or of a longer batch.
    pub passes_unsupported: bool,
    /// Leave the variables of a script's last batch for the next script.
    pub keeps_variables: bool,
    pub allowance: Allowance,
    /// Keep what a lost connection would leave after each statement. See
    /// [`Session::commits`](super::Session::commits).
    pub record_commits: bool,
    /// Pass over a task's runs while they are sure to be skipped, and keep no history of them.
    pub skip_idle_runs: bool,
    /// Where a warehouse may update a row from any of several matches, use the last and not the
    /// first. The same goes for tasks that start together.
    pub takes_last_match: bool,
    /// Give every statement the time that was set, as one dbt command does.
    pub still_clock: bool,
    /// Unless the clock is still, let a whole second pass after each statement that looks at it.
    pub slow_clock: bool,
}
