//! The workers' program, fetched and compiled once. New workers then start at once and need no network.

use crate::web::browser::object_url;
use js_sys::WebAssembly;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// Gives the bytes of the glue and of the wasm. The page's start-up script, in `assets/start`, defines it.
    #[wasm_bindgen(catch, js_name = loadLossLabWorker)]
    fn load_worker() -> Result<js_sys::Promise, JsValue>;
}

#[derive(Clone)]
pub struct Program {
    pub script_url: String,
    /// Workers that share a module also share its optimised code.
    pub module: JsValue,
}

impl Program {
    pub async fn load() -> Result<Self, JsValue> {
        let parts: js_sys::Array = JsFuture::from(load_worker()?).await?.unchecked_into();
        let (glue, wasm) = (parts.get(0), parts.get(1));
        // Streaming compilation would need the host to know the wasm media type.
        let module = JsFuture::from(WebAssembly::compile(&wasm)).await?;
        let parts = js_sys::Array::of2(&glue, &concat!("\n", include_str!("bootstrap.js")).into());
        Ok(Self { script_url: object_url(&parts, "text/javascript")?, module })
    }
}
