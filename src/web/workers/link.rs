//! The page's link to one worker. Dropping it terminates the worker, which is how work is cancelled.

use super::message::{Reply, Request, Start};
use super::program::Program;
use crate::run::RunError;
use crate::web::browser::describe;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use serde::Serialize;
use serde_bytes::ByteBuf;
use std::sync::{Arc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, MessageEvent, Worker};

#[wasm_bindgen]
extern "C" {
    // web-sys has Web Locks only behind its flag for unstable APIs.
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, granted: JsValue);
}

/// A message from the worker, or why it died.
type Signal = Result<JsValue, String>;

pub struct Link {
    worker: Worker,
    signals: UnboundedReceiver<Signal>,
    /// The input that the worker holds. Being weak, it keeps the address from being used again.
    held: Weak<ByteBuf>,
    listener: Closure<dyn FnMut(Event)>,
}

impl Link {
    /// `number` differs for each worker of a page.
    pub async fn spawn(program: &Program, number: usize) -> Result<Self, RunError> {
        let worker =
            Worker::new(&program.script_url).map_err(|error| RunError::Unavailable(describe(&error)))?;
        let (sender, signals) = unbounded();
        let mut link = Self { worker, signals, held: Weak::new(), listener: listener(sender.clone()) };
        link.listen(true);
        let lock = format!("{} {number}", program.script_url);
        if link.exchange(&Start { module: program.module.clone(), lock: &lock }, &|_| {}).await?.is_truthy() {
            // Nobody listens any more once the page itself has ended the worker.
            request_lock(
                &lock,
                Closure::once_into_js(move || drop(sender.unbounded_send(Err("it was shut down".into())))),
            );
        }
        Ok(link)
    }

    pub async fn run(
        &mut self,
        name: &str,
        input: &Arc<ByteBuf>,
        task: Vec<u8>,
        progress: &dyn Fn(f64),
    ) -> Reply {
        let is_new = !std::mem::replace(&mut self.held, Arc::downgrade(input)).ptr_eq(&self.held);
        let request =
            Request { name: name.into(), input: is_new.then(|| Arc::clone(input)), task: task.into() };
        serde_wasm_bindgen::from_value(self.exchange(&request, progress).await?)
            .map_err(|_| RunError::Garbled)?
    }

    /// An idle worker says nothing unless it has died.
    pub fn died_while_idle(&mut self) -> bool {
        self.signals.try_recv().is_ok()
    }

    /// Any numbers before the answer say how far the task is.
    async fn exchange(
        &mut self,
        message: &impl Serialize,
        progress: &dyn Fn(f64),
    ) -> Result<JsValue, RunError> {
        let message = serde_wasm_bindgen::to_value(message).map_err(|_| RunError::Garbled)?;
        self.worker.post_message(&message).map_err(|error| RunError::WorkerDied(describe(&error)))?;
        loop {
            let answer = self.signals.next().await.ok_or(RunError::Garbled)?.map_err(RunError::WorkerDied)?;
            let Some(share) = answer.as_f64() else { return Ok(answer) };
            progress(share);
        }
    }

    fn listen(&self, on: bool) {
        let listener = on.then(|| self.listener.as_ref().unchecked_ref());
        self.worker.set_onmessage(listener);
        self.worker.set_onmessageerror(listener);
        self.worker.set_onerror(listener);
    }
}

fn listener(sender: UnboundedSender<Signal>) -> Closure<dyn FnMut(Event)> {
    Closure::new(move |event: Event| {
        // The page reports the error itself.
        event.prevent_default();
        let signal = match event.type_().as_str() {
            "message" => Ok(event.unchecked_into::<MessageEvent>().data()),
            kind => Err(event.dyn_ref::<ErrorEvent>().map_or_else(|| kind.into(), ErrorEvent::message)),
        };
        drop(sender.unbounded_send(signal));
    })
}

impl Drop for Link {
    fn drop(&mut self) {
        self.listen(false);
        self.worker.terminate();
    }
}
