//! The systems' samples in per unit, pooled and split for the neural network.

use super::settings::GridSettings;
use super::trace::System;
use crate::grid::sampling::Sample;
use crate::learn::metrics::Errors;
use crate::numeric::order::sorted_by_key;
use crate::numeric::random::{derive, permutation};
use crate::numeric::stats::{kruskal_wallis, mean};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// The share of each system's samples that the region around its nose holds.
pub const NOSE_SHARE: f64 = 0.1;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Example {
    /// λ, and the slack bus's P and Q.
    pub inputs: [f64; 3],
    /// The real and the reactive loss.
    pub outputs: [f64; 2],
}

impl Example {
    pub fn of(sample: &Sample, base_mva: f64) -> Self {
        Self {
            inputs: [
                sample.lambda,
                sample.totals.slack_p_mw / base_mva,
                sample.totals.slack_q_mvar / base_mva,
            ],
            outputs: [sample.totals.p_loss_mw, sample.totals.q_loss_mvar].map(|loss| loss / base_mva),
        }
    }
}

/// Which samples take no part in training, in stopping or in the choice of a start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Split {
    Random { seed: u32 },
    AroundNose,
}

#[derive(Serialize, Deserialize)]
pub struct Samples {
    pub settings: GridSettings,
    /// System by system, each in the order traced.
    pub examples: Vec<Example>,
    /// Each system's number of samples, and which of them is its critical point.
    systems: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Score {
    pub samples: usize,
    /// In pu², over both outputs.
    pub mse: f64,
    /// The mean of each output's own R², over the outputs that vary.
    pub r2: f64,
    /// The mean absolute error, in percent of the solved loss.
    pub mape: f64,
    /// The same with its signs kept, which is the network paper's equation 4.
    pub signed_mape: f64,
    pub kruskal_wallis_p: f64,
}

impl Samples {
    pub fn pool(systems: &[System], settings: GridSettings) -> Self {
        let examples = systems.iter().flat_map(|system| {
            system.curve.samples.iter().map(|sample| Example::of(sample, system.case.base_mva))
        });
        Self {
            settings,
            examples: examples.collect(),
            systems: systems
                .iter()
                .map(|system| (system.curve.samples.len(), system.curve.critical))
                .collect(),
        }
    }

    /// For each sample, whether it is held out.
    pub fn held_out(&self, split: Split) -> Vec<bool> {
        let of_system = |(number, &(count, critical)): (usize, &(usize, usize))| {
            let (mut order, share): (Vec<u32>, f64) = match split {
                Split::Random { seed } => (
                    permutation(count, derive(seed.into(), "split", number)),
                    self.settings.validation / 100.0,
                ),
                Split::AroundNose => ((0..count as u32).collect(), NOSE_SHARE),
            };
            // The error at the critical point is reported on its own, so that point is always held out.
            let reach = if split == Split::AroundNose { count } else { 1 };
            order = sorted_by_key(order, |&index| (index as usize).abs_diff(critical).min(reach));
            let mut held_out = vec![false; count];
            order
                .iter()
                .take((count as f64 * share).round() as usize)
                .for_each(|&index| held_out[index as usize] = true);
            held_out
        };
        self.systems.iter().enumerate().flat_map(of_system).collect()
    }

    /// The training examples, and those held out.
    pub fn parts(&self, split: Split) -> [Vec<Example>; 2] {
        let held_out = self.held_out(split);
        [false, true].map(|side| {
            self.examples.iter().zip(&held_out).filter(|pair| *pair.1 == side).map(|pair| *pair.0).collect()
        })
    }

    /// Of predictions for every sample: on the training samples, and on those held out.
    pub fn scores(&self, split: Split, predictions: &DMatrix<f64>) -> [Score; 2] {
        let held_out = &self.held_out(split);
        [false, true].map(|side| {
            let rows = (0..held_out.len()).filter(move |&row| held_out[row] == side);
            let of_output = |output: usize| {
                rows.clone().map(move |row| (self.examples[row].outputs[output], predictions[(row, output)]))
            };
            let both = of_output(0).chain(of_output(1));
            let (errors, (solved, predicted)): (_, (Vec<f64>, Vec<f64>)) =
                (Errors::of(both.clone()), both.unzip());
            Score {
                samples: solved.len() / 2,
                mse: errors.mse,
                r2: mean([0, 1].into_iter().filter_map(|output| Errors::of(of_output(output)).r2)),
                mape: errors.mean_relative_error,
                signed_mape: errors.mean_signed_error,
                kruskal_wallis_p: kruskal_wallis(&solved, &predicted),
            }
        })
    }
}

pub fn inputs(examples: &[Example]) -> DMatrix<f64> {
    DMatrix::from_row_iterator(examples.len(), 3, examples.iter().flat_map(|example| example.inputs))
}

pub fn outputs(examples: &[Example]) -> DMatrix<f64> {
    DMatrix::from_row_iterator(examples.len(), 2, examples.iter().flat_map(|example| example.outputs))
}
