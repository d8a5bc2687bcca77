//! A learner's picks in a quiz, and their score. The picks are stored, and the score is not.

use super::storage::Storage;
use crate::protocol::{Question, Verdict};
use crate::stored::passed_quiz_key;

/// For each question, the index of the choice that is picked.
pub(super) type Picks = Vec<Option<usize>>;

#[derive(Debug, Clone)]
pub struct Quiz {
    owner: String,
    key: String,
    /// The first release kept one set of picks for all the elements, whatever their `id`.
    legacy_key: String,
    passed_key: String,
    right: Picks,
    picks: Picks,
    /// The picks as they were at the last check.
    checked: Option<Picks>,
}

/// One choice of one question, both counted from 0.
#[derive(Debug, Clone, Copy)]
pub struct Pick {
    pub question: usize,
    pub choice: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    pub right: usize,
    pub total: usize,
}

impl Quiz {
    /// `owner` is the lesson's id, with the `id` of its element if that has one.
    pub fn open(lesson: &str, owner: &str, questions: &[Question], storage: &Storage) -> Self {
        let right_choice =
            |question: &Question| question.choices.iter().position(|choice| choice.is_right);

        let mut quiz = Self {
            owner: owner.to_owned(),
            key: format!("quiz/{owner}"),
            legacy_key: format!("quiz/{lesson}"),
            passed_key: passed_quiz_key(owner),
            right: questions.iter().map(right_choice).collect(),
            picks: Picks::new(),
            checked: None,
        };
        quiz.follow(storage);
        quiz
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// Goes on from the same quiz under an earlier mount, as after a change of language.
    pub fn keep_check_of(&mut self, earlier: Self) {
        if earlier.key == self.key && earlier.right == self.right {
            self.checked = earlier.checked;
        }
    }

    /// Takes the stored picks, which another tab may have changed.
    pub fn follow(&mut self, storage: &Storage) {
        let stored: Option<Picks> = storage
            .load(&self.key)
            .or_else(|| storage.load_legacy(&self.legacy_key));

        // Picks of another length are for an earlier edition of the quiz.
        self.picks = match stored {
            Some(picks) if picks.len() == self.right.len() => picks,
            _ => vec![None; self.right.len()],
        };
    }

    pub fn pick(&mut self, pick: Pick, storage: &Storage) {
        self.picks[pick.question] = Some(pick.choice);
        if storage.save(&self.key, &self.picks) {
            storage.note_work(&self.owner);
        }
    }

    pub fn is_picked(&self, pick: Pick) -> bool {
        self.picks[pick.question] == Some(pick.choice)
    }

    /// Picks that pass are kept apart too, since a learner may then try the other choices.
    pub fn check(&mut self, storage: &Storage) -> Score {
        storage.note_work(&self.owner);
        if self.picks == self.right {
            storage.save(&self.passed_key, &self.picks);
        }
        self.checked = Some(self.picks.clone());
        self.count_right()
    }

    /// Only for as long as the picks are the ones that were checked.
    pub fn score(&self) -> Option<Score> {
        let is_current = self.checked.as_ref() == Some(&self.picks);
        is_current.then(|| self.count_right())
    }

    /// A checked pick gets its reason, and once all are right every choice does.
    pub fn is_explained(&self, pick: Pick) -> bool {
        let Some(checked) = &self.checked else {
            return false;
        };
        checked[pick.question] == Some(pick.choice) || *checked == self.right
    }

    /// The numbers, counted from 1, of the questions with a wrong pick, and of those with none.
    pub fn still_to_do(&self) -> (Vec<usize>, Vec<usize>) {
        let (mut wrong, mut unanswered) = (Vec::new(), Vec::new());
        for (index, pick) in self.picks.iter().enumerate() {
            if pick.is_none() {
                unanswered.push(index + 1);
            } else if *pick != self.right[index] {
                wrong.push(index + 1);
            }
        }
        (wrong, unanswered)
    }

    fn count_right(&self) -> Score {
        let pairs = self.picks.iter().zip(&self.right);
        Score {
            right: pairs.filter(|(picked, right)| picked == right).count(),
            total: self.right.len(),
        }
    }
}

impl Score {
    pub fn verdict(self) -> Verdict {
        if self.right == self.total {
            Verdict::Pass
        } else {
            Verdict::Fail
        }
    }
}
