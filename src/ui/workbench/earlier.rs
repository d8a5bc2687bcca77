//! The lists from which an earlier draft, or an earlier state of the sandbox's tables, is brought
//! back.

use leptos::prelude::*;

use super::state::{WorkbenchState, use_workbench};
use crate::msg;
use crate::protocol::Answer;
use crate::ui::browser::{Env, use_env};
use crate::ui::parts::Button;
use crate::workbench::{
    BUILT_IN_COURSE, Cause, Change, EarlierDraft, Job, Sandbox, Version, is_link,
};

/// How much of a text is listed: enough to know it by. It is brought back whole.
const LETTERS_SHOWN: usize = 2_000;

/// One line of either list.
#[derive(Clone, PartialEq)]
struct Entry {
    /// When it was kept, and why.
    caption: String,
    excerpt: Option<String>,
    target: Target,
}

/// What an entry brings back.
#[derive(Clone, PartialEq)]
enum Target {
    Draft(Answer),
    Tables { version: u32 },
}

/// The draft's history, and the drafts of the same exercise in other courses.
#[component]
pub fn EarlierDrafts() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let entries = Memo::new(move |_| {
        env.storage_changed.track();
        draft_entries(state)
    });

    let on_restore = restore_in(state);

    view! {
        <EntryList title=env.t("earlier-drafts") if_empty="no-earlier-drafts" entries on_restore />
    }
}

/// The history of a draft that belongs to no workbench.
#[component]
pub fn DraftHistory(
    /// The newest first.
    texts: Memo<Vec<EarlierDraft>>,
    /// Called with the one to bring back.
    #[prop(into)]
    on_restore: Callback<Answer>,
) -> impl IntoView {
    let env = use_env();
    let entries = Memo::new(move |_| history_entries(env, texts.get()));
    let on_restore = Callback::new(move |target| {
        if let Target::Draft(answer) = target {
            on_restore.run(answer);
        }
    });

    view! {
        <EntryList title=env.t("earlier-drafts") if_empty="no-earlier-drafts" entries on_restore />
    }
}

/// The other states that the sandbox's tables have been in.
#[component]
pub fn EarlierTables() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let versions = state.select(|workbench| workbench.sandbox().map(Sandbox::earlier_tables));
    let entries = Memo::new(move |_| {
        let versions = versions.get().unwrap_or_default();
        versions
            .iter()
            .map(|version| tables_entry(env, version))
            .collect()
    });

    let on_restore = restore_in(state);

    view! {
        <EntryList title=env.t("earlier-tables") if_empty="no-earlier-tables" entries on_restore />
    }
}

fn restore_in(state: WorkbenchState) -> Callback<Target> {
    Callback::new(move |target| match target {
        Target::Draft(answer) => state.replace_draft(answer, Cause::Replaced),
        Target::Tables { version } => state.start(Job::Restore { version }),
    })
}

/// Either list, or a sentence if it is empty.
#[component]
fn EntryList(
    /// Its name for screen readers.
    title: String,
    /// The id of the sentence that stands in for an empty list.
    if_empty: &'static str,
    /// The newest first.
    entries: Memo<Vec<Entry>>,
    /// Called with what an entry brings back.
    on_restore: Callback<Target>,
) -> impl IntoView {
    let env = use_env();
    // Not a keyed `For`: a restored entry leaves the list, and would take the focus with it.
    let items = move || {
        let entries = entries.get().into_iter();
        entries
            .map(|entry| view! { <EntryItem entry on_restore /> })
            .collect_view()
    };
    let no_items = move || view! { <p class="muted">{env.t(if_empty)}</p> };

    view! {
        <section class="earlier" aria-label=title>
            <Show when=move || !entries.read().is_empty() fallback=no_items>
                <ol>{items}</ol>
            </Show>
        </section>
    }
}

/// One entry, with the button that brings it back.
#[component]
fn EntryItem(
    /// An earlier draft, or earlier tables.
    entry: Entry,
    /// Called with what it brings back.
    on_restore: Callback<Target>,
) -> impl IntoView {
    let env = use_env();
    let label = match entry.target {
        Target::Draft(_) => env.t("restore-draft"),
        Target::Tables { .. } => env.t("restore-tables"),
    };
    let restore = move || on_restore.run(entry.target.clone());
    let excerpt = entry
        .excerpt
        .map(|text| view! { <pre tabindex="0">{text}</pre> });

    view! {
        <li>
            <div class="row">
                <span class="muted grow">{entry.caption}</span>
                <Button label class="small" on_click=restore />
            </div>
            {excerpt}
        </li>
    }
}

fn draft_entries(state: WorkbenchState) -> Vec<Entry> {
    let env = state.env;
    let storage = env.storage();
    let history = state.read(|workbench| workbench.draft.earlier_texts(&storage));
    let mut entries = history_entries(env, history);

    let elsewhere = state.read(|workbench| workbench.draft.in_other_courses(&storage));
    for (course, answer) in elsewhere {
        let caption = match course.as_str() {
            BUILT_IN_COURSE => msg!("earlier-elsewhere", course = "SCD Playground"),
            link if is_link(link) => msg!("earlier-in-link"),
            address => msg!("earlier-elsewhere", course = address),
        };
        entries.push(draft_entry(env.say(&caption), answer));
    }
    entries
}

fn history_entries(env: Env, history: Vec<EarlierDraft>) -> Vec<Entry> {
    let mut entries = Vec::new();
    for earlier in history {
        let time = env.format_time(earlier.kept_at);
        let cause = env.t(cause_id(earlier.cause));
        entries.push(draft_entry(format!("{time} · {cause}"), earlier.answer));
    }
    entries
}

fn draft_entry(caption: String, answer: Answer) -> Entry {
    let shorten = |text: &str| text.trim().chars().take(LETTERS_SHOWN).collect::<String>();
    let excerpt = match &answer {
        Answer::Sql(sql) => shorten(sql),
        Answer::Project(files) => {
            let parts: Vec<String> = files
                .iter()
                // Those are written by a form, and nobody would know a draft by them.
                .filter(|(path, _)| !path.ends_with(".json"))
                .map(|(path, text)| format!("── {path}\n{}", shorten(text)))
                .collect();
            parts.join("\n\n")
        }
    };

    Entry {
        caption,
        excerpt: Some(excerpt),
        target: Target::Draft(answer),
    }
}

fn tables_entry(env: Env, version: &Version) -> Entry {
    let time = env.format_time(version.made_at);
    let change = if version.author.is_on_link {
        env.t("change-link")
    } else {
        env.t(change_id(version.change))
    };

    let mut tables = Vec::new();
    for (name, row_count) in &version.state.tables {
        let rows = env.say(&msg!("rows", count = *row_count));
        tables.push(format!("{name} ({rows})"));
    }

    Entry {
        caption: format!("{time} · {change}"),
        excerpt: (!tables.is_empty()).then(|| tables.join(", ")),
        target: Target::Tables {
            version: version.number,
        },
    }
}

fn cause_id(cause: Cause) -> &'static str {
    match cause {
        Cause::Reset => "cause-reset",
        Cause::Solution => "cause-solution",
        Cause::Replaced => "cause-replaced",
        Cause::FileRemoved => "cause-file-removed",
        Cause::TypedOver => "cause-typed-over",
        Cause::OtherTab => "cause-other-tab",
        Cause::TypedAside => "cause-typed-aside",
        Cause::Imported => "change-imported",
    }
}

fn change_id(change: Change) -> &'static str {
    match change {
        Change::Run => "change-run",
        Change::ClockMoved | Change::ClockSet => "change-clock",
        Change::FileLoaded => "change-file",
        Change::Start | Change::AllDropped | Change::Restored => "change-restored",
        Change::Imported => "change-imported",
    }
}
