//! The user's two scripts, made ready to be run on any number of histories.
//!
//! The tables' script runs once, and so do the definitions in the load's. What is left of the load
//! runs on each load day, with a call of its procedure if it has none.

#[cfg(feature = "lessons")]
mod answers;
mod delivery;
mod places;
mod samples;
mod tidying;

use std::rc::Rc;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};

pub use self::delivery::Statements;
use self::places::Places;
pub use self::places::{LOAD_FILE, TABLES_FILE};
use crate::dialect::Dialect;
use crate::fixture::Fixture;
use crate::message::Message;
use crate::msg;
use crate::program::{Program, Run};
use crate::span::Span;
use crate::sql::{
    Code, Database, Error, ErrorKind, LocatedError, Options, Part, Routine, Script, Table,
    entry_points, unsupported,
};

/// When the tables are made. A watermark that starts at "now" is thus before every history.
pub const MADE_AT: NaiveDateTime = NaiveDate::from_ymd_opt(2020, 1, 6)
    .unwrap()
    .and_time(NaiveTime::MIN);

#[derive(Clone)]
pub struct Subject {
    pub dialect: Dialect,
    /// After the tables' script and the load's definitions. Any sample rows are still in it.
    pub database: Database,
    pub tables: Vec<OwnTable>,

    /// As it was typed, but for the word TEMPORARY.
    pub tables_sql: String,
    /// As it was typed.
    pub load_sql: String,
    /// The load's definitions. It may be empty.
    pub once_sql: String,
    /// What runs on each load day, with our call if there is one.
    pub daily_sql: String,
    /// What we add to a load that only defines its procedure.
    pub call: Option<String>,
    /// The USE that we put before the tables' script, so that they are where the load looks.
    pub presumed_use: Option<String>,
    /// The USE of the tables' script, if the load has none and needs one.
    pub borrowed_use: Option<String>,

    daily: Script,
    places: Places,
    is_tidied: bool,
}

#[derive(Clone)]
pub struct OwnTable {
    /// As a design has it: in lower case, and with its schema only if another table shares it.
    pub name: String,
    /// As a query has to write it.
    pub path: String,
    pub table: Rc<Table>,
}

impl Subject {
    pub fn prepare(dialect: Dialect, tables: &str, load: &str) -> Result<Self, LocatedError> {
        Self::prepare_in(dialect, tables, load).map_err(|mut located| {
            // With another dialect's syntax, the choice of dialect is as likely at fault as the SQL.
            if located.error.code() == Some(Code::OtherDialect) {
                located.error = located.error.help(dialects_that_fit(tables, load));
            }
            located
        })
    }

    fn prepare_in(dialect: Dialect, tables: &str, load: &str) -> Result<Self, LocatedError> {
        let places = Places::new(dialect, load);
        let as_typed = places.parse(tables, TABLES_FILE)?;
        let load_script = places.parse(load, LOAD_FILE)?;
        let (mut once, mut daily) = load_script.split(load, dialect);

        let tables = &as_typed.with_lasting_tables(tables, &load_script, load);
        let opening = as_typed.use_presumed_by(&load_script, load, dialect);
        let shifted = places.shifted_tables(opening.as_deref().unwrap_or_default(), tables);
        let tables_script = Script::parse(&shifted, dialect);

        let mut database = Database::new(dialect);
        database.presume_schemas(&[&tables_script, &load_script]);
        database = make(&tables_script, database).map_err(|error| places.locate(error))?;

        // With no table where a connection starts, the user's connection must start elsewhere.
        let mut borrowed_use = None;
        let uses = tables_script.uses(&shifted, dialect);
        let needs_use =
            !database.has_tables_at_home() && load_script.uses(load, dialect).is_empty();
        if needs_use && !uses.is_empty() {
            let sql = uses.join("\n") + "\n";
            borrow_use(&mut once, &sql, places);
            borrow_use(&mut daily, &sql, places);
            borrowed_use = Some(uses.join(" "));
        }
        once.script.adopt_routines(&tables_script);
        database = make(&once.script, database).map_err(|error| places.locate(error))?;

        let call = missing_call(&load_script, &tables_script, &daily, dialect)
            .map_err(|error| places.locate(error))?;
        let mut daily_sql = daily.sql;
        if let Some(call) = &call {
            daily.script.append(places.parse_ours(call));
            daily_sql += &format!("{call}\n");
        }
        if !daily.script.does_work() && !database.has_triggers() {
            return Err(places::in_file(nothing_to_run(&database), LOAD_FILE));
        }
        daily.script.adopt_routines(&tables_script);
        daily.script.adopt_routines(&load_script);

        Ok(Self {
            dialect,
            tables: own_tables(&database),
            database,
            tables_sql: tables.to_owned(),
            load_sql: load.to_owned(),
            once_sql: once.sql,
            daily_sql,
            call,
            presumed_use: opening,
            borrowed_use,
            daily: daily.script,
            places,
            is_tidied: false,
        })
    }

    /// By its name in a design. Its schema may be given even where it is not needed.
    pub fn table(&self, name: &str) -> Option<&OwnTable> {
        let name = name.to_lowercase();
        let mut tables = self.tables.iter();
        tables.clone().find(|it| it.name == name).or_else(|| {
            let key = self.database.key(&name);
            tables.find(|it| self.database.key(&it.path) == key)
        })
    }

    /// Whether it has nothing to run, and leaves the load to a trigger on its source.
    pub fn is_only_triggers(&self) -> bool {
        !self.daily.does_work()
    }

    /// What runs on each load day. [`Self::locate`] says where its errors are.
    pub fn program(&self) -> Program {
        Program::Sql(self.daily.clone())
    }

    /// One day's load, as a new connection.
    pub fn run(&self, database: Database, at: NaiveDateTime) -> Run {
        let mut run = self.program().run(database.clone(), at, Fixture::options());
        if self.is_tidied {
            run = self.tidy(run, database, at);
        }
        run.error = run.error.map(|error| self.locate(error));
        run
    }

    /// For a statement of a run that we added, the word that says what it is.
    pub fn word_if_ours(&self, span: Span) -> Option<&'static str> {
        self.places.word_if_ours(span)
    }

    /// The line on which a statement starts, in whichever file has it.
    pub fn line_of(&self, span: Span) -> usize {
        self.places.place(span).1.start.line as usize
    }

    /// Gives an error its file, and its line there.
    pub fn locate(&self, error: LocatedError) -> LocatedError {
        match error.file {
            Some(_) => error,
            None => self.places.locate(error.error),
        }
    }
}

impl OwnTable {
    /// In lower case, as a design has them.
    pub fn column_names(&self) -> Vec<String> {
        let columns = self.table.columns.iter();
        columns.map(|column| column.name.to_lowercase()).collect()
    }
}

/// Starts a part with statements of the tables' script, which keep to that script's lines.
fn borrow_use(part: &mut Part, sql: &str, places: Places) {
    let script = Script::parse(&places.shifted_tables("", sql), places.dialect);
    part.prepend(&script, sql, places.dialect);
}

/// Runs what is made once, on a connection of its own.
fn make(script: &Script, database: Database) -> Result<Database, Error> {
    let run = Program::Sql(script.clone()).run(database, MADE_AT, Options::default());
    match run.error {
        Some(error) => Err(error.error),
        None if run.left_transaction_open => Err(Error::rejected(msg!("review-left-open"))),
        None => Ok(run.database),
    }
}

/// The call of the load's procedure, if it is left to us.
fn missing_call(
    load: &Script,
    tables: &Script,
    daily: &Part,
    dialect: Dialect,
) -> Result<Option<String>, Error> {
    let does_work = daily.script.does_more_than_read();
    let mut routines = entry_points(load, daily, dialect);
    if routines.is_empty() && !does_work {
        routines = entry_points(tables, daily, dialect);
    }

    // Beside one that we can call, or beside plain statements, the others are spare helpers.
    let can_call = |routine: &Routine| routine.call(dialect).is_some();
    if does_work || routines.iter().any(can_call) {
        routines.retain(can_call);
    }

    let message = match routines.as_slice() {
        [] => return Ok(None),
        [only] if can_call(only) => return Ok(only.call(dialect)),
        [only] => msg!("review-call-needs-arguments", name = only.name()),
        several => {
            let names: Vec<String> = several.iter().map(Routine::name).collect();
            msg!("review-call-which", names = names.join(", "))
        }
    };
    Err(Error::new(ErrorKind::Sql, message).at(routines[0].span()))
}

fn nothing_to_run(database: &Database) -> Error {
    if database.has_tasks() {
        return unsupported("CREATE TASK").help(msg!("review-task"));
    }
    Error::rejected(msg!("review-nothing-to-run"))
}

fn own_tables(database: &Database) -> Vec<OwnTable> {
    let mut tables = Vec::new();
    for ((name, object), (_, path)) in database.objects().zip(database.spellings()) {
        if let Some(table) = object.as_table() {
            tables.push(OwnTable {
                name: name.to_lowercase(),
                path,
                table: table.clone(),
            });
        }
    }

    let bare = |name: &str| name.rsplit('.').next().unwrap_or_default().to_owned();
    let bare_names: Vec<String> = tables.iter().map(|it| bare(&it.name)).collect();
    for (table, own) in tables.iter_mut().zip(&bare_names) {
        if bare_names.iter().filter(|other| *other == own).count() == 1 {
            table.name = own.clone();
        }
    }
    tables
}

fn dialects_that_fit(tables: &str, load: &str) -> Option<Message> {
    let fitting: Vec<&str> = Dialect::ALL
        .into_iter()
        .filter(|dialect| Subject::prepare_in(*dialect, tables, load).is_ok())
        .map(Dialect::id)
        .collect();
    (!fitting.is_empty()).then(|| msg!("review-other-dialect", dialects = fitting.join(", ")))
}
