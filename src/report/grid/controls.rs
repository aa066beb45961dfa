//! What the grid study's settings are called.

use crate::report::controls::{Analysis, Group};
use crate::run::Stage;

pub const GROUPS: &[Group] = &[
    ("Voltage band", &[("v_min", "Lowest voltage (pu)"), ("v_max", "Highest voltage (pu)")]),
    ("Samples", &[("samples", "Samples of each system"), ("validation", "Validation share (%)")]),
    (
        "Network",
        &[
            ("hidden", "Hidden units"),
            ("slope", "Activation’s slope (2 is tanh)"),
            ("details", "Show the paper’s figures"),
        ],
    ),
    (
        "Training",
        &[
            ("goal", "Stop at MSE (pu²)"),
            ("epochs", "Most epochs"),
            ("starts", "Random starts"),
            ("backprop", "Also plain backpropagation"),
            ("backprop_rate", "Its learning rate"),
        ],
    ),
    ("Checks", &[("checks", "Run the three checks"), ("check_seeds", "Seeds to try")]),
];

pub const ANALYSES: &[Analysis] = &[
    ("details", "Show the paper’s figures and the estimator", Stage::Train),
    ("checks", "Run three checks on the network", Stage::Check),
    ("backprop", "Compare with plain backpropagation", Stage::Backpropagate),
];

/// Keys that have controls of their own, outside the form of all settings.
pub const OWN_CONTROLS: &[&str] = &["q_limits", "edits", "outages"];
