//! A grade in a few words, for a cell of the gradebook and for the top of its answer.

use leptos::prelude::*;

use crate::dialect::Dialect;
use crate::protocol::{GradeCell, Gradebook, Points, Standing};
use crate::ui::browser::Env;

/// What a cell shows.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    standing: Standing,
    score: Option<Points>,
    dialect: Option<Dialect>,
    saw_solution: bool,
    to_look_at: bool,
}

impl Mark {
    pub fn of(cell: &GradeCell) -> Self {
        Self {
            standing: cell.standing,
            score: cell.score,
            dialect: None,
            saw_solution: cell.saw_solution,
            to_look_at: cell.to_look_at,
        }
    }

    pub fn in_gradebook(cell: &GradeCell, book: &Gradebook) -> Self {
        let counting = cell.attempts.first();
        Self {
            dialect: counting.map(|attempt| book.answers[attempt.answer].dialect),
            ..Self::of(cell)
        }
    }

    pub fn draw(self, env: Env) -> impl IntoView {
        let standing: &str = self.standing.into();
        let score = self.score.map(|score| format!("{score} "));
        let dialect = self.dialect.map(|it| view! { <small>{it.title()}</small> });

        let mut caveats = Vec::new();
        if self.saw_solution {
            caveats.push(env.t("class-saw-solution"));
        }
        if self.to_look_at && self.score.is_some() {
            caveats.push(env.t("class-may-be-more"));
        }
        let caveats = caveats
            .into_iter()
            .map(|text| view! { <small class="caveat">{text}</small> });

        view! {
            <span class="mark" data-standing=standing>
                <strong>{score}</strong>
                {self.standing_name(env)}
                {dialect}
                {caveats.collect_view()}
            </span>
        }
    }

    fn standing_name(self, env: Env) -> String {
        match self.standing {
            Standing::NotAttempted => env.t("class-not-attempted"),
            Standing::Waiting => env.t("class-waiting"),
            Standing::Pass => env.t("class-pass"),
            Standing::Fail => env.t("class-fail"),
            Standing::Error if self.score.is_none() => env.t("class-limit"),
            Standing::Error => env.t("class-error"),
            Standing::Unsupported => env.t("class-unsupported"),
            Standing::Ungraded => env.t("class-ungraded"),
        }
    }
}
