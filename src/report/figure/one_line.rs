//! The symbols of a one-line diagram.

use super::Style;
use super::diagram::{Link, Node};
use super::marks::{Drawn, LABEL_SIZE, Pen, Pixel};
use super::palette::Tone;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use serde::{Deserialize, Serialize};

const SMALL_LABEL: f64 = 10.5;
/// Between parallel circuits, in CSS pixels.
const CIRCUIT_GAP: f64 = 11.0;

#[derive(Serialize, Deserialize)]
pub struct BranchMark {
    pub is_transformer: bool,
    /// From the link's first end to its second. `None` where the branch is open.
    pub flow_mw: Option<f64>,
    pub label: Option<String>,
    /// How many gaps to the side of the straight line it runs, to clear parallel circuits.
    pub lane: f64,
    pub details: Vec<String>,
    /// What a click on it picks.
    pub row: usize,
}

/// Places along a branch, in CSS pixels from its middle.
struct Course<'a, DB: DrawingBackend> {
    pen: &'a Pen<DB>,
    middle: Pixel,
    length: f64,
    heading: (f64, f64),
    lane: f64,
}

impl<'a, DB: DrawingBackend> Course<'a, DB> {
    fn new(mark: &BranchMark, [from, to]: [Pixel; 2], pen: &'a Pen<DB>) -> Self {
        let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
        let (pixels, middle) = (across.hypot(down).max(1.0), (from.0.midpoint(to.0), from.1.midpoint(to.1)));
        let (length, heading) = (pixels / pen.density, (across / pixels, down / pixels));
        Self { pen, middle, length, heading, lane: mark.lane * CIRCUIT_GAP }
    }

    fn at(&self, along: f64, aside: f64) -> Pixel {
        let ((x, y), aside) = (self.heading, aside + self.lane);
        (
            self.middle.0 + self.pen.px(along * x - aside * y),
            self.middle.1 + self.pen.px(along * y + aside * x),
        )
    }
}

/// Returns its middle.
pub(super) fn draw_branch<DB: DrawingBackend>(
    link: &Link,
    mark: &BranchMark,
    ends: [Pixel; 2],
    pen: &Pen<DB>,
) -> Drawn<Pixel, DB> {
    let course = Course::new(mark, ends, pen);
    let path = [ends[0], course.at(-0.3 * course.length, 0.0), course.at(0.3 * course.length, 0.0), ends[1]];
    let Some(flow) = mark.flow_mw else {
        return pen.marks(&path, Style::Guide, link.tone).map(|()| course.at(0.0, 0.0));
    };
    pen.area.draw(&PathElement::new(path, pen.stroke(link.tone, link.width)))?;
    let way = flow.signum();
    if mark.is_transformer {
        for style in [Tone::Paper.rgb(pen.dark).filled(), pen.stroke(link.tone, 1.2)] {
            for along in [-3.0, 3.0] {
                pen.area.draw(&Circle::new(course.at(along - 7.0 * way, 0.0), pen.px(5.0), style))?;
            }
        }
    }
    // Below a watt, the direction is rounding.
    if flow.abs() > 1e-6 {
        let (start, size) = (if mark.is_transformer { 4.0 } else { -4.0 }, 3.0 + link.width / 2.0);
        let corners = [(start, size), (start, -size), (start + 2.0 * size, 0.0)];
        pen.area.draw(&Polygon::new(
            corners.map(|(along, aside)| course.at(way * along, aside)),
            link.tone.rgb(pen.dark),
        ))?;
    }
    Ok(course.at(0.0, 0.0))
}

/// Each label goes on the first side of its branch where it covers no bus and no other label.
pub(super) fn label_branches<DB: DrawingBackend>(
    branches: &[(&BranchMark, [Pixel; 2])],
    buses: impl Iterator<Item = Pixel>,
    pen: &Pen<DB>,
) -> Drawn<(), DB> {
    // Centres, with half their widths and heights.
    let mut taken: Vec<(Pixel, [f64; 2])> =
        buses.map(|(x, y)| ((x + pen.px(8.0), y), [22.0, 16.0])).collect();
    for &(mark, ends) in branches {
        let (Some(label), course) = (&mark.label, Course::new(mark, ends, pen)) else { continue };
        let size = [3.1 * label.chars().count() as f64, 5.0];
        let clearance = 6.0 + size[0] * course.heading.1.abs() + size[1] * course.heading.0.abs();
        let sides: &[f64] =
            if mark.lane == 0.0 { &[-course.heading.0, course.heading.0] } else { &[mark.lane] };
        let is_free = |&(x, y): &Pixel| {
            taken.iter().all(|&(at, other)| {
                (x - at.0).abs() > pen.px(size[0] + other[0]) || (y - at.1).abs() > pen.px(size[1] + other[1])
            })
        };
        let places = [0.0, 12.0, -12.0]
            .into_iter()
            .flat_map(|along| sides.iter().map(move |side| (along, side.signum())));
        if let Some(at) = places.map(|(along, side)| course.at(along, side * clearance)).find(is_free) {
            taken.push((at, size));
            pen.text(label, at, HPos::Center, &pen.font(Tone::Muted, SMALL_LABEL))?;
        }
    }
    Ok(())
}

/// Its first label goes above the bar, and its second below.
pub(super) fn draw_bus<DB: DrawingBackend>(
    node: &Node,
    generator: Option<Tone>,
    has_load: bool,
    (x, y): Pixel,
    pen: &Pen<DB>,
) -> Drawn<(), DB> {
    let attached = [
        generator.map(|tone| (-1.0, Style::Ring, tone)),
        has_load.then_some((1.0, Style::Triangle, Tone::Muted)),
    ];
    for (side, style, tone) in attached.into_iter().flatten() {
        let ends = [y, y + pen.px(13.0 * side)].map(|y| (x - pen.px(9.0), y));
        pen.area.draw(&PathElement::new(ends, pen.stroke(tone, 1.2)))?;
        pen.marks(&ends[1..], style, tone)?;
    }
    let corners = [(x - pen.px(13.0), y - pen.px(2.5)), (x + pen.px(13.0), y + pen.px(2.5))];
    pen.area.draw(&Rectangle::new(corners, node.tone.rgb(pen.dark).filled()))?;
    let lines = [(-11.0, LABEL_SIZE), (11.0, SMALL_LABEL)];
    node.label
        .iter()
        .zip(lines)
        .try_for_each(|(text, (down, size))| on_paper(text, (x, y + pen.px(down)), size, pen))
}

pub(super) fn draw_dot<DB: DrawingBackend>(
    node: &Node,
    radius: f64,
    (x, y): Pixel,
    pen: &Pen<DB>,
) -> Drawn<(), DB> {
    pen.area.draw(&Circle::new((x, y), pen.px(radius), node.tone.rgb(pen.dark).filled()))?;
    node.label.iter().try_for_each(|text| on_paper(text, (x + pen.px(radius + 2.0), y), LABEL_SIZE, pen))
}

/// Text from `at` rightwards, which dims the lines behind it.
fn on_paper<DB: DrawingBackend>(text: &str, (x, y): Pixel, size: f64, pen: &Pen<DB>) -> Drawn<(), DB> {
    // An estimate, since to measure text on a canvas lays the page out again.
    let (width, half_height) = (pen.px(0.58 * size * text.chars().count() as f64), pen.px(0.55 * size));
    let paper = Tone::Paper.rgb(pen.dark).mix(0.8).filled();
    pen.area.draw(&Rectangle::new([(x, y - half_height), (x + width, y + half_height)], paper))?;
    pen.text(text, (x, y), HPos::Left, &pen.font(Tone::Ink, size))
}
