//! The tree fit and the power flow on their own, for the benchmark to call in a browser.
#![cfg(target_arch = "wasm32")]

use losslab::grid::network::Network;
use losslab::grid::newton::Solver;
use losslab::grid::point::Point;
use losslab::grid::{formats, totals::Totals};
use losslab::learn::boosting::{BoostSettings, Boosted, Loss};
use losslab::learn::metrics::Errors;
use losslab::learn::tree::grower::TreeSettings;
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// LightGBM's defaults.
const SETTINGS: BoostSettings = BoostSettings {
    max_trees: 100,
    learning_rate: 0.1,
    subsample: 1.0,
    max_bins: 255,
    loss: Loss::Squared,
    patience: usize::MAX,
    exact: false,
    tree: TreeSettings {
        max_leaves: 31,
        max_depth: usize::MAX,
        min_leaf_rows: 20,
        min_split_rows: 2,
        penalty: 0.0,
    },
};

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let output = work();
    (start.elapsed().as_secs_f64() * 1e3, output)
}

/// Returns the milliseconds of binning and fitting, and the RMSE on the rows after `training_rows`.
/// `table` holds the features and then the target, column by column.
#[wasm_bindgen]
pub fn fit_trees(table: &[f32], rows: usize, training_rows: usize) -> Vec<f64> {
    let parts =
        table.chunks(rows).map(|column| (column[..training_rows].to_vec(), column[training_rows..].to_vec()));
    let (mut training, mut test): (Vec<_>, Vec<_>) = parts.unzip();
    let (target, truth) = (training.pop().unwrap_or_default(), test.pop().unwrap_or_default());
    let (ms, model) = timed(|| Boosted::fit(&training, &target, training_rows, &SETTINGS, 1));
    let predicted = model.predict(&test, truth.len());
    vec![ms, Errors::of(truth.iter().zip(&predicted).map(|(&a, &b)| (a.into(), b.into()))).mse.sqrt()]
}

/// Returns the mean milliseconds of a solve from a flat start, and the real loss in MW.
#[wasm_bindgen]
pub fn solve_power_flow(case: &str, repeats: u32) -> Result<Vec<f64>, String> {
    let network = formats::read("", case)
        .and_then(|read| Network::new(&read.case))
        .map_err(|error| format!("{error:?}"))?;
    let mut solver = Solver::new(&network);
    let mut solve = |_| {
        solver.solve(Point::flat(&network), 20)?;
        Some(Totals::of(&solver, 1.0).p_loss_mw)
    };
    let (ms, losses) = timed(|| (0..repeats).map(&mut solve).collect::<Option<Vec<f64>>>());
    Ok(vec![ms / f64::from(repeats), losses.ok_or("no solution")?[0]])
}
