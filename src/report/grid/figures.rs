//! The grid study's figures.

use super::words::{event_name, system_name};
use crate::grid::sampling::Sample;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Body, Datum, Figure, Key, Plot, Series, Style};
use crate::study::grid::result::{GridResult, PredictedLosses, StudiedSystem};
use crate::study::grid::train::Epoch;

pub fn pv_curve(result: &GridResult) -> Figure {
    let label = |system: &StudiedSystem| {
        format!("{}, bus {}", system_name(&system.solved.name), system.solved.weakest_bus)
    };
    let events = |system: &StudiedSystem| {
        system
            .solved
            .events
            .iter()
            .map(|event| Datum { name: Some(event_name(event)), ..Datum::at(event.lambda, event.voltage) })
            .collect()
    };
    let curves = Curves {
        label: &label,
        value: &|sample| sample.voltage,
        ring_label: "Reactive limit event",
        rings: &events,
    };
    curves.figure(result, "P-V curve of the weakest bus", "Voltage (pu)")
}

pub fn real_loss(result: &GridResult) -> Figure {
    loss(result, "Real loss", "MW", |sample| sample.totals.p_loss_mw, |predicted| predicted.p_loss_mw)
}

pub fn reactive_loss(result: &GridResult) -> Figure {
    loss(
        result,
        "Reactive loss",
        "Mvar",
        |sample| sample.totals.q_loss_mvar,
        |predicted| predicted.q_loss_mvar,
    )
}

fn loss(
    result: &GridResult,
    name: &str,
    unit: &str,
    solved: fn(&Sample) -> f64,
    predicted: fn(&PredictedLosses) -> f64,
) -> Figure {
    let label = |system: &StudiedSystem| format!("{}, solved", system_name(&system.solved.name));
    let predictions = |system: &StudiedSystem| {
        let unseen =
            system.solved.samples.iter().zip(&system.predicted).filter(|(_, losses)| losses.validation);
        unseen.map(|(sample, losses)| Datum::at(sample.lambda, predicted(losses))).collect()
    };
    let curves = Curves {
        label: &label,
        value: &solved,
        ring_label: "Predicted for an unseen sample",
        rings: &predictions,
    };
    curves.figure(result, &format!("{name} against loading"), &format!("{name} ({unit})"))
}

/// For each system: a line against λ, rings near it, and its critical point.
struct Curves<'a> {
    label: &'a dyn Fn(&StudiedSystem) -> String,
    value: &'a dyn Fn(&Sample) -> f64,
    ring_label: &'a str,
    rings: &'a dyn Fn(&StudiedSystem) -> Vec<Datum>,
}

impl Curves<'_> {
    fn figure(&self, result: &GridResult, title: &str, quantity: &str) -> Figure {
        let datum = |sample: &Sample| Datum::at(sample.lambda, (self.value)(sample));
        let (mut lines, mut rings, mut criticals) = (Vec::new(), Vec::new(), Vec::new());
        for (index, system) in result.systems.iter().enumerate() {
            let key = |label: &str, style| {
                Key::new(
                    format!("{}: {}", system_name(&system.solved.name), label.to_lowercase()),
                    Tone::nth(index),
                    style,
                )
            };
            let line = Key::new((self.label)(system), Tone::nth(index), Style::Line);
            lines.push(Series { key: line, points: system.solved.samples.iter().map(datum).collect() });
            rings.push(Series { key: key(self.ring_label, Style::Ring), points: (self.rings)(system) });
            criticals.push(Series {
                key: key("Critical point", Style::Diamond),
                points: vec![datum(system.solved.critical_sample())],
            });
        }
        let mut legend: Vec<Key> = lines.iter().map(|line| line.key.clone()).collect();
        if rings.iter().any(|series| !series.points.is_empty()) {
            legend.push(Key::new(self.ring_label, Tone::Muted, Style::Ring));
        }
        legend.push(Key::new("Critical point", Tone::Muted, Style::Diamond));
        let series = [lines, rings, criticals].into_iter().flatten().collect();
        let x = Axis::linear("Loading λ (times the base load)");
        Figure {
            title: title.into(),
            legend,
            body: Body::Plot(Plot { x, y: Axis::linear(quantity), series }),
        }
    }
}

pub fn training_curve(result: &GridResult) -> Figure {
    let line = |label: &str, tone, mse: fn(&Epoch) -> f64| Series {
        key: Key::new(label, tone, Style::Line),
        points: result
            .history
            .iter()
            .enumerate()
            .map(|(number, epoch)| Datum::at(number as f64, mse(epoch)))
            .collect(),
    };
    let series = vec![
        line("Training", Tone::Grey, |epoch| epoch.training_mse),
        line("Validation", Tone::Purple, |epoch| epoch.validation_mse),
    ];
    let y = Axis { label: "Mean squared error (pu²)".into(), logarithmic: true };
    Figure {
        title: "Training the neural network".into(),
        legend: series.iter().map(|series| series.key.clone()).collect(),
        body: Body::Plot(Plot { x: Axis::linear("Epoch"), y, series }),
    }
}
