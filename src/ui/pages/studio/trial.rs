//! The exercise as a learner gets it: the real page, with an engine of its own and a storage that
//! is only in memory.

use leptos::context::Provider;
use leptos::prelude::*;

use super::state::use_studio;
use super::steps::Step;
use crate::protocol::Page;
use crate::stored::{encode, fingerprint};
use crate::ui::pages::exercise::Exercise;
use crate::workbench::studio::shelf;

#[component]
pub fn Trial() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let is_shown = Memo::new(move |_| state.step() == Step::Try);
    let outline = state.outline();
    let dialect = RwSignal::new(None);

    move || {
        if !is_shown.get() {
            return None;
        }
        let Some(page) = outline.get()?.page.clone() else {
            return Some(view! { <p>{env.t("studio-mend-first")}</p> }.into_any());
        };
        dialect.track();
        Some(view! { <AsLearner page dialect /> }.into_any())
    }
}

#[component]
fn AsLearner(
    /// The exercise as it now is.
    page: Page,
    /// The id of the one that was last picked in a trial.
    dialect: RwSignal<Option<String>>,
) -> impl IntoView {
    let state = use_studio();
    let env = state.env;

    // What is typed lasts from one trial to the next, until there is another starter to see.
    let id = state.read(|_, work| shelf::id_of(work).to_owned());
    let starters = page.task.as_ref().map(|task| &task.starters);
    let memory = format!("trial {id} {}", fingerprint(&encode(&starters)));

    let is_offered = |id: &String| starters.is_some_and(|it| it.keys().any(|it| it.id() == id));
    let options = env
        .options()
        .for_trial(env.host().new_id(), dialect.get().filter(is_offered));
    let learner = env.apart(&memory, options, move |query| {
        if let Some(id) = query.strip_prefix("&dialect=") {
            dialect.try_set(Some(id.to_owned()));
        }
    });

    view! {
        <div class="embedded">
            <Provider value=learner>
                <Exercise page />
            </Provider>
        </div>
    }
}
