//! The grid study: the power flow up to voltage collapse, and a neural network on its losses.

pub mod checks;
pub mod curve;
pub mod estimate;
pub mod result;
pub mod samples;
pub mod settings;
pub mod sweep;
pub mod trace;
pub mod train;

use super::error::StudyError;
use super::input::NetworkSources;
use crate::run::host::Handler;
use crate::run::{Packed, Runner, Stage};
use result::GridResult;
use samples::{Samples, Split};
use settings::GridSettings;

/// The tasks that a worker runs for this study.
pub const HANDLERS: &[Handler] =
    &[Handler::of::<trace::TracePart>(), Handler::of::<sweep::Sweep>(), Handler::of::<train::Train>()];

/// The stages that [`run`] goes through with these settings.
pub fn stages(settings: &GridSettings) -> Vec<Stage> {
    let stages = [
        (Stage::Trace, true),
        (Stage::Outages, settings.outages),
        (Stage::Train, true),
        (Stage::Backpropagate, settings.backprop),
        (Stage::Check, settings.checks),
    ];
    stages.into_iter().filter_map(|(stage, runs)| runs.then_some(stage)).collect()
}

/// `sources` holds `count` networks, whose samples are pooled.
pub async fn run(
    runner: &impl Runner,
    sources: &Packed<NetworkSources>,
    count: usize,
    settings: &GridSettings,
) -> Result<GridResult, StudyError> {
    let systems = trace::all(runner, sources, count, settings).await?;
    let outages =
        if settings.outages { sweep::run(runner, &systems, settings.q_limits).await? } else { Vec::new() };
    let (samples, split) = (Samples::pool(&systems, settings.clone()), Split::Random { seed: settings.seed });
    let network = train::best_of_starts(runner, Stage::Train, &samples, &[split]).await?.remove(0);
    let plain = settings.backprop.then(|| network.task.by_backpropagation());
    let backpropagation = runner.maybe(Stage::Backpropagate, &Packed::new(&samples)?, plain).await?;
    let checks = if settings.checks { Some(checks::run(runner, &samples, &network).await?) } else { None };
    Ok(GridResult::new(systems, outages, samples, network, backpropagation, checks))
}
