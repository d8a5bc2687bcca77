//! The images of the exercise's folder.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::fields::Refusal;
use super::state::{StudioState, use_studio};
use crate::message::Message;
use crate::protocol::is_image;
use crate::ui::browser::File;
use crate::ui::parts::{Button, FileButton};
use crate::workbench::studio::{Images, image_markdown};

#[component]
pub fn ImageList(
    /// Called with the Markdown that shows an image.
    on_insert: Callback<String>,
) -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let paths = state.select(|_, work| {
        let mut paths = work.draft.paths();
        paths.retain(|path| is_image(path));
        paths
    });

    let refusal = RwSignal::new(None);
    let add_all = move |files: Vec<File>| {
        refusal.set(None);
        spawn_local(async move {
            for file in files {
                match add(state, &file).await {
                    Ok(path) => on_insert.run(image_markdown(&path)),
                    Err(why) => refusal.set(Some(env.say(&why))),
                }
            }
        });
    };

    let item = move |path: String| {
        let markdown = image_markdown(&path);
        let insert = move || on_insert.run(markdown.clone());
        let own_path = path.clone();
        let remove = move || {
            state.update(|studio, work, storage| studio.images.remove(&own_path, work, storage));
        };
        let label = path.clone();
        view! {
            <div class="row" role="group" aria-label=label>
                <code class="grow">{path}</code>
                <Button label=env.t("studio-insert-image") class="small quiet" on_click=insert />
                <Button label=env.t("studio-remove") class="small quiet" on_click=remove />
            </div>
        }
    };

    view! {
        <h3>{env.t("studio-images")}</h3>
        <For each=move || paths.get() key=String::clone children=item />
        <div class="row">
            <FileButton
                label=env.t("studio-add-image")
                accept=".png,.jpg,.jpeg,.gif,.webp,.svg"
                multiple=true
                on_pick=add_all
            />
            <span class="muted grow">{env.t("studio-images-help")}</span>
        </div>
        <Refusal refusal />
    }
}

/// Gives its path.
async fn add(state: StudioState, file: &File) -> Result<String, Message> {
    let name = file.name();
    Images::check(&name, file.size() as usize)?;
    let bytes = state.env.bytes_of(file).await?;
    Ok(state.update(|studio, work, storage| studio.images.add(&name, &bytes, work, storage)))
}
