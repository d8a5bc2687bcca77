//! What a check says besides its verdict: the place that is to blame, and the warnings of a run.

use leptos::prelude::*;

use super::error::place_of;
use crate::protocol::Judgement;
use crate::ui::browser::Env;

pub fn remarks(env: Env, judgement: &Judgement) -> impl IntoView + use<> {
    let mut remarks = Vec::new();
    if let Some(hint) = &judgement.hint {
        let title = match place_of(env, hint) {
            Some(place) => format!("{} ({place})", env.t("look-here")),
            None => env.t("look-here"),
        };
        remarks.push((title, hint.message.clone()));
    }
    for warning in &judgement.warnings {
        remarks.push((env.t("check-warning"), warning.clone()));
    }

    let panel = |(title, text): (String, String)| {
        view! {
            <div class="panel warn remark" role="note">
                <strong>{title}</strong>
                <p>{text}</p>
            </div>
        }
    };
    remarks.into_iter().map(panel).collect_view()
}
