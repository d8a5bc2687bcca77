//! The lessons that a class is graded on, and which of a learner's work is for them.

use std::collections::{BTreeMap, BTreeSet};

use sha2::{Digest, Sha256};

use super::attempt::{has_code, is_attempt};
use super::parcel::{Content, Work};
use crate::course::{Answer, Lesson, LessonError, Text};
use crate::dialect::Dialect;
use crate::message::{Language, in_language};
use crate::protocol::MakeGradebook;

pub struct Lessons<'r> {
    request: &'r MakeGradebook,
    at_hand: BTreeMap<&'r str, GivenLesson>,
}

pub struct GivenLesson {
    pub lesson: Lesson,
    pub edition: String,
    /// Of all its files.
    digest: String,
}

impl<'r> Lessons<'r> {
    pub fn read(request: &'r MakeGradebook) -> Result<Self, LessonError> {
        let mut at_hand = BTreeMap::new();
        for bundle in &request.lessons {
            let given = GivenLesson {
                lesson: bundle.lesson()?,
                edition: bundle.edition(),
                digest: digest(bundle),
            };
            at_hand.insert(bundle.id.as_str(), given);
        }
        Ok(Self { request, at_hand })
    }

    /// All of the course's, in its order.
    pub fn ids(&self) -> &'r [String] {
        &self.request.course
    }

    pub fn is_in_course(&self, id: &str) -> bool {
        self.ids().iter().any(|known| known == id)
    }

    /// Whether work on it is to be graded.
    pub fn is_set(&self, id: &str) -> bool {
        let set = &self.request.set;
        self.is_in_course(id) && (set.is_empty() || set.iter().any(|known| known == id))
    }

    /// If there is only one, a file need not say which it is for.
    pub fn only_one(&self) -> Option<&'r str> {
        match (&self.request.set[..], self.ids()) {
            ([id], _) | ([], [id]) => Some(id.as_str()),
            _ => None,
        }
    }

    pub fn get(&self, id: &str) -> Option<&GivenLesson> {
        self.at_hand.get(id)
    }

    /// Those that get a column: the ones that were set, or else the ones that were worked on.
    pub fn wanted(&self, worked_on: &BTreeSet<&str>) -> Vec<&'r str> {
        let is_all_wanted = !self.request.set.is_empty();
        let ids = self.ids().iter().map(String::as_str);
        ids.filter(|id| self.is_set(id) && (is_all_wanted || worked_on.contains(*id)))
            .collect()
    }

    /// Without its lesson, a starter can't be told from an attempt.
    pub fn is_attempt(&self, work: &Work) -> bool {
        let given = self.get(&work.lesson);
        match (&work.content, given.and_then(|it| it.lesson.as_exercise())) {
            (Content::Answer(_, answer), Some(exercise)) => is_attempt(exercise, answer),
            (Content::Answer(_, Answer::Sql(sql)), None) => has_code(sql),
            (Content::Picks(picks), _) => picks.iter().any(Option::is_some),
            _ => true,
        }
    }
}

impl GivenLesson {
    pub fn text(&self, language: Language) -> &Text {
        in_language(self.lesson.texts(), language).expect("a lesson with no text is not read")
    }

    /// No learner can make an answer that has the key of another's, and so takes its grade.
    pub fn key_of(&self, dialect: Dialect, answer: &Answer) -> String {
        digest(&(&self.digest, dialect, answer))
    }
}

fn digest(value: &impl serde::Serialize) -> String {
    hex::encode(Sha256::digest(
        serde_json::to_vec(value).unwrap_or_default(),
    ))
}
