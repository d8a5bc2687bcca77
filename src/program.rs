//! An answer, read once and ready to run any number of times. Its callers need not know whether it
//! is a script or a dbt project.

use chrono::NaiveDateTime;

use crate::course::Exercise;
#[cfg(feature = "dbt")]
use crate::dbt::{Command, Project};
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;
use crate::protocol::{Answer, Files, NodeSql};
use crate::span::Span;
use crate::sql::{Database, Error, LocatedError, Options, Report, Script, Session, mend};

pub enum Program {
    Sql(Script),
    #[cfg(feature = "dbt")]
    Dbt(Box<Project>),
}

/// What one connection did.
#[derive(Clone)]
pub struct Run {
    /// As the next connection finds it.
    pub database: Database,
    /// The first error.
    pub error: Option<LocatedError>,

    // Only of a script.
    /// One for each top-level statement.
    pub reports: Vec<Report>,
    pub left_transaction_open: bool,
    pub has_read_clock: bool,
    /// The tables after each statement that committed, if the options asked for them.
    pub commits: Vec<(Span, Database)>,

    // Only of a dbt project.
    pub log: Vec<String>,
    pub node_sql: Vec<NodeSql>,
}

impl Program {
    /// An answer to an exercise, which decides whether it must be a script or a project. `command`
    /// stands in for the exercise's own.
    pub fn for_exercise(
        exercise: &Exercise,
        dialect: Dialect,
        answer: &Answer,
        command: Option<&str>,
    ) -> Result<Self, LocatedError> {
        match (answer, command.or(exercise.command.as_deref())) {
            (Answer::Sql(sql), None) => Self::script(sql, dialect),
            (Answer::Project(own_files), Some(command)) => {
                let mut files = exercise.project.clone();
                files.extend(own_files.clone());
                Self::project(&files, command, dialect)
            }
            (Answer::Sql(_), Some(_)) => Err(Error::rejected(msg!("answer-is-project")).into()),
            (Answer::Project(_), None) => Err(Error::rejected(msg!("answer-is-script")).into()),
        }
    }

    /// An answer on its own, as in the sandbox.
    pub fn new(
        dialect: Dialect,
        answer: &Answer,
        command: Option<&str>,
    ) -> Result<Self, LocatedError> {
        match answer {
            Answer::Sql(sql) => Self::script(sql, dialect),
            Answer::Project(files) => Self::project(files, command.unwrap_or_default(), dialect),
        }
    }

    fn script(sql: &str, dialect: Dialect) -> Result<Self, LocatedError> {
        let script = Script::parse(sql, dialect);
        if let Some(error) = script.syntax_error() {
            return Err(error.clone().into());
        }
        if script.is_empty() {
            return Err(Error::rejected(msg!("empty-script")).into());
        }
        Ok(Self::Sql(script))
    }

    #[cfg(feature = "dbt")]
    fn project(files: &Files, command: &str, dialect: Dialect) -> Result<Self, LocatedError> {
        let project = Project::load(files, dialect, Command::parse(command)?)?;
        Ok(Self::Dbt(Box::new(project)))
    }

    #[cfg(not(feature = "dbt"))]
    fn project(_: &Files, _: &str, _: Dialect) -> Result<Self, LocatedError> {
        Err(crate::sql::unsupported("dbt").into())
    }

    /// What is known to be amiss before it runs.
    pub fn warnings(&self) -> Vec<Message> {
        match self {
            Self::Sql(_) => Vec::new(),
            #[cfg(feature = "dbt")]
            Self::Dbt(project) => project.warnings(),
        }
    }

    pub fn run(&self, database: Database, now: NaiveDateTime, options: Options) -> Run {
        match self {
            Self::Sql(script) => run_script(script, Session::new(database, now, options)),

            #[cfg(feature = "dbt")]
            Self::Dbt(project) => {
                let (database, log, error) = project.run(database, now, options);
                let node_sql = log.sql.into_iter().map(|(node, sql)| NodeSql { node, sql });
                Run {
                    error,
                    log: log.lines,
                    node_sql: node_sql.collect(),
                    ..Run::idle(database)
                }
            }
        }
    }
}

impl Run {
    /// A run that did nothing, and left these tables.
    pub fn idle(database: Database) -> Self {
        Self {
            database,
            error: None,
            reports: Vec::new(),
            left_transaction_open: false,
            has_read_clock: false,
            commits: Vec::new(),
            log: Vec::new(),
            node_sql: Vec::new(),
        }
    }
}

/// An answer's error, pointed at the slip that is behind it if one can be found. `run` gives the error
/// that another answer ends in, on the same tables.
pub fn explain_error(
    located: LocatedError,
    answer: &Answer,
    dialect: Dialect,
    run: &dyn Fn(&Answer) -> Option<LocatedError>,
) -> LocatedError {
    match answer {
        Answer::Sql(sql) if located.file.is_none() => {
            let run_sql = |mended: &str| Some(run(&Answer::Sql(mended.to_owned()))?.error);
            mend::explain(located.error, sql, dialect, &run_sql).into()
        }
        #[cfg(feature = "dbt")]
        Answer::Project(files) => crate::dbt::explain(located, files),
        _ => located,
    }
}

fn run_script(script: &Script, mut session: Session) -> Run {
    let reports = session.run(script);
    let first_error = reports.iter().find_map(|report| report.error.clone());

    Run {
        error: first_error.map(LocatedError::from),
        reports,
        left_transaction_open: session.in_transaction(),
        has_read_clock: session.has_read_clock(),
        commits: session.commits().to_vec(),
        ..Run::idle(session.close())
    }
}
