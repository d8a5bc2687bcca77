//! Picking, checking and scoring a quiz.

use super::browser::FakeBrowser;
use crate::protocol::{Choice, Question, Verdict};
use crate::workbench::{Pick, Quiz, Score, Storage};

/// The second of each question's two choices is the right one.
fn open(question_count: usize, storage: &Storage) -> Quiz {
    let choice = |is_right| Choice {
        is_right,
        ..Choice::default()
    };
    let question = Question {
        prompt: String::new(),
        choices: vec![choice(false), choice(true)],
    };
    Quiz::open("types", "types", &vec![question; question_count], storage)
}

fn pick(question: usize, choice: usize) -> Pick {
    Pick { question, choice }
}

#[test]
fn a_score_is_shown_only_for_the_picks_that_were_checked() {
    let storage = FakeBrowser::default().storage();
    let mut quiz = open(2, &storage);
    quiz.pick(pick(0, 1), &storage);
    assert_eq!(quiz.score(), None);

    assert_eq!(quiz.check(&storage).verdict(), Verdict::Fail);
    assert_eq!(quiz.score(), Some(Score { right: 1, total: 2 }));
    assert!(quiz.is_explained(pick(0, 1)));
    assert!(!quiz.is_explained(pick(1, 1)));

    quiz.pick(pick(1, 1), &storage);
    assert_eq!(quiz.score(), None);
    assert_eq!(quiz.check(&storage).verdict(), Verdict::Pass);
    assert!(quiz.is_explained(pick(1, 0)));
}

#[test]
fn picks_are_kept_unless_the_quiz_has_changed_its_length() {
    let storage = FakeBrowser::default().storage();
    open(2, &storage).pick(pick(1, 0), &storage);

    assert!(open(2, &storage).is_picked(pick(1, 0)));
    assert!(!open(3, &storage).is_picked(pick(1, 0)));
}

#[test]
fn the_picks_that_passed_outlast_a_try_of_the_other_choices() {
    let storage = FakeBrowser::default().storage();
    let mut quiz = open(1, &storage);
    for choice in [0, 1, 0] {
        quiz.pick(pick(0, choice), &storage);
        quiz.check(&storage);
    }
    assert_eq!(storage.load("quiz/types"), Some([Some(0)]));
    assert_eq!(storage.load("passed-quiz/types"), Some([Some(1)]));
}

#[test]
fn wrong_and_unanswered_questions_are_told_apart() {
    let storage = FakeBrowser::default().storage();
    let mut quiz = open(4, &storage);
    quiz.pick(pick(0, 1), &storage);
    quiz.pick(pick(2, 0), &storage);
    assert_eq!(quiz.still_to_do(), (vec![3], vec![2, 4]));
}
