//! Controls that several steps have.

use leptos::html;
use leptos::prelude::*;

use crate::message::Message;
use crate::ui::browser::use_env;
use crate::ui::parts::Alert;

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
