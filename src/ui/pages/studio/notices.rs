//! What must be seen from anywhere in any step: a mistake in the files, and the way back after a
//! removal. It stays at the foot of the screen.

use leptos::prelude::*;

use super::files::FileLink;
use super::state::use_studio;
use super::steps::Step;
use crate::ui::parts::{Button, Notice};
use crate::workbench::studio::{is_made, is_made_of_other_sql};

#[component]
pub fn Notices() -> impl IntoView {
    let state = use_studio();
    let env = state.env;

    // While the SQL is being changed, the rest is expected not to fit it.
    let is_on_sql = Memo::new(move |_| state.step() == Step::Sql);
    let problem = state.select(|studio, work| studio.problem().filter(|_| is_made(work)).cloned());
    let problem = move || {
        let problem = problem.get().filter(|_| !is_on_sql.get())?;
        Some(view! {
            <div class="notice problem">
                <span>{problem.message}</span>
                <FileLink file=problem.file line=problem.line />
            </div>
        })
    };

    let failure = state.select(|studio, _| studio.failure().map(|it| it.message.clone()));
    let retry = move || state.update(|studio, _, _| studio.try_again());

    let has_other_tables = state.select(|_, work| is_made_of_other_sql(work));
    let make_again = move || {
        state.go_to(Step::Sql);
        state.make();
    };

    let can_bring_back = state.select(|_, work| work.draft.can_bring_back());
    let bring_back = move || state.update(|_, work, storage| work.draft.bring_back(storage));
    let accept = move || state.update(|_, work, _| work.draft.accept_replacement());

    view! {
        <div class="studio-notices" aria-live="polite">
            {problem}
            <ShowLet some=failure let:text>
                <Notice text>
                    <Button label=env.t("retry") class="small" on_click=retry />
                </Notice>
            </ShowLet>
            <Show when=move || has_other_tables.get() && !is_on_sql.get()>
                <Notice text=env.t("studio-other-tables")>
                    <Button label=env.t("studio-make-again") class="small" on_click=make_again />
                </Notice>
            </Show>
            <Show when=move || can_bring_back.get()>
                <Notice text=env.t("studio-replaced")>
                    <Button label=env.t("bring-back") class="small" on_click=bring_back />
                    <Button label=env.t("studio-dismiss") class="small quiet" on_click=accept />
                </Notice>
            </Show>
        </div>
    }
}
