//! Tables that are made once, for the answers of many learners. An answer is read as a review reads
//! a load, so one that only defines its procedure is right here too.

use chrono::NaiveDateTime;

use super::places::{LOAD_FILE, Places, TABLES_FILE};
use super::{Subject, borrow_use, make, missing_call, own_tables};
use crate::course::Installed;
use crate::dialect::Dialect;
use crate::msg;
use crate::span::Span;
use crate::sql::{Database, Error, LocatedError, Options, Part, Script, Session};

type Result<T> = std::result::Result<T, LocatedError>;

/// An answer, cut into what is made once and what runs on each load day.
struct Parts {
    whole: Script,
    once: Part,
    daily: Part,
}

impl Subject {
    /// With no load.
    pub fn of_tables(dialect: Dialect, tables: &str) -> Result<Self> {
        let places = Places::new(dialect, "");
        places.parse(tables, TABLES_FILE)?;
        let script = Script::parse(&places.shifted_tables("", tables), dialect);

        let mut database = Database::new(dialect);
        database.presume_schemas(&[&script]);
        let database = make(&script, database).map_err(|error| places.locate(error))?;

        Ok(Self {
            dialect,
            tables: own_tables(&database),
            database,
            tables_sql: tables.to_owned(),
            load_sql: String::new(),
            once_sql: String::new(),
            daily_sql: String::new(),
            call: None,
            presumed_use: None,
            borrowed_use: None,
            daily: Script::parse("", dialect),
            places,
            is_tidied: false,
        })
    }

    pub fn install(&self, answer: &str, mut database: Database) -> Result<Installed> {
        let parts = self.parts_of(answer)?;
        database.presume_schemas(&[&parts.whole]);
        Ok(Installed {
            database: make(&parts.once.script, database)?,
            script: parts.daily.script,
        })
    }

    /// What an earlier answer made is in the way of some definitions. Its code is taken away, and a
    /// table or a sequence that is there already is left with what it holds.
    pub fn install_again(
        &self,
        answer: &str,
        mut database: Database,
        now: NaiveDateTime,
    ) -> Result<Installed> {
        let parts = self.parts_of(answer)?;
        database.presume_schemas(&[&parts.whole]);
        database.keep_only_code_of(&self.database);

        let mut session = Session::new(database, now, Options::default());
        for statement in parts.once.script.each_statement() {
            session.run(&statement);
        }
        Ok(Installed {
            database: session.close(),
            script: parts.daily.script,
        })
    }

    /// For an answer that runs only once.
    pub fn as_one_run(&self, answer: &str, database: Database) -> Result<Installed> {
        let mut whole = Part {
            script: self.parse_answer(answer)?,
            sql: answer.to_owned(),
        };
        if let Some(sql) = self.use_needed_by(&whole.script, answer) {
            borrow_use(&mut whole, &sql, Places::new(self.dialect, answer));
        }
        Ok(Installed {
            database,
            script: whole.script,
        })
    }

    pub fn word_if_added_to(&self, answer: &str, span: Span) -> Option<&'static str> {
        Places::new(self.dialect, answer).word_if_ours(span)
    }

    fn parts_of(&self, answer: &str) -> Result<Parts> {
        let dialect = self.dialect;
        let places = Places::new(dialect, answer);
        let whole = self.parse_answer(answer)?;

        let (mut once, mut daily) = whole.split(answer, dialect);
        if let Some(sql) = self.use_needed_by(&whole, answer) {
            borrow_use(&mut once, &sql, places);
            borrow_use(&mut daily, &sql, places);
        }

        // A procedure of the tables' script is a helper, and never the learner's load.
        let no_tables = Script::parse("", dialect);
        if let Some(call) = missing_call(&whole, &no_tables, &daily, dialect)? {
            daily.script.append(places.parse_ours(&call));
        }
        daily.script.adopt_routines(&whole);
        Ok(Parts { whole, once, daily })
    }

    fn parse_answer(&self, answer: &str) -> Result<Script> {
        let script = self.places.parse(answer, LOAD_FILE);
        let script = script.map_err(|located| located.error)?;
        if script.is_empty() {
            return Err(Error::rejected(msg!("empty-script")).into());
        }
        Ok(script)
    }

    fn use_needed_by(&self, answer: &Script, text: &str) -> Option<String> {
        if self.database.has_tables_at_home() || !answer.uses(text, self.dialect).is_empty() {
            return None;
        }
        let tables = Script::parse(&self.tables_sql, self.dialect);
        let uses = tables.uses(&self.tables_sql, self.dialect);
        (!uses.is_empty()).then(|| uses.join("\n") + "\n")
    }
}
