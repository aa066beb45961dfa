//! Reads the table, and sets its abnormal rates aside.

use super::settings::AreaSettings;
use super::verdict::Limits;
use crate::learn::features::{Examples, Feature};
use crate::learn::folds;
use crate::learn::range::Scale;
use crate::numeric::random::derive;
use crate::run::{Packed, Task};
use crate::study::error::StudyError;
use crate::study::input::{City, Source, TableSource};
use crate::table::error::TableError;
use crate::table::notes::Note;
use crate::table::target::Target;
use crate::table::texts::Texts;
use crate::table::{self, Table};
use serde::{Deserialize, Serialize};

/// With fewer, a fold's model and its range would rest on a handful of areas.
pub const LEAST_AREAS: usize = 30;
/// Ranking, selection and clustering use at most this many rows.
pub const SAMPLE_ROWS: usize = 5_000;

const SIMULATED_CITY: &[u8] = include_bytes!("../../../assets/simulated-city.csv");

/// What every later task reads.
#[derive(Serialize, Deserialize)]
pub struct Areas {
    pub settings: AreaSettings,
    pub id_column: Option<String>,
    pub ids: Texts,
    pub periods: Option<Texts>,
    /// Each row's area, numbered from 0. Rows with one ID are one area.
    pub groups: Vec<u32>,
    pub target: Target,
    pub feature_names: Vec<String>,
    pub features: Vec<Feature>,
    /// `None` for a target that is not a loss rate.
    pub limits: Option<Limits>,
    /// The rows that may be trained on and scored, in ascending order.
    pub usable: Vec<u32>,
    pub notes: Vec<Note>,
}

impl Areas {
    fn new(table: Table, settings: AreaSettings) -> Result<Self, StudyError> {
        let Table { ids, periods, target, features, notes } = table;
        let rows = target.values.len();
        let (id_column, ids) = match ids {
            Some((name, ids)) => (Some(name), ids),
            None => (None, (1..=rows).map(|row| row.to_string()).collect()),
        };
        let groups = groups_of(&ids);
        let limits = target.is_rate.then(|| Limits::for_rates(&target.values));
        let usable: Vec<u32> =
            (0..rows as u32).filter(|&row| is_usable(limits, target.values[row as usize])).collect();
        let areas = folds::group_count(&groups, &usable);
        if areas < LEAST_AREAS {
            return Err(StudyError::TooFewAreas { usable: areas, rows, is_rate: target.is_rate });
        }
        if usable.iter().all(|&row| target.values[row as usize] == target.values[usable[0] as usize]) {
            return Err(StudyError::ConstantTarget { column: target.name });
        }
        if features.is_empty() {
            return Err(TableError::NoFeatures.into());
        }
        let (feature_names, features) = features
            .into_iter()
            .map(|column| (column.name, Feature { values: column.values, levels: column.levels }))
            .unzip();
        Ok(Self {
            settings,
            id_column,
            ids,
            periods,
            groups,
            target,
            feature_names,
            features,
            limits,
            usable,
            notes,
        })
    }

    pub fn examples(&self) -> Examples<'_> {
        let scale =
            if self.target.is_rate && self.settings.logarithms { Scale::Logarithmic } else { Scale::Linear };
        Examples {
            features: self.features.iter().collect(),
            target: &self.target.values,
            scale,
            groups: &self.groups,
        }
    }

    pub fn all_rows(&self) -> Vec<u32> {
        (0..self.groups.len() as u32).collect()
    }

    /// The usable ones of `rows`.
    pub fn scored(&self, rows: &[u32]) -> Vec<u32> {
        rows.iter().copied().filter(|&row| is_usable(self.limits, self.target.values[row as usize])).collect()
    }

    /// The usable rows outside a fold, and all the rows in it. Abnormal rows are dealt into folds
    /// too, so that an area's fold does not depend on any rate.
    pub fn split(&self, fold: u8) -> (Vec<u32>, Vec<u32>) {
        let all = self.all_rows();
        let assignment = folds::assign(&self.groups, &all, self.settings.folds, self.seed_for("folds", 0));
        let (others, own) = folds::split(&all, &assignment, fold);
        (self.scored(&others), own)
    }

    pub fn seed_for(&self, purpose: &str, index: usize) -> u64 {
        derive(self.settings.seed.into(), purpose, index)
    }
}

fn is_usable(limits: Option<Limits>, value: f64) -> bool {
    limits.map_or(!value.is_nan(), |limits| !limits.is_abnormal(value))
}

/// A row with no ID is an area of its own.
fn groups_of(ids: &Texts) -> Vec<u32> {
    let (numbers, named) = ids.numbered();
    let mut spare = named as u32..;
    numbers.into_iter().filter_map(|number| number.or_else(|| spare.next())).collect()
}

#[derive(Serialize, Deserialize)]
pub struct Read(pub AreaSettings);

impl Task for Read {
    const NAME: &'static str = "read";
    type Input = TableSource;
    type Output = Result<Packed<Areas>, StudyError>;

    fn run(self, source: &TableSource) -> Self::Output {
        let bytes = match source {
            Source::Builtin(City) => SIMULATED_CITY,
            Source::File { bytes, .. } => bytes,
        };
        Ok(Packed::new(&Areas::new(table::read(bytes, &self.0.target)?, self.0)?)?)
    }
}
