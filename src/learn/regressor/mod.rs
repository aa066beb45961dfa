//! The boosted model: an average of members, with a range around each prediction.
//!
//! Each member is fitted without one inner fold. That fold stops its boosting and calibrates the
//! range, so nothing is ever tuned on a row outside the training rows.

mod member;
mod settings;

pub use settings::{RangeRule, RegressorSettings};

use super::features::{Examples, gather};
use super::folds;
use super::range::{Estimate, Prediction, Range};
use crate::numeric::random::derive;
use member::Member;

pub struct Regressor {
    members: Vec<Member>,
    range: Option<Range>,
    /// Of the range, where that is not calibrated.
    tolerance: f64,
}

impl Regressor {
    /// `rows` must span at least two groups.
    pub fn fit(examples: &Examples, rows: &[u32], settings: &RegressorSettings, seed: u64) -> Self {
        let plan = settings.plan(rows.len());
        let fit = |rows: [&[u32]; 2], number: u8| {
            Member::fit(examples, rows, settings.trend, &plan.boosting, derive(seed, "member", number.into()))
        };
        let assignment =
            folds::assign(examples.groups, rows, plan.inner_folds, derive(seed, "inner folds", 0));
        let (mut members, mut held_out) = (Vec::new(), Vec::new());
        for fold in 0..plan.held_out {
            let (training, unseen) = folds::split(rows, &assignment, fold);
            if training.is_empty() || unseen.is_empty() {
                continue;
            }
            let member = fit([&training, if settings.early_stop { &unseen } else { &[] }], fold);
            held_out.extend(
                gather(examples.target, &unseen)
                    .into_iter()
                    .zip(member.estimate(&examples.features, &unseen)),
            );
            members.push(member);
        }
        if members.is_empty() {
            members.push(fit([rows, &[]], 0));
        }
        let range = (settings.rule == RangeRule::Calibrated)
            .then(|| Range::calibrate(&held_out, examples.scale, settings.width));
        Self { members, range, tolerance: settings.tolerance / 100.0 }
    }

    pub fn predict(&self, examples: &Examples, rows: &[u32]) -> Vec<Prediction> {
        let mut sums = vec![Estimate::default(); rows.len()];
        let share = 1.0 / self.members.len() as f64;
        for member in &self.members {
            for (sum, estimate) in sums.iter_mut().zip(member.estimate(&examples.features, rows)) {
                sum.value += share * estimate.value;
                sum.doubt += share * estimate.doubt;
            }
        }
        let with_range = |estimate: Estimate| match &self.range {
            Some(range) => range.around(estimate),
            None => Prediction::within(examples.scale.undo(estimate.value), self.tolerance),
        };
        sums.into_iter().map(with_range).collect()
    }

    /// The mean over the members.
    pub fn tree_count(&self) -> usize {
        self.members.iter().map(|member| member.trees.tree_count()).sum::<usize>() / self.members.len()
    }
}

/// The mean squared error after each tree of one member that never stops early: on the rows that
/// it was trained on, and on the test rows.
pub fn learning_curves(
    examples: &Examples,
    [training, test]: [&[u32]; 2],
    settings: &RegressorSettings,
    seed: u64,
) -> [Vec<f64>; 2] {
    let member =
        Member::fit(examples, [training, &[]], settings.trend, &settings.plan(training.len()).boosting, seed);
    [training, test].map(|rows| member.errors_by_tree(examples, rows))
}
