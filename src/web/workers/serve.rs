//! The worker's side: answers each request with its task's output.

use super::message::{Reply, Request};
use crate::report;
use crate::report::export::{Export, SaveStudy};
use crate::run::host::{Handler, Host};
use crate::run::{RunError, progress};
use crate::study;
use crate::study::record::{MakeLink, Unseal};
use std::sync::Arc;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

const HANDLERS: &[&[Handler]] = &[
    study::areas::HANDLERS,
    study::grid::HANDLERS,
    report::grid::HANDLERS,
    &[
        Handler::of::<Export>(),
        Handler::of::<SaveStudy>(),
        Handler::of::<MakeLink>(),
        Handler::of::<Unseal>(),
    ],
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
            replies.post_message(&serde_wasm_bindgen::to_value(&answer(&mut host, event.data()))?)
        });
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}

fn answer(host: &mut Host, message: JsValue) -> Reply {
    let Request { name, input, task } =
        serde_wasm_bindgen::from_value(message).map_err(|_| RunError::Garbled)?;
    Ok(host.run(&name, input.map(|input| Arc::unwrap_or_clone(input).into_vec()), &task)?.into())
}
