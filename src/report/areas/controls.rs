//! What the area study's settings are called.

use crate::report::controls::{Analysis, Group};
use crate::run::Stage;

pub const GROUPS: &[Group] = &[
    (
        "Cleaning",
        &[
            ("cleaning", "Clean by DBSCAN"),
            ("clean_radius", "Radius (standard deviations)"),
            ("clean_min_points", "MinPts"),
        ],
    ),
    (
        "Features",
        &[
            ("selection", "Select features"),
            ("min_importance", "Low importance is under"),
            ("min_spearman", "Low |ρ| is under"),
            ("derived", "Offer derived features"),
        ],
    ),
    (
        "Classes",
        &[
            ("class_features", "Most features"),
            ("class_radius", "Radius (standard deviations)"),
            ("class_min_points", "MinPts"),
            ("per_class", "A model for each class"),
        ],
    ),
    (
        "Verdicts",
        &[
            ("folds", "Folds"),
            ("rule", "Range"),
            ("width", "Calibrated: standard deviations"),
            ("tolerance", "Relative: error allowed (%)"),
            ("qualified", "Qualified up to (%)"),
            ("abnormal", "Abnormal above (%)"),
            ("price", "Price of a kWh"),
            ("top", "Visits for each unit (0 is all)"),
        ],
    ),
    (
        "Boosted trees",
        &[
            ("trees", "Trees"),
            ("learning_rate", "Learning rate"),
            ("depth", "Depth"),
            ("subsample", "Subsample"),
            ("leaves", "Leaves of a binned tree"),
            ("min_leaf", "Least rows in a leaf"),
            ("min_split", "Least rows to split"),
            ("penalty", "Leaf penalty (rows)"),
            ("logarithms", "Model the rate’s logarithm"),
            ("trend", "Start from a robust trend"),
            ("huber", "Huber loss"),
            ("early_stop", "Stop early"),
            ("exact", "Exact splits, with no bins"),
            ("exact_rows", "Most rows for exact trees"),
        ],
    ),
    (
        "Forest and SVR",
        &[
            ("compare", "Compare with both"),
            ("forest_trees", "Forest: trees"),
            ("forest_depth", "Forest: depth"),
            ("forest_min_split", "Forest: least rows to split"),
            ("forest_min_leaf", "Forest: least rows in a leaf"),
            ("forest_features", "Forest: features at a split"),
            ("forest_bootstrap", "Forest: bootstrap"),
            ("svr_c", "SVR: C"),
            ("svr_epsilon", "SVR: ε"),
            ("svr_gamma", "SVR: γ"),
            ("svr_rows", "SVR: most rows"),
        ],
    ),
    (
        "Analyses",
        &[
            ("tree", "Picture of a tree"),
            ("tree_depth", "Its depth"),
            ("curves", "Learning curves"),
            ("curve_trees", "Their trees"),
            ("search", "Grid search"),
        ],
    ),
];

pub const ANALYSES: &[Analysis] = &[
    ("search", "Run the grid search", Stage::Search),
    ("curves", "Draw learning curves", Stage::Curves),
    ("compare", "Compare with a forest and SVR", Stage::Compare),
    ("tree", "Picture a tree", Stage::Picture),
    ("selection", "Select features", Stage::Select),
    ("cleaning", "Clean by DBSCAN", Stage::Clean),
];
