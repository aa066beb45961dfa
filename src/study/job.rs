//! Which study to run, on what and how: an address together with the user's files.

use super::address::Address;
use super::areas::result::AreaResult;
use super::areas::{self, settings::AreaSettings};
use super::error::StudyError;
use super::fields::Settings;
use super::grid::result::GridResult;
use super::grid::{self, settings::GridSettings};
use super::input::{City, Dropped, Files, NetworkSources, Source, StoredFile, TableSource, UserFiles};
use crate::grid::builtin::Builtin;
use crate::run::{Packed, RunError, Runner, Stage};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub enum StudyResult {
    Areas(Arc<AreaResult>),
    Grid(Arc<GridResult>),
}

#[derive(Clone)]
pub enum Job {
    Sample(Box<AreaSettings>),
    Table(Arc<Files<TableSource>>, Box<AreaSettings>),
    Cases(Vec<Builtin>, Box<GridSettings>),
    Networks(Arc<Files<NetworkSources>>, Box<GridSettings>),
}

impl Job {
    /// `None` where there is nothing to study.
    pub fn new(address: &Address, files: &UserFiles) -> Option<Self> {
        Some(match address.clone() {
            Address::Home => return None,
            Address::Areas { sample: true, settings } => Self::Sample(settings),
            Address::Areas { settings, .. } => Self::Table(files.table.clone()?, settings),
            Address::Grid { cases, settings } if cases.is_empty() => {
                Self::Networks(files.networks.clone()?, settings)
            }
            Address::Grid { cases, settings } => Self::Cases(cases, settings),
        })
    }

    /// Studies dropped files with those settings of `address` that apply to them.
    pub fn for_files(address: &Address, dropped: Dropped) -> Self {
        let (method, seed) = address.method_and_seed();
        match (dropped, address.clone()) {
            (Dropped::Table(table), Address::Areas { settings, .. }) => Self::Table(table, settings),
            (Dropped::Table(table), _) => {
                Self::Table(table, Box::new(AreaSettings { seed, ..Settings::preset(method) }))
            }
            (Dropped::Networks(networks), Address::Grid { settings, .. }) => {
                Self::Networks(networks, settings)
            }
            (Dropped::Networks(networks), _) => {
                Self::Networks(networks, Box::new(GridSettings { seed, ..Settings::preset(method) }))
            }
        }
    }

    pub fn address(&self) -> Address {
        match self.clone() {
            Self::Sample(settings) => Address::Areas { sample: true, settings },
            Self::Table(_, settings) => Address::Areas { sample: false, settings },
            Self::Cases(cases, settings) => Address::Grid { cases, settings },
            Self::Networks(_, settings) => Address::Grid { cases: Vec::new(), settings },
        }
    }

    pub fn stages(&self) -> Vec<Stage> {
        match self {
            Self::Sample(settings) | Self::Table(_, settings) => areas::stages(settings),
            Self::Cases(_, settings) | Self::Networks(_, settings) => grid::stages(settings),
        }
    }

    /// Makes this job's files the ones that an address without built-in data refers to.
    pub fn keep_files(&self, files: &mut UserFiles) {
        match self {
            Self::Table(table, _) => files.table = Some(Arc::clone(table)),
            Self::Networks(networks, _) => files.networks = Some(Arc::clone(networks)),
            Self::Sample(_) | Self::Cases(..) => {}
        }
    }

    /// As [`Self::new`], with files that [`Self::stored_files`] gave.
    pub fn of_stored(address: &Address, stored: Vec<StoredFile>) -> Result<Option<Self>, StudyError> {
        let mut files = UserFiles::default();
        match address {
            _ if stored.is_empty() => {}
            Address::Grid { .. } => files.networks = Some(Arc::new(Files::of_stored(stored, None)?)),
            _ => files.table = Some(Arc::new(Files::of_stored(stored, Some(City))?)),
        }
        Ok(Self::new(address, &files))
    }

    /// None for built-in data.
    pub fn stored_files(&self) -> Result<Vec<StoredFile>, RunError> {
        match self {
            Self::Table(files, _) => files.stored(),
            Self::Networks(files, _) => files.stored(),
            Self::Sample(_) | Self::Cases(..) => Ok(Vec::new()),
        }
    }

    pub fn has_own_files(&self) -> bool {
        matches!(self, Self::Table(..) | Self::Networks(..))
    }

    pub fn shares_files_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Table(own, _), Self::Table(other, _)) => Arc::ptr_eq(own, other),
            (Self::Networks(own, _), Self::Networks(other, _)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    pub fn can_add_to(&self, earlier: &Self) -> bool {
        matches!((self, earlier), (Self::Table(..), Self::Table(..) | Self::Sample(_)))
            && !self.shares_files_with(earlier)
    }

    /// This job's tables after those of an earlier one, with that one's settings.
    pub fn added_to(&self, earlier: &Self) -> Option<Self> {
        let Self::Table(newer, _) = self else { return None };
        let (files, settings) = match earlier {
            Self::Sample(settings) => (Files::city().and_then(|city| city.and(newer)), settings),
            Self::Table(older, settings) => (older.and(newer), settings),
            _ => return None,
        };
        Some(Self::Table(Arc::new(files.ok()?), settings.clone()))
    }

    /// Gives what [`Self::run`] does, but keeps the earlier job's models where they would not change.
    pub async fn run_after(
        &self,
        runner: &impl Runner,
        earlier: &Self,
        result: &StudyResult,
    ) -> Result<StudyResult, StudyError> {
        let settings = match (self, earlier) {
            (Self::Sample(new), Self::Sample(old)) => Some((new, old)),
            (Self::Table(files, new), Self::Table(same, old)) if Arc::ptr_eq(files, same) => Some((new, old)),
            _ => None,
        };
        if let (Some((new, old)), StudyResult::Areas(result)) = (settings, result)
            && **new == (AreaSettings { judging: new.judging, ..(**old).clone() })
            && let Some(result) = areas::judge::again(runner, result, new.judging).await?
        {
            return Ok(StudyResult::Areas(Arc::new(result)));
        }
        self.run(runner).await
    }

    pub async fn run(&self, runner: &impl Runner) -> Result<StudyResult, StudyError> {
        let areas = async |source: &Packed<TableSource>, settings| {
            areas::run(runner, source, settings).await.map(Arc::new).map(StudyResult::Areas)
        };
        let grid = async |sources: &Packed<NetworkSources>, count, settings| {
            grid::run(runner, sources, count, settings).await.map(Arc::new).map(StudyResult::Grid)
        };
        match self {
            Self::Sample(settings) => areas(&Files::city()?.content, settings).await,
            Self::Table(table, settings) => areas(&table.content, settings).await,
            Self::Cases(cases, settings) => {
                grid(
                    &Packed::new(&cases.iter().copied().map(Source::Builtin).collect())?,
                    cases.len(),
                    settings,
                )
                .await
            }
            Self::Networks(networks, settings) => {
                grid(&networks.content, networks.names.len(), settings).await
            }
        }
    }
}
