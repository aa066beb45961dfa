//! The cards that show the trained network itself: its diagram, weights and biases.

use crate::learn::mlp::Mlp;
use crate::report::figure::diagram::{Diagram, Link, LinkKind, Node, Shape};
use crate::report::figure::palette::Tone;
use crate::report::figure::{Body, Figure, Key, Style};
use crate::report::format::{ABSENT, fixed, list};
use crate::report::summary::{Card, TextTable};
use crate::run::Stage;

fn input_names() -> [(&'static str, &'static str); 3] {
    [("λ", tr!("Loading λ")), ("Pg", tr!("Slack bus’s P")), ("Qg", tr!("Slack bus’s Q"))]
}
fn output_names() -> [(&'static str, &'static str); 2] {
    [("Pa", tr!("Real loss")), ("Pr", tr!("Reactive loss"))]
}
const UNIT_PITCH: f64 = 36.0;

pub fn cards(network: &Mlp) -> [Card; 2] {
    let scaled = |names: &[(&str, &str)], centres: &[f64], scales: &[f64]| {
        list(
            names.iter().zip(centres).zip(scales).map(|((name, &centre), &scale)| {
                format!("{} ({}, {})", name.0, fixed(centre, 4), fixed(scale, 4))
            }),
            tr!("and"),
        )
    };
    let note = trf!(
        "The weights act on scaled values: a value in pu, less a centre, over a scale. The centres and scales are {}, and {}.",
        scaled(&input_names(), &network.input_centres, &network.input_sds),
        scaled(&output_names(), &network.output_centres, &[network.output_scale; 2]),
    );
    [
        Card::figure(Stage::Train, diagram(network)).in_paper(tr!("Figure 2")).wide(),
        Card::table(Stage::Train, weights(network)).note(note).in_paper(tr!("Tables 3 to 5")).wide(),
    ]
}

fn diagram(network: &Mlp) -> Figure {
    let layers = network.layers();
    let hidden = layers[0].ncols();
    let named = |names: &[(&str, &str)]| -> Vec<(String, String)> {
        names.iter().map(|&(short, long)| (short.into(), long.into())).collect()
    };
    let columns = [
        named(&input_names()),
        (1..=hidden).map(|unit| (unit.to_string(), trf!("Hidden unit {unit}"))).collect(),
        named(&output_names()),
    ];
    let (mut nodes, mut links) = (Vec::new(), Vec::new());
    for (column, names) in columns.iter().enumerate() {
        let (first, incoming) = (nodes.len(), column.checked_sub(1).map(|layer| &layers[layer]));
        for (unit, (short, long)) in names.iter().enumerate() {
            let bias = incoming.map(|layer| trf!("Bias: {}", fixed(layer[(0, unit)], 4)));
            let at = [column as f64 / 2.0, (unit as f64 + 0.5) / names.len() as f64];
            nodes.push(Node {
                voltage: None,
                at,
                shape: Shape::Circle,
                tone: Tone::Muted,
                label: vec![short.clone()],
                details: [long.clone()].into_iter().chain(bias).collect(),
            });
            let Some(layer) = incoming else { continue };
            links.extend((1..layer.nrows()).map(|source| {
                let (weight, largest) = (layer[(source, unit)], layer.rows_range(1..).amax());
                let tone = if weight < 0.0 { Tone::Vermilion } else { Tone::Blue };
                Link {
                    ends: [first + source - layer.nrows(), first + unit],
                    tone,
                    width: 0.4 + 2.6 * weight.abs() / largest,
                    kind: LinkKind::Weight(weight),
                }
            }));
        }
    }
    Figure {
        title: trf!("The 3-{hidden}-2 network"),
        legend: vec![
            Key::new(tr!("Positive weight"), Tone::Blue, Style::Line),
            Key::new(tr!("Negative weight (thicker is larger)"), Tone::Vermilion, Style::Line),
        ],
        body: Body::Diagram(Diagram {
            nodes,
            links,
            least_width: 0.0,
            height: UNIT_PITCH * hidden.max(12) as f64,
            margins: [40.0, 0.0],
        }),
    }
}

fn weights(network: &Mlp) -> TextTable {
    let [first, second] = network.layers();
    let outgoing = |row: usize| [0, 1].map(|output| fixed(second[(row, output)], 4));
    let units = (0..first.ncols()).map(|unit| {
        let incoming = [1, 2, 3, 0].map(|row| fixed(first[(row, unit)], 4));
        [(unit + 1).to_string()].into_iter().chain(incoming).chain(outgoing(unit + 1)).collect()
    });
    let biases = [tr!("Bias"), ABSENT, ABSENT, ABSENT, ABSENT]
        .map(String::from)
        .into_iter()
        .chain(outgoing(0))
        .collect();
    TextTable::new(
        tr!("Weights and biases"),
        [tr!("Unit"), tr!("From λ"), tr!("From Pg"), tr!("From Qg"), tr!("Bias"), tr!("To Pa"), tr!("To Pr")],
        units.chain([biases]),
    )
}
