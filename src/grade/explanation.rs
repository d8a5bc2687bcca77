//! A diagnosis, with the words for the case in hand.

use crate::diagnosis::Diagnosis;
use crate::message::{Argument, Message, Phrases};

#[derive(Debug, Clone)]
pub struct Explanation {
    pub diagnosis: Diagnosis,
    pub message: Message,
}

impl Explanation {
    /// With the diagnosis's own sentence.
    pub(super) fn new(diagnosis: Diagnosis) -> Self {
        Self::worded(diagnosis, Message::new(diagnosis.sentence_id()))
    }

    /// With another sentence, for a case that the usual one would describe badly.
    pub(super) fn worded(diagnosis: Diagnosis, message: Message) -> Self {
        Self { diagnosis, message }
    }

    /// Its words without the question that they end in. That is a guess at where to look, and may
    /// lead away from the place that a hint has found.
    pub(super) fn say_facts(&self, phrases: &Phrases) -> String {
        let mut words = phrases.say(&self.message);
        let is_ours =
            self.message.id != "diagnosis-authored" && self.diagnosis != Diagnosis::NotBuilt;
        if is_ours
            && words.ends_with('?')
            && let Some(last_stop) = words.rfind(". ")
        {
            words.truncate(last_stop + 1);
        }
        words
    }

    /// Gives a value to one of the sentence's variables.
    pub(super) fn with(self, variable: &'static str, value: impl Into<Argument>) -> Self {
        Self::worded(self.diagnosis, self.message.with(variable, value))
    }
}
