//! The review of a user's own load: the two editors, and under them the verdict, the design and
//! the findings.

mod design;
mod design_form;
mod editors;
mod fields;
mod findings;
mod saved;
mod settled;
mod state;
mod stepper;
mod verdict;

use leptos::prelude::*;

pub use self::design::Design;
pub use self::editors::Editors;
use self::editors::Examples;
pub use self::findings::Findings;
use self::saved::{DraftBanners, DraftControls};
pub use self::settled::SettledBanner;
pub use self::state::{Purpose, ReviewState};
use self::verdict::{Assumptions, Switches};
pub use self::verdict::{Question, Verdict};
use crate::ui::browser::use_env;
use crate::workbench::review::ReviewForm;

#[component]
pub fn ReviewPage() -> impl IntoView {
    let env = use_env();
    env.host().set_title(&env.t("review"));
    env.host().fetch_whole_engine();
    let state = ReviewState::new(env);
    provide_context(state);
    let is_busy = state.select(ReviewForm::is_busy);

    view! {
        <div class="page broad review" data-busy=move || is_busy.get().to_string()>
            <h1>{env.t("review")}</h1>
            <p class="lead">
                {env.t("review-pitch")} " " <strong>{env.t("review-private")}</strong>
            </p>
            <Examples />
            <DraftBanners />
            <Editors />
            <DraftControls />
            <Switches />
            <SettledBanner />
            <Verdict />
            <Question />
            <Design />
            <Findings />
            <Assumptions />
        </div>
    }
}
