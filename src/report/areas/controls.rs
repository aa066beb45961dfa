//! What the area study's settings are called.

use crate::report::controls::{Analysis, Group};
use crate::run::Stage;

pub fn groups() -> Vec<Group> {
    vec![
        (
            tr!("Cleaning"),
            vec![
                ("cleaning", tr!("Clean by DBSCAN")),
                ("clean_radius", tr!("Radius (standard deviations)")),
                ("clean_min_points", "MinPts"),
            ],
        ),
        (
            tr!("Features"),
            vec![
                ("selection", tr!("Select features")),
                ("min_importance", tr!("Low importance is under")),
                ("min_spearman", tr!("Low |ρ| is under")),
                ("derived", tr!("Offer derived features")),
            ],
        ),
        (
            tr!("Classes"),
            vec![
                ("class_features", tr!("Most features")),
                ("class_radius", tr!("Radius (standard deviations)")),
                ("class_min_points", "MinPts"),
                ("per_class", tr!("A model for each class")),
            ],
        ),
        (
            tr!("Verdicts"),
            vec![
                ("folds", tr!("Folds")),
                ("rule", tr!("Range")),
                ("width", tr!("Calibrated: standard deviations")),
                ("tolerance", tr!("Relative: error allowed (%)")),
                ("qualified", tr!("Qualified up to (%)")),
                ("abnormal", tr!("Abnormal above (%)")),
                ("price", tr!("Price of a kWh")),
                ("top", tr!("Visits for each unit (0 is all)")),
            ],
        ),
        (
            tr!("Boosted trees"),
            vec![
                ("trees", tr!("Trees")),
                ("learning_rate", tr!("Learning rate")),
                ("depth", tr!("Depth")),
                ("subsample", tr!("Subsample")),
                ("leaves", tr!("Leaves of a binned tree")),
                ("min_leaf", tr!("Least rows in a leaf")),
                ("min_split", tr!("Least rows to split")),
                ("penalty", tr!("Leaf penalty (rows)")),
                ("logarithms", tr!("Model the rate’s logarithm")),
                ("trend", tr!("Start from a robust trend")),
                ("huber", tr!("Huber loss")),
                ("early_stop", tr!("Stop early")),
                ("exact", tr!("Exact splits, with no bins")),
                ("exact_rows", tr!("Most rows for exact trees")),
            ],
        ),
        (
            tr!("Forest and SVR"),
            vec![
                ("compare", tr!("Compare with both")),
                ("forest_trees", tr!("Forest: trees")),
                ("forest_depth", tr!("Forest: depth")),
                ("forest_min_split", tr!("Forest: least rows to split")),
                ("forest_min_leaf", tr!("Forest: least rows in a leaf")),
                ("forest_features", tr!("Forest: features at a split")),
                ("forest_bootstrap", tr!("Forest: bootstrap")),
                ("svr_c", "SVR: C"),
                ("svr_epsilon", "SVR: ε"),
                ("svr_gamma", "SVR: γ"),
                ("svr_rows", tr!("SVR: most rows")),
            ],
        ),
        (
            tr!("Analyses"),
            vec![
                ("tree", tr!("Picture of a tree")),
                ("tree_depth", tr!("Its depth")),
                ("curves", tr!("Learning curves")),
                ("curve_trees", tr!("Their trees")),
                ("search", tr!("Grid search")),
            ],
        ),
    ]
}

pub fn analyses() -> Vec<Analysis> {
    vec![
        ("search", tr!("Run the grid search"), Stage::Search),
        ("curves", tr!("Draw learning curves"), Stage::Curves),
        ("compare", tr!("Compare with a forest and SVR"), Stage::Compare),
        ("tree", tr!("Picture a tree"), Stage::Picture),
        ("selection", tr!("Select features"), Stage::Select),
        ("cleaning", tr!("Clean by DBSCAN"), Stage::Clean),
    ]
}
