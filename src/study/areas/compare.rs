//! The three kinds of model behind one interface, and the two rivals' part in a fold.

use super::prepare::Plan;
use super::read::Areas;
use super::settings::AreaSettings;
use crate::learn::features::Examples;
use crate::learn::folds::sample_across_groups;
use crate::learn::regressor::Regressor;
use crate::learn::trend::Levels;
use crate::learn::{forest, svr};
use crate::run::Task;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    Gbdt,
    #[serde(rename = "rf")]
    Forest,
    Svr,
}

impl Model {
    pub const ALL: [Self; 3] = [Self::Gbdt, Self::Forest, Self::Svr];

    /// With more training rows than this, it trains on a sample.
    pub fn most_rows(self, settings: &AreaSettings) -> usize {
        match self {
            Self::Gbdt if !settings.model.exact => usize::MAX,
            Self::Gbdt | Self::Forest => settings.exact_rows,
            Self::Svr => settings.svr.rows,
        }
    }

    pub fn predict(
        self,
        examples: &Examples,
        [training, test]: [&[u32]; 2],
        settings: &AreaSettings,
        seed: u64,
    ) -> Vec<f64> {
        if self == Self::Gbdt {
            return fit_gbdt(examples, training, settings, seed).expect(&examples.features, test);
        }
        let training = sample_across_groups(examples.groups, training, self.most_rows(settings), seed);
        let target = examples.target_at(&training);
        let levels = Levels::fit(&examples.features, &training, &target);
        let [training, test] = [&training, test].map(|rows| levels.columns_at(&examples.features, rows));
        let predicted = match self {
            Self::Svr => svr::fit_and_predict(&training, &target, &test, &settings.svr),
            _ => forest::fit_and_predict(&training, &target, &test, &settings.forest, seed),
        };
        predicted.into_iter().map(|value| examples.scale.undo(value)).collect()
    }

    /// On the test rows.
    pub fn mse(self, examples: &Examples, rows: [&[u32]; 2], settings: &AreaSettings, seed: u64) -> f64 {
        examples.mse(rows[1], self.predict(examples, rows, settings, seed))
    }
}

pub(super) fn fit_gbdt(
    examples: &Examples,
    training: &[u32],
    settings: &AreaSettings,
    seed: u64,
) -> Regressor {
    let rows = sample_across_groups(examples.groups, training, Model::Gbdt.most_rows(settings), seed);
    Regressor::fit(examples, &rows, &settings.model, seed)
}

/// Has the same training rows, features and test rows as that fold's boosted model.
#[derive(Serialize, Deserialize)]
pub struct Rival {
    model: Model,
    plan: Plan,
}

#[derive(Serialize, Deserialize)]
pub struct RivalResult {
    pub model: Model,
    /// For the fold's rows.
    pub expected: Vec<f64>,
}

impl Rival {
    pub fn all(settings: &AreaSettings, plans: &[Plan]) -> Vec<Self> {
        let models = [Model::Svr, Model::Forest].into_iter().filter(|_| settings.compare);
        models.flat_map(|model| plans.iter().map(move |plan| Self { model, plan: plan.clone() })).collect()
    }
}

impl Task for Rival {
    const NAME: &'static str = "rival";
    type Input = Areas;
    type Output = RivalResult;

    fn run(self, areas: &Areas) -> RivalResult {
        let (Self { model, plan }, (training, own)) = (&self, self.plan.rows(areas));
        let seed = areas.seed_for("rival", plan.fold.into());
        let expected = plan.with_examples(areas, |examples| {
            model.predict(examples, [&training, &own], &areas.settings, seed)
        });
        RivalResult { model: *model, expected }
    }
}
