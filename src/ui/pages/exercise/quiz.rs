//! Questions with choices, and the reason behind each. This draws a [`Quiz`], which keeps the picks
//! and scores them.

use leptos::prelude::*;

use crate::message::LanguageTag;
use crate::msg;
use crate::protocol::{Choice, Question, Verdict};
use crate::ui::browser::{carried, use_env};
use crate::ui::parts::{Button, Onward, Prose, VerdictLine, VerdictStatus};
use crate::workbench::{Pick, Quiz};

/// The questions, the Check button and the score.
#[component]
pub fn QuizPanel(
    /// The lesson's id.
    exercise: String,
    /// In the order shown.
    questions: Vec<Question>,
    /// That of the questions.
    language: LanguageTag,
    /// What goes under the score.
    children: Children,
) -> impl IntoView {
    let env = use_env();
    let owner = env.options().scoped(&exercise);
    let mut quiz = Quiz::open(&exercise, &owner, &questions, &env.storage());
    let last_check = carried::signal::<Option<Quiz>>(env);
    if let Some(earlier) = last_check.get_untracked() {
        quiz.keep_check_of(earlier);
    }
    let quiz = RwSignal::new(quiz);
    let key = quiz.read_untracked().key().to_owned();
    env.watch_entry(key, move || quiz.write().follow(&env.storage()));

    let check = move || {
        let score = quiz.write().check(&env.storage());
        env.record_verdict(&exercise, score.verdict());
        last_check.set(Some(quiz.get_untracked()));
        env.host().reveal_verdict();
    };
    let has_passed = Signal::derive(move || {
        let score = quiz.read().score();
        score.is_some_and(|score| score.verdict() == Verdict::Pass)
    });
    let line = Signal::derive(move || {
        let score = quiz.read().score()?;
        let mut message = env.say(&msg!(
            "quiz-score",
            right = score.right,
            total = score.total
        ));

        let (wrong, unanswered) = quiz.read().still_to_do();
        for (id, numbers) in [("quiz-wrong", wrong), ("quiz-unanswered", unanswered)] {
            if !numbers.is_empty() {
                let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
                message += " ";
                message += &env.say(&msg!(id, numbers = numbers.join(", ")));
            }
        }
        Some(VerdictLine {
            verdict: score.verdict(),
            message,
        })
    });

    view! {
        <div class="workbench">
            <div class="questions" lang=language.as_str().to_owned() dir=language.direction()>
                <Questions quiz questions />
            </div>
            <div class="row">
                <Button label=env.t("check") class="primary" on_click=check />
            </div>
            <VerdictStatus line />
            <Onward is_due=has_passed />
            {children()}
        </div>
    }
}

/// A box for each question.
#[component]
fn Questions(
    /// The learner's picks.
    quiz: RwSignal<Quiz>,
    /// In the order shown.
    questions: Vec<Question>,
) -> impl IntoView {
    questions
        .into_iter()
        .enumerate()
        .map(|(index, question)| view! { <QuestionBox quiz index question /> })
        .collect_view()
}

/// One question, with its choices.
#[component]
fn QuestionBox(
    /// The learner's picks.
    quiz: RwSignal<Quiz>,
    /// Which of the quiz's questions it is, counted from 0.
    index: usize,
    /// Its prompt and its choices.
    question: Question,
) -> impl IntoView {
    let env = use_env();
    let legend = env.say(&msg!("question", number = index + 1));

    let mut choices = Vec::new();
    for (choice_index, choice) in question.choices.into_iter().enumerate() {
        let pick = Pick {
            question: index,
            choice: choice_index,
        };
        choices.push(view! { <ChoiceWithReason quiz pick choice /> });
    }

    view! {
        <fieldset class="question">
            <legend lang=env.language().code() dir="ltr">
                {legend}
            </legend>
            <Prose html=question.prompt />
            {choices}
        </fieldset>
    }
}

/// A radio button, and after a check, why that choice is right or wrong.
#[component]
fn ChoiceWithReason(
    /// The learner's picks.
    quiz: RwSignal<Quiz>,
    /// What choosing it means.
    pick: Pick,
    /// Its label and its reason, as HTML.
    choice: Choice,
) -> impl IntoView {
    let env = use_env();
    let (class, headline) = if choice.is_right {
        ("reason good", env.t("choice-right"))
    } else {
        ("reason bad", env.t("choice-wrong"))
    };

    let choose = move |_| {
        quiz.write().pick(pick, &env.storage());
        env.storage_changed.notify();
    };

    view! {
        <label class="choice">
            <input
                type="radio"
                name=format!("question-{}", pick.question)
                prop:checked=move || quiz.read().is_picked(pick)
                on:change=choose
            />
            <span inner_html=choice.label></span>
        </label>
        <Show when=move || quiz.read().is_explained(pick)>
            <div class=class>
                <strong lang=env.language().code() dir="ltr">
                    {headline.clone()}
                </strong>
                <Prose html=choice.reason.clone() />
            </div>
        </Show>
    }
}
