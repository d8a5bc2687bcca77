//! The way on from a lesson that has just been passed.

use leptos::prelude::*;

use crate::msg;
use crate::protocol::IndexEntry;
use crate::ui::browser::use_env;

/// What follows a lesson of a course. Only such a lesson has it in its context, as a signal.
#[derive(Clone)]
pub enum Sequel {
    Lesson(IndexEntry),
    /// It is the last, or the course's index has not come.
    Map,
}

/// A link to the next lesson, or to the course's map.
#[component]
pub fn Onward(
    /// Whether the verdict on show is a pass.
    is_due: Signal<bool>,
) -> impl IntoView {
    let env = use_env();
    let sequel = use_context::<Signal<Sequel>>();

    move || {
        let (address, label) = match sequel.filter(|_| is_due.get())?.get() {
            Sequel::Lesson(entry) => (
                format!("?exercise={}", entry.id),
                env.say(&msg!("next-lesson", title = entry.title)),
            ),
            Sequel::Map => ("?".to_owned(), env.t("to-map")),
        };
        Some(view! {
            <a class="button primary onward" href=address>
                {label}
            </a>
        })
    }
}
