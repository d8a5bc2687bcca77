//! The exercise's name and its text in each language: a field for each part, beside the page that
//! they make.

use leptos::html;
use leptos::prelude::*;

use super::fields::{AddField, NewField, Refusal, focus_when_new, hand_focus_to};
use super::images::ImageList;
use super::state::{StudioState, use_studio};
use crate::msg;
use crate::protocol::text_language;
use crate::ui::parts::{Button, Notice, Prose, Select, SelectOption};
use crate::workbench::studio::text::{LessonText, PartKind};
use crate::workbench::studio::{
    add_language, edit_file, name_of, remove_file, rename, shelf, text_paths,
};

/// The text on show, which every field reads and changes.
#[derive(Clone, Copy)]
struct Writing {
    state: StudioState,
    path: Memo<Option<String>>,
    text: Memo<LessonText>,
    /// The position of the part that last had the focus, which is where an image goes.
    last_part: RwSignal<usize>,
    add_hint_button: NodeRef<html::Button>,
}

impl Writing {
    fn change(self, change: impl FnOnce(&mut LessonText)) {
        if let Some((path, file)) = self.changed(change) {
            self.state
                .update(|_, work, storage| edit_file(work, &path, file, storage));
        }
    }

    fn remove_part(self, position: usize) {
        if let Some((path, file)) = self.changed(|text| drop(text.parts.remove(position))) {
            self.state
                .update(|_, work, storage| work.replace_file(&path, file, storage));
        }
        hand_focus_to(self.add_hint_button);
    }

    fn changed(self, change: impl FnOnce(&mut LessonText)) -> Option<(String, String)> {
        let mut text = self.text.get_untracked();
        change(&mut text);
        Some((self.path.get_untracked()?, text.write()))
    }

    /// For the attributes `lang` and `dir`.
    fn language(self) -> Option<(String, &'static str)> {
        let language = text_language(&self.path.get()?)?;
        Some((language.to_string(), language.direction()))
    }
}

#[component]
pub fn Texts() -> impl IntoView {
    let state = use_studio();
    let writing = Writing {
        state,
        path: state.select(|studio, work| studio.text_path(work)),
        text: state.select(|studio, work| {
            let file = studio.text_path(work).and_then(|path| work.file(&path));
            LessonText::read(file.unwrap_or_default())
        }),
        last_part: RwSignal::new(0),
        add_hint_button: NodeRef::new(),
    };

    let insert = Callback::new(move |markdown: String| {
        writing.change(|text| {
            let position = writing.last_part.get_untracked().min(text.parts.len() - 1);
            let part = &mut text.parts[position].markdown;
            *part = format!("{}\n\n{markdown}", part.trim_end())
                .trim_start()
                .to_owned();
        });
    });

    view! {
        <div class="studio-columns">
            <div class="studio-fields">
                <Name />
                <TextChoice writing />
                <Show when=move || writing.path.read().is_some()>
                    <Parts writing />
                </Show>
                <ImageList on_insert=insert />
                <NewLanguage writing />
            </div>
            <Preview />
        </div>
    }
}

/// The name of the exercise's folder, which learners' drafts and grades are kept under.
#[component]
fn Name() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let name = state.select(|_, work| name_of(work));
    let id = state.select(|_, work| shelf::id_of(work).to_owned());

    let refusal = RwSignal::new(None);
    Effect::new(move || {
        name.track();
        refusal.set(None);
    });
    let set = move |event: web_sys::Event| {
        let typed = event_target_value(&event);
        let outcome = state.update(|_, work, storage| rename(work, typed.trim(), storage));
        refusal.set(
            outcome
                .err()
                .map(|why| env.say(&why.with("name", name.get_untracked()))),
        );
    };

    let is_shared = Memo::new(move |_| {
        env.storage_changed.track();
        let others = shelf::other_entries(&id.read(), env.language(), &env.storage());
        others
            .iter()
            .any(|other| other.name.as_ref() == Some(&name.read()))
    });

    view! {
        <label class="field">
            <span>{env.t("studio-name")}</span>
            <input spellcheck="false" autocapitalize="off" prop:value=name on:change=set />
        </label>
        <Refusal refusal />
        <Show when=move || is_shared.get()>
            <Notice text=env.t("studio-name-shared") />
        </Show>
    }
}

#[component]
fn Parts(
    /// The text.
    writing: Writing,
) -> impl IntoView {
    let env = writing.state.env;
    let text = writing.text;

    let title = Memo::new(move |_| text.read().title.clone());
    let set_title = move |event: web_sys::Event| {
        writing.change(|text| text.title = event_target_value(&event));
    };
    let title_input = NodeRef::<html::Input>::new();
    focus_when_new(NewField::Title, move || title_input.get().map(Into::into));

    let kinds = Memo::new(move |_| {
        let kinds: Vec<PartKind> = text.read().parts.iter().map(|part| part.kind).collect();
        kinds.into_iter().enumerate().collect::<Vec<_>>()
    });

    let add = move |kind: PartKind| {
        writing.change(|text| {
            let field = NewField::Part(text.add(kind), kind);
            writing.state.new_field.set(Some(field));
        });
    };
    let add_if_missing = move |label: String, kind: PartKind| {
        let on_click = move || add(kind);
        view! {
            <Show when=move || !text.read().has(kind)>
                <Button label=label.clone() class="small" on_click />
            </Show>
        }
    };

    view! {
        <label class="field">
            <span>{env.t("studio-title")}</span>
            <input node_ref=title_input dir="auto" prop:value=title on:input=set_title />
        </label>
        <For each=move || kinds.get() key=|part| *part let:part>
            <PartField writing position=part.0 kind=part.1 />
        </For>
        <div class="row">
            <button
                type="button"
                class="small"
                node_ref=writing.add_hint_button
                on:click=move |_| add(PartKind::Hint)
            >
                {env.t("studio-add-hint")}
            </button>
            {add_if_missing(env.t("studio-add-task"), PartKind::Task)}
            {add_if_missing(env.t("studio-add-discussion"), PartKind::Discussion)}
        </div>
    }
}

#[component]
fn PartField(
    /// The text.
    writing: Writing,
    /// Among all its parts.
    position: usize,
    /// What the part is.
    kind: PartKind,
) -> impl IntoView {
    let env = writing.state.env;
    let text = writing.text;

    let label = Memo::new(move |_| {
        let text = text.read();
        let before = text.parts.iter().take(position);
        let number = before.filter(|part| part.kind == kind).count() + 1;
        env.say(&msg!(
            format!("studio-part-{}", <&str>::from(kind)),
            number = number
        ))
    });
    let markdown = Memo::new(move |_| {
        let text = text.read();
        text.parts
            .get(position)
            .map(|part| part.markdown.clone())
            .unwrap_or_default()
    });
    let set = move |event: web_sys::Event| {
        writing.change(|text| {
            if let Some(part) = text.parts.get_mut(position) {
                part.markdown = event_target_value(&event);
            }
        });
    };

    let area = NodeRef::<html::Textarea>::new();
    focus_when_new(NewField::Part(position, kind), move || {
        area.get().map(Into::into)
    });

    let remove_button = (kind == PartKind::Hint).then(|| {
        view! {
            <button
                type="button"
                class="small quiet"
                aria-label=move || env.say(&msg!("studio-remove-what", what = label.get()))
                on:click=move |_| writing.remove_part(position)
            >
                {env.t("studio-remove")}
            </button>
        }
    });
    let help = (kind == PartKind::Task)
        .then(|| view! { <p class="muted">{env.t("studio-task-help")}</p> });

    view! {
        <div class="studio-part">
            <label class="field">
                <span>{label}</span>
                <textarea
                    node_ref=area
                    lang=move || writing.language().map(|(tag, _)| tag)
                    dir=move || writing.language().map(|(_, direction)| direction)
                    prop:value=markdown
                    on:input=set
                    on:focus=move |_| writing.last_part.set(position)
                ></textarea>
            </label>
            {remove_button}
            {help}
        </div>
    }
}

/// Among several texts, chooses the one that is edited, previewed and tried, and removes it.
#[component]
fn TextChoice(
    /// The text on show.
    writing: Writing,
) -> impl IntoView {
    let Writing { state, path, .. } = writing;
    let env = state.env;
    let paths = state.select(|_, work| text_paths(work));
    let choose = move |path: String| state.update(|studio, _, _| studio.choose_text(path));

    let list = move || {
        let mut options = Vec::new();
        for path in paths.get() {
            let name = env.host().language_name(text_language(&path)?.as_str());
            options.push(SelectOption::new(path, name));
        }
        let value = Signal::derive(move || path.get().unwrap_or_default());
        Some(
            view! { <Select label=env.t("studio-text-language") name="text" options value on_pick=choose /> },
        )
    };
    let has_several = Memo::new(move |_| paths.read().len() > 1);
    let remove = move || {
        if let Some(path) = path.get_untracked() {
            state.update(|_, work, storage| remove_file(work, &path, storage));
        }
        state.step_needs_focus.notify();
    };

    view! {
        <Show when=move || has_several.get()>
            <div class="row">
                <span aria-hidden="true">{env.t("studio-text-language")}</span>
                {list}
                <Button label=env.t("studio-remove-text") class="small quiet" on_click=remove />
            </div>
        </Show>
    }
}

/// Starts a translation.
#[component]
fn NewLanguage(
    /// The text that it is a copy of.
    writing: Writing,
) -> impl IntoView {
    let Writing { state, path, .. } = writing;
    let env = state.env;
    let add = Callback::new(move |typed: String| {
        let from = path.get_untracked();
        state.update(|studio, work, storage| {
            let added = add_language(work, &typed, from.as_deref(), storage);
            added.map(|path| studio.choose_text(path))
        })?;
        state.new_field.set(Some(NewField::Title));
        Ok(())
    });

    view! {
        <h3>{env.t("studio-languages")}</h3>
        <AddField
            label=env.t("studio-language-code")
            placeholder="de, pt-BR"
            action=env.t("studio-add-language")
            on_add=add
        />
    }
}

/// All the parts, as a learner will see them.
#[component]
fn Preview() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let outline = state.outline();

    let content = move || {
        let Some(page) = outline.get()?.page.clone() else {
            return Some(view! { <p class="muted">{env.t("studio-mend-first")}</p> }.into_any());
        };

        let mut parts = vec![(env.t("task"), page.statement)];
        for (index, hint) in page.hints.into_iter().enumerate() {
            parts.push((env.say(&msg!("hint", number = index + 1)), hint));
        }
        parts.push((env.t("discussion"), page.discussion));
        parts.retain(|(_, html)| !html.is_empty());
        let parts = parts.into_iter().map(|(heading, html)| {
            view! {
                <h3 lang=env.language().code() dir="ltr">
                    {heading}
                </h3>
                <Prose html />
            }
        });

        let article = view! {
            <article lang=page.language.to_string() dir=page.language.direction()>
                <h2 class="h1">{page.title}</h2>
                <Prose html=page.lesson />
                {parts.collect_view()}
            </article>
        };
        Some(article.into_any())
    };

    view! {
        <section class="studio-preview" aria-label=env.t("studio-preview") tabindex="0">
            {content}
        </section>
    }
}
