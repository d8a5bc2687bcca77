//! The round mark that says whether an exercise is solved, and how.

use leptos::prelude::*;

use crate::stored::Solved;
use crate::ui::browser::use_env;

/// Follows the progress, in this tab and in others.
#[component]
pub fn Tick(
    /// The exercise's id.
    exercise: String,
) -> impl IntoView {
    let env = use_env();

    move || {
        let (class, sign, label) = match env.solved(&exercise) {
            Some(Solved::Alone) => ("tick alone", "✓", env.t("solved-alone")),
            Some(Solved::WithSolution) => ("tick helped", "✓", env.t("solved-helped")),
            None => ("tick", "", env.t("unsolved")),
        };
        view! {
            <span
                class=class
                role="img"
                lang=env.language().code()
                aria-label=label.clone()
                title=label
            >
                {sign}
            </span>
        }
    }
}
