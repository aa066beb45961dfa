//! What the grid study found.

use super::checks::Checks;
use super::samples::{Samples, inputs};
use super::settings::GridSettings;
use super::sweep::Ranking;
use super::trace::System;
use super::train::Trained;
use crate::grid::sampling::Sample;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct GridResult {
    pub settings: GridSettings,
    pub systems: Vec<StudiedSystem>,
    pub network: Trained,
    /// From the same start as `network`.
    pub backpropagation: Option<Trained>,
    pub checks: Option<Checks>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StudiedSystem {
    pub solved: System,
    /// One for each sample.
    pub predicted: Vec<PredictedLosses>,
    pub outages: Option<Ranking>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PredictedLosses {
    pub p_loss_mw: f64,
    pub q_loss_mvar: f64,
    pub validation: bool,
}

impl StudiedSystem {
    pub fn samples(&self) -> impl Iterator<Item = (&Sample, &PredictedLosses)> + Clone {
        self.solved.curve.samples.iter().zip(&self.predicted)
    }
}

impl GridResult {
    pub(super) fn new(
        systems: Vec<System>,
        outages: Vec<Ranking>,
        samples: Samples,
        network: Trained,
        backpropagation: Option<Trained>,
        checks: Option<Checks>,
    ) -> Self {
        let predictions = network.network.predict(&inputs(&samples.examples));
        let mut pairs = predictions.row_iter().zip(samples.held_out(network.task.split));
        let mut outages = outages.into_iter();
        let systems = systems.into_iter().map(|solved| {
            let predicted =
                pairs.by_ref().take(solved.curve.samples.len()).map(|(losses, validation)| PredictedLosses {
                    p_loss_mw: losses[0] * solved.case.base_mva,
                    q_loss_mvar: losses[1] * solved.case.base_mva,
                    validation,
                });
            StudiedSystem { predicted: predicted.collect(), solved, outages: outages.next() }
        });
        Self { settings: samples.settings, systems: systems.collect(), network, backpropagation, checks }
    }

    /// Every system's samples.
    pub fn samples(&self) -> impl Iterator<Item = (&System, &Sample, &PredictedLosses)> + Clone {
        self.systems.iter().flat_map(|system| {
            system.samples().map(|(sample, predicted)| (&system.solved, sample, predicted))
        })
    }
}
