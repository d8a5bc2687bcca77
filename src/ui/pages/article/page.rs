//! What `www/article/page.ts` does for the interface. It owns the blocks' places in someone's page,
//! and their buttons, which are there before any wasm is.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::ui::browser::{Editor, Host};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type ArticlePage;

    #[wasm_bindgen(method, getter)]
    pub fn article(this: &Host) -> ArticlePage;

    /// The time at which the first block runs.
    #[wasm_bindgen(method, getter, js_name = startTime)]
    pub fn start_time(this: &ArticlePage) -> String;
    /// `on_blocks` is given the JSON of all the blocks, now and whenever they change. `on_run` and
    /// `on_edit` are given the id of one.
    #[wasm_bindgen(method)]
    pub fn connect(this: &ArticlePage, on_blocks: &Function, on_run: &Function, on_edit: &Function);
    /// Where a block's `editor` or `output` is drawn.
    #[wasm_bindgen(method)]
    pub fn place(this: &ArticlePage, id: u32, part: &str) -> Option<web_sys::Element>;
    /// Hides the author's own block, now that an editor stands for it.
    #[wasm_bindgen(method, js_name = showEditor)]
    pub fn show_editor(this: &ArticlePage, id: u32, editor: &Editor);
    /// Brings a block into sight, with the cursor at this place in its editor.
    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &ArticlePage, id: u32, line: u32, column: u32);
}
