//! What a workbench does: its draft, its tables, its clock, its jobs, and which verdict belongs to
//! which text.
//!
//! It is plain Rust that knows nothing of Leptos, JavaScript or the engine's insides, so `cargo
//! test` can play a learner in two tabs. `ui` draws it, and does for it whatever takes time.
//!
//! Start at [`Workbench`]. Its text is a [`Draft`], its tables are an [`Example`] or a [`Sandbox`],
//! and what it shows is a [`Screen`]. The page's other forms are here too, for the same reasons:
//! [`ImportForm`], [`Comparison`], [`Quiz`] and [`review::ReviewForm`].
//!
//! It keeps two promises. Nothing typed and no table is lost: a text that is replaced goes into the
//! draft's history, and the sandbox only ever adds to its journal. And what a form shows is what is
//! used: the controls have no state of their own.

pub mod article;
mod audit_form;
pub mod class;
mod comparison;
mod dialect_choice;
mod draft;
mod example;
pub mod hand_in;
mod history;
mod import_form;
mod job;
mod journal;
mod machine;
mod quiz;
pub mod review;
mod sandbox;
mod screen;
mod standing;
mod storage;
pub mod studio;
pub mod takeaway;
#[cfg(all(test, feature = "engine"))]
mod tests;
pub mod transfer;

pub use self::audit_form::{AuditForm, AuditInput, AuditRequest, SandboxTable};
pub use self::comparison::{COMPARISON_KEY, Comparison};
pub use self::dialect_choice::DialectChoice;
pub use self::draft::{Draft, DraftSetup, new_file_path};
pub use self::example::Example;
pub use self::history::{Cause, EarlierDraft};
pub use self::import_form::{ChosenFile, ColumnUse, FileRequest, ImportForm, Outcome};
pub use self::job::{FileId, FileLoad, Job, SaveOutcome, SideEffect, ViewReply, ViewRequest};
pub use self::journal::{Author, Change, Journal, START_TIME, SandboxState, Version, Workspace};
pub use self::machine::{Mode, Workbench};
pub use self::quiz::{Pick, Quiz, Score};
pub use self::sandbox::Sandbox;
pub use self::screen::{Marker, MarkerKind, Screen};
pub use self::standing::{Standing, duration_of, where_to_go_on};
pub use self::storage::{BUILT_IN_COURSE, Browser, Storage, course_of, is_link};
pub use self::transfer::OnConflict;
