//! What the grid study found.

use super::GridSettings;
use super::samples::Samples;
use super::trace::System;
use super::train::{Epoch, Trained};
use crate::grid::limits::QLimits;
use crate::learn::metrics::Errors;
use crate::numeric::stats::mean;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct GridResult {
    pub seed: u32,
    pub q_limits: QLimits,
    pub systems: Vec<StudiedSystem>,
    pub history: Vec<Epoch>,
    pub training: Score,
    pub validation: Score,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StudiedSystem {
    pub solved: System,
    /// One for each sample.
    pub predicted: Vec<PredictedLosses>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PredictedLosses {
    pub p_loss_mw: f64,
    pub q_loss_mvar: f64,
    pub validation: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Score {
    pub samples: usize,
    /// In pu², over both outputs.
    pub mse: f64,
    /// The mean of each output's own R², over the outputs that vary.
    pub r2: f64,
}

impl GridResult {
    pub fn epochs(&self) -> usize {
        self.history.len() - 1
    }

    pub(super) fn new(
        settings: GridSettings,
        systems: Vec<System>,
        samples: &Samples,
        network: Trained,
    ) -> Self {
        let pairs = samples.0.iter().zip(&network.predictions);
        let score = |validation: bool| {
            let set = pairs.clone().filter(move |(example, _)| example.validation == validation);
            let errors = [0, 1].map(|output| {
                Errors::of(
                    set.clone().map(move |(example, predicted)| (example.outputs[output], predicted[output])),
                )
            });
            let r2 = mean(errors.iter().filter_map(|errors| errors.r2));
            Score { samples: set.count(), mse: errors[0].mse.midpoint(errors[1].mse), r2 }
        };
        let (training, validation) = (score(false), score(true));
        let mut pairs = pairs;
        let systems = systems.into_iter().map(|solved| {
            let predicted =
                pairs.by_ref().take(solved.samples.len()).map(|(example, [p, q])| PredictedLosses {
                    p_loss_mw: p * solved.base_mva,
                    q_loss_mvar: q * solved.base_mva,
                    validation: example.validation,
                });
            StudiedSystem { predicted: predicted.collect(), solved }
        });
        let systems = systems.collect();
        Self {
            seed: settings.seed,
            q_limits: settings.q_limits,
            systems,
            history: network.history,
            training,
            validation,
        }
    }
}
