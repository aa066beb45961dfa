//! Ranks the features by their importance to boosted trees, with Spearman's coefficient beside it.

use super::clean::{Cleaning, without};
use super::read::{Areas, SAMPLE_ROWS};
use super::settings::AreaSettings;
use crate::learn::importance::{importances, ranking};
use crate::numeric::random::sample;
use crate::numeric::stats::spearman;
use crate::run::Task;
use serde::{Deserialize, Serialize};

/// Each list has an entry for each feature, in the table's order.
#[derive(Serialize, Deserialize)]
pub struct Ranking {
    pub importances: Vec<f64>,
    /// `None` for a category.
    pub correlations: Vec<Option<f64>>,
    pub rows: usize,
}

impl Ranking {
    pub fn of(areas: &Areas, rows: &[u32], seed: u64) -> Self {
        let rows = sample(rows, SAMPLE_ROWS, seed);
        let correlations = areas.features.iter().map(|feature| {
            let pairs = rows
                .iter()
                .map(|&row| (f64::from(feature.values[row as usize]), areas.target.values[row as usize]));
            feature.levels.is_none().then(|| spearman(pairs)).flatten()
        });
        Self {
            importances: importances(&areas.examples(), &rows, seed),
            correlations: correlations.collect(),
            rows: rows.len(),
        }
    }

    /// The features' indices, the most important first.
    pub fn order(&self) -> Vec<usize> {
        ranking(&self.importances)
    }

    pub fn is_low_on_both(&self, feature: usize, settings: &AreaSettings) -> bool {
        self.importances[feature] < settings.min_importance
            && self.correlations[feature].unwrap_or(0.0).abs() < settings.min_spearman
    }
}

/// Ranks on the whole table, to show it.
#[derive(Serialize, Deserialize)]
pub struct Rank {
    noise: Vec<u32>,
}

impl Rank {
    pub fn after(cleaning: Option<&Cleaning>) -> Self {
        Self { noise: cleaning.map(|cleaning| cleaning.noise.clone()).unwrap_or_default() }
    }
}

impl Task for Rank {
    const NAME: &'static str = "rank";
    type Input = Areas;
    type Output = Ranking;

    fn run(self, areas: &Areas) -> Ranking {
        Ranking::of(areas, &without(&areas.usable, &self.noise), areas.seed_for("rank", 0))
    }
}
