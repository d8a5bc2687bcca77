//! The views, and which of them an address or an element asks for.
//!
//! To add one, write its component in a module here, give it a variant of [`View`] and an arm in
//! [`course_page`] or [`tool_page`], and if the header should lead to it, a row in
//! [`HEADER_LINKS`]. A tool is also named in `www/loader.ts`. `compare` is a small example.

mod article;
mod audit;
mod class;
mod compare;
mod course_map;
mod csv_import;
mod exercise;
mod review;
mod sandbox;
mod studio;
mod takeaway;
mod transfer;

use leptos::prelude::*;
use strum::EnumString;

use self::article::ArticleBlocks;
use self::audit::AuditPage;
use self::class::ClassPage;
use self::compare::ComparePage;
use self::course_map::CoursePage;
use self::exercise::ExercisePage;
use self::review::ReviewPage;
use self::sandbox::{SandboxPage, SandboxTab, SqlBlock};
use self::studio::StudioPage;
use super::browser::{Element, Options, use_env};
use super::parts::Alert;
use crate::dialect::Dialect;
use crate::msg;

/// `?view=` takes a variant's name in lower case. Those that are `disabled` are reached in other
/// ways.
#[derive(Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    Course,
    Compare,
    Sandbox,
    /// The sandbox's other tab.
    Dbt,
    Review,
    Audit,
    Class,
    Studio,
    #[strum(disabled)]
    Exercise,
    /// Plain SQL in someone else's page.
    #[strum(disabled)]
    Block,
    /// The code blocks that someone else's page already had.
    #[strum(disabled)]
    Article,
}

impl View {
    pub fn asked_for(options: &Options) -> Self {
        match options.element {
            Some(Element::Sql) => Self::Block,
            Some(Element::Article) => Self::Article,
            Some(Element::Exercise) => Self::Exercise,
            None if options.exercise.is_some() || options.src.is_some() => Self::Exercise,
            None => {
                let name = options.view.as_deref().unwrap_or_default();
                name.parse().unwrap_or(Self::Course)
            }
        }
    }
}

/// One link in the header.
pub struct HeaderLink {
    /// The id of its sentence.
    pub label: &'static str,
    pub address: &'static str,
    /// The views in which it is marked as the current page.
    pub marked_in: &'static [View],
}

pub const HEADER_LINKS: &[HeaderLink] = &[
    HeaderLink {
        label: "course",
        address: "?",
        marked_in: &[View::Course, View::Exercise],
    },
    HeaderLink {
        label: "compare",
        address: "?view=compare",
        marked_in: &[View::Compare],
    },
    HeaderLink {
        label: "sandbox",
        address: "?view=sandbox",
        marked_in: &[View::Sandbox, View::Dbt],
    },
    HeaderLink {
        label: "to-review",
        address: "?view=review",
        marked_in: &[View::Review],
    },
    HeaderLink {
        label: "to-audit",
        address: "?view=audit",
        marked_in: &[View::Audit],
    },
];

/// The views of app_bg.wasm, which is all that a lesson needs.
pub fn course_page(view: View) -> AnyView {
    match view {
        View::Exercise => in_known_dialect(ExercisePage),
        View::Block => in_known_dialect(SqlBlock),
        _ => view! { <CoursePage /> }.into_any(),
    }
}

/// The views of tools_bg.wasm, which no lesson needs.
pub fn tool_page(view: View) -> AnyView {
    match view {
        View::Compare => view! { <ComparePage /> }.into_any(),
        View::Sandbox => in_known_dialect(|| view! { <SandboxPage tab=SandboxTab::Sql /> }),
        View::Dbt => in_known_dialect(|| view! { <SandboxPage tab=SandboxTab::Dbt /> }),
        View::Article => in_known_dialect(ArticleBlocks),
        View::Audit => in_known_dialect(AuditPage),
        View::Class => view! { <ClassPage /> }.into_any(),
        View::Studio => in_known_dialect(StudioPage),
        _ => in_known_dialect(ReviewPage),
    }
}

/// Shows the page, or refuses if the dialect asked for is none of ours. To run in another instead
/// would teach the wrong SQL.
fn in_known_dialect<Page: IntoView + 'static>(page: impl FnOnce() -> Page) -> AnyView {
    let env = use_env();
    if let Some(name) = env.options().wanted_dialect_name()
        && name.parse::<Dialect>().is_err()
    {
        let known = Dialect::ALL.map(Dialect::id).join(", ");
        let message = env.say(&msg!("dialect-unknown", name = name, known = known));
        let refusal = view! {
            <div class="page">
                <Alert message />
            </div>
        };
        return refusal.into_any();
    }
    page().into_any()
}
