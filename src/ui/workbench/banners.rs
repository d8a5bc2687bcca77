//! Notices that the editor holds something other than the learner's usual work, each
//! with the way back.

use leptos::prelude::*;

use super::state::use_workbench;
use crate::ui::parts::{Button, Notice};
use crate::workbench::{Storage, Workbench};

/// Says that the editor holds the answer from a share link, which the learner can keep or leave.
#[component]
pub fn LinkBanner() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let is_from_link = state.select(|workbench| workbench.draft.is_from_link());
    let can_leave = state.select(Workbench::can_leave_link);

    let text = move || {
        if state.is_sandbox() {
            env.t("shared-sandbox")
        } else {
            env.t("shared")
        }
    };
    let leave_by = move |way: fn(&mut Workbench, &Storage)| {
        state.update_draft(way);
        if !is_from_link.get_untracked() {
            env.host().forget_shared();
        }
    };

    view! {
        <Show when=move || is_from_link.get()>
            <Notice text=text()>
                <Button
                    label=env.t("shared-keep")
                    class="small"
                    enabled=can_leave
                    on_click=move || leave_by(Workbench::adopt_link)
                />
                <Button
                    label=env.t("shared-leave")
                    class="small"
                    enabled=can_leave
                    on_click=move || leave_by(Workbench::leave_link)
                />
            </Notice>
        </Show>
    }
}

/// Offers the way back after the draft was replaced. It stands under the buttons, so that they
/// don't move between the two halves of a double click.
#[component]
pub fn ReplacedBanner() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let can_bring_back = state.select(|workbench| workbench.draft.can_bring_back());
    let bring_back =
        move || state.update_draft(|workbench, storage| workbench.draft.bring_back(storage));

    view! {
        <Show when=move || can_bring_back.get()>
            <Notice text=env.t("replaced")>
                <Button label=env.t("bring-back") class="small" on_click=bring_back />
            </Notice>
        </Show>
    }
}
