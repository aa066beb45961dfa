//! Links and saved studies: making them, and opening them.

use super::{Outcome, Session};
use crate::report::export::SaveStudy;
use crate::report::sharing::Comparison;
use crate::run::{Packed, RunError, Runner, Stage};
use crate::study::address::Address;
use crate::study::error::StudyError;
use crate::study::job::Job;
use crate::study::record::{self, Record, Sealed, Unseal};
use crate::web::browser;
use leptos::prelude::*;
use std::sync::Arc;

impl Session {
    /// `None` where it is only a summary, which is then shown.
    pub(super) async fn unseal(self, sealed: Sealed) -> Result<Option<Job>, StudyError> {
        let record = self.pool.get_value().one(Stage::Aside, &Packed::new(&sealed)?, Unseal).await??;
        let job = record.job()?;
        match &job {
            Some(job) => {
                // Back would otherwise lead to the link, and the link straight here again.
                if matches!(sealed, Sealed::Link(_)) {
                    browser::replace_fragment(&job.address().to_string());
                }
                self.adopt(job);
            }
            None => self.address.set(Address::parse(&record.address)?),
        }
        self.shows_summary.set(job.is_none());
        self.recorded.set(Some(Arc::new(Record { files: Vec::new(), ..record })));
        Ok(job)
    }

    /// Of what is on screen.
    pub fn record(self, with_data: bool) -> Result<Record, RunError> {
        match (self.outcome.get_untracked(), self.recorded.get_untracked()) {
            (_, Some(record)) if self.shows_summary.get_untracked() => Ok((*record).clone()),
            (Some(Outcome { job, result, fingerprint, .. }), _) => {
                Record::new(&job, fingerprint, &result, self.summary.get_value(), with_data)
            }
            _ => Err(RunError::Garbled),
        }
    }

    pub fn save_study(self) {
        let outcome = self.outcome.get_untracked().filter(|_| !self.shows_summary.get_untracked());
        let Some(record) = self.or_fail(self.record(true)) else { return };
        let total_ms = outcome.as_ref().map_or(0.0, |outcome| outcome.total_ms);
        self.download_from(
            "study.losslab".into(),
            Packed::new(&outcome.map(|outcome| outcome.result)),
            SaveStudy { record, total_ms },
        );
    }

    /// With the link or the saved study that the last result came from.
    pub fn comparison(self) -> Option<Comparison> {
        let (record, Outcome { fingerprint, result, .. }) = (self.recorded.get()?, self.outcome.get()?);
        Some(Comparison::of(&record, fingerprint, record::digest(&result)))
    }
}
