//! The figures against λ, with every system in each.

use super::words::{event_name, limits_name, system_name};
use crate::grid::sampling::Sample;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Datum, Figure, Key, Series, Style};
use crate::study::grid::result::{GridResult, PredictedLosses, StudiedSystem};

/// One of the network's two outputs.
pub struct Loss {
    pub name: &'static str,
    pub unit: &'static str,
    pub solved: fn(&Sample) -> f64,
    pub predicted: fn(&PredictedLosses) -> f64,
}

pub const LOSSES: [Loss; 2] = [
    Loss {
        name: "Real loss",
        unit: "MW",
        solved: |sample| sample.totals.p_loss_mw,
        predicted: |losses| losses.p_loss_mw,
    },
    Loss {
        name: "Reactive loss",
        unit: "Mvar",
        solved: |sample| sample.totals.q_loss_mvar,
        predicted: |losses| losses.q_loss_mvar,
    },
];

impl Loss {
    pub fn axis(&self) -> Axis {
        Axis::linear(format!("{} ({})", self.name, self.unit))
    }
}

pub fn loading_axis() -> Axis {
    Axis::linear("Loading λ (times the base load)")
}

pub fn pv_curve(result: &GridResult) -> Figure {
    let events = |system: &StudiedSystem| {
        system
            .solved
            .events
            .iter()
            .map(|event| Datum { name: Some(event_name(event)), ..Datum::at(event.lambda, event.voltage) })
            .collect()
    };
    let curves = Curves {
        label: &|system| format!("{}, bus {}", system_name(&system.solved.name), system.solved.weakest_bus),
        value: |sample| sample.voltage,
        mark: Key::new("Reactive limit event", Tone::Muted, Style::Square),
        marks: &events,
    };
    let title = format!(
        "P-V curve of the weakest bus, limits {}",
        limits_name(result.settings.q_limits).0.to_lowercase()
    );
    curves.figure(result, title, Axis::linear("Voltage (pu)"))
}

pub fn against_loading(result: &GridResult, loss: &Loss) -> Figure {
    let predictions = |system: &StudiedSystem| {
        let unseen = system.samples().filter(|(_, losses)| losses.validation);
        unseen.map(|(sample, losses)| Datum::at(sample.lambda, (loss.predicted)(losses))).collect()
    };
    let curves = Curves {
        label: &|system| format!("{}, solved", system_name(&system.solved.name)),
        value: loss.solved,
        mark: Key::new("Predicted for an unseen sample", Tone::Muted, Style::Ring),
        marks: &predictions,
    };
    curves.figure(result, format!("{} against loading", loss.name), loss.axis())
}

/// For each system: its two branches, marks on or near them, and its critical point.
struct Curves<'a> {
    label: &'a dyn Fn(&StudiedSystem) -> String,
    value: fn(&Sample) -> f64,
    mark: Key,
    marks: &'a dyn Fn(&StudiedSystem) -> Vec<Datum>,
}

impl Curves<'_> {
    fn figure(&self, result: &GridResult, title: String, y: Axis) -> Figure {
        let shared = [
            Key::new("Lower branch", Tone::Muted, Style::Dashed),
            self.mark.clone(),
            Key::new("Critical point", Tone::Muted, Style::Diamond),
        ];
        let along = |samples: &[Sample]| {
            samples.iter().map(|sample| Datum::at(sample.lambda, (self.value)(sample))).collect::<Vec<_>>()
        };
        let mut layers: [Vec<Series>; 4] = Default::default();
        for (index, system) in result.systems.iter().enumerate() {
            let (samples, critical, tone) =
                (&system.solved.samples, system.solved.critical, Tone::nth(index));
            layers[0].push(Series {
                key: Key::new((self.label)(system), tone, Style::Line),
                points: along(&samples[..=critical]),
            });
            let points =
                [along(&samples[critical..]), (self.marks)(system), along(&samples[critical..=critical])];
            for ((layer, key), points) in layers[1..].iter_mut().zip(&shared).zip(points) {
                let label = format!("{}: {}", system_name(&system.solved.name), key.label.to_lowercase());
                layer.push(Series { key: Key::new(label, tone, key.style), points });
            }
        }
        let used = shared
            .into_iter()
            .zip(&layers[1..])
            .filter(|(_, layer)| layer.iter().any(|series| !series.points.is_empty()));
        let legend = layers[0].iter().map(|line| line.key.clone()).chain(used.map(|pair| pair.0)).collect();
        Figure { legend, ..Figure::plot(title, loading_axis(), y, layers.into_iter().flatten().collect()) }
    }
}
