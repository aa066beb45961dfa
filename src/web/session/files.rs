//! Files that are dropped, chosen or pasted.

use super::{Session, Status};
use crate::study::address::Address;
use crate::study::error::StudyError;
use crate::study::input::{self, NamedBytes};
use crate::study::job::Job;
use crate::study::record::{Sealed, is_saved_study};

use crate::table::error::TableError;
use crate::web::browser;
use leptos::prelude::*;

impl Session {
    pub fn open_files(self, files: Vec<web_sys::File>) {
        if !files.is_empty() {
            self.open(browser::read(files));
        }
    }

    /// Whether the next files join the open table, or replace it.
    pub fn add_next_files(self, adds: bool) {
        self.adds.set_value(adds);
    }

    pub fn open(self, files: impl Future<Output = Result<Vec<NamedBytes>, StudyError>> + 'static) {
        let awaits_table = self.status.get_untracked() == Status::Failed(TableError::NoTable.into());
        let open =
            untrack(|| self.job()).filter(|_| std::mem::take(&mut *self.adds.write_value()) || awaits_table);
        let summarised = self.recorded.get_untracked().filter(|_| self.shows_summary.get_untracked());
        self.lesson.set(None);
        self.launch(async move {
            let mut files = files.await?;
            if files.iter().any(|file| is_saved_study(&file.1)) {
                let (_, bytes) = files.pop().filter(|_| files.is_empty()).ok_or(StudyError::MixedFiles)?;
                return self.unseal(Sealed::File(bytes)).await;
            }
            let mut address = match Address::parse(
                &summarised.as_ref().map_or_else(browser::fragment, |record| record.address.clone()),
            ) {
                Err(StudyError::UnknownPage(_)) => Address::Home,
                parsed => parsed?,
            };
            if summarised.is_none() {
                address.leave_its_data(&self.files.read_untracked());
            }
            let job = Job::for_files(&address, input::sort_out(files)?);
            let job = open.and_then(|open| job.added_to(&open)).unwrap_or(job);
            self.adopt(&job);
            self.recorded.set(summarised);
            Ok(Some(job))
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
            self.launch(async { Ok(Some(job)) });
        }
    }
}
