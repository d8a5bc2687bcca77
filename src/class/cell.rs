//! One learner's cell for one lesson.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::lessons::GivenLesson;
use super::parcel::{Content, Work};
use crate::course::{Answer, Lesson, are_of_one_exercise};
use crate::dialect::Dialect;
use crate::message::{Message, Phrases};
use crate::msg;
use crate::protocol::{
    AnswerToGrade, Attempt, ClassNote, ClassNoteKind, Grade, GradeCell, MakeGradebook, Points,
    Question, Standing, Verdict,
};

/// Fills cells, and gathers what they point to.
pub struct Cells<'a> {
    request: &'a MakeGradebook,
    phrases: &'a Phrases,
    /// By key, the position among `answers`.
    positions: BTreeMap<String, usize>,
    pub answers: Vec<AnswerToGrade>,
    pub notes: Vec<ClassNote>,
}

/// A cell, with the positions of the questions that it has wrong if it is a quiz's.
#[derive(Default)]
pub struct Filled {
    pub cell: GradeCell,
    pub wrong_questions: Vec<usize>,
}

impl<'a> Cells<'a> {
    pub fn new(request: &'a MakeGradebook, phrases: &'a Phrases) -> Self {
        Self {
            request,
            phrases,
            positions: BTreeMap::new(),
            answers: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn grade_of(&self, answer: usize) -> Option<&'a Grade> {
        self.request.grades.get(&self.answers[answer].key)
    }

    /// `work` is all of the learner's on that lesson, each with its file.
    pub fn fill(&mut self, given: &GivenLesson, work: &[(&str, &Work)]) -> Filled {
        // Each piece of work, as the cell that it would make by itself.
        let mut candidates = Vec::new();
        for &(file, work) in work {
            let mut filled = self.of_work(given, file, work);
            filled.cell.saw_solution = work.saw_solution;
            candidates.push(filled);
        }
        candidates.sort_by_key(|candidate| Reverse(rank(&candidate.cell)));

        let mut candidates = candidates.into_iter();
        let mut best = candidates.next().unwrap_or_default();
        let cell = &mut best.cell;
        for Filled { cell: other, .. } in candidates {
            for attempt in other.attempts {
                if !cell.attempts.iter().any(|it| it.answer == attempt.answer) {
                    cell.attempts.push(attempt);
                }
            }
            // Nothing is worth more than a pass.
            if cell.standing != Standing::Pass {
                cell.to_look_at |= other.to_look_at;
                if other.standing == Standing::Waiting {
                    (cell.standing, cell.score) = (Standing::Waiting, None);
                }
            }
        }

        self.note_regrading(given, work, cell);
        best
    }

    /// Says so if the answer that counts was written for another edition, or if a pass on another
    /// is now worth less.
    fn note_regrading(&mut self, given: &GivenLesson, work: &[(&str, &Work)], cell: &GradeCell) {
        let Some(counted) = cell.attempts.first() else {
            return;
        };
        let AnswerToGrade {
            dialect, answer, ..
        } = &self.answers[counted.answer];
        let counted = Content::Answer(*dialect, answer.clone());

        let (current, others): (Vec<_>, Vec<_>) = work.iter().copied().partition(|(_, work)| {
            let edition = work.edition.as_ref();
            edition.is_none_or(|edition| *edition == given.edition)
        });
        let is_counted = |(_, work): &&(&str, &Work)| work.content == counted;
        let is_wrong = matches!(cell.standing, Standing::Fail | Standing::Error);

        if is_wrong && let Some((file, work)) = others.iter().find(|(_, work)| work.has_passed) {
            let why = msg!("class-passed-other-edition", exercise = &work.lesson);
            self.note(file, ClassNoteKind::Regraded, &why);
        } else if !current.iter().any(|work| is_counted(&work))
            && let Some((file, work)) = others.iter().find(is_counted)
        {
            let why = msg!("class-regraded", exercise = &work.lesson);
            self.note(file, ClassNoteKind::Regraded, &why);
        }
    }

    fn of_work(&mut self, given: &GivenLesson, file: &str, work: &Work) -> Filled {
        let edition = work.edition.as_ref().unwrap_or(&given.edition);
        let is_other_exercise = !are_of_one_exercise(edition, &given.edition);
        let questions = &given.text(self.phrases.language()).questions;

        let cell = match (&work.content, &given.lesson) {
            (Content::Damaged(key), _) => {
                let why = msg!("class-damaged-draft", key = key);
                self.ungraded(file, ClassNoteKind::Unreadable, why)
            }
            _ if is_other_exercise && !self.request.any_edition => {
                let why = msg!("class-other-edition", exercise = &work.lesson);
                self.ungraded(file, ClassNoteKind::OtherEdition, why)
            }
            (Content::Answer(dialect, answer), Lesson::Exercise(_)) => {
                let attempt = Attempt {
                    answer: self.position_of(given, &work.lesson, *dialect, answer),
                    file: file.to_owned(),
                    is_earlier_pass: work.is_earlier_pass,
                };
                self.of_attempt(attempt)
            }
            (Content::Picks(picks), Lesson::Quiz(_)) if picks.len() == questions.len() => {
                return self.of_picks(picks, questions);
            }
            _ => {
                let why = msg!("class-other-lesson", exercise = &work.lesson);
                self.ungraded(file, ClassNoteKind::UnknownExercise, why)
            }
        };
        Filled {
            cell,
            wrong_questions: Vec::new(),
        }
    }

    /// Identical answers have one position, and so are graded once.
    fn position_of(
        &mut self,
        given: &GivenLesson,
        id: &str,
        dialect: Dialect,
        answer: &Answer,
    ) -> usize {
        let key = given.key_of(dialect, answer);
        *self.positions.entry(key.clone()).or_insert_with(|| {
            self.answers.push(AnswerToGrade {
                key,
                exercise: id.to_owned(),
                dialect,
                answer: answer.clone(),
            });
            self.answers.len() - 1
        })
    }

    fn of_attempt(&self, attempt: Attempt) -> GradeCell {
        let mut cell = GradeCell {
            standing: Standing::Waiting,
            ..GradeCell::default()
        };
        if let Some(grade) = self.grade_of(attempt.answer) {
            cell.standing = standing_of(grade.verdict);
            cell.score = grade.score;
            cell.to_look_at = grade.score.is_none();
            cell.message = grade.message.clone();
        }
        cell.attempts.push(attempt);
        cell
    }

    fn of_picks(&self, picks: &[Option<usize>], questions: &[Question]) -> Filled {
        let mut wrong_questions = Vec::new();
        for (position, (pick, question)) in picks.iter().zip(questions).enumerate() {
            let choice = pick.and_then(|pick| question.choices.get(pick));
            if !choice.is_some_and(|choice| choice.is_right) {
                wrong_questions.push(position);
            }
        }

        let total = questions.len();
        let right = total - wrong_questions.len();
        let message = msg!("class-quiz-score", right = right, total = total);
        let cell = GradeCell {
            standing: if right == total {
                Standing::Pass
            } else {
                Standing::Fail
            },
            // Rounded down, so that only a pass has full marks.
            score: Some(Points(Points::FULL.0 * right as u32 / total as u32)),
            message: self.phrases.say(&message),
            ..GradeCell::default()
        };
        Filled {
            cell,
            wrong_questions,
        }
    }

    fn ungraded(&mut self, file: &str, kind: ClassNoteKind, why: Message) -> GradeCell {
        self.note(file, kind, &why);
        GradeCell {
            standing: Standing::Ungraded,
            to_look_at: true,
            message: self.phrases.say(&why),
            ..GradeCell::default()
        }
    }

    fn note(&mut self, file: &str, kind: ClassNoteKind, message: &Message) {
        self.notes.push(ClassNote {
            file: file.to_owned(),
            kind,
            message: self.phrases.say(message),
        });
    }
}

/// The greatest counts. An answer that we could not grade goes before a zero.
fn rank(cell: &GradeCell) -> impl Ord + use<> {
    (
        cell.score.unwrap_or_default(),
        cell.score.is_none(),
        !cell.attempts.is_empty(),
        // What runs shows more than what does not, and is likelier in its own dialect.
        cell.standing != Standing::Error,
        !cell.saw_solution,
        !cell.attempts.iter().any(|attempt| attempt.is_earlier_pass),
    )
}

fn standing_of(verdict: Verdict) -> Standing {
    match verdict {
        Verdict::Pass => Standing::Pass,
        Verdict::Fail => Standing::Fail,
        Verdict::Error => Standing::Error,
        Verdict::Unsupported => Standing::Unsupported,
    }
}
