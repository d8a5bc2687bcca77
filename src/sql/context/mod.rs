//! What a statement can see besides its own text: the database, the clock, the current schema and
//! variables.
//!
//! The session changes a [`Context`] between statements, and the binder, the runner and functions
//! only read it. It knows nothing of plans, or of how a statement is run.

pub mod clock;
mod cursors;
mod frame;
mod lookup;
mod modes;
mod records;
mod resources;
mod results;
mod routines;
mod sequences;
mod status;
mod triggers;

use std::cell::RefCell;
use std::rc::Rc;

use chrono::NaiveDateTime;

use self::clock::Clock;
pub use self::cursors::{Cursor, OpenCursor};
pub use self::frame::{ActiveHandler, Frame, Scope, TypedTable, Variable};
pub use self::lookup::wrong_object;
pub use self::modes::{Modes, TableLock};
pub use self::records::Record;
pub use self::resources::{Prepared, Resources};
pub use self::routines::{Callers, Routine};
pub use self::status::{Caught, Status};
pub use self::triggers::{Armed, Fired};
use crate::sql::dialect::Rules;
use crate::sql::error::Error;
pub use crate::sql::parse::Name;
use crate::sql::parse::syntax::Procedure;
use crate::sql::storage::{Catalog, Database, Namespace, ObjectKey, SchemaPath, SettingValue};

#[derive(Clone)]
pub struct Context {
    pub database: Database,
    pub rules: &'static Rules,
    pub clock: Clock,
    /// Where unqualified names are created and first looked for.
    pub current_schema: SchemaPath,
    /// Further schemas to look in.
    pub search_path: Vec<String>,
    /// That of the running procedure, or else of the script.
    pub frame: Frame,
    /// Those that outlive any block. A later one hides an earlier one of the same name.
    pub session_variables: Vec<Variable>,
    pub modes: Modes,
    /// How many procedures, tasks and blocks with a scope of their own are running.
    pub depth: usize,
    /// How many loops are running, and how many statements that run SQL from text.
    pub loops: usize,
    pub built_texts: usize,
    /// Whether a loop is running in which nothing keeps the earlier versions of tables.
    pub drops_versions: bool,
    pub is_in_insert_exec: bool,
    pub resources: Resources,
    pub callers: Callers,
    /// The routines that the running script has made, whose spans are therefore in its text.
    pub own_procedures: Rc<Vec<Rc<Procedure>>>,
    /// PostgreSQL's `check_function_bodies`.
    pub checks_function_bodies: bool,
    /// The catalog as the open transaction found it.
    pub transaction_start: Option<Catalog>,
    pub status: Status,
    /// The table named by `SET IDENTITY_INSERT … ON`.
    pub identity_insert: Option<ObjectKey>,
    /// `SET ANSI_PADDING OFF`.
    pub trims_new_columns: bool,
    /// `ERROR_ON_NONDETERMINISTIC_MERGE = FALSE`.
    pub merges_any_match: bool,
    pub requests: RefCell<Requests>,
}

/// A built-in function can't change the database, so it notes here what the session is to do when
/// the statement ends.
#[derive(Clone, Default)]
pub struct Requests {
    /// SYSTEM$STREAM_HAS_DATA found these empty, which keeps them from going stale.
    pub empty_streams: Vec<ObjectKey>,
    /// To be resumed, each with all the tasks that run after it.
    pub tasks_to_resume: Vec<ObjectKey>,
    /// From `set_config`.
    pub settings: Vec<SettingValue>,
    /// The user variables that `:=` has assigned.
    pub variables: Vec<Variable>,
    /// What stored functions and triggers have printed.
    pub notices: Vec<String>,
    /// What was forgiven or left out, for a handler to take. One of each kind.
    pub warnings: Vec<Error>,
}

impl Context {
    pub fn new(database: Database, now: NaiveDateTime) -> Self {
        let rules = database.rules();
        Self {
            database,
            rules,
            clock: Clock::new(now),
            current_schema: Database::home(rules),
            search_path: Vec::new(),
            frame: Frame::default(),
            session_variables: Vec::new(),
            modes: Modes::default(),
            depth: 0,
            loops: 0,
            built_texts: 0,
            drops_versions: false,
            is_in_insert_exec: false,
            resources: Resources::default(),
            callers: Callers::default(),
            own_procedures: Rc::default(),
            checks_function_bodies: true,
            transaction_start: None,
            status: Status::default(),
            identity_insert: None,
            trims_new_columns: false,
            merges_any_match: false,
            requests: RefCell::default(),
        }
    }

    pub fn catalog(&self) -> &Catalog {
        &self.database.catalog
    }

    pub fn catalog_mut(&mut self) -> &mut Catalog {
        &mut self.database.catalog
    }

    /// The innermost variable of this name in the running procedure or script.
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        let position = self.frame.position(name)?;
        Some(&self.frame.variables[position])
    }

    /// Forgets one variable of the running batch, so that it can be declared again.
    pub fn forget_variable(&mut self, name: &str) {
        let own = Namespace::Variable(self.depth);
        let is_its_table =
            |key: &ObjectKey| key.namespace == own && key.name.eq_ignore_ascii_case(name);

        if let Some(position) = self.frame.position(name) {
            self.frame.variables.remove(position);
        }
        self.frame
            .typed_tables
            .retain(|table| !is_its_table(&table.key));
        self.catalog_mut().remove_where(|key, _| is_its_table(key));
    }

    /// Forgets the variables of the batch or the procedure that is ending, table variables too.
    pub fn forget_variables(&mut self) {
        self.frame.return_to(Scope::default());
        self.frame.found = false;
        self.frame.typed_tables.clear();

        let own = Namespace::Variable(self.depth);
        self.catalog_mut()
            .remove_where(|key, _| key.namespace == own);
    }
}
