//! Where a learner takes their work to another browser or to a teacher: at the foot of the course
//! map, and under each exercise, since an embed has no map.

use std::sync::Arc;

use leptos::either::Either;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::message::Message;
use crate::msg;
use crate::stored::{self, Export};
use crate::ui::browser::transfer::{self, Replace};
use crate::ui::browser::{Env, File, use_env};
use crate::ui::parts::{Button, Copyable, FileButton, Toggle};
use crate::workbench::hand_in::MOST_NAME_CHARACTERS;
use crate::workbench::transfer::Imported;

/// What came of an import. It keeps the file, since the learner may then let it replace more.
#[derive(Clone)]
struct Report {
    file: Arc<Export>,
    imported: Imported,
}

/// A button that opens [`ExportAndImport`].
#[component]
pub fn HandIn() -> impl IntoView {
    let label = use_env().t("hand-in");

    view! { <Folded label content=|| view! { <ExportAndImport /> }.into_any() /> }
}

/// A button, and a part that is drawn only while it is open.
#[component]
fn Folded(
    /// The button's text.
    label: String,
    /// Draws the part.
    content: fn() -> AnyView,
) -> impl IntoView {
    let is_open = RwSignal::new(false);

    view! {
        <div class="transfer">
            <Toggle label is_open on_toggle=move |opens| is_open.set(opens) />
            {move || is_open.get().then(content)}
        </div>
    }
}

/// The export as text, for a frame that may not download. A browser refuses that without a word.
fn export_as_text() -> AnyView {
    let env = use_env();
    let text = stored::encode(&transfer::without_tables(env));

    view! { <Copyable title=env.t("export-text-help") text /> }.into_any()
}

/// The learner's name, the two buttons, and what came of the last import.
#[component]
pub fn ExportAndImport() -> impl IntoView {
    let env = use_env();
    let outcome: RwSignal<Option<Result<Report, Message>>> = RwSignal::new(None);

    let has_exported = RwSignal::new(false);
    let export = move || {
        spawn_local(transfer::export(env));
        has_exported.set(true);
    };
    let way_out = move || {
        has_exported
            .get()
            .then(|| view! { <Folded label=env.t("export-text") content=export_as_text /> })
    };

    let pick = move |files: Vec<File>| {
        let Some(file) = files.into_iter().next() else {
            return;
        };
        outcome.set(None);
        spawn_local(async move { outcome.set(Some(read_and_import(env, file).await)) });
    };
    let import_again = Callback::new(move |(file, replace)| {
        spawn_local(async move { outcome.set(Some(Ok(import(env, file, replace).await))) });
    });

    let result = move || {
        Some(match outcome.get()? {
            Ok(report) => Either::Left(view! { <ImportReport report import_again /> }),
            Err(why) => Either::Right(view! { <p class="panel bad">{env.say(&why)}</p> }),
        })
    };

    view! {
        <section class="transfer">
            <p class="muted">{env.t("kept-here")}</p>
            <div class="row">
                <label class="row">
                    {env.t("learner-name")}
                    <input
                        autocomplete="name"
                        dir="auto"
                        maxlength=MOST_NAME_CHARACTERS.to_string()
                        prop:value=move || env.learner_name()
                        on:input=move |event| env.set_learner_name(event_target_value(&event))
                    />
                </label>
                <Button label=env.t("export") on_click=export />
                <FileButton label=env.t("import") accept=".json" on_pick=pick />
            </div>
            {way_out}
            <div class="transfer" aria-live="polite">
                {result}
            </div>
        </section>
    }
}

/// Says what was imported, and offers the file's drafts or tables where they differ from ours.
#[component]
fn ImportReport(
    /// That of the last import.
    report: Report,
    /// Called with the file, and what the learner lets it replace.
    import_again: Callback<(Arc<Export>, Replace)>,
) -> impl IntoView {
    let env = use_env();
    let Report { file, imported } = report;

    let mut messages = imported.messages();
    if let Some(name) = &file.name
        && name != untrack(|| env.learner_name()).trim()
    {
        messages.push(msg!("import-of", name = name));
    }
    let sentences: Vec<String> = messages.iter().map(|message| env.say(message)).collect();
    let class = (!imported.is_whole()).then_some("panel warn");

    let offer = |label: String, replace: Replace| {
        let file = file.clone();
        let on_click = move || import_again.run((file.clone(), replace));
        view! { <Button label class="small" on_click /> }
    };
    let take_drafts =
        (imported.conflicts > 0).then(|| offer(env.t("import-replace"), Replace::Drafts));
    let take_tables = imported
        .has_other_tables
        .then(|| offer(env.t("import-replace-tables"), Replace::Tables));

    view! {
        <p class=class>{sentences.join(" ")}</p>
        <div class="row">{take_drafts} {take_tables}</div>
    }
}

async fn read_and_import(env: Env, file: File) -> Result<Report, Message> {
    let export = transfer::read(env, &file).await?;
    Ok(import(env, Arc::new(export), Replace::Nothing).await)
}

async fn import(env: Env, file: Arc<Export>, replace: Replace) -> Report {
    let imported = transfer::import(env, &file, replace).await;
    Report { file, imported }
}
