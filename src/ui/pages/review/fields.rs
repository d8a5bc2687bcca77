//! The controls of the page's forms. None has a state of its own.

use leptos::prelude::*;
use strum::IntoEnumIterator;

use crate::dialect::Dialect;
use crate::msg;
use crate::ui::browser::Env;
use crate::ui::parts::{Select, SelectOption};

/// A text that may be left empty.
#[component]
pub fn TextField(
    /// Its name for screen readers.
    label: String,
    /// What holds while it is empty.
    placeholder: String,
    /// `None` leaves it empty.
    value: Signal<Option<String>>,
    /// Called once the user has finished typing.
    #[prop(into)]
    on_set: Callback<Option<String>>,
) -> impl IntoView {
    let text = move || value.get().unwrap_or_default();
    let set = move |event: web_sys::Event| on_set.run(non_empty(event_target_value(&event).trim()));

    view! { <input aria-label=label placeholder=placeholder prop:value=text on:change=set /> }
}

/// One of the user's tables or columns, or none.
#[component]
pub fn NameSelect(
    /// Its name for screen readers.
    label: String,
    /// Those on offer.
    names: Vec<String>,
    /// The one that is chosen.
    value: Signal<Option<String>>,
    /// Called with the one that the user picks.
    #[prop(into)]
    on_set: Callback<Option<String>>,
) -> impl IntoView {
    let mut options = vec![SelectOption::new("", "—")];
    options.extend(names.iter().map(|name| SelectOption::new(name, name)));
    let value = Signal::derive(move || value.get().unwrap_or_default());
    let pick = move |name: String| on_set.run(non_empty(&name));

    view! { <Select label name="design" options value on_pick=pick /> }
}

/// A list of all the variants of an enum. The id of each one's sentence is `prefix` and its name.
/// `blank` stands in for a value that is not known yet.
pub fn variant_select<T>(
    env: Env,
    label: String,
    prefix: &str,
    blank: Option<String>,
    value: impl Fn() -> Option<T> + Send + Sync + 'static,
    on_set: impl Fn(T) + Send + Sync + 'static,
) -> AnyView
where
    T: IntoEnumIterator + Into<&'static str> + Copy + 'static,
{
    let id_of = |variant: T| -> &'static str { variant.into() };
    let mut options = Vec::from_iter(blank.map(|label| SelectOption::new("", label)));
    for id in T::iter().map(id_of) {
        options.push(SelectOption::new(
            id,
            env.say(&msg!(format!("{prefix}-{id}"))),
        ));
    }
    let value = Signal::derive(move || value().map_or("", id_of).to_owned());
    let pick = move |id: String| {
        if let Some(variant) = T::iter().find(|variant| id_of(*variant) == id) {
            on_set(variant);
        }
    };

    view! { <Select label name="design" options value on_pick=pick /> }.into_any()
}

pub fn dialect_options() -> Vec<SelectOption> {
    let option = |dialect: Dialect| SelectOption::new(dialect.id(), dialect.title());
    Dialect::ALL.map(option).to_vec()
}

fn non_empty(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}
