//! The `scd` command. `docs/cli.md` is its manual.
//!
//! Each subcommand has a file with its arguments and one entry function. The doc comments of
//! arguments are the text of `--help`.
//!
//! The same code is the native program and, in the whole engine's wasm, the npm package's command.
//! So it reaches the disk and the terminal only through `files` and `output`, and they through
//! `system`.

mod arguments;
mod audit;
mod built_site;
mod check;
mod class;
mod dbt;
mod files;
mod grades;
mod json;
mod lessons;
mod load;
mod new;
mod output;
mod pack;
mod packed;
mod review;
mod run;
mod site_folder;
mod submissions;
mod system;
mod table;
mod underline;
mod verify;
mod warehouse;
mod workspace;

use clap::{Parser, Subcommand};

pub use self::json::json_cell;
use crate::message::{Language, Message, Phrases};
use crate::protocol::{ReportedKind, Verdict};
use crate::sql::ErrorKind;

/// Run warehouse SQL and dbt snapshots, and check answers to exercises on Slowly Changing
/// Dimensions.
#[derive(Parser)]
#[command(name = "scd", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a SQL script
    Run(run::RunArgs),
    /// Check answers to an exercise
    Check(check::CheckArgs),
    /// Make a gradebook from what a class has handed in
    Grade(class::GradeArgs),
    /// Check your own load on your own tables
    Review(review::ReviewArgs),
    /// Find overlaps, gaps and other faults in the rows of a dimension
    Audit(audit::AuditArgs),
    /// Run a dbt command on a project
    Dbt(dbt::DbtArgs),
    /// Make an exercise of your tables and your solution, or a working one to edit
    New(new::NewArgs),
    /// Prove that exercises pass their solutions and fail everything else
    Verify(verify::VerifyArgs),
    /// Make a static site or a SCORM package of a course
    Pack(pack::PackArgs),
}

/// The error is what to tell the user of a [`Status::Misuse`].
type Result<T> = std::result::Result<T, String>;

/// Gives the exit status.
pub fn main() -> u8 {
    match try_main() {
        Ok(status) => status.exit_code(),
        Err(text) => {
            output::warn(format!("error: {text}\n"));
            Status::Misuse.exit_code()
        }
    }
}

fn try_main() -> Result<Status> {
    let status = match arguments::parse::<Cli>() {
        Ok(cli) => execute(cli.command)?,
        Err(wrong_call) if wrong_call.use_stderr() => {
            output::warn(wrong_call.to_string());
            Status::Misuse
        }
        // clap gives `--help` and `--version` as errors too.
        Err(help) => {
            output::print(help.to_string());
            Status::Success
        }
    };

    output::finish()?;
    Ok(status)
}

fn execute(command: Command) -> Result<Status> {
    match command {
        Command::Run(args) => run::run(&args),
        Command::Check(args) => check::check(&args),
        Command::Grade(args) => class::grade(&args),
        Command::Review(args) => review::review(&args),
        Command::Audit(args) => audit::audit(&args),
        Command::Dbt(args) => dbt::dbt(args),
        Command::New(args) => new::new(&args),
        Command::Verify(args) => verify::verify(&args),
        Command::Pack(args) => pack::pack(&args),
    }
}

/// From best to worst. A command that does several things ends with the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success,
    Unsupported,
    /// An SQL, dbt or limit error, or a wrong answer.
    Failure,
    /// A wrong call, or a file that cannot be read or written.
    Misuse,
}

impl Status {
    fn exit_code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failure => 1,
            Self::Misuse => 2,
            Self::Unsupported => 3,
        }
    }
}

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Self {
        match ReportedKind::from(kind) {
            ReportedKind::Unsupported => Self::Unsupported,
            ReportedKind::Sql | ReportedKind::Limit => Self::Failure,
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Success,
            Verdict::Unsupported => Self::Unsupported,
            Verdict::Error | Verdict::Fail => Self::Failure,
        }
    }
}

/// Only grades and reviews come in other languages.
fn english(message: &Message) -> String {
    Phrases::of_engine(Language::En).say(message)
}
