//! A figure as plain data, which one function draws on any plotters backend.

mod axis;
pub mod draw;
mod marks;
pub mod palette;
mod plot;
mod shares;

use palette::Tone;

pub struct Figure {
    pub title: String,
    pub legend: Vec<Key>,
    pub body: Body,
}

pub enum Body {
    Plot(Plot),
    Pie {
        parts: Vec<Part>,
        centre: [String; 2],
    },
    /// On a scale from 0 to 100.
    Bars {
        parts: Vec<Part>,
        axis: String,
    },
}

pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// Later ones are drawn on top.
    pub series: Vec<Series>,
}

pub struct Axis {
    pub label: String,
    pub logarithmic: bool,
}

impl Axis {
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), logarithmic: false }
    }
}

pub struct Series {
    pub key: Key,
    pub points: Vec<Datum>,
}

#[derive(Clone)]
pub struct Key {
    pub label: String,
    pub tone: Tone,
    pub style: Style,
}

impl Key {
    pub fn new(label: impl Into<String>, tone: Tone, style: Style) -> Self {
        Self { label: label.into(), tone, style }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Line,
    /// A dashed line that helps the eye, and holds no data.
    Guide,
    Dot,
    Ring,
    Diamond,
}

pub struct Datum {
    pub x: f64,
    pub y: f64,
    /// Says which point this is, where the series' label does not.
    pub name: Option<String>,
    /// The row of the results that a click opens.
    pub row: Option<usize>,
}

impl Datum {
    pub fn at(x: f64, y: f64) -> Self {
        Self { x, y, name: None, row: None }
    }
}

/// A slice or a bar.
pub struct Part {
    pub label: String,
    pub value: f64,
    pub tone: Tone,
    /// The value in words.
    pub detail: String,
}

/// What the pointer is on.
#[derive(Clone, Debug, PartialEq)]
pub struct Hover {
    pub lines: Vec<String>,
    pub row: Option<usize>,
}

impl Figure {
    /// In CSS pixels.
    pub fn height_for(&self, width: f64) -> f64 {
        match &self.body {
            Body::Plot(_) => (0.62 * width).clamp(260.0, 380.0),
            Body::Pie { .. } => width.min(220.0),
            Body::Bars { parts, .. } => shares::bars_height(parts.len()),
        }
    }

    pub fn describe(&self, spot: &draw::Spot) -> Hover {
        match &self.body {
            Body::Plot(plot) => {
                let series = &plot.series[spot.series];
                let datum = &series.points[spot.index];
                let values = [plot.x.describe(datum.x), plot.y.describe(datum.y)];
                let names = datum.name.iter().cloned().chain([series.key.label.clone()]);
                Hover { lines: names.chain(values).collect(), row: datum.row }
            }
            Body::Pie { parts, .. } | Body::Bars { parts, .. } => Hover {
                lines: vec![parts[spot.index].label.clone(), parts[spot.index].detail.clone()],
                row: None,
            },
        }
    }
}
