//! Reads the table, and sets its abnormal rates aside.

use super::verdict::Limits;
use crate::learn::features::{Examples, Feature};
use crate::learn::range::Scale;
use crate::numeric::random::{derive, sample};
use crate::run::{Packed, Task};
use crate::study::error::StudyError;
use crate::study::input::{City, Source, TableSource};
use crate::table::error::TableError;
use crate::table::notes::Note;
use crate::table::target::{Target, TargetChoice};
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
    fn new(table: Table) -> Result<Self, StudyError> {
        let Table { ids, periods, target, features, notes } = table;
        let rows = target.values.len();
        let (id_column, ids) = match ids {
            Some((name, ids)) => (Some(name), ids),
            None => (None, (1..=rows).map(|row| row.to_string()).collect()),
        };
        let groups = groups_of(&ids);
        let limits = target.is_rate.then(|| Limits::for_rates(&target.values));
        let is_usable = |value: f64| limits.map_or(!value.is_nan(), |limits| !limits.is_abnormal(value));
        let usable: Vec<u32> =
            (0..rows as u32).filter(|&row| is_usable(target.values[row as usize])).collect();
        let mut seen = vec![false; rows];
        let areas = usable
            .iter()
            .filter(|&&row| !std::mem::replace(&mut seen[groups[row as usize] as usize], true))
            .count();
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
        Ok(Self { id_column, ids, periods, groups, target, feature_names, features, limits, usable, notes })
    }

    pub fn examples(&self) -> Examples<'_> {
        Examples {
            features: self.features.iter().collect(),
            target: &self.target.values,
            groups: &self.groups,
        }
    }

    pub fn all_rows(&self) -> Vec<u32> {
        (0..self.groups.len() as u32).collect()
    }

    pub fn scale(&self) -> Scale {
        if self.target.is_rate { Scale::Logarithmic } else { Scale::Linear }
    }

    /// The usable rows that the ranking and the classes describe.
    pub fn described_rows(&self, seed: u64) -> Vec<u32> {
        sample(&self.usable, SAMPLE_ROWS, derive(seed, "described", 0))
    }
}

/// A row with no ID is an area of its own.
fn groups_of(ids: &Texts) -> Vec<u32> {
    let (numbers, named) = ids.numbered();
    let mut spare = named as u32..;
    numbers.into_iter().filter_map(|number| number.or_else(|| spare.next())).collect()
}

#[derive(Serialize, Deserialize)]
pub struct Read {
    pub target: TargetChoice,
}

impl Task for Read {
    const NAME: &'static str = "read";
    type Input = TableSource;
    type Output = Result<Packed<Areas>, StudyError>;

    fn run(self, source: &TableSource) -> Self::Output {
        let bytes = match source {
            Source::Builtin(City) => SIMULATED_CITY,
            Source::File { bytes, .. } => bytes,
        };
        Ok(Packed::new(&Areas::new(table::read(bytes, &self.target)?)?)?)
    }
}
