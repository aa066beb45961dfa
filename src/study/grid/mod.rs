//! The grid study: the power flow up to voltage collapse, and a neural network on its losses.

pub mod result;
pub mod samples;
pub mod trace;
pub mod train;

use super::address::DEFAULT_SEED;
use super::error::StudyError;
use super::input::NetworkSources;
use crate::grid::limits::QLimits;
use crate::run::{Packed, RunError, Runner, Stage};
use result::GridResult;
use samples::Samples;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridSettings {
    pub q_limits: QLimits,
    pub seed: u32,
}

impl Default for GridSettings {
    fn default() -> Self {
        Self { q_limits: QLimits::default(), seed: DEFAULT_SEED }
    }
}

/// `sources` holds `count` networks, whose samples are pooled.
pub async fn run(
    runner: &impl Runner,
    sources: &Packed<NetworkSources>,
    count: usize,
    settings: GridSettings,
) -> Result<GridResult, StudyError> {
    let seed = u64::from(settings.seed);
    let traces = (0..count).map(|index| trace::TraceSystem { index, q_limits: settings.q_limits }).collect();
    let systems =
        runner.map(Stage::Trace, sources, traces).await?.into_iter().collect::<Result<Vec<_>, _>>()?;
    let samples = Samples::pool(&systems, seed);
    let networks =
        runner.map(Stage::Train, &Packed::new(&samples)?, train::Train::from_each_start(seed)).await?;
    let best = networks.into_iter().min_by(|a, b| a.training_mse().total_cmp(&b.training_mse()));
    Ok(GridResult::new(settings, systems, &samples, best.ok_or(RunError::Garbled)?))
}
