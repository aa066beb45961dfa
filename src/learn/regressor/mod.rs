//! The boosted model: an average of members, with the spread of its errors.
//!
//! Each member is fitted without one inner fold. That fold stops its boosting and calibrates the
//! spread, so nothing is ever tuned on a row outside the training rows.

mod member;
mod settings;

pub use settings::{RangeRule, RegressorSettings};

use super::boosting::BoostSettings;
use super::features::{Examples, Feature};
use super::folds;
use super::range::{Estimate, Forecast, Scale, Spread};
use crate::numeric::random::derive;
use member::Member;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Regressor {
    members: Vec<Member>,
    /// `None` where no row was held out.
    spread: Option<Spread>,
    pub scale: Scale,
}

impl Regressor {
    /// `rows` must span at least two groups.
    pub fn fit(examples: &Examples, rows: &[u32], settings: &RegressorSettings, seed: u64) -> Self {
        let plan = settings.plan(rows.len(), folds::group_count(examples.groups, rows));
        let fit = |rows: [&[u32]; 2], number: u8| {
            Member::fit(examples, rows, settings.trend, &plan.boosting, derive(seed, "member", number.into()))
        };
        let assignment =
            folds::assign(examples.groups, rows, plan.inner_folds, derive(seed, "inner folds", 0));
        let (mut members, mut held_out, mut estimates) = (Vec::new(), Vec::new(), Vec::new());
        for fold in 0..plan.held_out {
            let (training, unseen) = folds::split(rows, &assignment, fold);
            if training.is_empty() || unseen.is_empty() {
                continue;
            }
            let member = fit([&training, if settings.early_stop { &unseen } else { &[] }], fold);
            estimates.extend(member.estimate(&examples.features, &unseen));
            held_out.extend(unseen);
            members.push(member);
        }
        if members.is_empty() {
            members.push(fit([rows, &[]], 0));
        }
        let spread = (!held_out.is_empty()).then(|| Spread::calibrate(examples, &held_out, &estimates));
        Self { members, spread, scale: examples.scale }
    }

    fn estimates(&self, features: &[&Feature], rows: &[u32]) -> Vec<Estimate> {
        let (mut sums, share) = (vec![Estimate::default(); rows.len()], 1.0 / self.members.len() as f64);
        for member in &self.members {
            for (sum, estimate) in sums.iter_mut().zip(member.estimate(features, rows)) {
                sum.value += share * estimate.value;
                sum.doubt += share * estimate.doubt;
            }
        }
        sums
    }

    pub fn expect(&self, features: &[&Feature], rows: &[u32]) -> Vec<f64> {
        self.estimates(features, rows).into_iter().map(|estimate| self.scale.undo(estimate.value)).collect()
    }

    pub fn forecast(&self, features: &[&Feature], rows: &[u32]) -> Vec<Forecast> {
        match &self.spread {
            Some(spread) => spread.forecasts(features, rows, &self.estimates(features, rows)),
            None => self
                .expect(features, rows)
                .into_iter()
                .map(|expected| Forecast { expected, sd: 0.0 })
                .collect(),
        }
    }

    /// The mean over the members.
    pub fn tree_count(&self) -> usize {
        self.members.iter().map(|member| member.trees.tree_count()).sum::<usize>() / self.members.len()
    }
}

/// The predictions for `test` of one quick member, which the test rows also stop. So they only
/// serve to compare sets of features.
pub fn trial(
    examples: &Examples,
    [training, test]: [&[u32]; 2],
    settings: &RegressorSettings,
    seed: u64,
) -> Vec<f64> {
    let quick = RegressorSettings {
        exact: false,
        trees: Some(100),
        learning_rate: Some(0.25),
        leaves: Some(8),
        ..*settings
    };
    let plan = quick.plan(training.len(), folds::group_count(examples.groups, training));
    let member = Member::fit(
        examples,
        [training, test],
        settings.trend,
        &BoostSettings { patience: 8, max_bins: 31, ..plan.boosting },
        seed,
    );
    member
        .estimate(&examples.features, test)
        .into_iter()
        .map(|estimate| examples.scale.undo(estimate.value))
        .collect()
}

/// The mean squared error after each tree of one member that never stops early: on the rows that
/// it was trained on, and on the test rows.
pub fn learning_curves(
    examples: &Examples,
    [training, test]: [&[u32]; 2],
    settings: &RegressorSettings,
    seed: u64,
) -> [Vec<f64>; 2] {
    let plan = settings.plan(training.len(), folds::group_count(examples.groups, training));
    let member = Member::fit(examples, [training, &[]], settings.trend, &plan.boosting, seed);
    [training, test].map(|rows| member.errors_by_tree(examples, rows))
}
