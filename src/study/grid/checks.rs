//! Three checks that the network paper lacks: a linear baseline, an unseen nose, and other seeds.

use super::samples::{Samples, Score, Split, inputs, outputs};
use super::train::{Trained, best_of_starts};
use crate::learn::linear;
use crate::run::{RunError, Runner, Stage};
use serde::{Deserialize, Serialize};

/// Every score is on samples that its model never saw.
#[derive(Debug, Serialize, Deserialize)]
pub struct Checks {
    /// A least-squares plane, on the network's own split.
    pub linear: Option<Score>,
    /// The network trained again, without the region around each critical point.
    pub nose: Score,
    /// The study's seed and those after it, each with the validation MSE that it gives.
    pub seeds: Vec<(u32, f64)>,
}

pub(super) async fn run(
    runner: &impl Runner,
    samples: &Samples,
    network: &Trained,
) -> Result<Checks, RunError> {
    let seeds: Vec<u32> =
        (0..samples.settings.check_seeds).map(|step| samples.settings.seed.wrapping_add(step)).collect();
    let splits: Vec<Split> = [Split::AroundNose]
        .into_iter()
        .chain(seeds[1..].iter().map(|&seed| Split::Random { seed }))
        .collect();
    let others = best_of_starts(runner, Stage::Check, samples, &splits).await?;
    let [training, _] = samples.parts(network.task.split);
    let plane = linear::fit_and_predict(&inputs(&training), &outputs(&training), &inputs(&samples.examples));
    Ok(Checks {
        linear: plane.map(|predictions| samples.scores(network.task.split, &predictions)[1]),
        nose: others[0].validation,
        seeds: seeds
            .into_iter()
            .zip([network].into_iter().chain(&others[1..]).map(|trained| trained.validation.mse))
            .collect(),
    })
}
