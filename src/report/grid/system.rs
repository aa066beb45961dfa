//! The cards of one system: its samples, its loss curves and its one-line diagram.

pub use super::training::Subset;

use super::figures::{LOSSES, Loss, loading_axis};
use super::words::system_name;
use crate::grid::builtin::Builtin;
use crate::grid::layout::{MOST_BUSES, OneLine, PlacedBus};
use crate::numeric::stats::extremes;
use crate::report::figure::diagram::{Diagram, Link, LinkKind, Node, Shape};
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Body, Figure, Key, Series, Style};
use crate::report::format::significant;
use crate::report::summary::{Card, Content};
use crate::run::Stage;
use crate::study::grid::result::StudiedSystem;
use crate::study::grid::trace::System;

/// In CSS pixels, the room that a branch needs for its buses' symbols.
const BRANCH_LENGTH: f64 = 76.0;

pub fn cards(system: &StudiedSystem, set: Subset) -> Vec<Card> {
    let in_paper = match system.solved.builtin {
        Some(Builtin::Ieee14) => ["Figure 6", "Figure 7", "Figure 1a"],
        Some(Builtin::Ieee30) => ["Figure 8", "Figure 9", "Figure 1b"],
        Some(Builtin::Ieee57) => ["Figure 10", "Figure 11", "Figure 1c"],
        None => [""; 3],
    };
    let by_sample = LOSSES
        .iter()
        .map(|loss| Card::figure(Stage::Train, sample_plot(system, set, loss)).in_paper(in_paper[0]));
    let curves =
        LOSSES.iter().map(|loss| Card::figure(Stage::Train, loss_curve(system, loss)).in_paper(in_paper[1]));
    let diagram = match &system.solved.diagram {
        Some(layout) => Card::figure(Stage::Trace, one_line(&system.solved, layout)).note("Laid out automatically, so positions are not geography. Two circles on a branch mark a transformer."),
        None => Card::new(Stage::Trace, Content::Text("One-line diagram", vec![format!("It is drawn for networks of up to {MOST_BUSES} buses.")])),
    };
    by_sample.chain(curves).chain([diagram.in_paper(in_paper[2]).wide()]).collect()
}

fn sample_plot(system: &StudiedSystem, set: Subset, loss: &Loss) -> Figure {
    let samples =
        (1..).map(f64::from).zip(system.samples().filter(|(_, predicted)| set.holds(predicted.validation)));
    let series = vec![
        Series::new(
            "Solved",
            Tone::Blue,
            Style::Line,
            samples.clone().map(|(number, (sample, _))| (number, (loss.solved)(sample))),
        ),
        Series::new(
            "Predicted",
            Tone::Vermilion,
            Style::Dot,
            samples.map(|(number, (_, predicted))| (number, (loss.predicted)(predicted))),
        ),
    ];
    let title = format!(
        "{} of {}, {} samples",
        loss.name,
        system_name(&system.solved.name),
        set.name().to_lowercase()
    );
    Figure::plot(title, Axis::whole("Sample, in the order traced"), loss.axis(), series)
}

fn loss_curve(system: &StudiedSystem, loss: &Loss) -> Figure {
    let solved = system.solved.samples.iter().map(|sample| (sample.lambda, (loss.solved)(sample)));
    let predicted = system.samples().map(|(sample, predicted)| (sample.lambda, (loss.predicted)(predicted)));
    let series = vec![
        Series::new("Solved", Tone::Blue, Style::Line, solved.clone()),
        Series::new("Predicted, training samples too", Tone::Vermilion, Style::Dashed, predicted),
        Series::new("Critical point", Tone::Blue, Style::Diamond, solved.clone().nth(system.solved.critical)),
    ];
    Figure::plot(
        format!("{} curve of {}", loss.name, system_name(&system.solved.name)),
        loading_axis(),
        loss.axis(),
        series,
    )
}

fn one_line(system: &System, layout: &OneLine) -> Figure {
    let spans = [0, 1]
        .map(|axis| extremes(layout.buses.iter().map(|bus| bus.at[axis])))
        .map(|(low, high)| (low, (high - low).max(1.0)));
    let node = |bus: &PlacedBus| {
        let generator = bus.has_generator.then_some(if bus.is_slack {
            (Tone::Amber, "Slack generator")
        } else {
            (Tone::Green, "Generator")
        });
        let load = (bus.load_mw != 0.0).then(|| format!("Load: {} MW", significant(bus.load_mw)));
        Node {
            at: [0, 1].map(|axis| (bus.at[axis] - spans[axis].0) / spans[axis].1),
            shape: Shape::Bus { generator: generator.map(|kind| kind.0), has_load: load.is_some() },
            tone: if bus.number == system.weakest_bus { Tone::Vermilion } else { Tone::Ink },
            label: vec![bus.number.to_string()],
            details: [format!("Bus {}", bus.number)]
                .into_iter()
                .chain(generator.map(|kind| kind.1.into()))
                .chain(load)
                .collect(),
        }
    };
    let links = layout.branches.iter().map(|branch| Link {
        ends: branch.ends,
        tone: Tone::Grey,
        width: 1.2,
        kind: if branch.is_transformer { LinkKind::Transformer } else { LinkKind::Line },
    });
    let [least_width, height] = spans.map(|(_, span)| (BRANCH_LENGTH * span).min(2_000.0) + 60.0);
    let keys = [
        ("Slack generator", Tone::Amber, Style::Ring),
        ("Generator", Tone::Green, Style::Ring),
        ("Load", Tone::Muted, Style::Triangle),
        ("Weakest bus", Tone::Vermilion, Style::Line),
    ];
    Figure {
        title: format!("One-line diagram of {}", system_name(&system.name)),
        legend: keys.map(|(label, tone, style)| Key::new(label, tone, style)).into(),
        body: Body::Diagram(Diagram {
            nodes: layout.buses.iter().map(node).collect(),
            links: links.collect(),
            least_width,
            height,
            margins: [30.0, 26.0],
        }),
    }
}
