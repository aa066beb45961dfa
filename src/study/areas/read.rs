//! Reads the files, sets abnormal rates aside and deals the areas into folds.

use super::saved::{self, SavedModel};
use super::settings::{AreaSettings, Judging};
use super::verdict::Limits;
use crate::learn::features::{Examples, Feature};
use crate::learn::folds;
use crate::learn::range::Scale;
use crate::numeric::random::derive;
use crate::numeric::shared::Shared;
use crate::run::{Packed, Task, progress};
use crate::study::error::StudyError;
use crate::study::input::{CITY_NAME, City, Source, TableSource};
use crate::table::error::TableError;
use crate::table::features::{FeatureColumn, FeatureInfo};
use crate::table::findings::Finding;
use crate::table::target::Target;
use crate::table::{self, LEAST_AREAS, Reading, RowLabels, Table};
use serde::{Deserialize, Serialize};

/// Ranking, selection and clustering use at most this many rows.
pub const SAMPLE_ROWS: usize = 5_000;

pub(super) const SIMULATED_CITY: &[u8] = include_bytes!("../../../assets/simulated-city.csv");

/// What every later task reads.
#[derive(Serialize, Deserialize)]
pub struct Areas {
    pub settings: AreaSettings,
    pub rows: RowLabels,
    pub target: Target,
    pub infos: Vec<FeatureInfo>,
    pub features: Vec<Feature>,
    /// Whether each row may be trained on and scored.
    pub is_usable: Vec<bool>,
    /// Those rows, in ascending order.
    pub usable: Shared<u32>,
    /// Abnormal rows are dealt too, so that an area's fold does not depend on any rate.
    pub fold_of_row: Shared<u8>,
    pub findings: Vec<Finding>,
    pub reading: Reading,
}

pub fn usable_rows(target: &Target, rows: &RowLabels, judging: Judging) -> Vec<bool> {
    let limits = target.is_rate.then(|| Limits::new(&target.values, rows, judging));
    let is_usable = |(row, &value): (usize, &f64)| {
        limits.as_ref().map_or(!value.is_nan(), |limits| !limits.is_abnormal(value, rows, row))
    };
    target.values.iter().enumerate().map(is_usable).collect()
}

impl Areas {
    fn new(table: Table, mut settings: AreaSettings, saved: Option<&SavedModel>) -> Result<Self, StudyError> {
        let Table { rows, target, mut features, findings, reading } = table;
        let (is_usable, all) = (usable_rows(&target, &rows, settings.judging), 0..rows.areas.len() as u32);
        let usable: Shared<u32> = all.clone().filter(|&row| is_usable[row as usize]).collect();
        let areas = folds::group_count(&rows.areas, &usable);
        if areas < LEAST_AREAS {
            return Err(StudyError::TooFewAreas { usable: areas, rows: all.len(), is_rate: target.is_rate });
        }
        if usable.iter().all(|&row| target.values[row as usize] == target.values[usable[0] as usize]) {
            return Err(StudyError::ConstantTarget { column: target.name });
        }
        let seed = derive(settings.seed.into(), "folds", 0);
        let mut fold_of_row = folds::assign(
            &rows.areas,
            &all.collect::<Vec<_>>(),
            saved.map_or(settings.folds, SavedModel::folds),
            seed,
        );
        match saved {
            Some(saved) => {
                features = saved
                    .adopt(features, &rows, &target, &mut fold_of_row, &mut settings)
                    .map_err(StudyError::Model)?
            }
            None => features.retain(FeatureColumn::varies),
        }
        if features.is_empty() {
            return Err(TableError::NoFeatures.into());
        }
        let as_feature = |FeatureColumn { info, values }| {
            (
                Feature {
                    values: values.into(),
                    levels: info.levels.as_ref().map(|levels| levels.iter().len()),
                },
                info,
            )
        };
        let (features, infos) = features.into_iter().map(as_feature).unzip();
        Ok(Self {
            settings,
            rows,
            target,
            infos,
            features,
            is_usable,
            usable,
            fold_of_row: fold_of_row.into(),
            findings,
            reading,
        })
    }

    pub fn examples(&self) -> Examples<'_> {
        let scale =
            if self.target.is_rate && self.settings.logarithms { Scale::Logarithmic } else { Scale::Linear };
        Examples {
            features: self.features.iter().collect(),
            target: &self.target.values,
            scale,
            groups: &self.rows.areas,
        }
    }

    pub fn all_rows(&self) -> Vec<u32> {
        (0..self.is_usable.len() as u32).collect()
    }

    /// The usable ones of `rows`.
    pub fn scored(&self, rows: &[u32]) -> Vec<u32> {
        rows.iter().copied().filter(|&row| self.is_usable[row as usize]).collect()
    }

    /// The usable rows outside a fold, and all the rows in it.
    pub fn split(&self, fold: u8) -> (Vec<u32>, Vec<u32>) {
        let (others, own) = folds::split(&self.all_rows(), &self.fold_of_row, fold);
        (self.scored(&others), own)
    }

    pub fn seed_for(&self, purpose: &str, index: usize) -> u64 {
        derive(self.settings.seed.into(), purpose, index)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Read(pub AreaSettings);

impl Task for Read {
    const NAME: &'static str = "read";
    type Input = TableSource;
    /// With the model that was among the files, if one was.
    type Output = Result<(Packed<Areas>, Option<Vec<saved::SavedFold>>), StudyError>;

    fn run(self, sources: &TableSource) -> Self::Output {
        let files = sources.iter().map(|source| match source {
            Source::Builtin(City) => (CITY_NAME, SIMULATED_CITY),
            Source::File { name, bytes } => (name.as_str(), &bytes[..]),
        });
        let (models, tables): (Vec<_>, Vec<_>) = files.partition(|file| saved::is_model(file.1));
        let saved =
            models.last().map(|file| SavedModel::open(file.1)).transpose().map_err(StudyError::Model)?;
        let areas =
            Areas::new(table::read(&tables, &self.0.choices, &progress::report)?, self.0, saved.as_ref())?;
        Ok((Packed::new(&areas)?, saved.map(SavedModel::into_folds).transpose()?))
    }
}
