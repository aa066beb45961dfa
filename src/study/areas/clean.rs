//! Cleaning: rows that DBSCAN calls noise, on the features and the target together, are not trained on.

use super::density::{Axis, Clustering, Place, Scan};
use super::read::{Areas, SAMPLE_ROWS};
use crate::learn::folds::{LEAST_GROUPS, group_count};
use crate::learn::importance::{importances, ranking};
use crate::numeric::random::sample;
use crate::run::Task;
use crate::study::error::StudyError;
use serde::{Deserialize, Serialize};

/// In more dimensions every point is about as far as any other. The top-ranked features are kept.
const MOST_FEATURES: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cleaning {
    pub scan: Scan,
    /// In ascending order. A row with a missing feature cannot be placed, and is kept.
    pub noise: Vec<u32>,
}

impl Cleaning {
    pub fn of(areas: &Areas, rows: &[u32], seed: u64) -> Self {
        let sampled = sample(rows, SAMPLE_ROWS, seed);
        let features = match areas.features.len() {
            count @ ..=MOST_FEATURES => (0..count).collect(),
            _ => ranking(&importances(&areas.examples(), &sampled, seed)),
        };
        let target: Vec<f32> = areas.target.values.iter().map(|&value| value as f32).collect();
        let mut axes = Axis::of_features(areas, &features, MOST_FEATURES, &sampled);
        axes.extend(Axis::new(&areas.target.name, &target, &sampled));
        let Some(clustering) = Clustering::new(&axes, &sampled, areas.settings.clean_density) else {
            return Self::default();
        };
        let noise = rows
            .iter()
            .zip(clustering.places(rows))
            .filter_map(|(&row, place)| (place == Place::Noise).then_some(row));
        Self { noise: noise.collect(), scan: clustering.scan }
    }

    pub fn leaves_enough(&self, areas: &Areas, rows: &[u32]) -> bool {
        group_count(&areas.rows.areas, &without(rows, &self.noise)) >= 2 * LEAST_GROUPS
    }
}

/// `dropped` is in ascending order.
pub fn without(rows: &[u32], dropped: &[u32]) -> Vec<u32> {
    rows.iter().copied().filter(|row| dropped.binary_search(row).is_err()).collect()
}

/// Cleans the whole table, to show it.
#[derive(Serialize, Deserialize)]
pub struct Clean;

impl Task for Clean {
    const NAME: &'static str = "clean";
    type Input = Areas;
    type Output = Result<Cleaning, StudyError>;

    fn run(self, areas: &Areas) -> Self::Output {
        let cleaning = Cleaning::of(areas, &areas.usable, areas.seed_for("clean", 0));
        if !cleaning.leaves_enough(areas, &areas.usable) {
            return Err(StudyError::CleanedAway { kept: areas.usable.len() - cleaning.noise.len() });
        }
        Ok(cleaning)
    }
}
