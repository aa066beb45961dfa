//! What the grid study's settings are called.

use crate::report::controls::{Analysis, Group};
use crate::run::Stage;

pub fn groups() -> Vec<Group> {
    vec![
        (
            tr!("Voltage band"),
            vec![("v_min", tr!("Lowest voltage (pu)")), ("v_max", tr!("Highest voltage (pu)"))],
        ),
        (
            tr!("Samples"),
            vec![("samples", tr!("Samples of each system")), ("validation", tr!("Validation share (%)"))],
        ),
        (
            tr!("Network"),
            vec![
                ("hidden", tr!("Hidden units")),
                ("slope", tr!("Activation’s slope (2 is tanh)")),
                ("details", tr!("Show the paper’s figures")),
            ],
        ),
        (
            tr!("Training"),
            vec![
                ("goal", tr!("Stop at MSE (pu²)")),
                ("epochs", tr!("Most epochs")),
                ("starts", tr!("Random starts")),
                ("backprop", tr!("Also plain backpropagation")),
                ("backprop_rate", tr!("Its learning rate")),
            ],
        ),
        (tr!("Checks"), vec![("checks", tr!("Run the three checks")), ("check_seeds", tr!("Seeds to try"))]),
    ]
}

pub fn analyses() -> Vec<Analysis> {
    vec![
        ("details", tr!("Show the paper’s figures and the estimator"), Stage::Train),
        ("checks", tr!("Run three checks on the network"), Stage::Check),
        ("backprop", tr!("Compare with plain backpropagation"), Stage::Backpropagate),
    ]
}
