//! dbt projects. A [`Project`] is read from its files once, for one command, and each run then issues
//! SQL, as dbt does. `docs/dbt.md` lists what is supported.
//!
//! ```text
//! files ─ load ─▶ nodes in order ─ select ─▶ those of one command ─ run ─▶ SQL on a Session
//! ```
//!
//! What we can't run is kept with its node as a *refusal*, and stops nothing until that is reached.
//!
//! It knows the SQL engine only as a client does, by sending it text, and nothing of lessons.

mod command;
mod config;
mod hooks;
mod jinja;
mod load;
mod node;
mod origin;
mod relation;
mod run;
mod select;
mod setting_text;
mod yaml;

pub use self::command::{Command, Verb};
use self::hooks::ProjectHook;
use self::jinja::Templates;
pub use self::load::IGNORE_FILE;
use self::node::Node;
use self::origin::Origin;
use self::relation::Target;
pub use self::run::Log;
pub use self::setting_text::{WrittenSetting, explain};
use crate::message::Message;
use crate::protocol::Files;
use crate::sql::LocatedError;

pub struct Project {
    target: Target,
    command: Command,
    name: String,
    files: Files,
    templates: Templates,
    /// Each comes after all that it depends on.
    nodes: Vec<Node>,
    start_hooks: Vec<ProjectHook>,
    end_hooks: Vec<ProjectHook>,
    skips_nodes_if_start_fails: bool,
    /// Whether all nodes are skipped once one has failed.
    fails_fast: bool,
    warnings: Vec<Warning>,
}

/// Something in the project's files that has no effect, which its author may not expect.
struct Warning {
    origin: Origin,
    message: Message,
}

type Result<T> = std::result::Result<T, LocatedError>;

impl Project {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Those of its log, each with its place.
    pub fn warnings(&self) -> Vec<Message> {
        let with_place = |Warning { origin, message }: &Warning| {
            let (file, line) = (origin.file.to_string(), origin.line.to_string());
            crate::msg!(
                "dbt-warning-at",
                warning = message.clone(),
                file = file,
                line = line
            )
        };
        self.warnings.iter().map(with_place).collect()
    }
}
