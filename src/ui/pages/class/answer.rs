//! One cell of the gradebook in full: the answer, its verdict, its rules and its counterexample.

use leptos::html::Dialog;
use leptos::prelude::*;

use super::mark::Mark;
use super::state::use_class;
use crate::msg;
use crate::protocol::{Answer, Judgement};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::latest::Latest;
use crate::ui::parts::{Button, Code, Loaded, Toggle};
use crate::ui::workbench::{Checklist, HistoryTables, verdict_line};
use crate::workbench::class::{OpenedAnswer, OpenedCell};

/// It lies over the page while a cell is open. The browser gives the focus back when it closes.
#[component]
pub fn AnswerDialog() -> impl IntoView {
    let class = use_class();
    let env = class.env;
    let dialog = NodeRef::<Dialog>::new();

    Effect::new(move || {
        if class.opened.read().is_some()
            && let Some(dialog) = dialog.get()
        {
            // This fails only for a dialog that is not in the page.
            _ = dialog.show_modal();
        }
    });
    let close = move || {
        if let Some(dialog) = dialog.get_untracked() {
            dialog.close();
        }
    };
    // The event comes a moment after the closing, when another cell may be open already.
    let forget = move |_| {
        if dialog.get_untracked().is_some_and(|dialog| !dialog.open()) {
            class.opened.set(None);
        }
    };

    let heading = move || {
        let OpenedCell { learner, title, .. } = class.opened.get()?;
        Some(match learner {
            Some(name) => format!("{name} · {title}"),
            None => title,
        })
    };

    view! {
        <dialog node_ref=dialog aria-labelledby="opened-cell" on:close=forget>
            <div class="row top-line">
                <h2 id="opened-cell" class="grow">
                    {heading}
                </h2>
                <Button label=env.t("class-close") on_click=close />
            </div>
            {move || class.opened.get().map(|opened| view! { <CellInFull opened /> })}
        </dialog>
    }
}

/// The grade, the answer that counts, and the learner's other answers.
#[component]
fn CellInFull(
    /// As it was when it was opened.
    opened: OpenedCell,
) -> impl IntoView {
    let env = use_class().env;
    let exported = opened.exported_at.map(|time| {
        let text = env.say(&msg!("class-exported-at", time = env.format_time(time)));
        view! { <p class="muted">{text}</p> }
    });
    // An answer is checked afresh, and its message comes with that.
    let message = opened
        .answers
        .is_empty()
        .then(|| view! { <p>{opened.cell.message.clone()}</p> });

    let mut answers = opened.answers.into_iter();
    let counting = answers
        .next()
        .map(|answer| view! { <CheckedAnswer answer /> });
    let others = answers.map(|answer| view! { <OtherAnswer answer /> });

    view! {
        <section>
            {Mark::of(&opened.cell).draw(env)} {exported} {message} {counting}
            {others.collect_view()}
        </section>
    }
}

/// An answer that does not count. It is checked only if it is asked for.
#[component]
fn OtherAnswer(
    /// In another dialect, from another file, or written after a pass.
    answer: OpenedAnswer,
) -> impl IntoView {
    let env = use_class().env;
    let label = env.say(&msg!(
        "class-other-answer",
        dialect = answer.dialect.title()
    ));
    let is_open = RwSignal::new(false);

    view! {
        <div>
            <Toggle label is_open on_toggle=move |opens| is_open.set(opens) />
        </div>
        {move || is_open.get().then(|| view! { <CheckedAnswer answer=answer.clone() /> })}
    }
}

/// An answer's text, and under it what the check says.
#[component]
fn CheckedAnswer(
    /// With the request that checks it.
    answer: OpenedAnswer,
) -> impl IntoView {
    let env = use_class().env;

    let mut origin = vec![answer.dialect.title().to_owned()];
    origin.extend(answer.file.clone());
    if answer.is_earlier_pass {
        origin.push(env.t("class-earlier-pass"));
    }

    // A script is one file with no name.
    let files = match answer.check.answer.clone() {
        Answer::Sql(sql) => vec![(String::new(), sql)],
        Answer::Project(files) => files.into_iter().collect(),
    };
    let files = files
        .into_iter()
        .map(|(title, text)| view! { <Code title text /> });

    let judgement = LocalResource::new(move || {
        let attached = Attached {
            dialect: answer.dialect,
            bundle: Some(answer.bundle.clone()),
            ..Attached::default()
        };
        let asking = engine::ask(env, answer.check.clone(), attached);
        async move { Ok(Latest(asking.await?.content)) }
    });

    view! {
        <p class="muted">{origin.join(" · ")}</p>
        {files.collect_view()}
        <Loaded resource=judgement let:judgement>
            <Judged judgement />
        </Loaded>
    }
}

/// What the learner would be told.
#[component]
fn Judged(
    /// Of the answer above it.
    judgement: Latest<Judgement>,
) -> impl IntoView {
    let env = use_class().env;
    let line = verdict_line(env, &judgement);

    let history = judgement.counterexample.clone().map(|counterexample| {
        view! {
            <section class="counterexample">
                <strong>{env.t("counterexample")}</strong>
                <HistoryTables counterexample />
            </section>
        }
    });
    let checklist = (!judgement.checklist.is_empty()).then(|| view! { <Checklist judgement /> });

    view! {
        <div class="verdict" data-verdict=line.verdict.id()>
            <p>{line.message}</p>
        </div>
        {history}
        {checklist}
    }
}
