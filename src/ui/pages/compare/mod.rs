//! The same changes under Types 0, 1, 2, 3 and 6, side by side.

mod source;
mod state;

use leptos::prelude::*;

use self::source::SourceTable;
use self::state::CompareState;
use crate::msg;
use crate::protocol::ComparedType;
use crate::ui::browser::use_env;
use crate::ui::parts::GridTable;

/// In the order of the engine's grids.
const SCD_TYPES: [u8; 5] = [0, 1, 2, 3, 6];

/// The source table, and the dimension that each type makes of its loads.
#[component]
pub fn ComparePage() -> impl IntoView {
    let env = use_env();
    env.host().set_title(&env.t("compare"));
    let state = CompareState::new(env);
    provide_context(state);

    let dimensions = move || {
        let grids = state.grids.get();
        grids
            .iter()
            .zip(SCD_TYPES)
            .map(|(grids, scd_type)| view! { <Dimension scd_type grids=grids.clone() /> })
            .collect_view()
    };

    view! {
        <div class="page broad">
            <h1>{env.t("compare")}</h1>
            <p class="lead">{env.t("compare-pitch")}</p>
            <div class="types">
                <SourceTable />
                {dimensions}
            </div>
        </div>
    }
}

/// The customers as one type keeps them, the report that it gives, and what that shows of it.
#[component]
fn Dimension(
    /// 0, 1, 2, 3 or 6.
    scd_type: u8,
    /// Its rows and its report after the loads so far.
    grids: ComparedType,
) -> impl IntoView {
    let env = use_env();
    let title = env.say(&msg!(format!("type-{scd_type}-title")));
    let reading = env.say(&msg!(format!("type-{scd_type}-report")));
    let loss = env.say(&msg!(format!("type-{scd_type}-loss")));

    view! {
        <section class="of-type">
            <h2>{title}</h2>
            <GridTable grid=grids.dimension />
            <div class="revenue">
                <GridTable grid=grids.revenue is_illustration=true />
                <p>{reading}</p>
                <p class="loss">{loss}</p>
            </div>
        </section>
    }
}
