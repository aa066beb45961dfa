//! Grid search: cross-validates a grid of two settings for each model on one fold's training rows,
//! then scores each winner on that fold's own rows, which the search never saw.

use super::compare::Model;
use super::prepare::{Plan, TRIAL_ROWS};
use super::read::Areas;
use super::settings::AreaSettings;
use crate::learn::features::Examples;
use crate::learn::folds;
use crate::run::{Packed, RunError, Runner, Stage, Task};
use crate::study::fields::Settings;
use serde::{Deserialize, Serialize};

pub const SEARCH_FOLDS: u8 = 3;

/// A setting's key, and the values to try.
pub type Dimension = (&'static str, &'static [&'static str]);

/// The columns and the rows of a model's grid. Each holds the line-loss paper's values.
pub fn dimensions(model: Model) -> [Dimension; 2] {
    match model {
        Model::Gbdt => {
            [("depth", &["2", "3", "5", "8", "60"]), ("learning_rate", &["0.02", "0.05", "0.1", "0.2"])]
        }
        Model::Forest => {
            [("forest_min_leaf", &["1", "3", "5", "10", "20"]), ("forest_features", &["1", "2", "3", "4"])]
        }
        Model::Svr => {
            [("svr_c", &["0.25", "1", "4", "16", "64"]), ("svr_epsilon", &["0", "0.1", "0.5", "1"])]
        }
    }
}

/// Each setting's key and value in one cell. Cells are numbered row by row.
pub fn cell_settings(model: Model, cell: usize) -> [(&'static str, &'static str); 2] {
    let [(across, columns), (down, rows)] = dimensions(model);
    [(across, columns[cell % columns.len()]), (down, rows[cell / columns.len()])]
}

fn cell_count(model: Model) -> usize {
    dimensions(model).iter().map(|dimension| dimension.1.len()).product()
}

/// Every cell of every model's grid.
pub fn cells() -> impl Iterator<Item = (Model, usize)> {
    Model::ALL.into_iter().flat_map(|model| (0..cell_count(model)).map(move |cell| (model, cell)))
}

/// The study's settings, with those of one cell in their place.
pub fn settings_of(settings: &AreaSettings, model: Model, cell: usize) -> AreaSettings {
    let mut settings = settings.clone();
    for (key, text) in cell_settings(model, cell) {
        settings.set(key, text).expect("the grids hold valid settings");
    }
    settings
}

/// `assignment` has the fold of each of `rows`.
pub fn cross_validated_mse(
    model: Model,
    examples: &Examples,
    rows: &[u32],
    assignment: &[u8],
    settings: &AreaSettings,
    seed: u64,
) -> f64 {
    let squared_error = |fold| {
        let (fitted, held_out) = folds::split(rows, assignment, fold);
        model.mse(examples, [&fitted, &held_out], settings, seed) * held_out.len() as f64
    };
    (0..SEARCH_FOLDS).map(squared_error).sum::<f64>() / rows.len() as f64
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Search {
    pub model: Model,
    /// The cross-validated MSE of each cell.
    pub cells: Vec<f64>,
    pub searched_rows: usize,
    pub winner: usize,
    pub unseen_rows: usize,
    pub winner_unseen_mse: f64,
    /// Of the study's own settings, on the same rows.
    pub current_unseen_mse: f64,
}

pub(super) async fn run(
    runner: &impl Runner,
    areas: &Packed<Areas>,
    plan: &Plan,
) -> Result<Vec<Search>, RunError> {
    let trial = |model, cell, on_unseen| Trial { model, cell, on_unseen, plan: plan.clone() };
    let cells = cells().map(|(model, cell)| trial(model, Some(cell), false));
    let mut scores = runner.map(Stage::Search, areas, cells.collect()).await?.into_iter();
    let mut searches = Vec::new();
    for model in Model::ALL {
        let (cells, rows): (Vec<f64>, Vec<usize>) = scores.by_ref().take(cell_count(model)).unzip();
        let winner = (0..cells.len()).min_by(|&a, &b| cells[a].total_cmp(&cells[b])).unwrap_or(0);
        let unseen = runner
            .map(Stage::Search, areas, vec![trial(model, Some(winner), true), trial(model, None, true)])
            .await?;
        let ((winner_unseen_mse, unseen_rows), current_unseen_mse) = (unseen[0], unseen[1].0);
        searches.push(Search {
            model,
            cells,
            searched_rows: rows[0],
            winner,
            unseen_rows,
            winner_unseen_mse,
            current_unseen_mse,
        });
    }
    Ok(searches)
}

#[derive(Serialize, Deserialize)]
pub struct Trial {
    model: Model,
    /// `None` for the study's own settings.
    cell: Option<usize>,
    on_unseen: bool,
    plan: Plan,
}

impl Task for Trial {
    const NAME: &'static str = "trial";
    type Input = Areas;
    /// The MSE, and how many rows it is over.
    type Output = (f64, usize);

    fn run(self, areas: &Areas) -> (f64, usize) {
        let settings = self
            .cell
            .map_or_else(|| areas.settings.clone(), |cell| settings_of(&areas.settings, self.model, cell));
        let (seed, (training, own)) = (areas.seed_for("search", 0), self.plan.rows(areas));
        self.plan.with_examples(areas, |examples| {
            if self.on_unseen {
                let unseen = areas.scored(&own);
                return (self.model.mse(examples, [&training, &unseen], &settings, seed), unseen.len());
            }
            let rows = folds::sample_across_groups(examples.groups, &training, TRIAL_ROWS, seed);
            let assignment = folds::assign(examples.groups, &rows, SEARCH_FOLDS, seed);
            (cross_validated_mse(self.model, examples, &rows, &assignment, &settings, seed), rows.len())
        })
    }
}
