//! A box to tick, with its label.

use leptos::prelude::*;

/// It has no state of its own.
#[component]
pub fn Checkbox(
    /// Its text.
    label: String,
    /// Whether it is ticked.
    is_on: Signal<bool>,
    /// Called with whether it should be.
    #[prop(into)]
    on_set: Callback<bool>,
) -> impl IntoView {
    let set = move |event: web_sys::Event| on_set.run(event_target_checked(&event));

    view! {
        <label class="switch">
            <input type="checkbox" prop:checked=is_on on:change=set />
            {label}
        </label>
    }
}
