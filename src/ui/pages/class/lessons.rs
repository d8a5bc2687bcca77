//! What the class is graded on: the teacher's own lessons, the exercises that were set, and how
//! answers are taken.

use leptos::prelude::*;

use super::files::Removable;
use super::state::use_class;
use crate::dialect::Dialect;
use crate::msg;
use crate::protocol::{Bundle, OpenedLessons};
use crate::ui::pages::takeaway::OpenLessons;
use crate::ui::parts::{Button, Checkbox, Select, SelectOption};
use crate::workbench::class::{Classroom, LessonChoice};
use crate::workbench::studio::shelf;

/// Takes the teacher's lessons, from files, a link or the studio.
#[component]
pub fn OwnLessons() -> impl IntoView {
    let class = use_class();
    let env = class.env;
    let own = class.select(|classroom| classroom.lessons().own_ids());
    let summary = move || match own.read().len() {
        0 => env.t("class-lessons-site"),
        count => env.say(&msg!("class-lessons-own", count = count)),
    };

    // It opens by itself once it is needed, and only the teacher closes it.
    let lacks_lessons = class.select(Classroom::lacks_lessons);
    let is_open =
        Memo::new(move |was_open: Option<&bool>| lacks_lessons.get() || was_open == Some(&true));

    let add = move |bundles: Vec<Bundle>| class.change_lessons(|lessons| lessons.add_own(bundles));
    let in_studio: Memo<Vec<Bundle>> = Memo::new(move |_| {
        env.storage_changed.track();
        let lessons = shelf::made_lessons(&env.storage()).into_iter();
        lessons.map(|(_, bundle)| bundle).collect()
    });
    let uses_site = class.select(|classroom| classroom.lessons().uses_site());
    let use_site = move |uses| class.change_lessons(|lessons| lessons.use_site(uses));

    view! {
        <details class="own-lessons" open=move || is_open.get()>
            <summary>{summary}</summary>
            <section>
                <p class="muted">{env.t("class-lessons-help")}</p>
                <OpenLessons on_open=move |opened: OpenedLessons| add(opened.lessons) />
                <Show when=move || !in_studio.read().is_empty()>
                    <div>
                        <Button
                            label=env.t("class-from-studio")
                            on_click=move || add(in_studio.get_untracked())
                        />
                    </div>
                </Show>
                <Show when=move || !own.read().is_empty()>
                    <ul class="listed">
                        <For each=move || own.get() key=String::clone let:id>
                            <li>
                                <Removable
                                    name=id.clone()
                                    on_remove=move || class.change_lessons(|it| it.remove_own(&id))
                                />
                            </li>
                        </For>
                    </ul>
                    <Checkbox
                        label=env.t("class-with-site")
                        is_on=uses_site.into()
                        on_set=use_site
                    />
                </Show>
            </section>
        </details>
    }
}

/// A box to tick for each lesson of the course.
#[component]
pub fn ExerciseChoice() -> impl IntoView {
    let class = use_class();
    let env = class.env;
    let choices = class.select(Classroom::lesson_choices);
    let sets_all = class.select(|classroom| classroom.lessons().sets_all_by_default());
    let summary = move || match choices.read().iter().filter(|it| it.is_set).count() {
        0 if sets_all.get() => env.t("class-set-all"),
        0 => env.t("class-set-attempted"),
        count => env.say(&msg!("class-set-chosen", count = count)),
    };

    let checkbox = move |LessonChoice { id, title, .. }| {
        let own_id = id.clone();
        let is_on =
            Signal::derive(move || choices.read().iter().any(|it| it.id == own_id && it.is_set));
        let tick = move |is_set| class.change_lessons(|lessons| lessons.tick(&id, is_set));
        view! { <Checkbox label=title is_on on_set=tick /> }
    };

    view! {
        <details class="set">
            <summary>{summary}</summary>
            <p class="muted">{env.t("class-set-help")}</p>
            <div class="boxes">
                <For
                    each=move || choices.get()
                    key=|choice| (choice.id.clone(), choice.title.clone())
                    children=checkbox
                />
            </div>
        </details>
    }
}

/// Each of these is shown only once some file calls for it.
#[component]
pub fn GradingChoices() -> impl IntoView {
    let class = use_class();
    let env = class.env;

    let any_edition = class.select(Classroom::any_edition);
    let takes_any_edition = Signal::derive(move || any_edition.get() == Some(true));
    let set_any_edition = move |takes| class.update(|classroom| classroom.set_any_edition(takes));

    let has_plain_answers = class.select(|classroom| classroom.files().has_plain_answers());
    let dialect = class.select(|classroom| classroom.dialect().map_or("", Dialect::id).to_owned());
    let set_dialect = move |id: String| class.update(|it| it.set_dialect(id.parse().ok()));
    let dialects = move || {
        let mut options = vec![SelectOption::new("", env.t("class-any-dialect"))];
        options.extend(Dialect::ALL.map(|it| SelectOption::new(it.id(), it.title())));
        options
    };

    view! {
        <Show when=move || any_edition.get().is_some()>
            <Checkbox
                label=env.t("class-any-edition")
                is_on=takes_any_edition
                on_set=set_any_edition
            />
        </Show>
        <Show when=move || has_plain_answers.get()>
            <label class="row">
                {env.t("class-dialect")}
                <Select
                    label=env.t("class-dialect")
                    name="files-dialect"
                    options=dialects()
                    value=dialect
                    on_pick=set_dialect
                />
            </label>
        </Show>
    }
}
