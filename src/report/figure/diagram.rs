//! Nodes joined by links: a tree, a neural network or a one-line diagram.

use super::Hover;
use super::draw::Spot;
use super::marks::{Drawn, LABEL_SIZE, Pen, Pixel};
use super::one_line::{self, BranchMark};
use super::palette::Tone;
use crate::report::format::fixed;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use serde::{Deserialize, Serialize};

const LINE_HEIGHT: f64 = 16.0;
const CROWD_NODES: usize = 3_000;
/// In CSS pixels.
const CROWD_CELL: f64 = 4.0;

/// Sizes are in CSS pixels.
#[derive(Serialize, Deserialize)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// A narrower screen scrolls.
    pub least_width: f64,
    pub height: f64,
    /// Between the edges and the outermost nodes' centres, across and down.
    pub margins: [f64; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Node {
    /// From 0 to 1, across and down.
    pub at: [f64; 2],
    pub shape: Shape,
    pub tone: Tone,
    pub label: Vec<String>,
    /// Its name, and then more about it.
    pub details: Vec<String>,
    /// A bus's, in pu and degrees. Only that of the bus under the pointer is put in words.
    pub voltage: Option<(f64, f64)>,
}

impl Node {
    pub(super) fn lines(&self) -> Vec<String> {
        let mut lines = self.details.clone();
        if let Some((size, angle)) = self.voltage {
            lines.insert(1, trf!("{} pu at {}°", fixed(size, 4), fixed(angle, 2)));
        }
        lines
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Shape {
    /// Its width, as a share of the diagram's.
    Box(f64),
    Circle,
    /// `row` is what a click on it picks.
    Bus {
        generator: Option<Tone>,
        has_load: bool,
        row: usize,
    },
    /// A bus of a network that is too large for symbols.
    Dot {
        radius: f64,
        row: usize,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Link {
    pub ends: [usize; 2],
    pub tone: Tone,
    pub width: f64,
    pub kind: LinkKind,
}

#[derive(Serialize, Deserialize)]
pub enum LinkKind {
    Line,
    Branch(Box<BranchMark>),
    Labelled(String),
    Weight(f64),
}

/// The series of a [`Spot`] that is on a link. Those of series 0 are on nodes.
const LINKS: usize = 1;

impl Diagram {
    pub(super) fn describe(&self, spot: &Spot) -> Hover {
        if spot.series == LINKS
            && let LinkKind::Branch(mark) = &self.links[spot.index].kind
        {
            return Hover { lines: mark.details.clone(), row: Some(mark.row) };
        }
        let node = &self.nodes[spot.index];
        let row =
            if let Shape::Bus { row, .. } | Shape::Dot { row, .. } = node.shape { Some(row) } else { None };
        Hover { lines: node.lines(), row }
    }
}

pub fn draw<DB: DrawingBackend>(diagram: &Diagram, pen: &Pen<DB>) -> Drawn<Vec<Spot>, DB> {
    let along = |share: f64, size: i32, margin: f64| {
        pen.px(margin) + (share * f64::from(size - 2 * pen.px(margin))) as i32
    };
    let place = |node: &Node| {
        (
            along(node.at[0], pen.size().0, diagram.margins[0]),
            along(node.at[1], pen.size().1, diagram.margins[1]),
        )
    };
    let (mut spots, mut branches, mut crowd) = (Vec::new(), Vec::new(), Crowd::new(diagram, pen));
    for (index, link) in diagram.links.iter().enumerate() {
        let ends = link.ends.map(|end| place(&diagram.nodes[end]));
        if let LinkKind::Branch(mark) = &link.kind {
            let at = one_line::draw_branch(link, mark, ends, pen)?;
            spots.push(Spot { at, series: LINKS, index });
            branches.push((&**mark, ends));
        } else if !crowd.hides_link(ends) {
            draw_link(link, ends, pen)?;
        }
    }
    one_line::label_branches(&branches, diagram.nodes.iter().map(place), pen)?;
    diagram
        .nodes
        .iter()
        .filter(|node| !crowd.hides_node(node, place(node)))
        .try_for_each(|node| draw_node(node, place(node), pen))?;
    spots.extend(diagram.nodes.iter().enumerate().map(|(index, node)| Spot {
        at: place(node),
        series: 0,
        index,
    }));
    Ok(spots)
}

/// Among thousands of dots, most lie on others like them. Those are left out, as are links too short to see.
struct Crowd {
    /// In pixels.
    cell: i32,
    columns: i32,
    /// The last that was drawn in each cell. There are no cells for a diagram that is not crowded.
    tones: Vec<Option<Tone>>,
}

impl Crowd {
    fn new<DB: DrawingBackend>(diagram: &Diagram, pen: &Pen<DB>) -> Self {
        let cell = pen.px(CROWD_CELL);
        let (columns, rows) = (pen.size().0 / cell + 1, pen.size().1 / cell + 1);
        Self {
            cell,
            columns,
            tones: vec![None; if diagram.nodes.len() > CROWD_NODES { (columns * rows) as usize } else { 0 }],
        }
    }

    fn hides_link(&self, [from, to]: [Pixel; 2]) -> bool {
        !self.tones.is_empty() && (from.0 - to.0).abs().max((from.1 - to.1).abs()) <= self.cell
    }

    fn hides_node(&mut self, node: &Node, (x, y): Pixel) -> bool {
        let tone = self.tones.get_mut((y / self.cell * self.columns + x / self.cell) as usize);
        tone.is_some_and(|tone| tone.replace(node.tone) == Some(node.tone)) && node.label.is_empty()
    }
}

fn draw_link<DB: DrawingBackend>(link: &Link, [from, to]: [Pixel; 2], pen: &Pen<DB>) -> Drawn<(), DB> {
    pen.area.draw(&PathElement::new([from, to], pen.stroke(link.tone, link.width)))?;
    if let LinkKind::Labelled(label) = &link.kind {
        let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        pen.area.draw(&Circle::new(middle, pen.px(11.0), Tone::Paper.rgb(pen.dark).filled()))?;
        pen.text(label, middle, HPos::Center, &pen.font(Tone::Muted, LABEL_SIZE))?;
    }
    Ok(())
}

fn draw_node<DB: DrawingBackend>(node: &Node, (x, y): Pixel, pen: &Pen<DB>) -> Drawn<(), DB> {
    let (font, colour, paper) =
        (pen.font(Tone::Ink, LABEL_SIZE), node.tone.rgb(pen.dark), Tone::Paper.rgb(pen.dark));
    let fills = [paper.filled(), colour.mix(0.12).filled(), pen.stroke(node.tone, 1.2)];
    let (centre, room) = match node.shape {
        Shape::Box(share) => {
            let (across, down) = (
                (share * f64::from(pen.size().0) / 2.0) as i32,
                pen.px(LINE_HEIGHT * node.label.len() as f64 / 2.0 + 6.0),
            );
            fills.iter().try_for_each(|&style| {
                pen.area.draw(&Rectangle::new([(x - across, y - down), (x + across, y + down)], style))
            })?;
            ((x, y), Some(2 * across - pen.px(8.0)))
        }
        Shape::Circle => {
            fills.iter().try_for_each(|&style| pen.area.draw(&Circle::new((x, y), pen.px(14.0), style)))?;
            ((x, y), None)
        }
        Shape::Bus { generator, has_load, .. } => {
            return one_line::draw_bus(node, generator, has_load, (x, y), pen);
        }
        Shape::Dot { radius, .. } => return one_line::draw_dot(node, radius, (x, y), pen),
    };
    for (index, line) in node.label.iter().enumerate() {
        let offset = LINE_HEIGHT * (index as f64 - (node.label.len() - 1) as f64 / 2.0);
        let line = room.map_or(Ok(line.clone()), |room| pen.fitted(line, &font, room))?;
        pen.text(&line, (centre.0, centre.1 + pen.px(offset)), HPos::Center, &font)?;
    }
    Ok(())
}
