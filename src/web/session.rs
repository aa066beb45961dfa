//! What the page is doing: its address, the user's files, the run in progress and the last result.

use super::browser;
use super::workers::pool::{Pool, Progress};

use crate::run::{Packed, RunError, Runner, Stage, Task};
use crate::study::address::Address;
use crate::study::error::StudyError;
use crate::study::input::{self, UserFiles};
use crate::study::job::{Job, StudyResult};
use futures::future::{AbortHandle, Abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_bytes::ByteBuf;
use std::rc::Rc;
use web_time::Instant;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Idle,
    Working,
    Cancelled,
    Done,
    Failed(StudyError),
}

#[derive(Clone)]
pub struct Outcome {
    pub result: StudyResult,
    pub job: Job,
    pub total_ms: f64,
}

#[derive(Clone, Copy)]
pub struct Session {
    /// The last valid address.
    pub address: RwSignal<Address>,
    pub files: RwSignal<UserFiles>,
    pub status: RwSignal<Status>,
    pub progress: RwSignal<Option<Progress>>,
    pub outcome: RwSignal<Option<Outcome>>,
    /// The stage whose result to scroll to, once it is on screen.
    pub reveal: RwSignal<Option<Stage>>,
    pool: StoredValue<Rc<Pool>, LocalStorage>,
    running: StoredValue<Option<AbortHandle>>,
}

impl Session {
    pub fn start() -> Self {
        let progress = RwSignal::new(None);
        let pool = Rc::new(Pool::new(move |now: Progress| {
            if now.stage != Stage::Aside {
                progress.set(Some(now));
            }
        }));
        let session = Self {
            address: RwSignal::new(Address::Home),
            files: RwSignal::default(),
            status: RwSignal::new(Status::Idle),
            progress,
            outcome: RwSignal::new(None),
            reveal: RwSignal::new(None),
            pool: StoredValue::new_local(Rc::clone(&pool)),
            running: StoredValue::new(None),
        };
        session.follow_address();
        if session.status.get_untracked() != Status::Working {
            spawn_local(async move { pool.warm_up().await });
        }
        session
    }

    /// Runs what the browser's address asks for.
    pub fn follow_address(self) {
        self.stop();
        match Address::parse(&browser::fragment()) {
            Ok(address) => self.go(address),
            Err(error) => self.status.set(Status::Failed(error)),
        }
    }

    /// What the address and the files ask for.
    pub fn job(self) -> Option<Job> {
        Job::new(&self.address.read(), &self.files.read())
    }

    pub fn navigate(self, address: Address) {
        browser::push_fragment(&address.to_string());
        self.go(address);
    }

    pub fn open_files(self, files: Vec<web_sys::File>) {
        if files.is_empty() {
            return;
        }
        self.launch(async move {
            let dropped = input::sort_out(browser::read(files).await?)?;
            let address = match Address::parse(&browser::fragment()) {
                Err(StudyError::UnknownPage(_)) => Address::Home,
                parsed => parsed?,
            };
            let job = Job::for_files(&address, dropped);
            self.adopt(&job);
            Ok(job)
        });
    }

    pub fn cancel(self) {
        self.stop();
        self.status.set(Status::Cancelled);
    }

    /// Goes back to the last result, with the files and the address that gave it.
    pub fn restore(self) {
        if let Some(outcome) = self.outcome.get_untracked() {
            self.stop();
            self.adopt(&outcome.job);
            self.status.set(Status::Done);
        }
    }

    /// Runs a task beside the study, with no progress shown. A failure becomes the page's error.
    pub async fn aside<T: Task>(self, input: &Packed<T::Input>, task: T) -> Option<T::Output> {
        self.or_fail(self.pool.get_value().one(Stage::Aside, input, task).await)
    }

    /// Downloads what `task` writes of the last result, as `losslab-STUDY` and this ending.
    pub fn download<T>(self, ending: &'static str, task: T)
    where
        T: Task<Input = StudyResult, Output = Result<ByteBuf, RunError>> + 'static,
    {
        let Some(Outcome { result, .. }) = self.outcome.get_untracked() else { return };
        let study = if matches!(result, StudyResult::Areas(_)) { "areas" } else { "grid" };
        let save = async move {
            let bytes = self.pool.get_value().one(Stage::Aside, &Packed::new(&result)?, task).await??;
            browser::download_bytes(&format!("losslab-{study}{ending}"), &bytes)
                .map_err(|error| RunError::WorkerDied(browser::describe(&error)))
        };
        spawn_local(async move { _ = self.or_fail(save.await) });
    }

    fn or_fail<T>(self, outcome: Result<T, RunError>) -> Option<T> {
        let fail = |error: RunError| {
            self.stop();
            self.status.set(Status::Failed(error.into()));
        };
        outcome.map_err(fail).ok()
    }

    fn go(self, address: Address) {
        let job = self.files.with_untracked(|files| Job::new(&address, files));
        self.address.set(address);
        match job {
            Some(job) => self.launch(async move { Ok(job) }),
            None => {
                self.stop();
                self.status.set(Status::Idle);
            }
        }
    }

    fn stop(self) {
        self.running.update_value(|running| running.take().iter().for_each(AbortHandle::abort));
    }

    /// Replaces the run in progress, so that no stale result can arrive.
    fn launch(self, job: impl Future<Output = Result<Job, StudyError>> + 'static) {
        self.stop();
        let (start, (handle, registration)) = (Instant::now(), AbortHandle::new_pair());
        self.running.set_value(Some(handle));
        self.progress.set(None);
        self.status.set(Status::Working);
        let attempt = async move {
            let job = job.await?;
            let result = job.run(&*self.pool.get_value()).await?;
            self.outcome.set(Some(Outcome { result, job, total_ms: start.elapsed().as_secs_f64() * 1e3 }));
            Ok(())
        };
        spawn_local(async move {
            if let Ok(ended) = Abortable::new(attempt, registration).await {
                self.status.set(ended.map_or_else(Status::Failed, |()| Status::Done));
            }
        });
    }

    /// Makes the address and the files those of `job`.
    fn adopt(self, job: &Job) {
        self.files.update(|files| job.keep_files(files));
        browser::push_fragment(&job.address().to_string());
        self.address.set(job.address());
    }
}
