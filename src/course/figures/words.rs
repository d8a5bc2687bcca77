//! What a figure says, in the language of the text that shows it.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;

use crate::course::markdown::escaped;
use crate::message::{LanguageTag, Message, Phrases, choose_language};

/// `"Paris"`, or `{ en = "Orders", fr = "Commandes" }`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text, or a text for each language")]
pub enum Words {
    Plain(String),
    Translated(BTreeMap<LanguageTag, String>),
}

pub struct Reader {
    language: LanguageTag,
    phrases: Rc<Phrases>,
}

impl Reader {
    pub fn new(language: &LanguageTag) -> Self {
        Self {
            language: language.clone(),
            phrases: Phrases::of_engine(language.spoken()),
        }
    }

    pub fn text<'w>(&self, words: &'w Words) -> &'w str {
        match words {
            Words::Plain(text) => text,
            Words::Translated(texts) => {
                let wanted = std::slice::from_ref(&self.language);
                choose_language(wanted, texts.keys()).map_or("", |language| &texts[language])
            }
        }
    }

    pub fn html(&self, words: &Words) -> String {
        escaped(self.text(words))
    }

    /// One of our own sentences, as HTML.
    pub fn say(&self, message: &Message) -> String {
        escaped(&self.phrases.say(message))
    }
}
