//! A small warehouse on GlueSQL, in four dialects:
//!
//! ```text
//! parse → bind → plan → run, which lowers filters, joins and sorts to GlueSQL
//! ```
//!
//! A [`Script`] is parsed once. A [`Session`] is one connection that runs scripts on a
//! [`Database`].

mod bind;
mod catalog_views;
#[cfg(feature = "review")]
mod cells;
mod context;
mod dialect;
mod error;
mod explain;
mod library;
pub mod limits;
mod lower;
pub mod mend;
mod on_demand;
mod overview;
mod parse;
mod pipelines;
mod plan;
#[cfg(feature = "review")]
mod repeated;
mod run;
mod session;
mod storage;
mod types;
mod workspace;

pub use self::bind::{FunctionKind, ListedFunction, list_functions};
pub use self::dialect::{DbtAdapter, IncrementalStrategy, Rules, UpdateFrom, Writer};
pub use self::error::{Code, Error, ErrorKind, LocatedError, Result, excerpt, unsupported};
pub use self::on_demand::{OnDemand, unless_part_is_missed};
pub use self::overview::{Overview, Shown};
pub use self::parse::{Script, as_server_reads, lexemes};
#[cfg(feature = "review")]
pub use self::repeated::{Feed, Part, Replay, Routine, UnsafeStatement, entry_points};
pub use self::session::{Options, Output, Report, ScriptRun, Session, Worksheet};
pub use self::storage::{Column, ConstraintRule, Database, Object, Row, Table};
pub use self::types::{Stamp, Type};
