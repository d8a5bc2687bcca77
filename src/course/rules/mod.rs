//! The rules that an exercise checks, in words. They are told from the exercise itself whenever a
//! page is made, so a text that asks for them can't disagree with the check.
//!
//! Only what is sure is said. Where the solution is the oracle, only the task knows what an answer
//! must do, and after a `setup.sql` only its author knows what the tables hold.

mod arrivals;
mod runs;
mod tables;
mod values;

use strum::VariantArray;

use super::Exercise;
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;

/// Some rules under one heading.
#[derive(Clone, Copy, VariantArray)]
pub enum Topic {
    Runs,
    Tables,
    Arrivals,
    Values,
}

impl Topic {
    pub fn heading(self) -> Message {
        match self {
            Self::Runs => msg!("rules-of-runs"),
            Self::Tables => msg!("rules-of-tables"),
            Self::Arrivals => msg!("rules-of-arrivals"),
            Self::Values => msg!("rules-of-values"),
        }
    }
}

impl Exercise {
    /// All of them, in its first dialect.
    pub fn rules(&self) -> Vec<Message> {
        let topics = Topic::VARIANTS.iter();
        topics
            .flat_map(|topic| self.rules_on(*topic, self.dialects[0]))
            .collect()
    }

    pub(super) fn rules_on(&self, topic: Topic, dialect: Dialect) -> Vec<Message> {
        let rules = match topic {
            Topic::Runs => runs::rules(self, dialect),
            Topic::Tables => tables::rules(self, dialect),
            Topic::Arrivals => arrivals::rules(self),
            Topic::Values => values::rules(self),
        };
        match self.lesson_tables() {
            Some(tables) => tables.spelled(&rules),
            None => rules,
        }
    }
}

/// The rule with these names as its `$columns`. `None` if there are none.
fn naming<N: AsRef<str>>(rule: Message, names: impl IntoIterator<Item = N>) -> Option<Message> {
    let mut listed: Vec<String> = Vec::new();
    for name in names {
        if !listed.iter().any(|other| other == name.as_ref()) {
            listed.push(name.as_ref().to_owned());
        }
    }
    (!listed.is_empty()).then(|| rule.with("columns", listed.join(", ")))
}
