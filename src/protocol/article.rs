//! The blocks of SQL in someone's article, run one after another on one connection.

use serde::{Deserialize, Serialize};

use super::{ErrorReport, WorkspaceView};

/// Runs the blocks in an empty warehouse, and shows what the last one did.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunBlocks {
    pub blocks: Vec<SqlBlock>,
    /// The time at which the first starts.
    pub now: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SqlBlock {
    pub sql: String,
    /// Whether it runs a day after the block before it. With none, only for a started task's sake.
    pub is_next_day: Option<bool>,
}

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BlocksRun {
    /// What the last block gave. Its tables are only those that it changed, and its time is the one
    /// at which it started.
    pub view: WorkspaceView,
    /// The names of what it dropped.
    pub dropped: Vec<String>,
    /// Those of all the blocks, in order.
    pub errors: Vec<BlockError>,
    /// Whether started tasks had their turn just before it.
    pub follows_tasks: bool,
    pub is_in_transaction: bool,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BlockError {
    /// Counted from 0. With none, it arose between two blocks, while tasks ran.
    pub block: Option<usize>,
    pub error: ErrorReport,
    /// Whether it kept the block from ending a transaction, which was therefore rolled back.
    pub is_rolled_back: bool,
}
