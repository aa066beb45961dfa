//! The worker's side: answers each request with its task's output.

use crate::report;
use crate::run::host::{Handler, Host};
use crate::run::progress;
use crate::study;
use crate::web::browser::take_bytes;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

const HANDLERS: &[&[Handler]] = &[
    study::areas::HANDLERS,
    study::grid::HANDLERS,
    report::areas::HANDLERS,
    report::grid::HANDLERS,
    report::export::HANDLERS,
    study::record::HANDLERS,
];

pub fn listen() {
    console_error_panic_hook::set_once();
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (mut host, replies) = (Host::new(HANDLERS), scope.clone());
    let reports = scope.clone();
    progress::listen(move |share| drop(reports.post_message(&share.into())));
    // An error here is thrown, and reaches the page as the worker's `error` event.
    let on_message =
        Closure::<dyn FnMut(MessageEvent) -> Result<(), JsValue>>::new(move |event: MessageEvent| {
            answer(&mut host, &event.data().unchecked_into(), &replies)
        });
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}

/// A message is a task's name and a piece of its request.
fn answer(host: &mut Host, message: &Array, scope: &DedicatedWorkerGlobalScope) -> Result<(), JsValue> {
    let (name, piece) =
        (message.get(0).as_string().unwrap_or_default(), message.get(1).unchecked_into::<Uint8Array>());
    let Some(mut pieces) =
        host.receive(&name, &take_bytes(piece)).map_err(|_| JsError::new("a task was garbled"))?
    else {
        return scope.post_message(&JsValue::NULL);
    };
    pieces.try_for_each(|piece| {
        let piece = Uint8Array::from(&piece[..]);
        scope.post_message_with_transfer(&piece, &Array::of1(&piece.buffer()))
    })
}
