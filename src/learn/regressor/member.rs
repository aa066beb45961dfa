//! One fitted model: a start, and boosted trees on what that leaves.

use crate::learn::boosting::{BoostSettings, Boosted, Loss};
use crate::learn::features::{Examples, Feature, columns_at};
use crate::learn::range::{Estimate, Scale};
use crate::learn::trend::{Evaluation, Levels, Trend};
use crate::numeric::random::{derive, sample};
use serde::{Deserialize, Serialize};

/// A trend has few parameters, so more rows than this add nothing.
const TREND_ROWS: usize = 5_000;

#[derive(Serialize, Deserialize)]
enum Start {
    Trend(Trend),
    Flat(Levels),
}

impl Start {
    /// The trees' inputs, and the start's own value at each row.
    fn evaluate(&self, features: &[&Feature], rows: &[u32]) -> (Vec<Vec<f32>>, Evaluation) {
        match self {
            Self::Trend(trend) => {
                let mut columns = columns_at(features, rows);
                let evaluation = trend.evaluate(&mut columns, rows.len());
                (columns, evaluation)
            }
            Self::Flat(levels) => (
                levels.columns_at(features, rows),
                Evaluation { values: vec![0.0; rows.len()], doubts: vec![0.0; rows.len()] },
            ),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    start: Start,
    pub trees: Boosted,
}

impl Member {
    /// `stopping` rows, if there are any, decide how many trees to keep.
    pub fn fit(
        examples: &Examples,
        [training, stopping]: [&[u32]; 2],
        with_trend: bool,
        settings: &BoostSettings,
        seed: u64,
    ) -> Self {
        let start_rows = sample(training, TREND_ROWS, derive(seed, "trend", 0));
        let (features, target) = (&examples.features, examples.target_at(&start_rows));
        // What is lost beyond a positive rate's causes is always too much, never too little.
        let (is_wary, loss) = match settings.loss {
            Loss::Huber(width) if examples.scale == Scale::Logarithmic => (true, Loss::Wary(width)),
            loss => (false, loss),
        };
        let settings = &BoostSettings { loss, ..*settings };
        let start = if with_trend {
            Start::Trend(Trend::fit_with(features, &start_rows, &target, is_wary))
        } else {
            Start::Flat(Levels::fit(features, &start_rows, &target))
        };
        let rows = [training, stopping].concat();
        let (columns, evaluation) = start.evaluate(features, &rows);
        let left_over = examples
            .target_at(&rows)
            .into_iter()
            .zip(evaluation.values)
            .map(|(target, start)| (target - start) as f32);
        Self {
            start,
            trees: Boosted::fit(&columns, &left_over.collect::<Vec<_>>(), training.len(), settings, seed),
        }
    }

    pub fn estimate(&self, features: &[&Feature], rows: &[u32]) -> Vec<Estimate> {
        let (columns, Evaluation { values, doubts }) = self.start.evaluate(features, rows);
        let corrections = self.trees.predict(&columns, rows.len());
        (values.into_iter().zip(corrections).zip(doubts))
            .map(|((start, correction), doubt)| Estimate { value: start + f64::from(correction), doubt })
            .collect()
    }

    /// The mean squared error on `rows` after each tree.
    pub fn errors_by_tree(&self, examples: &Examples, rows: &[u32]) -> Vec<f64> {
        let ((columns, evaluation), mut errors) = (self.start.evaluate(&examples.features, rows), Vec::new());
        self.trees.predict_in_stages(&columns, rows.len(), |corrections| {
            let predicted = evaluation
                .values
                .iter()
                .zip(corrections)
                .map(|(start, &correction)| examples.scale.undo(start + f64::from(correction)));
            errors.push(examples.mse(rows, predicted));
        });
        errors
    }
}
