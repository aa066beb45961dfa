//! A figure as plain data, which one function draws on any plotters backend.

mod axis;
pub mod diagram;
pub mod draw;
pub mod files;
mod heat;
mod marks;
pub mod one_line;
pub mod palette;
mod plot;
mod shares;
mod unmeasured;

use super::format::significant;
use crate::numeric::stats::extremes;
use diagram::Diagram;
use palette::Tone;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Figure {
    pub title: String,
    pub legend: Vec<Key>,
    pub body: Body,
}

#[derive(Serialize, Deserialize)]
pub enum Body {
    Plot(Plot),
    Pie {
        parts: Vec<Part>,
        centre: [String; 2],
    },
    /// A bar is as long as the size of its value, on a scale up to `most`.
    Bars {
        parts: Vec<Part>,
        axis: String,
        most: f64,
    },
    HeatMap(HeatMap),
    Diagram(Diagram),
}

impl Body {
    /// Bars on a round scale that holds the longest.
    pub fn bars(parts: Vec<Part>, axis: &str) -> Self {
        let longest = parts.iter().map(|part| part.value.abs()).fold(1e-12, f64::max);
        let unit = 10f64.powf(longest.log10().floor());
        let rounds = [1.0, 1.2, 1.6, 2.0, 2.4, 3.2, 4.0, 6.0, 8.0].map(|round| round * unit);
        let most = rounds.into_iter().find(|&round| round >= longest).unwrap_or(10.0 * unit);
        Self::Bars { parts, axis: axis.into(), most }
    }
}

#[derive(Serialize, Deserialize)]
pub struct HeatMap {
    pub x: String,
    pub y: String,
    pub quantity: String,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// Row by row.
    pub cells: Vec<f64>,
    pub best: usize,
}

impl HeatMap {
    fn labels(&self, cell: usize) -> [&str; 2] {
        [&self.columns[cell % self.columns.len()], &self.rows[cell / self.columns.len()]]
    }
}

#[derive(Serialize, Deserialize)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// Later ones are drawn on top.
    pub series: Vec<Series>,
}

#[derive(Serialize, Deserialize)]
pub struct Axis {
    pub label: String,
    kind: AxisKind,
    /// Stand for the whole numbers from 1.
    names: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum AxisKind {
    Linear,
    /// Linear, with labels at whole numbers only.
    Whole,
    Logarithmic,
}

impl Axis {
    pub fn linear(label: impl Into<String>) -> Self {
        Self { label: label.into(), kind: AxisKind::Linear, names: Vec::new() }
    }

    pub fn whole(label: impl Into<String>) -> Self {
        Self::named(label, Vec::new())
    }

    pub fn named(label: impl Into<String>, names: Vec<String>) -> Self {
        Self { label: label.into(), kind: AxisKind::Whole, names }
    }

    pub fn logarithmic(label: impl Into<String>) -> Self {
        Self { label: label.into(), kind: AxisKind::Logarithmic, names: Vec::new() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Series {
    pub key: Key,
    pub points: Vec<Datum>,
}

#[derive(Clone, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Line,
    Dashed,
    /// A thin dashed line that helps the eye, and holds no data.
    Guide,
    Dot,
    Ring,
    Diamond,
    Triangle,
    Square,
    /// A bar of a histogram, up from zero.
    Column,
}

#[derive(Serialize, Deserialize)]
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
#[derive(Serialize, Deserialize)]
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

impl Series {
    pub fn new(
        label: impl Into<String>,
        tone: Tone,
        style: Style,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self {
            key: Key::new(label, tone, style),
            points: points.into_iter().map(|(x, y)| Datum::at(x, y)).collect(),
        }
    }

    /// A guide along y = x, over the span of `values`.
    pub fn diagonal(label: &str, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = extremes(values);
        Self::new(label, Tone::Ink, Style::Guide, [(low, low), (high, high)])
    }
}

impl Figure {
    /// With a key for each series that has points.
    pub fn plot(title: impl Into<String>, x: Axis, y: Axis, mut series: Vec<Series>) -> Self {
        series.retain(|series| !series.points.is_empty());
        Self {
            title: title.into(),
            legend: series.iter().map(|series| series.key.clone()).collect(),
            body: Body::Plot(Plot { x, y, series }),
        }
    }

    /// Whether it is a cloud of dots and straight lines, which gains nothing from finer pixels than the screen's.
    pub fn is_overview(&self) -> bool {
        let is_dot = |node: &diagram::Node| matches!(node.shape, diagram::Shape::Dot { .. });
        matches!(&self.body, Body::Diagram(diagram) if diagram.nodes.iter().all(is_dot))
    }

    /// In CSS pixels.
    pub fn least_width(&self) -> f64 {
        if let Body::Diagram(diagram) = &self.body { diagram.least_width } else { 0.0 }
    }

    /// In CSS pixels.
    pub fn height_for(&self, width: f64) -> f64 {
        match &self.body {
            Body::Plot(_) => (0.62 * width).clamp(260.0, 380.0),
            Body::Pie { .. } => width.min(220.0),
            Body::Bars { parts, .. } => shares::bars_height(parts.len()),
            Body::HeatMap(map) => heat::height(map),
            Body::Diagram(diagram) => diagram.height,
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
            Body::HeatMap(map) => {
                let ([column, row], value) = (map.labels(spot.index), significant(map.cells[spot.index]));
                Hover {
                    lines: vec![
                        format!("{}: {value}", map.quantity),
                        format!("{}: {column}", map.x),
                        format!("{}: {row}", map.y),
                    ],
                    row: None,
                }
            }
            Body::Diagram(diagram) => diagram.describe(spot),
            Body::Pie { parts, .. } | Body::Bars { parts, .. } => Hover {
                lines: vec![parts[spot.index].label.clone(), parts[spot.index].detail.clone()],
                row: None,
            },
        }
    }
}
