//! Ranks the features by their importance to boosted trees, with Spearman's coefficient beside it.

use super::read::Areas;
use crate::learn::importance::importances;
use crate::numeric::random::derive;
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

#[derive(Serialize, Deserialize)]
pub struct Rank {
    pub seed: u64,
}

impl Task for Rank {
    const NAME: &'static str = "rank";
    type Input = Areas;
    type Output = Ranking;

    fn run(self, areas: &Areas) -> Ranking {
        let rows = areas.described_rows(self.seed);
        let correlations = areas.features.iter().map(|feature| {
            let pairs = rows
                .iter()
                .map(|&row| (f64::from(feature.values[row as usize]), areas.target.values[row as usize]));
            feature.levels.is_none().then(|| spearman(pairs)).flatten()
        });
        Ranking {
            importances: importances(&areas.examples(), &rows, areas.scale(), derive(self.seed, "rank", 0)),
            correlations: correlations.collect(),
            rows: rows.len(),
        }
    }
}
