//! Trains the neural network.

use super::samples::{Samples, Score, Split, inputs, outputs};
use crate::learn::mlp::Mlp;
use crate::learn::mlp::backpropagation::Backpropagation;
use crate::learn::mlp::levenberg_marquardt::LevenbergMarquardt;
use crate::learn::mlp::training::{Fit, Optimiser};
use crate::numeric::random::derive;
use crate::run::{Packed, RunError, Runner, Stage, Task};
use serde::{Deserialize, Serialize};
use web_time::Instant;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Epoch {
    pub training_mse: f64,
    /// Only for the training curve: it decides nothing.
    pub validation_mse: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Goal,
    Epochs,
    /// The optimiser found no step to take.
    NoStep,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Trained {
    pub task: Train,
    pub network: Mlp,
    /// From the untrained network on.
    pub history: Vec<Epoch>,
    pub stop: Stop,
    pub milliseconds: f64,
    pub training: Score,
    pub validation: Score,
}

impl Trained {
    pub fn epochs(&self) -> usize {
        self.history.len() - 1
    }
}

/// One training, from one set of random weights.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Train {
    pub split: Split,
    pub start: usize,
    pub by_backpropagation: bool,
}

impl Train {
    /// From the same weights, on the same samples.
    pub fn by_backpropagation(self) -> Self {
        Self { by_backpropagation: true, ..self }
    }
}

/// For each split, the start that ends with the least training error.
pub(super) async fn best_of_starts(
    runner: &impl Runner,
    stage: Stage,
    samples: &Samples,
    splits: &[Split],
) -> Result<Vec<Trained>, RunError> {
    let starts = samples.settings.starts;
    let tasks = splits
        .iter()
        .flat_map(|&split| (0..starts).map(move |start| Train { split, start, by_backpropagation: false }));
    let mut all = runner.map(stage, &Packed::new(samples)?, tasks.collect()).await?.into_iter();
    Ok(splits
        .iter()
        .filter_map(|_| all.by_ref().take(starts).min_by(|a, b| a.training.mse.total_cmp(&b.training.mse)))
        .collect())
}

impl Task for Train {
    const NAME: &'static str = "train";
    type Input = Samples;
    type Output = Trained;

    fn run(self, samples: &Samples) -> Trained {
        let (began, settings) = (Instant::now(), &samples.settings);
        let [seen, unseen] = samples.parts(self.split).map(|part| (inputs(&part), outputs(&part)));
        let seed = if let Split::Random { seed } = self.split { seed } else { settings.seed };
        let network = Mlp::new(
            &seen.0,
            &seen.1,
            settings.hidden,
            settings.slope,
            derive(seed.into(), "start", self.start),
        );
        let (mut fit, mut history) = (Fit::new(network, &seen.0, &seen.1), Vec::new());
        let optimiser: &mut dyn Optimiser = match self.by_backpropagation {
            true => &mut Backpropagation { learning_rate: settings.backprop_rate },
            false => &mut LevenbergMarquardt::default(),
        };
        let stop = loop {
            let errors = fit.network.predict(&unseen.0) - &unseen.1;
            history.push(Epoch {
                training_mse: fit.mse(),
                validation_mse: errors.norm_squared() / errors.len() as f64,
            });
            match () {
                () if fit.mse() <= settings.goal => break Stop::Goal,
                () if history.len() > settings.epochs => break Stop::Epochs,
                () if !optimiser.epoch(&mut fit) => break Stop::NoStep,
                () => {}
            }
        };
        let milliseconds = began.elapsed().as_secs_f64() * 1e3;
        let [training, validation] =
            samples.scores(self.split, &fit.network.predict(&inputs(&samples.examples)));
        Trained { task: self, network: fit.network, history, stop, milliseconds, training, validation }
    }
}
