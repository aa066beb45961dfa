//! What the page and a worker say to each other. Bytes cross as `Uint8Array`s.

use crate::run::RunError;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;
use wasm_bindgen::JsValue;

/// The first message, which `bootstrap.js` reads.
#[derive(Serialize)]
pub struct Start<'a> {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub module: JsValue,
    pub lock: &'a str,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub name: String,
    /// Left out where the worker already holds it.
    pub input: Option<Arc<ByteBuf>>,
    pub task: ByteBuf,
}

pub type Reply = Result<ByteBuf, RunError>;
