//! Kernels on their own, for the benchmark to call in a browser. Each returns its milliseconds and a
//! figure to check. A table holds the features and then the target, column by column.

#![cfg(target_arch = "wasm32")]

use losslab::grid::case::Case;
use losslab::grid::continuation::Continuation;
use losslab::grid::limits::QLimits;
use losslab::grid::network::Network;
use losslab::grid::newton::Solver;
use losslab::grid::outages::Outage;
use losslab::grid::point::Point;
use losslab::grid::{formats, totals::Totals};
use losslab::learn::boosting::{BoostSettings, Boosted, Loss};
use losslab::learn::cluster::dbscan::Dbscan;
use losslab::learn::features::{Examples, Feature};
use losslab::learn::metrics::Errors;
use losslab::learn::range::Scale;
use losslab::learn::tree::grower::TreeSettings;
use losslab::numeric::stats::{extremes, mean_and_sd, median};
use losslab::study::areas::compare::Model;
use losslab::study::areas::search::{self, SEARCH_FOLDS};
use losslab::study::areas::settings::AreaSettings;
use losslab::study::fields::{Method, Settings};
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// LightGBM's defaults.
const BOOSTING: BoostSettings = BoostSettings {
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

type Lap = Result<Vec<f64>, String>;

/// The mean milliseconds, and the last output.
fn timed<T>(repeats: u32, mut work: impl FnMut() -> T) -> (f64, T) {
    let start = Instant::now();
    (1..repeats).for_each(|_| drop(std::hint::black_box(work())));
    let output = work();
    (start.elapsed().as_secs_f64() * 1e3 / f64::from(repeats), output)
}

fn with_examples<T>(table: &[f32], rows: usize, work: impl FnOnce(&Examples) -> T) -> T {
    let (features, target) = table.split_at(table.len() - rows);
    let features: Vec<Feature> =
        features.chunks(rows).map(|values| Feature { values: values.into(), levels: None }).collect();
    let target: Vec<f64> = target.iter().map(|&value| value.into()).collect();
    let groups: Vec<u32> = (0..rows as u32).collect();
    work(&Examples {
        features: features.iter().collect(),
        target: &target,
        scale: Scale::Linear,
        groups: &groups,
    })
}

/// Binning and fitting, and the RMSE on the other rows.
#[wasm_bindgen]
pub fn fit_trees(table: &[f32], rows: usize, training_rows: usize) -> Vec<f64> {
    let parts =
        table.chunks(rows).map(|column| (column[..training_rows].to_vec(), column[training_rows..].to_vec()));
    let (mut training, mut test): (Vec<_>, Vec<_>) = parts.unzip();
    let (target, truth) = (training.pop().unwrap_or_default(), test.pop().unwrap_or_default());
    let (ms, model) = timed(1, || Boosted::fit(&training, &target, training_rows, &BOOSTING, 1));
    let predicted = model.predict(&test, truth.len());
    vec![ms, Errors::of(truth.iter().zip(&predicted).map(|(&a, &b)| (a.into(), b.into()))).mse.sqrt()]
}

/// Fitting `rf` or `svr` and predicting the other rows, and the RMSE on those.
#[wasm_bindgen]
pub fn fit_model(table: &[f32], rows: usize, training_rows: usize, model: &str) -> Vec<f64> {
    let (model, mut settings) =
        (if model == "svr" { Model::Svr } else { Model::Forest }, AreaSettings::preset(Method::Paper));
    settings.svr.rows = training_rows;
    with_examples(table, rows, |examples| {
        let (training, test) = examples.groups.split_at(training_rows);
        let (ms, mse) = timed(1, || model.mse(examples, [training, test], &settings, 1));
        vec![ms, mse.sqrt()]
    })
}

/// DBSCAN on the features' z-scores, and how many points are noise.
#[wasm_bindgen]
pub fn find_clusters(
    table: &[f32],
    rows: usize,
    used_rows: usize,
    radius: f32,
    min_points: usize,
) -> Vec<f64> {
    let z_scores = |column: &[f32]| {
        let values = column[..used_rows].iter().map(|&value| f64::from(value));
        let (centre, sd) = mean_and_sd(values.clone());
        values.map(|value| ((value - centre) / sd) as f32).collect()
    };
    let axes: Vec<Vec<f32>> = table[..table.len() - rows].chunks(rows).map(z_scores).collect();
    let points: Vec<f32> = (0..used_rows).flat_map(|row| axes.iter().map(move |axis| axis[row])).collect();
    let (ms, noise) = timed(5, || {
        let dbscan = Dbscan::fit(&points, axes.len(), radius, min_points);
        points.chunks(axes.len()).filter(|point| dbscan.cluster_of(point).is_none()).count()
    });
    vec![ms, noise as f64]
}

/// The page's three grids, and the least cross-validated RMSE.
#[wasm_bindgen]
pub fn search_grids(table: &[f32], rows: usize, training_rows: usize) -> Vec<f64> {
    let settings = AreaSettings::preset(Method::Paper);
    let folds: Vec<u8> = (0..SEARCH_FOLDS).cycle().take(training_rows).collect();
    with_examples(table, rows, |examples| {
        let mse = |(model, cell)| {
            let settings = search::settings_of(&settings, model, cell);
            search::cross_validated_mse(
                model,
                examples,
                &examples.groups[..training_rows],
                &folds,
                &settings,
                1,
            )
        };
        let (ms, (least, _)) = timed(1, || extremes(search::cells().map(mse)));
        vec![ms, least.sqrt()]
    })
}

fn parse(case: &str) -> Result<Case, String> {
    formats::read("", case).map(|read| read.case).map_err(|error| format!("{error:?}"))
}

/// One solve from a flat start, and the real loss in MW.
#[wasm_bindgen]
pub fn solve_power_flow(case: &str, repeats: u32) -> Lap {
    let network = Network::new(&parse(case)?).map_err(|error| format!("{error:?}"))?;
    let (mut solver, flat) = (Solver::new(&network), Point::flat(&network));
    let (ms, solved) = timed(repeats, || solver.solve(flat.clone(), 20));
    solved.ok_or("no solution")?;
    Ok(vec![ms, Totals::of(&solver, 1.0).p_loss_mw])
}

/// From the parsed case to its critical point, and λ there.
fn critical_point(case: &str, limits: QLimits, repeats: u32) -> Lap {
    let case = parse(case)?;
    let (ms, lambda) = timed(repeats, || {
        let network = Network::new(&case)?;
        Continuation::to_critical_point(&network, limits)
            .map(|found| found.trace.knots[found.trace.critical].point.lambda)
    });
    Ok(vec![ms, lambda.map_err(|error| format!("{error:?}"))?])
}

#[wasm_bindgen]
pub fn trace(case: &str, repeats: u32) -> Lap {
    critical_point(case, QLimits::Off, repeats)
}

#[wasm_bindgen]
pub fn trace_with_limits(case: &str, repeats: u32) -> Lap {
    critical_point(case, QLimits::OneWay, repeats)
}

/// Every single outage, and the median of their critical λ.
#[wasm_bindgen]
pub fn sweep(case: &str) -> Lap {
    let case = parse(case)?;
    let lambda = |outage: Outage| outage.study(&case, QLimits::OneWay).lambda();
    let (ms, middle) = timed(1, || median(Outage::all(&case).into_iter().filter_map(lambda)));
    Ok(vec![ms, middle])
}
