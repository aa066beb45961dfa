//! What the stages are called.

use crate::run::Stage;

/// Its name in the flow chart, and what the page says while it runs.
pub fn stage_names(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::Read => (tr!("Read"), tr!("Reading the table")),
        Stage::Clean => (tr!("Clean"), tr!("Cleaning")),
        Stage::Rank => (tr!("Rank"), tr!("Ranking the features")),
        Stage::Select => (tr!("Select"), tr!("Selecting features in each fold")),
        Stage::Classify => (tr!("Classify"), tr!("Finding classes")),
        Stage::CrossValidate => (tr!("Cross-validate"), tr!("Training the folds")),
        Stage::Compare => (tr!("Compare"), tr!("Training the forest and SVR")),
        Stage::Judge => (tr!("Assess"), tr!("Giving verdicts")),
        Stage::Picture => (tr!("One tree"), tr!("Growing a tree")),
        Stage::Curves => (tr!("Learning curves"), tr!("Drawing learning curves")),
        Stage::Search => (tr!("Grid search"), tr!("Searching the grids")),
        Stage::Trace => (tr!("Trace the power flow"), tr!("Tracing the power flow")),
        Stage::Outages => (tr!("Outages"), tr!("Tracing each outage")),
        Stage::Train => (tr!("Train the network"), tr!("Training the network")),
        Stage::Backpropagate => (tr!("Backpropagation"), tr!("Training by backpropagation")),
        Stage::Check => (tr!("Check"), tr!("Checking the network")),
        Stage::Aside => (tr!("Aside"), tr!("Working")),
    }
}
