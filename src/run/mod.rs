//! How a study hands out its work: as tasks that share one large input.

pub mod host;
mod packed;
pub mod progress;
mod stage;
pub mod wire;

pub use packed::{Packed, Parcel, decode, encode};
pub use stage::Stage;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A piece of work that can cross to a worker. Its output depends on nothing but it and its input.
pub trait Task: Serialize + DeserializeOwned {
    /// Unique among tasks.
    const NAME: &'static str;
    type Input: Serialize + DeserializeOwned + 'static;
    type Output: Serialize + DeserializeOwned;

    fn run(self, input: &Self::Input) -> Self::Output;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunError {
    /// The workers' program could not be fetched or compiled.
    Unavailable(String),
    WorkerDied(String),
    /// A message could not be encoded or decoded.
    Garbled,
}

/// Dropping a future of a runner cancels its tasks.
#[expect(async_fn_in_trait, reason = "a runner is used on one thread, so its futures need not be Send")]
pub trait Runner {
    /// The outputs are in the order of the tasks, whichever ends first.
    async fn map<T: Task>(
        &self,
        stage: Stage,
        input: &Packed<T::Input>,
        tasks: Vec<T>,
    ) -> Result<Vec<T::Output>, RunError>;

    async fn one<T: Task>(
        &self,
        stage: Stage,
        input: &Packed<T::Input>,
        task: T,
    ) -> Result<T::Output, RunError> {
        self.map(stage, input, vec![task]).await?.pop().ok_or(RunError::Garbled)
    }

    async fn maybe<T: Task>(
        &self,
        stage: Stage,
        input: &Packed<T::Input>,
        task: Option<T>,
    ) -> Result<Option<T::Output>, RunError> {
        Ok(self.map(stage, input, task.into_iter().collect()).await?.pop())
    }
}

/// Runs tasks in turn on the calling thread.
pub struct Serial;

impl Runner for Serial {
    async fn map<T: Task>(
        &self,
        _: Stage,
        input: &Packed<T::Input>,
        tasks: Vec<T>,
    ) -> Result<Vec<T::Output>, RunError> {
        let input = input.unpack()?;
        Ok(tasks.into_iter().map(|task| task.run(&input)).collect())
    }
}
