//! What the page is doing: its address, the user's files, the run in progress and the last result.

use super::browser;
use super::workers::pool::{Pool, Progress};

use crate::run::{Packed, RunError, Runner, Stage, Task};
use crate::study::address::Address;
use crate::study::error::StudyError;
use crate::study::input::{self, UserFiles};
use crate::study::job::{Job, StudyResult};
use crate::table::choices::Choices;
use crate::table::error::TableError;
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
    adds: StoredValue<bool>,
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
            adds: StoredValue::new(false),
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
        if !files.is_empty() {
            self.open(browser::read(files));
        }
    }

    /// Whether the next files join the open table, or replace it.
    pub fn add_next_files(self, adds: bool) {
        self.adds.set_value(adds);
    }

    pub fn open(self, files: impl Future<Output = Result<Vec<(String, Vec<u8>)>, StudyError>> + 'static) {
        let awaits_table = self.status.get_untracked() == Status::Failed(TableError::NoTable.into());
        let open =
            untrack(|| self.job()).filter(|_| std::mem::take(&mut *self.adds.write_value()) || awaits_table);
        self.launch(async move {
            let dropped = input::sort_out(files.await?)?;
            let mut address = match Address::parse(&browser::fragment()) {
                Err(StudyError::UnknownPage(_)) => Address::Home,
                parsed => parsed?,
            };
            // An answer about one file's marks or dates could silently misread the next.
            if let Address::Areas { settings, .. } = &mut address
                && self.files.read_untracked().table.is_some()
            {
                settings.choices =
                    Choices { roles: std::mem::take(&mut settings.choices.roles), ..Choices::default() };
            }
            let job = Job::for_files(&address, dropped);
            let job = open.and_then(|open| job.added_to(&open)).unwrap_or(job);
            self.adopt(&job);
            Ok(job)
        });
    }

    /// Whether the open table is a new one, and the last result is of another.
    pub fn can_add_to_last(self) -> bool {
        let last = self.outcome.get_untracked().map(|outcome| outcome.job);
        untrack(|| self.job()).zip(last).is_some_and(|(job, last)| job.can_add_to(&last))
    }

    pub fn add_to_last(self) {
        let last = self.outcome.get_untracked().map(|outcome| outcome.job);
        if let Some(job) = untrack(|| self.job()).zip(last).and_then(|(job, last)| job.added_to(&last)) {
            self.adopt(&job);
            self.launch(async { Ok(job) });
        }
    }

    /// Runs the area study with its table read in this way.
    pub fn choose(self, choices: Choices) {
        if let Address::Areas { sample, mut settings } = self.address.get_untracked() {
            settings.choices = choices;
            self.navigate(Address::Areas { sample, settings });
        }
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
        self.download_from(format!("losslab-{study}{ending}"), Packed::new(&result), task);
    }

    pub fn download_from<T>(self, name: String, input: Result<Packed<T::Input>, RunError>, task: T)
    where
        T: Task<Output = Result<ByteBuf, RunError>> + 'static,
    {
        let save = async move {
            let bytes = self.pool.get_value().one(Stage::Aside, &input?, task).await??;
            browser::download_bytes(&name, &bytes)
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
            let (pool, last) = (self.pool.get_value(), self.outcome.get_untracked());
            let result = match last {
                Some(last) => job.run_after(&*pool, &last.job, &last.result).await?,
                None => job.run(&*pool).await?,
            };
            self.outcome.set(Some(Outcome { result, job, total_ms: start.elapsed().as_secs_f64() * 1e3 }));
            Ok(())
        };
        spawn_local(async move {
            match Abortable::new(attempt, registration).await {
                // Findings or a model that are dropped alone are about the table on screen.
                Ok(Err(StudyError::Table(TableError::NoTable))) if self.can_add_to_last() => {
                    self.add_to_last()
                }
                Ok(ended) => self.status.set(ended.map_or_else(Status::Failed, |()| Status::Done)),
                Err(_) => {}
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
