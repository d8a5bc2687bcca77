//! The plain data that the page and the engine exchange.
//!
//! The page wraps an [`Action`] in a [`Request`], and gets that action's own type of reply or an
//! [`ErrorReport`]:
//!
//! ```text
//! { "dialect": "tsql", "language": "en", "bundle": …, "action": { "Check": { "answer": … } } }
//! { "Ok": { "verdict": "fail", "diagnosis": "duplicate-row", … } }
//! ```
//!
//! The engine keeps no tables: they travel beside each request and reply as the text of a
//! workspace, so killing the worker loses nothing. Cells are text, which keeps every digit.
//!
//! The interface is built with this module and without the engine, so nothing here may know of SQL,
//! the SCD model or the grader. `www/protocol.ts` is generated from it.

mod article;
mod audit;
mod authoring;
mod class;
mod csv;
mod dimension;
mod error;
mod goal;
mod grid;
mod judgement;
mod lesson;
mod lesson_files;
mod load_design;
mod outline;
mod pack;
mod request;
mod review;
mod text;
mod timeline;
#[cfg(test)]
mod typescript;
mod verification;
mod workspace;

pub use self::article::*;
pub use self::audit::*;
pub use self::authoring::*;
pub use self::class::*;
pub use self::csv::*;
pub use self::dimension::*;
pub use self::error::*;
pub use self::goal::*;
pub use self::grid::*;
pub use self::judgement::*;
pub use self::lesson::*;
pub use self::lesson_files::*;
pub use self::load_design::*;
pub use self::outline::*;
pub use self::pack::*;
pub use self::request::*;
pub use self::review::*;
pub use self::text::*;
pub use self::timeline::*;
pub use self::verification::*;
pub use self::workspace::*;
