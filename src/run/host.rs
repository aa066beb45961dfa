//! A worker's side of a runner: it keeps the latest input, and runs encoded tasks on it.

use super::wire::{Pieces, Wire};
use super::{Parcel, RunError, Task};
use crate::numeric::shared::Buffer;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub input: Parcel,
    pub task: Parcel,
}

/// A decoded input, and the bytes that it was decoded from.
type Held = Option<(Buffer, Box<dyn Any>)>;

/// How to run one type of task.
pub struct Handler {
    name: &'static str,
    run: fn(&mut Held, Request) -> Result<Parcel, RunError>,
}

impl Handler {
    pub const fn of<T: Task>() -> Self {
        Self { name: T::NAME, run: run::<T> }
    }
}

fn run<T: Task>(held: &mut Held, Request { input, task }: Request) -> Result<Parcel, RunError> {
    held.take_if(|(bytes, _)| !Arc::ptr_eq(bytes, input.body.buffer()));
    let (_, decoded) = match held {
        Some(held) => held,
        None => held.insert((input.body.buffer().clone(), Box::new(input.open::<T::Input>()?))),
    };
    Parcel::new(&task.open::<T>()?.run(decoded.downcast_ref().ok_or(RunError::Garbled)?))
}

pub struct Host {
    handlers: &'static [&'static [Handler]],
    wire: Wire,
    held: Held,
}

impl Host {
    pub fn new(handlers: &'static [&'static [Handler]]) -> Self {
        Self { handlers, wire: Wire::default(), held: None }
    }

    /// Takes a piece of a [`Request`] for the task of that name. The last one gives the output, as a [`Parcel`].
    pub fn receive(&mut self, name: &str, piece: &[u8]) -> Result<Option<Pieces>, RunError> {
        let Some(request) = self.wire.receive(piece)? else {
            // Frees the old input before a large one takes its memory.
            self.held = None;
            return Ok(None);
        };
        let handler = self.handlers.iter().copied().flatten().find(|handler| handler.name == name);
        let output = (handler.ok_or(RunError::Garbled)?.run)(&mut self.held, request.open()?)?;
        self.wire.reply(Parcel::new(&output)?).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Pick(usize);

    impl Task for Pick {
        const NAME: &'static str = "pick";
        type Input = Vec<u32>;
        type Output = u32;

        fn run(self, input: &Vec<u32>) -> u32 {
            input[self.0]
        }
    }

    #[test]
    fn runs_each_task_on_its_own_input() {
        const HANDLERS: &[&[Handler]] = &[&[Handler::of::<Pick>()]];
        let (mut host, mut wire) = (Host::new(HANDLERS), Wire::default());
        let mut pick = |name, input: &Parcel, index| {
            let request = Request { input: input.clone(), task: Parcel::new(&Pick(index))? };
            let piece = wire.request(Parcel::new(&request)?)?.next().unwrap();
            let reply = host.receive(name, &piece)?.unwrap().next().unwrap();
            wire.receive(&reply)?.unwrap().open::<Parcel>()?.open::<u32>()
        };
        let [first, second] = [[7u32, 8], [5, 6]].map(|input| Parcel::new(&input[..]).unwrap());
        assert_eq!(pick("pick", &first, 0), Ok(7));
        assert_eq!(pick("pick", &first, 1), Ok(8));
        assert_eq!(pick("pick", &second, 1), Ok(6));
        assert_eq!(pick("other", &second, 0), Err(RunError::Garbled));
    }
}
