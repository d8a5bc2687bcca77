//! The learners' files: choosing them, removing them, and what is to be said of them.

use leptos::prelude::*;

use super::state::use_class;
use crate::msg;
use crate::protocol::{ClassNote, ClassNoteKind};
use crate::ui::pages::takeaway::FolderButton;
use crate::ui::parts::{Alert, Button, FileButton};
use crate::workbench::class::{Classroom, ListedFile};

/// The buttons that add files.
#[component]
pub fn FileChoice() -> impl IntoView {
    let class = use_class();
    let env = class.env;
    let add = move |files| class.add_files(files);
    let offers_sample = class.select(Classroom::offers_sample);
    let is_sample = class.select(|classroom| classroom.files().is_sample());

    view! {
        <section class="import">
            <div class="row">
                <FileButton label=env.t("class-choose") accept="" multiple=true on_pick=add />
                <FolderButton label=env.t("class-choose-folder") on_pick=add />
                <Show when=move || offers_sample.get()>
                    <Button
                        label=env.t("class-sample")
                        on_click=move || class.update(Classroom::show_sample)
                    />
                </Show>
            </div>
            <p class="muted">{env.t("class-private")}</p>
            <Show when=move || is_sample.get()>
                <p class="muted">{env.t("class-is-sample")}</p>
            </Show>
            {move || class.refusal.get().map(|message| view! { <Alert message /> })}
        </section>
    }
}

/// Every file that was given, each with a button that removes it.
#[component]
pub fn FileList() -> impl IntoView {
    let class = use_class();
    let env = class.env;
    let files = class.select(|classroom| classroom.files().list());
    let summary = move || env.say(&msg!("class-files", count = files.read().len()));
    let line = move |file: ListedFile| {
        let (name, is_inside) = (file.path.clone(), file.is_inside);
        let on_remove = move || class.update(|classroom| classroom.remove_file(&file));
        view! {
            <li class:inside=is_inside>
                <Removable name on_remove />
            </li>
        }
    };

    view! {
        <details class="given">
            <summary>{summary}</summary>
            <div>
                <Button
                    label=env.t("class-remove-all")
                    class="small"
                    on_click=move || class.update(Classroom::remove_all_files)
                />
            </div>
            <ul class="listed">
                <For each=move || files.get() key=ListedFile::clone children=line />
            </ul>
        </details>
    }
}

/// A name, and a button that removes what it names.
#[component]
pub fn Removable(
    /// Of a file or a lesson.
    name: String,
    /// Called when the button is pressed.
    #[prop(into)]
    on_remove: Callback<()>,
) -> impl IntoView {
    let env = use_class().env;
    let label = env.say(&msg!("class-remove-named", name = &name));

    view! {
        <bdi class="grow">{name}</bdi>
        <button
            type="button"
            class="small quiet"
            aria-label=label
            on:click=move |_| on_remove.run(())
        >
            {env.t("class-remove")}
        </button>
    }
}

/// What was not graded and why, and then what else the engine has to say.
#[component]
pub fn Notes() -> impl IntoView {
    view! {
        <NoteList heading="class-not-graded" is_grave=true />
        <NoteList heading="class-other-notes" is_grave=false />
    }
}

/// It is left out if there are none of its kind.
#[component]
fn NoteList(
    /// The id of its sentence, which takes a `count`.
    heading: &'static str,
    /// Whether it lists what may have cost a learner points. It then starts open.
    is_grave: bool,
) -> impl IntoView {
    let class = use_class();
    let notes = Memo::new(move |_| {
        let mut notes = class
            .gradebook
            .get()
            .map_or(Vec::new(), |book| book.notes.clone());
        notes.retain(|note| (note.kind < ClassNoteKind::Skipped) == is_grave);
        notes
    });
    let summary = move || class.env.say(&msg!(heading, count = notes.read().len()));
    let line = |note: ClassNote| {
        let kind: &str = note.kind.into();
        view! {
            <li data-kind=kind>
                <bdi>{note.file}</bdi>
                <span>{note.message}</span>
            </li>
        }
    };

    view! {
        <Show when=move || !notes.read().is_empty()>
            <details class="class-notes" class:grave=is_grave open=is_grave>
                <summary>{summary}</summary>
                <ul class="listed" tabindex="0">
                    {move || notes.get().into_iter().map(line).collect_view()}
                </ul>
            </details>
        </Show>
    }
}
