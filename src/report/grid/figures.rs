//! The figures against λ.

use super::names::{bus_name, system_name};
use super::words::{event_name, limits_name};
use crate::grid::headroom::usable;
use crate::grid::limits::QLimits;
use crate::grid::sampling::Sample;
use crate::grid::state::State;
use crate::numeric::stats::extremes;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Datum, Figure, Key, Series, Style};
use crate::study::grid::curve::{Curve, Event};
use crate::study::grid::result::{GridResult, PredictedLosses, StudiedSystem};
use crate::study::grid::trace::System;

/// One of the network's two outputs.
pub struct Loss {
    pub name: &'static str,
    pub unit: &'static str,
    pub solved: fn(&Sample) -> f64,
    pub predicted: fn(&PredictedLosses) -> f64,
}

pub fn both_losses() -> [Loss; 2] {
    [
        Loss {
            name: tr!("Real loss"),
            unit: "MW",
            solved: |sample| sample.totals.p_loss_mw,
            predicted: |losses| losses.p_loss_mw,
        },
        Loss {
            name: tr!("Reactive loss"),
            unit: "Mvar",
            solved: |sample| sample.totals.q_loss_mvar,
            predicted: |losses| losses.q_loss_mvar,
        },
    ]
}

impl Loss {
    /// Where it is, a plot would show only the network's rounding noise.
    pub fn is_absent(&self, systems: &[StudiedSystem]) -> bool {
        systems
            .iter()
            .flat_map(|system| &system.solved.curve.samples)
            .all(|sample| (self.solved)(sample) == 0.0)
    }

    pub fn axis(&self) -> Axis {
        Axis::linear(format!("{} ({})", self.name, self.unit))
    }
}

pub fn loading_axis() -> Axis {
    Axis::linear(tr!("Loading λ (times the base load)"))
}

/// Of each system's weakest bus.
pub fn pv_curve(systems: &[System], limits: QLimits) -> Figure {
    let strands = systems.iter().map(|system| {
        let curve = &system.curve;
        let events = curve.events.iter().map(|event| event_mark(event, event.voltage));
        let weakest = system.case.bus_index(curve.weakest_bus);
        Strand {
            label: trf!("{}, bus {}", system_name(&system.name), curve.weakest_bus),
            points: curve.samples.iter().map(|sample| (sample.lambda, sample.voltage)).collect(),
            critical: curve.critical,
            marks: events.collect(),
            unedited: weakest.map(|bus| unedited_voltages(system, bus)).unwrap_or_default(),
        }
    });
    let headroom = match systems {
        [only] => {
            usable(&only.curve.headroom).map(|(_, breach)| (tr!("End of usable headroom"), breach.lambda))
        }
        _ => None,
    };
    let title = trf!("P-V curve of the weakest bus, limits {}", limits_name(limits).0.to_lowercase());
    figure(title, voltage_axis(), strands.collect(), event_key(), headroom)
}

/// Of chosen buses, by their indices, with a line at the loading `shown`.
pub fn bus_curves(system: &System, buses: &[usize], shown: f64) -> Figure {
    let curve = &system.curve;
    let strands = buses.iter().map(|&bus| {
        let mark = |event: &Event| Some(event_mark(event, curve.voltage_at(event, bus)?));
        Strand {
            label: bus_name(&system.case, bus),
            points: voltages(curve, bus),
            critical: curve.critical_state,
            marks: curve.events.iter().filter_map(mark).collect(),
            unedited: unedited_voltages(system, bus),
        }
    });
    let guide = Some((tr!("Loading shown"), shown));
    figure(tr!("P-V curves of chosen buses").into(), voltage_axis(), strands.collect(), event_key(), guide)
}

pub fn against_loading(result: &GridResult, loss: &Loss) -> Figure {
    let along =
        |curve: &Curve| curve.samples.iter().map(|sample| (sample.lambda, (loss.solved)(sample))).collect();
    let strands = result.systems.iter().map(|system| {
        let unseen = system.samples().filter(|(_, losses)| losses.validation);
        Strand {
            label: trf!("{}, solved", system_name(&system.solved.name)),
            points: along(&system.solved.curve),
            critical: system.solved.curve.critical,
            marks: unseen
                .map(|(sample, losses)| Datum::at(sample.lambda, (loss.predicted)(losses)))
                .collect(),
            unedited: system.solved.unedited.as_deref().map(along).unwrap_or_default(),
        }
    });
    let mark = Key::new(tr!("Predicted for an unseen sample"), Tone::Muted, Style::Ring);
    figure(trf!("{} against loading", loss.name), loss.axis(), strands.collect(), mark, None)
}

fn voltage_axis() -> Axis {
    Axis::linear(tr!("Voltage (pu)"))
}

fn event_key() -> Key {
    Key::new(tr!("Reactive limit event"), Tone::Muted, Style::Square)
}

fn event_mark(event: &Event, voltage: f64) -> Datum {
    Datum { name: Some(event_name(event)), ..Datum::at(event.lambda, voltage) }
}

/// Empty for a bus with no supply.
fn voltages(curve: &Curve, bus: usize) -> Vec<(f64, f64)> {
    curve.states.iter().filter_map(|state: &State| Some((state.lambda, state.voltage(bus)?))).collect()
}

fn unedited_voltages(system: &System, bus: usize) -> Vec<(f64, f64)> {
    system.unedited.as_ref().map(|curve| voltages(curve, bus)).unwrap_or_default()
}

/// One quantity along one curve.
struct Strand {
    label: String,
    points: Vec<(f64, f64)>,
    /// An index into `points`.
    critical: usize,
    /// On or near it.
    marks: Vec<Datum>,
    unedited: Vec<(f64, f64)>,
}

/// Among this many, marks would hide the curve, so an even share of them is drawn.
const MOST_MARKS: usize = 120;

/// `guide` names a loading to draw a line at.
fn figure(title: String, y: Axis, strands: Vec<Strand>, mark: Key, guide: Option<(&str, f64)>) -> Figure {
    let (low, high) = extremes(strands.iter().flat_map(|strand| &strand.points).map(|point| point.1));
    let guide = guide
        .map(|(label, lambda)| Series::new(label, Tone::Ink, Style::Guide, [(lambda, low), (lambda, high)]));
    let stride = strands.iter().map(|strand| strand.marks.len().div_ceil(MOST_MARKS)).fold(1, usize::max);
    let mark = if stride > 1 { Key { label: trf!("{} (1 in {stride})", mark.label), ..mark } } else { mark };
    // A key that stands for several strands has none of their colours.
    let tone = if strands.len() == 1 { Tone::nth(0) } else { Tone::Muted };
    let keys = [
        Key::new(tr!("Before the edits"), Tone::Grey, Style::Line),
        Key::new("", tone, Style::Line),
        Key::new(tr!("Lower branch"), tone, Style::Dashed),
        Key { tone, ..mark },
        Key::new(tr!("Critical point"), tone, Style::Diamond),
    ];
    let mut layers: [Vec<Series>; 5] = Default::default();
    for (index, Strand { label, points, critical, marks, unedited }) in strands.into_iter().enumerate() {
        let data = |points: Option<&[(f64, f64)]>| {
            points.into_iter().flatten().map(|&(x, y)| Datum::at(x, y)).collect()
        };
        let parts: [Vec<Datum>; 5] = [
            data(Some(&unedited)),
            data(points.get(..=critical)),
            data(points.get(critical..)),
            marks.into_iter().step_by(stride).collect(),
            data(points.get(critical..=critical)),
        ];
        for ((layer, key), points) in
            layers.iter_mut().zip(&keys).zip(parts).filter(|pair| !pair.1.is_empty())
        {
            let label = if key.label.is_empty() {
                label.clone()
            } else {
                format!("{label}: {}", key.label.to_lowercase())
            };
            let tone = if key.tone == Tone::Grey { key.tone } else { Tone::nth(index) };
            layer.push(Series { key: Key::new(label, tone, key.style), points });
        }
    }
    let shared =
        keys.into_iter().zip(&layers).filter(|(key, layer)| !key.label.is_empty() && !layer.is_empty());
    let own = layers[1].iter().map(|line| line.key.clone());
    let legend =
        own.chain(shared.map(|pair| pair.0)).chain(guide.iter().map(|line| line.key.clone())).collect();
    let series = guide.into_iter().chain(layers.into_iter().flatten()).collect();
    Figure { legend, ..Figure::plot(title, loading_axis(), y, series) }
}
