//! Work beside a study: warming up, downloads, and tasks that a part of the report asks for.

use super::{Outcome, Session, Status};
use crate::numeric::shared::Shared;
use crate::run::{Packed, RunError, Runner, Stage, Task};
use crate::study::address::Address;
use crate::study::areas::rehearsal::Rehearse;
use crate::study::areas::settings::AreaSettings;
use crate::study::fields::Settings;
use crate::study::job::StudyResult;
use crate::web::browser;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

impl Session {
    /// Starts the workers and, unless the user is quicker, has them rehearse. A failure shows when they are needed.
    pub(super) async fn warm_up(self) {
        browser::pause().await;
        let pool = self.pool.get_value();
        pool.warm_up().await;
        let address = self.address.get_untracked();
        if self.status.get_untracked() == Status::Idle
            && !matches!(address, Address::Grid { .. })
            && let Ok(settings) = Packed::new(&AreaSettings::preset(address.method_and_seed().0))
        {
            drop(pool.map(Stage::Aside, &settings, vec![Rehearse::Reading, Rehearse::Learning]).await);
        }
    }

    /// Runs a task beside the study, with no progress shown. A failure becomes the page's error.
    pub async fn aside<T: Task>(self, input: &Packed<T::Input>, task: T) -> Option<T::Output> {
        self.or_fail(self.pool.get_value().one(Stage::Aside, input, task).await)
    }

    /// Downloads what `task` writes of the last result, as `losslab-STUDY` and this ending.
    pub fn download<T>(self, ending: &'static str, task: T)
    where
        T: Task<Input = StudyResult, Output = Result<Shared<u8>, RunError>> + 'static,
    {
        let Some(Outcome { result, .. }) = self.outcome.get_untracked() else { return };
        let study = if matches!(result, StudyResult::Areas(_)) { "areas" } else { "grid" };
        self.download_from(format!("losslab-{study}{ending}"), Packed::new(&result), task);
    }

    pub fn download_from<T>(self, name: String, input: Result<Packed<T::Input>, RunError>, task: T)
    where
        T: Task<Output = Result<Shared<u8>, RunError>> + 'static,
    {
        let write = async move { self.pool.get_value().one(Stage::Aside, &input?, task).await? };
        self.download_when_written(name, write.boxed_local());
    }

    fn download_when_written(
        self,
        name: String,
        write: LocalBoxFuture<'static, Result<Shared<u8>, RunError>>,
    ) {
        let save = async move {
            let blob = browser::blob_of(&write.await?).await;
            blob.and_then(|blob| browser::download_content(&name, &blob))
                .map_err(|error| RunError::WorkerDied(browser::describe(&error)))
        };
        spawn_local(async move { _ = self.or_fail(save.await) });
    }

    pub fn or_fail<T>(self, outcome: Result<T, RunError>) -> Option<T> {
        let fail = |error: RunError| {
            self.stop();
            self.status.set(Status::Failed(error.into()));
        };
        outcome.map_err(fail).ok()
    }
}
