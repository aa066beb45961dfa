//! What the page is doing: its address, the user's files, the run in progress and the last result.

mod aside;
mod files;
mod records;

use super::workers::pool::{Pool, Progress};
use super::{browser, storage};
use crate::report::lessons::Lesson;
use crate::run::Stage;
use crate::study::address::Address;
use crate::study::error::StudyError;
use crate::study::input::UserFiles;
use crate::study::job::{Job, StudyResult};
use crate::study::record::{self, Record, Sealed, Summary, is_link};
use crate::table::choices::Choices;
use crate::table::error::TableError;
use futures::future::{AbortHandle, Abortable, try_join};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::rc::Rc;
use std::sync::Arc;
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
    /// Of the user's files.
    pub fingerprint: Option<u32>,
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
    /// The answer on screen, for a link to hold.
    pub summary: StoredValue<Summary>,
    /// The link or the saved study that was opened, until something else is run.
    pub recorded: RwSignal<Option<Arc<Record>>>,
    /// Whether that has no data, so that its summary stands in for a report.
    pub shows_summary: RwSignal<bool>,
    /// It lasts until another address, a link or a file is opened.
    pub lesson: RwSignal<Option<Lesson>>,
    pool: StoredValue<Rc<Pool>, LocalStorage>,
    running: StoredValue<Option<AbortHandle>>,
    adds: StoredValue<bool>,
}

impl Session {
    pub fn start() -> Self {
        let progress = RwSignal::new(None);
        let pool = Rc::new(Pool::new(move |now| progress.set(Some(now))));
        let session = Self {
            address: RwSignal::new(Address::Home),
            files: RwSignal::default(),
            status: RwSignal::new(Status::Idle),
            progress,
            outcome: RwSignal::new(None),
            reveal: RwSignal::new(None),
            lesson: RwSignal::new(None),
            pool: StoredValue::new_local(pool),
            running: StoredValue::new(None),
            adds: StoredValue::new(false),
            summary: StoredValue::default(),
            recorded: RwSignal::new(None),
            shows_summary: RwSignal::new(false),
        };
        session.follow_address();
        if untrack(|| session.job()).is_none() {
            // The first screen does not wait for the workers' program.
            request_animation_frame(move || spawn_local(session.warm_up()));
        }
        session
    }

    /// Runs what the browser's address asks for.
    pub fn follow_address(self) {
        self.stop();
        let fragment = browser::fragment();
        self.lesson.set(Lesson::in_address(&fragment));
        match Address::parse(&fragment) {
            _ if is_link(&fragment) => self.launch(self.unseal(Sealed::Link(fragment))),
            Ok(address) => self.go(address),
            Err(error) => self.status.set(Status::Failed(error)),
        }
    }

    /// What the address and the files ask for.
    pub fn job(self) -> Option<Job> {
        Job::new(&self.address.read(), &self.files.read()).filter(|_| !self.shows_summary.get())
    }

    pub fn navigate(self, address: Address) {
        browser::push_fragment(&address.to_string());
        self.go(address);
    }

    /// Runs the area study with its table read in this way.
    pub fn choose(self, choices: Choices) {
        if let Address::Areas { sample, mut settings } = self.address.get_untracked() {
            settings.choices = choices;
            self.navigate(Address::Areas { sample, settings });
        }
    }

    pub fn run_again(self) {
        let lesson = self.lesson.get_untracked();
        self.follow_address();
        self.lesson.set(lesson);
    }

    pub fn end_lesson(self) {
        self.lesson.set(None);
        browser::replace_fragment(&self.address.read_untracked().to_string());
    }

    pub fn cancel(self) {
        self.stop();
        self.status.set(Status::Cancelled);
    }

    /// Goes back to the last result, with the files and the address that gave it.
    pub fn restore(self) {
        if let Some(outcome) = self.outcome.get_untracked() {
            self.stop();
            self.forget_record();
            self.adopt(&outcome.job);
            self.status.set(Status::Done);
        }
    }

    fn go(self, address: Address) {
        let job = self.files.with_untracked(|files| Job::new(&address, files));
        self.address.set(address.clone());
        match job {
            Some(job) => self.launch(async { Ok(Some(job)) }),
            None if address == Address::Home => {
                self.stop();
                self.forget_record();
                self.status.set(Status::Idle);
            }
            None => self.launch(async move {
                let job = Job::of_stored(&address, storage::load(&address).await)?;
                self.files.update(|files| job.iter().for_each(|job| job.keep_files(files)));
                Ok(job)
            }),
        }
    }

    fn forget_record(self) {
        self.recorded.set(None);
        self.shows_summary.set(false);
    }

    fn stop(self) {
        self.running.update_value(|running| running.take().iter().for_each(AbortHandle::abort));
    }

    /// Replaces the run in progress, so that no stale result can arrive.
    fn launch(self, job: impl Future<Output = Result<Option<Job>, StudyError>> + 'static) {
        self.stop();
        let (start, (handle, registration)) = (Instant::now(), AbortHandle::new_pair());
        self.running.set_value(Some(handle));
        self.forget_record();
        self.progress.set(None);
        self.status.set(Status::Working);
        let attempt = async move {
            let Some(job) = job.await? else {
                return Ok(if self.shows_summary.get_untracked() { Status::Done } else { Status::Idle });
            };
            self.outcome.set(Some(self.run(job, start).await?));
            Ok(Status::Done)
        };
        spawn_local(async move {
            match Abortable::new(attempt, registration).await {
                // Findings or a model that are dropped alone are about the table on screen.
                Ok(Err(StudyError::Table(TableError::NoTable))) if self.can_add_to_last() => {
                    self.add_to_last()
                }
                Ok(ended) => self.status.set(ended.unwrap_or_else(Status::Failed)),
                Err(_) => {}
            }
        });
    }

    /// New files are made ready to keep while the workers are busy, and are kept if the study ends well.
    async fn run(self, job: Job, start: Instant) -> Result<Outcome, StudyError> {
        let (pool, last) = (self.pool.get_value(), self.outcome.get_untracked());
        let study = async {
            match &last {
                Some(last) => job.run_after(&*pool, &last.job, &last.result).await,
                None => job.run(&*pool).await,
            }
        };
        let same_files = last.as_ref().filter(|last| job.shares_files_with(&last.job));
        let new_files = if same_files.is_some() { Vec::new() } else { job.stored_files()? };
        let prepare = async {
            Ok((record::fingerprint(&new_files, browser::pause).await, storage::prepare(&new_files).await))
        };
        let (result, (new, prepared)) = try_join(study, prepare).await?;
        let total_ms = start.elapsed().as_secs_f64() * 1e3;
        if let Some(fingerprint) = new {
            storage::keep(&job.address(), prepared, fingerprint).await;
        }
        Ok(Outcome { fingerprint: same_files.map_or(new, |last| last.fingerprint), result, job, total_ms })
    }

    /// Makes the address and the files those of `job`.
    fn adopt(self, job: &Job) {
        self.files.update(|files| job.keep_files(files));
        browser::push_fragment(&job.address().to_string());
        self.address.set(job.address());
    }
}
