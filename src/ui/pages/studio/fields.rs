//! Controls that several steps have.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use super::state::use_studio;
use crate::message::Message;
use crate::ui::browser::use_env;
use crate::ui::parts::Alert;
use crate::workbench::studio::rows::Place;
use crate::workbench::studio::text::PartKind;

/// The field where the teacher types next, after adding something.
#[derive(Clone, Copy, PartialEq)]
pub enum NewField {
    Title,
    Part(usize, PartKind),
    Day(usize),
    Row(Place, usize),
}

/// Has a field take the focus once it is both wanted and drawn, which may be after the engine's
/// reply. A value that was made up for it is selected, so that typing replaces it.
pub fn focus_when_new(own: NewField, element: impl Fn() -> Option<HtmlElement> + 'static) {
    let wanted = use_studio().new_field;
    Effect::new(move || {
        if wanted.get() == Some(own)
            && let Some(element) = element()
        {
            wanted.set(None);
            element.focus().ok();
            if let Ok(input) = element.dyn_into::<HtmlInputElement>() {
                // Leptos sets a field's value in a microtask, which would undo the selection.
                queue_microtask(move || input.select());
            }
        }
    });
}

/// A field with a button, for something that is typed and then added.
#[component]
pub fn AddField(
    /// The field's name.
    label: String,
    /// What might be typed.
    #[prop(optional)]
    placeholder: &'static str,
    /// The button's text.
    action: String,
    /// Gets what was typed, and may refuse it.
    on_add: Callback<String, Result<(), Message>>,
) -> impl IntoView {
    let env = use_env();
    let typed = RwSignal::new(String::new());
    let refusal = RwSignal::new(None);

    let add = move || match on_add.run(typed.get_untracked()) {
        Ok(()) => {
            typed.try_set(String::new());
            refusal.try_set(None);
        }
        Err(why) => refusal.set(Some(env.say(&why))),
    };
    // No form, since a sandboxed frame would refuse to submit it.
    let add_on_enter = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" {
            add();
        }
    };

    view! {
        <div class="add-field">
            <label class="field">
                <span>{label}</span>
                <input placeholder=placeholder bind:value=typed on:keydown=add_on_enter />
            </label>
            <button type="button" on:click=move |_| add()>
                {action}
            </button>
            <Refusal refusal />
        </div>
    }
}

/// Why what was just typed or chosen was not taken.
#[component]
pub fn Refusal(
    /// `None` if it was.
    refusal: RwSignal<Option<String>>,
) -> impl IntoView {
    move || refusal.get().map(|message| view! { <Alert message /> })
}

/// For a control that is about to go, and would take the focus with it.
pub fn hand_focus_to(button: NodeRef<html::Button>) {
    if let Some(button) = button.get_untracked() {
        button.focus().ok();
    }
}
