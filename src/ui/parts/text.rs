//! Prose and code.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use super::Button;
use crate::message::LanguageTag;
use crate::ui::browser::use_env;

/// Text from a lesson's Markdown.
#[component]
pub fn Prose(
    /// HTML that the lesson reader made, which holds none of an author's markup.
    html: String,
) -> impl IntoView {
    view! { <div class="prose" inner_html=html></div> }
}

/// A few words of an author's, such as a title, among those of the interface.
#[component]
pub fn Authored(
    /// Plain text, not HTML.
    text: String,
    /// With none, it is that of the interface.
    language: Option<LanguageTag>,
) -> impl IntoView {
    let direction = language.as_ref().map(LanguageTag::direction);
    let language = language.map(|tag| tag.as_str().to_owned());

    view! {
        <span lang=language dir=direction>
            {text}
        </span>
    }
}

/// A block of code, which scrolls if it is long.
#[component]
pub fn Code(
    /// Its caption. If that is empty, it has none.
    #[prop(optional)]
    title: String,
    /// Shown as it is.
    text: String,
) -> impl IntoView {
    let caption = (!title.is_empty()).then_some(title);

    view! {
        <figure class="code">
            <ShowLet some=caption let:caption>
                <figcaption>{caption}</figcaption>
            </ShowLet>
            <pre tabindex="0">
                <code>{text}</code>
            </pre>
        </figure>
    }
}

/// Text to take away. It can be selected too, since a frame may be denied the clipboard.
#[component]
pub fn Copyable(
    /// Its caption.
    title: String,
    /// What is shown, and copied.
    text: String,
    /// More buttons, to stand beside its own.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let env = use_env();
    let outcome = RwSignal::new(String::new());

    let content = text.clone();
    let copy = move || {
        let copying = JsFuture::from(env.host().copy(&content));
        spawn_local(async move {
            let sentence = match copying.await {
                Ok(_) => env.t("copied"),
                Err(_) => env.t("copy-denied"),
            };
            // The text may have been closed in the meantime.
            outcome.try_set(sentence);
        });
    };

    view! {
        <div class="copyable">
            <Code title text />
            <div class="row">
                <Button label=env.t("copy") class="small" on_click=copy />
                {children.map(|buttons| buttons())}
                <span class="muted" aria-live="polite">
                    {outcome}
                </span>
            </div>
        </div>
    }
}
