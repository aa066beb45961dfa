//! The systems' samples in per unit, pooled and split for the neural network.

use super::trace::System;
use crate::numeric::random::{derive, permutation};
use serde::{Deserialize, Serialize};

pub const VALIDATION_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Example {
    /// λ, and the slack bus's P and Q.
    pub inputs: [f64; 3],
    /// The real and the reactive loss.
    pub outputs: [f64; 2],
    /// Takes no part in training, in stopping or in the choice of a start.
    pub validation: bool,
}

/// System by system, each in the order traced.
#[derive(Serialize, Deserialize)]
pub struct Samples(pub Vec<Example>);

impl Samples {
    pub fn pool(systems: &[System], seed: u64) -> Self {
        let mut examples = Vec::new();
        for (number, system) in systems.iter().enumerate() {
            let (first, count) = (examples.len(), system.samples.len());
            examples.extend(system.samples.iter().map(|sample| Example {
                inputs: [
                    sample.lambda,
                    sample.totals.slack_p_mw / system.base_mva,
                    sample.totals.slack_q_mvar / system.base_mva,
                ],
                outputs:
                    [sample.totals.p_loss_mw, sample.totals.q_loss_mvar].map(|loss| loss / system.base_mva),
                validation: false,
            }));
            // The error at the critical point is reported on its own, so it must be one that was held out.
            let others =
                permutation(count, derive(seed, "split", number)).into_iter().map(|index| index as usize);
            let drawn = [system.critical].into_iter().chain(others.filter(|&index| index != system.critical));
            for index in drawn.take((count as f64 * VALIDATION_SHARE).round() as usize) {
                examples[first + index].validation = true;
            }
        }
        Self(examples)
    }
}
