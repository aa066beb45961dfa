//! The page's link to one worker. Dropping it terminates the worker, which is how work is cancelled.

use super::program::Program;
use crate::run::host::Request;
use crate::run::wire::Wire;
use crate::run::{Parcel, RunError};
use crate::web::browser::{describe, take_bytes};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use js_sys::{Array, Uint8Array};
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
    wire: Wire,
    listener: Closure<dyn FnMut(Event)>,
}

impl Link {
    /// `number` differs for each worker of a page.
    pub async fn spawn(program: &Program, number: usize) -> Result<Self, RunError> {
        let worker =
            Worker::new(&program.script_url).map_err(|error| RunError::Unavailable(describe(&error)))?;
        let (sender, signals) = unbounded();
        let mut link = Self { worker, signals, wire: Wire::default(), listener: listener(sender.clone()) };
        link.listen(true);
        let lock = format!("{} {number}", program.script_url);
        // `bootstrap.js` reads this first message.
        link.post(&Array::of2(&program.module, &(&lock).into()), &Array::new())?;
        if link.next_signal().await?.is_truthy() {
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
        request: &Request,
        progress: &dyn Fn(f64),
    ) -> Result<Parcel, RunError> {
        let mut pieces = self.wire.request(Parcel::new(request)?)?;
        while let Some(piece) = pieces.next() {
            let piece = Uint8Array::from(&piece[..]);
            self.post(&Array::of2(&name.into(), &piece), &Array::of1(&piece.buffer()))?;
            if !pieces.is_done() {
                // The worker asks for the next, and the page is free meanwhile.
                self.next_signal().await?;
            }
        }
        loop {
            let signal = self.next_signal().await?;
            if let Some(share) = signal.as_f64() {
                progress(share);
            } else if let Some(output) = self.wire.receive(&take_bytes(signal.unchecked_into()))? {
                return output.open();
            }
        }
    }

    /// An idle worker says nothing unless it has died.
    pub fn died_while_idle(&mut self) -> bool {
        self.signals.try_recv().is_ok()
    }

    fn post(&self, message: &Array, moved: &Array) -> Result<(), RunError> {
        self.worker
            .post_message_with_transfer(message, moved)
            .map_err(|error| RunError::WorkerDied(describe(&error)))
    }

    async fn next_signal(&mut self) -> Result<JsValue, RunError> {
        self.signals.next().await.ok_or(RunError::Garbled)?.map_err(RunError::WorkerDied)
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
