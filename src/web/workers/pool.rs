//! Runs tasks on as many workers as there are cores. An idle worker takes the next task.

use super::link::Link;
use super::program::Program;
use crate::run::host::Request;
use crate::run::{Packed, Parcel, RunError, Runner, Stage, Task};
use crate::web::browser::describe;
use async_lock::{Mutex, Semaphore};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, try_join_all};
use leptos::prelude::window;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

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
    /// One for each worker, so that batches side by side share them.
    turns: Semaphore,
    /// The oldest first. One that has ended or is cancelled is gone.
    batches: RefCell<Vec<Weak<Cell<Progress>>>>,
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
            turns: Semaphore::new(size),
            batches: RefCell::default(),
            report: Box::new(report),
        }
    }

    /// Starts the workers before they are needed. A failure shows when they are.
    pub async fn warm_up(&self) {
        let start = async || {
            let turn = self.turns.acquire().await;
            self.take().await.map(|link| (link, turn))
        };
        let started = try_join_all((0..self.size).map(|_| start())).await;
        self.idle.borrow_mut().extend(started.into_iter().flatten().map(|(link, _)| link));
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

    /// Shows the progress of the oldest batch, so that the steps come in their order.
    fn report(&self) {
        self.batches.borrow_mut().retain(|batch| batch.strong_count() > 0);
        let oldest = self.batches.borrow().first().and_then(Weak::upgrade);
        oldest.into_iter().for_each(|batch| (self.report)(batch.get()));
    }

    /// It knows no task's type, so that the page holds its code once.
    fn run_batch<'a>(
        &'a self,
        stage: Stage,
        name: &'a str,
        input: &'a Parcel,
        tasks: Vec<Parcel>,
    ) -> LocalBoxFuture<'a, Result<Vec<Parcel>, RunError>> {
        async move {
            let count = tasks.len();
            let batch = Rc::new(Cell::new(Progress { stage, done: 0.0, tasks: count }));
            self.batches
                .borrow_mut()
                .extend((stage != Stage::Aside && count > 0).then(|| Rc::downgrade(&batch)));
            let done = Cell::new(0);
            let report = |share: f64| {
                batch.set(Progress { done: f64::from(done.get()) + share, ..batch.get() });
                self.report();
            };
            report(0.0);
            let (queue, outputs) =
                (RefCell::new(tasks.into_iter().enumerate()), RefCell::new(vec![None; count]));
            let next_task = || queue.borrow_mut().next();
            let work = async || {
                while let Some((index, task)) = next_task() {
                    let _turn = self.turns.acquire().await;
                    let mut link = self.take().await?;
                    let output = link.run(name, &Request { input: input.clone(), task }, &report).await?;
                    self.idle.borrow_mut().push(link);
                    outputs.borrow_mut()[index] = Some(output);
                    done.set(done.get() + 1);
                    report(0.0);
                }
                Ok::<_, RunError>(())
            };
            try_join_all((0..self.size.min(count)).map(|_| work())).await?;
            drop(batch);
            self.report();
            Ok(outputs.take().into_iter().flatten().collect())
        }
        .boxed_local()
    }
}

impl Runner for Pool {
    async fn map<T: Task>(
        &self,
        stage: Stage,
        input: &Packed<T::Input>,
        tasks: Vec<T>,
    ) -> Result<Vec<T::Output>, RunError> {
        let tasks = tasks.iter().map(Parcel::new).collect::<Result<_, _>>()?;
        self.run_batch(stage, T::NAME, &input.parcel, tasks).await?.iter().map(Parcel::open).collect()
    }
}
