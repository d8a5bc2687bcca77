//! The commonest mistakes, each with the way to an example.

use leptos::prelude::*;

use super::state::use_class;
use crate::msg;
use crate::protocol::Gradebook;
use crate::ui::parts::Button;

/// So many are listed until all are asked for.
const FIRST_MISTAKES: usize = 10;
const MOST_NAMES: usize = 15;

#[component]
pub fn Mistakes() -> impl IntoView {
    let class = use_class();
    let env = class.env;
    let count = Memo::new(move |_| class.gradebook.get().map_or(0, |book| book.mistakes.len()));
    let most = RwSignal::new(FIRST_MISTAKES);
    let has_more = move || count.get() > most.get();
    let hides_names = class.select(|classroom| classroom.hides_names);

    view! {
        <section class="mistakes">
            <h2>{env.t("class-mistakes")}</h2>
            <Show when=move || hides_names.get()>
                <p class="muted">{env.t("class-names-hidden")}</p>
            </Show>
            <Show when=move || count.get() == 0>
                <p class="muted">{env.t("class-no-mistakes")}</p>
            </Show>
            <ol>
                <For each=move || 0..count.get().min(most.get()) key=usize::clone let:place>
                    <Mistake place hides_names />
                </For>
            </ol>
            <Show when=has_more>
                <div>
                    <Button
                        label=env.t("class-all-mistakes")
                        on_click=move || most.set(usize::MAX)
                    />
                </div>
            </Show>
        </section>
    }
}

/// One mistake: its exercise, how many made it, what it is, and who they are.
#[component]
fn Mistake(
    /// Its place in the gradebook's mistakes.
    place: usize,
    /// Whether to leave out who made it.
    hides_names: Memo<bool>,
) -> impl IntoView {
    let class = use_class();
    let env = class.env;

    let texts = move || {
        let book = class.gradebook.get()?;
        let mistake = book.mistakes.get(place)?;
        let count = env.say(&msg!("class-learners", count = mistake.learners.len()));

        let names = (!hides_names.get()).then(|| first_names(&book, &mistake.learners));

        Some(view! {
            <p>
                <strong>{count}</strong>
                " · "
                {book.columns[mistake.column].title.clone()}
            </p>
            <p>{mistake.message.clone()}</p>
            <p class="muted">{names}</p>
        })
    };
    let show_example = move || {
        if let Some(book) = class.gradebook.get_untracked()
            && let Some(mistake) = book.mistakes.get(place)
            && let Some(row) = mistake.learners.first()
        {
            class.open_cell(*row, mistake.column);
        }
    };

    view! {
        <li>{texts} <Button label=env.t("class-example") class="small" on_click=show_example /></li>
    }
}

fn first_names(book: &Gradebook, rows: &[usize]) -> String {
    let mut names = Vec::new();
    for row in rows.iter().take(MOST_NAMES) {
        names.push(book.learners[*row].name.as_str());
    }
    if rows.len() > MOST_NAMES {
        names.push("…");
    }
    names.join(" · ")
}
