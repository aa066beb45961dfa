//! What the stages are called.

use crate::run::Stage;

/// Its name in the flow chart, and what the page says while it runs.
pub fn stage_names(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::Read => ("Read", "Reading the table"),
        Stage::Clean => ("Clean", "Cleaning"),
        Stage::Rank => ("Rank", "Ranking the features"),
        Stage::Select => ("Select", "Selecting features in each fold"),
        Stage::Classify => ("Classify", "Finding classes"),
        Stage::CrossValidate => ("Cross-validate", "Training the folds"),
        Stage::Compare => ("Compare", "Training the forest and SVR"),
        Stage::Judge => ("Assess", "Giving verdicts"),
        Stage::Picture => ("One tree", "Growing a tree"),
        Stage::Curves => ("Learning curves", "Drawing learning curves"),
        Stage::Search => ("Grid search", "Searching the grids"),
        Stage::Trace => ("Trace the power flow", "Tracing the power flow"),
        Stage::Outages => ("Outages", "Tracing each outage"),
        Stage::Train => ("Train the network", "Training the network"),
        Stage::Backpropagate => ("Backpropagation", "Training by backpropagation"),
        Stage::Check => ("Check", "Checking the network"),
        Stage::Aside => ("Aside", "Working"),
    }
}
