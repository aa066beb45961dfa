//! The area study's settings. The paper's method and the recommended one are two sets of them.

use crate::learn::forest::ForestSettings;
use crate::learn::regressor::{RangeRule, RegressorSettings};
use crate::learn::svr::SvrSettings;
use crate::study::fields::{Choice, DEFAULT_SEED, Field, Method, Settings};
use crate::table::choices::Choices;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AreaSettings {
    pub method: Method,
    pub choices: Choices,
    pub seed: u32,
    pub folds: u8,
    pub cleaning: bool,
    pub clean_density: Density,
    pub selection: bool,
    /// A feature below both of these is filtered out.
    pub min_importance: f64,
    pub min_spearman: f64,
    /// Whether each fold may add features that physics suggests.
    pub derived: bool,
    pub class_features: usize,
    pub class_density: Density,
    pub per_class: bool,
    /// Whether a loss rate is modelled by its logarithm.
    pub logarithms: bool,
    pub model: RegressorSettings,
    /// The most rows that exact trees are trained on.
    pub exact_rows: usize,
    pub judging: Judging,
    pub compare: bool,
    pub forest: ForestSettings,
    pub svr: SvrSettings,
    pub tree: bool,
    pub tree_depth: usize,
    pub curves: bool,
    pub curve_trees: usize,
    pub search: bool,
}

/// The settings that act on a model's forecasts, and so need no new model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judging {
    /// Half a calibrated range, in standard deviations.
    pub width: f64,
    /// Of a relative range, in percent.
    pub tolerance: f64,
    pub qualified: f64,
    /// Left out, it comes from the table's own rates.
    pub abnormal: Option<f64>,
    /// Of a kWh, or of the file's own unit. At 0, no money is shown.
    pub price: f64,
    /// The most visits for each unit. At 0, there is no limit.
    pub top: usize,
}

const JUDGING: Judging =
    Judging { width: 2.7, tolerance: 5.0, qualified: 8.0, abnormal: None, price: 0.0, top: 0 };

/// DBSCAN's settings. Left out, they come from the data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Density {
    pub radius: Option<f64>,
    pub min_points: Option<usize>,
}

impl Choice for RangeRule {
    const OPTIONS: &[(Self, &str)] = &[(Self::Calibrated, "calibrated"), (Self::Relative, "relative")];
}

const RECOMMENDED_MODEL: RegressorSettings = RegressorSettings {
    trend: true,
    huber: true,
    exact: false,
    early_stop: true,
    trees: None,
    learning_rate: None,
    subsample: None,
    depth: None,
    leaves: None,
    min_leaf: None,
    min_split: 2,
    penalty: 5.0,
    rule: RangeRule::Calibrated,
};

/// Table 2 of the line-loss paper, with scikit-learn's defaults where it is silent.
const PAPER_MODEL: RegressorSettings = RegressorSettings {
    trend: false,
    huber: false,
    exact: true,
    early_stop: false,
    trees: Some(120),
    learning_rate: Some(0.1),
    subsample: Some(0.8),
    depth: Some(60),
    min_leaf: Some(3),
    min_split: 4,
    penalty: 0.0,
    rule: RangeRule::Relative,
    ..RECOMMENDED_MODEL
};

impl Settings for AreaSettings {
    fn preset(method: Method) -> Self {
        let paper = method == Method::Paper;
        Self {
            method,
            choices: Choices::default(),
            seed: DEFAULT_SEED,
            folds: 10,
            cleaning: paper,
            clean_density: Density::default(),
            selection: paper,
            min_importance: 10.0,
            min_spearman: 0.15,
            derived: !paper,
            class_features: 4,
            class_density: Density::default(),
            per_class: paper,
            logarithms: !paper,
            model: if paper { PAPER_MODEL } else { RECOMMENDED_MODEL },
            exact_rows: 20_000,
            judging: JUDGING,
            compare: paper,
            forest: ForestSettings {
                trees: 200,
                depth: 80,
                min_split: 8,
                min_leaf: 5,
                features: 2,
                bootstrap: true,
            },
            svr: SvrSettings { c: 4.0, epsilon: 0.0, gamma: None, rows: 2_000 },
            tree: paper,
            tree_depth: 2,
            curves: false,
            curve_trees: 400,
            search: false,
        }
    }

    fn method(&self) -> Method {
        self.method
    }

    fn with_method(self, method: Method) -> Self {
        Self {
            seed: self.seed,
            choices: self.choices,
            judging: Judging {
                qualified: self.judging.qualified,
                abnormal: self.judging.abnormal,
                price: self.judging.price,
                top: self.judging.top,
                ..JUDGING
            },
            ..Self::preset(method)
        }
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        let Self { model, forest, svr, judging, .. } = self;
        vec![
            Field::choice("cleaning", &mut self.cleaning),
            Field::number("clean_radius", &mut self.clean_density.radius, 0.01..=20.0),
            Field::number("clean_min_points", &mut self.clean_density.min_points, 2.0..=200.0),
            Field::choice("selection", &mut self.selection),
            Field::number("min_importance", &mut self.min_importance, 0.0..=100.0),
            Field::number("min_spearman", &mut self.min_spearman, 0.0..=1.0),
            Field::choice("derived", &mut self.derived),
            Field::number("class_features", &mut self.class_features, 1.0..=8.0),
            Field::number("class_radius", &mut self.class_density.radius, 0.01..=20.0),
            Field::number("class_min_points", &mut self.class_density.min_points, 2.0..=200.0),
            Field::choice("per_class", &mut self.per_class),
            Field::number("trees", &mut model.trees, 1.0..=2_000.0),
            Field::number("learning_rate", &mut model.learning_rate, 0.001..=1.0),
            Field::number("depth", &mut model.depth, 1.0..=100.0),
            Field::number("subsample", &mut model.subsample, 0.1..=1.0),
            Field::number("leaves", &mut model.leaves, 2.0..=256.0),
            Field::number("min_leaf", &mut model.min_leaf, 1.0..=1_000.0),
            Field::number("min_split", &mut model.min_split, 2.0..=1_000.0),
            Field::number("penalty", &mut model.penalty, 0.0..=1_000.0),
            Field::choice("logarithms", &mut self.logarithms),
            Field::choice("trend", &mut model.trend),
            Field::choice("huber", &mut model.huber),
            Field::choice("early_stop", &mut model.early_stop),
            Field::choice("exact", &mut model.exact),
            Field::number("exact_rows", &mut self.exact_rows, 1_000.0..=200_000.0),
            Field::number("folds", &mut self.folds, 3.0..=20.0),
            Field::choice("rule", &mut model.rule),
            Field::number("width", &mut judging.width, 0.5..=10.0),
            Field::number("tolerance", &mut judging.tolerance, 0.1..=90.0),
            Field::number("qualified", &mut judging.qualified, 0.1..=100.0),
            Field::number("abnormal", &mut judging.abnormal, 1.0..=100.0),
            Field::number("price", &mut judging.price, 0.0..=100_000.0),
            Field::number("top", &mut judging.top, 0.0..=100_000.0),
            Field::choice("compare", &mut self.compare),
            Field::number("forest_trees", &mut forest.trees, 1.0..=2_000.0),
            Field::number("forest_depth", &mut forest.depth, 1.0..=100.0),
            Field::number("forest_min_split", &mut forest.min_split, 2.0..=1_000.0),
            Field::number("forest_min_leaf", &mut forest.min_leaf, 1.0..=1_000.0),
            Field::number("forest_features", &mut forest.features, 1.0..=24.0),
            Field::choice("forest_bootstrap", &mut forest.bootstrap),
            Field::number("svr_c", &mut svr.c, 0.001..=1_000.0),
            Field::number("svr_epsilon", &mut svr.epsilon, 0.0..=100.0),
            Field::number("svr_gamma", &mut svr.gamma, 0.0001..=100.0),
            Field::number("svr_rows", &mut svr.rows, 100.0..=10_000.0),
            Field::choice("tree", &mut self.tree),
            Field::number("tree_depth", &mut self.tree_depth, 1.0..=3.0),
            Field::choice("curves", &mut self.curves),
            Field::number("curve_trees", &mut self.curve_trees, 10.0..=2_000.0),
            Field::choice("search", &mut self.search),
            Field::seed(&mut self.seed),
        ]
    }
}
