//! The `Engine` class, which serves requests.

use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

use crate::api::{self, Attached};
use crate::message::Phrases;

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = "import type * as protocol from '../../www/protocol.js';";

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(api::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the small engine the sentences of a language other than English.
    #[wasm_bindgen(js_name = addTranslation)]
    pub fn add_translation(
        #[wasm_bindgen(unchecked_param_type = "protocol.Language")] language: JsValue,
        text: &str,
    ) -> Result<(), JsValue> {
        Phrases::add_to_engine(from_value(language)?, text);
        Ok(())
    }

    /// Throws if `request` is not one.
    #[wasm_bindgen(unchecked_return_type = "protocol.Response")]
    pub fn serve(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "protocol.Request")] request: JsValue,
        workspace: Option<String>,
        files: Vec<js_sys::Uint8Array>,
        #[wasm_bindgen(unchecked_param_type = "(done: number, total: number) => void")]
        on_progress: &js_sys::Function,
    ) -> Result<JsValue, JsValue> {
        let progress = |done: usize, total: usize| {
            // A check is still good if its progress could not be shown.
            let _ = on_progress.call2(&JsValue::NULL, &done.into(), &total.into());
        };
        let attached = Attached {
            workspace,
            files: files.iter().map(js_sys::Uint8Array::to_vec).collect(),
            progress: Some(&progress),
        };

        to_js(&self.0.serve(from_value(request)?, attached))
    }

    /// The file that the last request made, if it made one.
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file(&mut self) -> Option<Vec<u8>> {
        self.0.take_file()
    }
}

/// As plain objects and `null`, the way that JSON would give it.
pub(super) fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}
