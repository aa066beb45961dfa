//! The cards of one system: its samples and its loss curves, solved and predicted.

pub use super::training::Subset;

use super::figures::{Loss, both_losses, loading_axis};
use super::names::system_name;
use crate::grid::builtin::Builtin;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Figure, Series, Style};
use crate::report::summary::Card;
use crate::run::Stage;
use crate::study::grid::result::StudiedSystem;

/// Where the paper has a system's sample plots, its loss curves and its one-line diagram.
pub fn in_paper(builtin: Option<Builtin>) -> [&'static str; 3] {
    match builtin {
        Some(Builtin::Ieee14) => [tr!("Figure 6"), tr!("Figure 7"), tr!("Figure 1a")],
        Some(Builtin::Ieee30) => [tr!("Figure 8"), tr!("Figure 9"), tr!("Figure 1b")],
        Some(Builtin::Ieee57) => [tr!("Figure 10"), tr!("Figure 11"), tr!("Figure 1c")],
        _ => [""; 3],
    }
}

pub fn cards(system: &StudiedSystem, set: Subset) -> Vec<Card> {
    let in_paper = in_paper(system.solved.builtin);
    let both = both_losses();
    let losses = both.iter().filter(|loss| !loss.is_absent(std::slice::from_ref(system)));
    let by_sample = losses
        .clone()
        .map(|loss| Card::figure(Stage::Train, sample_plot(system, set, loss)).in_paper(in_paper[0]));
    let curves =
        losses.map(|loss| Card::figure(Stage::Train, loss_curve(system, loss)).in_paper(in_paper[1]));
    by_sample.chain(curves).collect()
}

fn sample_plot(system: &StudiedSystem, set: Subset, loss: &Loss) -> Figure {
    let samples =
        (1..).map(f64::from).zip(system.samples().filter(|(_, predicted)| set.holds(predicted.validation)));
    let series = vec![
        Series::new(
            tr!("Solved"),
            Tone::Blue,
            Style::Line,
            samples.clone().map(|(number, (sample, _))| (number, (loss.solved)(sample))),
        ),
        Series::new(
            tr!("Predicted"),
            Tone::Vermilion,
            Style::Dot,
            samples.map(|(number, (_, predicted))| (number, (loss.predicted)(predicted))),
        ),
    ];
    let title =
        trf!("{} of {}, {} samples", loss.name, system_name(&system.solved.name), set.name().to_lowercase());
    Figure::plot(title, Axis::whole(tr!("Sample, in the order traced")), loss.axis(), series)
}

fn loss_curve(system: &StudiedSystem, loss: &Loss) -> Figure {
    let solved = system.solved.curve.samples.iter().map(|sample| (sample.lambda, (loss.solved)(sample)));
    let predicted = system.samples().map(|(sample, predicted)| (sample.lambda, (loss.predicted)(predicted)));
    let series = vec![
        Series::new(tr!("Solved"), Tone::Blue, Style::Line, solved.clone()),
        Series::new(tr!("Predicted, training samples too"), Tone::Vermilion, Style::Dashed, predicted),
        Series::new(
            tr!("Critical point"),
            Tone::Blue,
            Style::Diamond,
            solved.clone().nth(system.solved.curve.critical),
        ),
    ];
    Figure::plot(
        trf!("{} curve of {}", loss.name, system_name(&system.solved.name)),
        loading_axis(),
        loss.axis(),
        series,
    )
}
