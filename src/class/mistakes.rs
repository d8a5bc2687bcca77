//! What the answers that count get wrong, and how many learners have each mistake.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cell::{Cells, Filled};
use crate::diagnosis::Diagnosis;
use crate::message::Phrases;
use crate::msg;
use crate::protocol::{CommonMistake, Standing};

/// By column, and by the id of the diagnosis or else by the message.
#[derive(Default)]
pub struct Mistakes(BTreeMap<(usize, String), CommonMistake>);

impl Mistakes {
    pub fn add(
        &mut self,
        learner: usize,
        column: usize,
        filled: &Filled,
        cells: &Cells,
        phrases: &Phrases,
    ) {
        for &question in &filled.wrong_questions {
            let message = msg!("class-wrong-question", number = question + 1);
            self.count(learner, column, None, &phrases.say(&message));
        }

        let cell = &filled.cell;
        if matches!(cell.standing, Standing::Fail | Standing::Error)
            && let Some(attempt) = cell.attempts.first()
            && let Some(grade) = cells.grade_of(attempt.answer)
        {
            self.count(learner, column, grade.diagnosis, &grade.message);
        }
    }

    pub fn into_commonest_first(self) -> Vec<CommonMistake> {
        let mut mistakes: Vec<CommonMistake> = self.0.into_values().collect();
        mistakes.sort_by_key(|mistake| Reverse(mistake.learners.len()));
        mistakes
    }

    fn count(
        &mut self,
        learner: usize,
        column: usize,
        diagnosis: Option<Diagnosis>,
        message: &str,
    ) {
        let name = diagnosis.map_or(message, |diagnosis| diagnosis.id());
        let entry = self.0.entry((column, name.to_owned()));
        let mistake = entry.or_insert_with(|| CommonMistake {
            column,
            diagnosis,
            message: message.to_owned(),
            learners: Vec::new(),
        });
        mistake.learners.push(learner);
    }
}
