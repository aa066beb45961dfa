//! Runs tasks on as many workers as there are cores. An idle worker takes the next task.

use super::link::Link;
use super::program::Program;
use crate::run::{Packed, RunError, Runner, Stage, Task, decode, encode};
use crate::web::browser::describe;
use futures::future::try_join_all;
use futures::lock::Mutex;
use leptos::prelude::window;
use std::cell::{Cell, RefCell};

/// Each worker holds its own copy of the input, so more cost memory for little gain.
const MOST_WORKERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub stage: Stage,
    /// With the share of a task that reports its own progress.
    pub done: f64,
    pub tasks: usize,
}

pub struct Pool {
    size: usize,
    program: Mutex<Option<Program>>,
    idle: RefCell<Vec<Link>>,
    spawned: Cell<usize>,
    report: Box<dyn Fn(Progress)>,
}

impl Pool {
    pub fn new(report: impl Fn(Progress) + 'static) -> Self {
        let size = (window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS);
        Self {
            size,
            program: Mutex::new(None),
            idle: RefCell::default(),
            spawned: Cell::new(0),
            report: Box::new(report),
        }
    }

    /// Starts the workers before they are needed. A failure shows when they are.
    pub async fn warm_up(&self) {
        let links = try_join_all((0..self.size).map(|_| self.take())).await;
        links.into_iter().flatten().for_each(|link| self.give_back(link));
    }

    async fn program(&self) -> Result<Program, RunError> {
        let mut slot = self.program.lock().await;
        let program = match slot.take() {
            Some(program) => program,
            None => Program::load().await.map_err(|error| RunError::Unavailable(describe(&error)))?,
        };
        Ok(slot.insert(program).clone())
    }

    async fn take(&self) -> Result<Link, RunError> {
        self.idle.borrow_mut().retain_mut(|link| !link.died_while_idle());
        let idle = self.idle.borrow_mut().pop();
        match idle {
            Some(link) => Ok(link),
            None => Link::spawn(&self.program().await?, self.spawned.replace(self.spawned.get() + 1)).await,
        }
    }

    fn give_back(&self, link: Link) {
        let mut idle = self.idle.borrow_mut();
        if idle.len() < self.size {
            idle.push(link);
        }
    }
}

impl Runner for Pool {
    async fn map<T: Task>(
        &self,
        stage: Stage,
        input: &Packed<T::Input>,
        tasks: Vec<T>,
    ) -> Result<Vec<T::Output>, RunError> {
        if tasks.is_empty() {
            return Ok(Vec::new());
        }
        let (count, done) = (tasks.len(), Cell::new(0));
        let report =
            |share: f64| (self.report)(Progress { stage, done: f64::from(done.get()) + share, tasks: count });
        report(0.0);
        let queue = RefCell::new(tasks.into_iter().enumerate());
        let next_task = || queue.borrow_mut().next();
        let work = async || {
            let (mut link, mut outputs) = (self.take().await?, Vec::new());
            while let Some((index, task)) = next_task() {
                outputs.push((
                    index,
                    decode::<T::Output>(&link.run(T::NAME, input.bytes(), encode(&task)?, &report).await?)?,
                ));
                done.set(done.get() + 1);
                report(0.0);
            }
            self.give_back(link);
            Ok::<_, RunError>(outputs)
        };
        let mut outputs: Vec<_> =
            try_join_all((0..self.size.min(count)).map(|_| work())).await?.into_iter().flatten().collect();
        outputs.sort_by_key(|(index, _)| *index);
        Ok(outputs.into_iter().map(|(_, output)| output).collect())
    }
}
