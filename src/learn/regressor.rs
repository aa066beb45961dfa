//! The recommended model: an average of members, each a trend with boosted trees on what it leaves.
//!
//! Each member is fitted without one inner fold. That fold stops its boosting, scores its settings
//! and calibrates the range, so nothing is ever tuned on a row outside the training rows.

use super::boosting::{BoostSettings, Boosted, Loss};
use super::features::{Examples, Feature, columns_at, gather};
use super::folds;
use super::range::{Estimate, Prediction, Range, Scale};
use super::tree::grower::TreeSettings;
use super::trend::{Evaluation, Trend};
use crate::numeric::random::{derive, sample};

/// A trend has few parameters, so more rows than this add nothing.
pub const TREND_ROWS: usize = 5_000;
/// Up to this many rows, averaging several members pays; past it, larger trees do.
const SMALL_TABLE_ROWS: usize = 10_000;

struct Plan {
    inner_folds: u8,
    members: u8,
    boosting: BoostSettings,
}

const SMALL: Plan = Plan {
    inner_folds: 5,
    members: 5,
    boosting: BoostSettings {
        max_trees: 400,
        learning_rate: 0.1,
        subsample: 0.75,
        max_bins: 63,
        loss: Loss::Huber(1.5),
        patience: 25,
        tree: TreeSettings { max_leaves: 20, max_depth: 8, min_leaf_rows: 5, penalty: 5.0 },
    },
};

const LARGE: Plan = Plan {
    inner_folds: 10,
    members: 1,
    boosting: BoostSettings {
        max_trees: 200,
        learning_rate: 0.2,
        subsample: 0.5,
        max_bins: 127,
        patience: 15,
        tree: TreeSettings { max_leaves: 31, max_depth: 10, min_leaf_rows: 20, penalty: 5.0 },
        ..SMALL.boosting
    },
};

struct Member {
    trend: Trend,
    trees: Boosted,
}

pub struct Regressor {
    members: Vec<Member>,
    range: Range,
}

impl Regressor {
    /// `rows` must span at least ten groups.
    pub fn fit(examples: &Examples, rows: &[u32], scale: Scale, seed: u64) -> Self {
        let plan = if rows.len() <= SMALL_TABLE_ROWS { SMALL } else { LARGE };
        let assignment =
            folds::assign(examples.groups, rows, plan.inner_folds, derive(seed, "inner folds", 0));
        let (mut members, mut held_out) = (Vec::new(), Vec::new());
        for fold in 0..plan.members {
            let (training, stopping) = folds::split(rows, &assignment, fold);
            let seed = derive(seed, "member", fold.into());
            let member = Member::fit(examples, &training, &stopping, scale, &plan.boosting, seed);
            held_out.extend(
                gather(examples.target, &stopping)
                    .into_iter()
                    .zip(member.estimate(&examples.features, &stopping)),
            );
            members.push(member);
        }
        Self { members, range: Range::calibrate(&held_out, scale) }
    }

    pub fn predict(&self, features: &[&Feature], rows: &[u32]) -> Vec<Prediction> {
        let mut sums = vec![Estimate::default(); rows.len()];
        let share = 1.0 / self.members.len() as f64;
        for member in &self.members {
            for (sum, estimate) in sums.iter_mut().zip(member.estimate(features, rows)) {
                sum.value += share * estimate.value;
                sum.doubt += share * estimate.doubt;
            }
        }
        sums.into_iter().map(|estimate| self.range.around(estimate)).collect()
    }

    /// The mean over the members.
    pub fn tree_count(&self) -> usize {
        self.members.iter().map(|member| member.trees.trees.len()).sum::<usize>() / self.members.len()
    }
}

impl Member {
    fn fit(
        examples: &Examples,
        training: &[u32],
        stopping: &[u32],
        scale: Scale,
        settings: &BoostSettings,
        seed: u64,
    ) -> Self {
        let trend_rows = sample(training, TREND_ROWS, derive(seed, "trend", 0));
        let trend = Trend::fit(&examples.features, &trend_rows, &examples.target_at(&trend_rows, scale));
        let rows = [training, stopping].concat();
        let mut columns = columns_at(&examples.features, &rows);
        let evaluation = trend.evaluate(&mut columns, rows.len());
        let left_over: Vec<f32> = examples
            .target_at(&rows, scale)
            .iter()
            .zip(&evaluation.values)
            .map(|(target, trend)| (target - trend) as f32)
            .collect();
        Self { trend, trees: Boosted::fit(&columns, &left_over, training.len(), settings, seed) }
    }

    fn estimate(&self, features: &[&Feature], rows: &[u32]) -> Vec<Estimate> {
        let mut columns = columns_at(features, rows);
        let Evaluation { values, doubts } = self.trend.evaluate(&mut columns, rows.len());
        let corrections = self.trees.predict(&columns, rows.len());
        (values.into_iter().zip(corrections).zip(doubts))
            .map(|((trend, correction), doubt)| Estimate { value: trend + f64::from(correction), doubt })
            .collect()
    }
}
