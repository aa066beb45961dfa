//! Trains the 3-10-2 network from one random start.

use super::samples::{Example, Samples};
use crate::learn::mlp::levenberg_marquardt::Trainer;
use crate::numeric::random::derive;
use crate::run::Task;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

pub const HIDDEN_UNITS: usize = 10;
/// Some starts end in a poor local minimum, so several are tried.
pub const STARTS: usize = 4;
pub const MAX_EPOCHS: usize = 500;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Epoch {
    pub training_mse: f64,
    /// Only for the training curve: it decides nothing.
    pub validation_mse: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Trained {
    /// From the untrained network on.
    pub history: Vec<Epoch>,
    /// For every sample, in per unit.
    pub predictions: Vec<[f64; 2]>,
}

impl Trained {
    pub fn training_mse(&self) -> f64 {
        self.history.last().map_or(f64::INFINITY, |epoch| epoch.training_mse)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Train {
    seed: u64,
}

impl Train {
    pub fn from_each_start(seed: u64) -> Vec<Self> {
        (0..STARTS).map(|start| Self { seed: derive(seed, "start", start) }).collect()
    }
}

impl Task for Train {
    const NAME: &'static str = "train";
    type Input = Samples;
    type Output = Trained;

    fn run(self, samples: &Samples) -> Trained {
        let (validation, training): (Vec<Example>, Vec<Example>) =
            samples.0.iter().partition(|example| example.validation);
        let (unseen_inputs, unseen_outputs) = (inputs(&validation), outputs(&validation));
        let mut trainer = Trainer::new(&inputs(&training), &outputs(&training), HIDDEN_UNITS, self.seed);
        let epoch = |trainer: &Trainer| {
            let errors = trainer.network.predict(&unseen_inputs) - &unseen_outputs;
            Epoch { training_mse: trainer.mse(), validation_mse: errors.norm_squared() / errors.len() as f64 }
        };
        let mut history = vec![epoch(&trainer)];
        while history.len() <= MAX_EPOCHS && trainer.epoch() {
            history.push(epoch(&trainer));
        }
        let predictions =
            trainer.network.predict(&inputs(&samples.0)).row_iter().map(|row| [row[0], row[1]]).collect();
        Trained { history, predictions }
    }
}

fn inputs(examples: &[Example]) -> DMatrix<f64> {
    DMatrix::from_row_iterator(examples.len(), 3, examples.iter().flat_map(|example| example.inputs))
}

fn outputs(examples: &[Example]) -> DMatrix<f64> {
    DMatrix::from_row_iterator(examples.len(), 2, examples.iter().flat_map(|example| example.outputs))
}
