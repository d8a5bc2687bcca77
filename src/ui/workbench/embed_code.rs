//! The HTML that puts an exercise in someone else's page.

use leptos::prelude::*;

use crate::dialect::Dialect;
use crate::ui::browser::{Env, carried, use_env};
use crate::ui::parts::{Checkbox, Copyable};

/// How an element and a frame each find an exercise.
#[derive(Clone)]
pub struct EmbeddedExercise {
    /// The element's `exercise` or `src`, with its value.
    pub attribute: (&'static str, String),
    /// The full address of its page. It has a query, and may have a fragment.
    pub address: String,
    /// The dialect that the element starts in.
    pub dialect: Option<Dialect>,
}

#[derive(Clone, Copy, Default)]
struct Looks {
    is_compact: bool,
    hides_solution: bool,
}

/// The code for an element and for a frame, with the choices that change it.
#[component]
pub fn EmbedCode(
    /// What the code shows.
    exercise: EmbeddedExercise,
) -> impl IntoView {
    let env = use_env();
    let looks = carried::signal::<Looks>(env);

    let snippets = move || {
        let looks = looks.get();
        view! {
            <Copyable title=env.t("embed-script") text=element_code(env, &exercise, looks) />
            <Copyable title=env.t("embed-frame") text=frame_code(env, &exercise, looks) />
        }
    };

    view! {
        <div class="row">
            <Checkbox
                label=env.t("embed-compact")
                is_on=Signal::derive(move || looks.get().is_compact)
                on_set=move |is_on| looks.write().is_compact = is_on
            />
            <Checkbox
                label=env.t("embed-no-solution")
                is_on=Signal::derive(move || looks.get().hides_solution)
                on_set=move |is_on| looks.write().hides_solution = is_on
            />
        </div>
        {snippets}
    }
}

fn element_code(env: Env, exercise: &EmbeddedExercise, looks: Looks) -> String {
    let (name, value) = &exercise.attribute;
    let mut attributes = format!("{name}=\"{}\"", escaped(value));
    if let Some(dialect) = exercise.dialect {
        attributes += &format!(" dialect=\"{dialect}\"");
    }
    attributes += &format!(" lang=\"{}\"", env.chosen_language());
    if looks.is_compact {
        attributes += " compact";
    }
    if looks.hides_solution {
        attributes += " hide-solution";
    }

    let script = script_tag(env);
    format!("{script}\n<scd-exercise {attributes}></scd-exercise>")
}

/// The script fits the frame to its content. Where a platform takes the script out, the frame
/// keeps the height given here. A strict policy would block a `style` for the border.
fn frame_code(env: Env, exercise: &EmbeddedExercise, looks: Looks) -> String {
    let address = &exercise.address;
    let (page, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));

    let mut source = format!("{page}&embed=1&theme=light");
    if looks.is_compact {
        source += "&compact=1";
    }
    if looks.hides_solution {
        source += "&solution=hide";
    }
    source += fragment;

    format!(
        "<iframe src=\"{}\" title=\"SCD Playground\" width=\"100%\" height=\"900\" \
         frameborder=\"0\" allow=\"clipboard-write\"></iframe>\n{}",
        escaped(&source),
        script_tag(env)
    )
}

fn script_tag(env: Env) -> String {
    let address = env.host().address("embed.js", None);
    format!("<script src=\"{}\" defer></script>", escaped(&address))
}

/// For an attribute in double quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;")
}
