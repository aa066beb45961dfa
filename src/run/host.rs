//! A worker's side of a runner: it keeps the latest input, and runs encoded tasks on it.

use super::{RunError, Task, decode, encode};
use std::any::Any;

type Outcome = Result<Vec<u8>, RunError>;
type Run = fn(&mut Box<dyn Any>, Option<Vec<u8>>, &[u8]) -> Outcome;

/// How to run one type of task.
pub struct Handler {
    name: &'static str,
    run: Run,
}

impl Handler {
    pub const fn of<T: Task>() -> Self {
        Self { name: T::NAME, run: run::<T> }
    }
}

fn run<T: Task>(held: &mut Box<dyn Any>, input: Option<Vec<u8>>, task: &[u8]) -> Outcome {
    if let Some(bytes) = input {
        // Frees the old input before the new one takes its memory.
        *held = Box::new(());
        *held = Box::new(decode::<T::Input>(&bytes)?);
    }
    encode(&decode::<T>(task)?.run(held.downcast_ref().ok_or(RunError::Garbled)?))
}

pub struct Host {
    handlers: &'static [&'static [Handler]],
    held: Box<dyn Any>,
}

impl Host {
    pub fn new(handlers: &'static [&'static [Handler]]) -> Self {
        Self { handlers, held: Box::new(()) }
    }

    /// With no `input`, the task runs on the one sent last.
    pub fn run(&mut self, name: &str, input: Option<Vec<u8>>, task: &[u8]) -> Outcome {
        let handler = self
            .handlers
            .iter()
            .copied()
            .flatten()
            .find(|handler| handler.name == name)
            .ok_or(RunError::Garbled)?;
        (handler.run)(&mut self.held, input, task)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde::{Deserialize, Serialize};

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
    fn keeps_the_input_between_tasks() {
        const HANDLERS: &[&[Handler]] = &[&[Handler::of::<Pick>()]];
        let mut host = Host::new(HANDLERS);
        let mut pick = |name, input: Option<&[u32]>, index| {
            decode::<u32>(&host.run(
                name,
                input.map(|input| encode(input).unwrap()),
                &encode(&Pick(index)).unwrap(),
            )?)
        };
        assert_eq!(pick("pick", None, 0), Err(RunError::Garbled));
        assert_eq!(pick("pick", Some(&[7, 8]), 0), Ok(7));
        assert_eq!(pick("pick", None, 1), Ok(8));
        assert_eq!(pick("pick", Some(&[5, 6]), 1), Ok(6));
        assert_eq!(pick("other", None, 0), Err(RunError::Garbled));
    }
}
