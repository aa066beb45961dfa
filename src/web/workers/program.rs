//! The workers' program, fetched and compiled once. New workers then start at once and need no network.

use crate::web::browser::object_url;
use js_sys::WebAssembly;
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{RequestCache, RequestInit, Response};

#[derive(Clone)]
pub struct Program {
    pub script_url: String,
    /// Workers that share a module also share its optimised code.
    pub module: JsValue,
}

impl Program {
    pub async fn load() -> Result<Self, JsValue> {
        let (glue, wasm) = futures::future::try_join(fetch("worker.js"), fetch("worker_bg.wasm")).await?;
        // Streaming compilation would need the host to know the wasm media type.
        let module = JsFuture::from(WebAssembly::compile(&wasm)).await?;
        let parts = js_sys::Array::of2(&glue, &concat!("\n", include_str!("bootstrap.js")).into());
        Ok(Self { script_url: object_url(&parts, "text/javascript")?, module })
    }
}

async fn fetch(path: &str) -> Result<JsValue, JsValue> {
    // These names carry no hash, so a cached copy is checked with the host first.
    let options = RequestInit::new();
    options.set_cache(RequestCache::NoCache);
    let response: Response =
        JsFuture::from(window().fetch_with_str_and_init(path, &options)).await?.unchecked_into();
    if !response.ok() {
        return Err(format!("{path}: HTTP {}", response.status()).into());
    }
    JsFuture::from(response.array_buffer()?).await
}
