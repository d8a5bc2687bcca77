//! What a check holds an answer to, in words, and the controls that change it.

use leptos::prelude::*;

use super::state::use_studio;
use super::steps::Step;
use crate::dialect::Dialect;
use crate::msg;
use crate::protocol::{ExerciseEdit, ExerciseOutline, RuleSwitch};
use crate::ui::parts::{Button, Checkbox, Prose};

#[component]
pub fn Rules() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let exercise = state.exercise();

    let html = state.select(|studio, _| studio.outline().map(|outline| outline.rules.clone()));
    let words = move || match html.get().filter(|html| !html.is_empty()) {
        Some(html) => view! { <Prose html /> }.into_any(),
        None => view! { <p class="muted">{env.t("studio-no-form")}</p> }.into_any(),
    };

    let has_own_tables = Memo::new(move |_| exercise.read().as_ref().map(|it| it.has_own_tables));
    let correct_design = move || {
        state.go_to(Step::Sql);
        // The form that corrects a design starts from the one that experiment finds.
        if state.form.read_untracked().design().is_none() {
            state.make();
        }
    };

    view! {
        <div class="studio-columns">
            <div class="studio-fields">
                <Switches exercise />
                <Show when=move || has_own_tables.get() == Some(false)>
                    <Dialects exercise />
                </Show>
                <Show when=move || has_own_tables.get() == Some(true)>
                    <p class="muted">{env.t("studio-design-help")}</p>
                    <div class="row">
                        <Button
                            label=env.t("studio-to-design")
                            class="small"
                            on_click=correct_design
                        />
                    </div>
                </Show>
            </div>
            <section class="studio-preview" aria-label=env.t("studio-rules-in-words") tabindex="0">
                <h3>{env.t("studio-rules-in-words")}</h3>
                {words}
            </section>
        </div>
    }
}

#[component]
fn Switches(
    /// `None` while it can't be read.
    exercise: Memo<Option<ExerciseOutline>>,
) -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let switches = Memo::new(move |_| exercise.get().unwrap_or_default().switches);

    let checkbox = move |switch: RuleSwitch| {
        let label = env.say(&msg!(format!("studio-rule-{}", <&str>::from(switch))));
        let is_on = Signal::derive(move || switches.read().get(&switch) == Some(&true));
        let set = move |is_on: bool| state.edit(ExerciseEdit::Switch(switch, is_on));
        view! { <Checkbox label is_on on_set=set /> }
    };
    let listed = move || switches.get().into_keys().collect::<Vec<_>>();

    view! {
        <fieldset>
            <legend>{env.t("studio-switches")}</legend>
            <For each=listed key=|switch| *switch as u8 children=checkbox />
        </fieldset>
    }
}

/// The dialects that a learner may answer in. The last one stays.
#[component]
fn Dialects(
    /// `None` while it can't be read.
    exercise: Memo<Option<ExerciseOutline>>,
) -> impl IntoView {
    let state = use_studio();
    let offered = Memo::new(move |_| exercise.get().unwrap_or_default().dialects);

    let checkboxes = Dialect::ALL.map(|dialect| {
        let is_on = Signal::derive(move || offered.read().contains(&dialect));
        let set = move |is_on: bool| {
            let mut dialects = offered.get_untracked();
            dialects.retain(|other| *other != dialect);
            if is_on {
                dialects.push(dialect);
            }
            state.edit(ExerciseEdit::Dialects(dialects));
        };
        view! {
            <fieldset disabled=move || offered.get() == [dialect]>
                <Checkbox label=dialect.title().to_owned() is_on on_set=set />
            </fieldset>
        }
    });

    view! {
        <fieldset>
            <legend>{state.env.t("studio-dialects")}</legend>
            {checkboxes.collect_view()}
        </fieldset>
    }
}
