//! Everything said to a learner is an id with arguments until it reaches the page or the terminal.
//! The sentences are Fluent files: the engine's under `locales/`, the page's under `www/locales/`.
//!
//! ```text
//! locales/en/…    greeting = Hello, { $name }.
//! the code        let message = msg!("greeting", name = "Marc");
//! to show it      phrases.say(&message)                            → Hello, Marc.
//! ```
//!
//! So the code that finds something to say need not know the reader's language. Nothing here knows
//! what any sentence means.

#[cfg(feature = "engine")]
mod built_in;
mod language;
mod language_tag;
mod phrases;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use self::language::Language;
pub use self::language_tag::{LanguageTag, choose_language, in_language};
pub use self::phrases::Phrases;

/// Builds a [`Message`]: `msg!("unknown-column", name = ident.value)`.
#[macro_export]
macro_rules! msg {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message::Message::new($id)$(.with(stringify!($name), $value))*
    };
}

/// A sentence that has no language yet.
#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    /// Its id in the Fluent files.
    pub id: Cow<'static, str>,
    pub args: Vec<(&'static str, Argument)>,
}

/// The value of a `{ $name }` in a sentence.
#[derive(Debug, Clone, PartialEq)]
pub enum Argument {
    Text(String),
    /// A number that a sentence can choose its plural by.
    Count(usize),
    Message(Message),
    /// An author's own sentence, in the languages that it was written in.
    Authored(BTreeMap<LanguageTag, String>),
}

impl Message {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self {
            id: id.into(),
            args: Vec::new(),
        }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.args.push((name, value.into()));
        self
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&String> for Argument {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<usize> for Argument {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
