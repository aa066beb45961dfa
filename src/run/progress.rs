//! Lets one long task say how far it is.

use std::cell::OnceCell;

type Listener = Box<dyn Fn(f64)>;

thread_local! {
    static LISTENER: OnceCell<Listener> = const { OnceCell::new() };
}

/// For all the tasks that this thread will run.
pub fn listen(listener: impl Fn(f64) + 'static) {
    LISTENER.with(|slot| _ = slot.set(Box::new(listener)));
}

/// `share` is from 0 to 1.
pub fn report(share: f64) {
    LISTENER.with(|slot| slot.get().iter().for_each(|listener| listener(share)));
}
