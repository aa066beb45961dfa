//! Nodes joined by links: a tree, a neural network or a one-line diagram.

use super::Style;
use super::draw::Spot;
use super::marks::{Drawn, LABEL_SIZE, Pen, Pixel};
use super::palette::Tone;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

const LINE_HEIGHT: f64 = 16.0;

/// Sizes are in CSS pixels.
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// A narrower screen scrolls.
    pub least_width: f64,
    pub height: f64,
    /// Between the edges and the outermost nodes' centres, across and down.
    pub margins: [f64; 2],
}

pub struct Node {
    /// From 0 to 1, across and down.
    pub at: [f64; 2],
    pub shape: Shape,
    pub tone: Tone,
    pub label: Vec<String>,
    /// Its name, and then more about it.
    pub details: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// Its width, as a share of the diagram's.
    Box(f64),
    Circle,
    Bus {
        generator: Option<Tone>,
        has_load: bool,
    },
}

pub struct Link {
    pub ends: [usize; 2],
    pub tone: Tone,
    pub width: f64,
    pub kind: LinkKind,
}

pub enum LinkKind {
    Line,
    Transformer,
    Labelled(&'static str),
    Weight(f64),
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
    for link in &diagram.links {
        draw_link(link, link.ends.map(|end| place(&diagram.nodes[end])), pen)?;
    }
    diagram.nodes.iter().try_for_each(|node| draw_node(node, place(node), pen))?;
    Ok(diagram
        .nodes
        .iter()
        .enumerate()
        .map(|(index, node)| Spot { at: place(node), series: 0, index })
        .collect())
}

fn draw_link<DB: DrawingBackend>(link: &Link, [from, to]: [Pixel; 2], pen: &Pen<DB>) -> Drawn<(), DB> {
    pen.area.draw(&PathElement::new([from, to], pen.stroke(link.tone, link.width)))?;
    let (middle, paper) =
        ((from.0.midpoint(to.0), from.1.midpoint(to.1)), Tone::Paper.rgb(pen.dark).filled());
    match link.kind {
        LinkKind::Line | LinkKind::Weight(_) => Ok(()),
        LinkKind::Labelled(label) => {
            pen.area.draw(&Circle::new(middle, pen.px(11.0), paper))?;
            pen.text(label, middle, HPos::Center, &pen.font(Tone::Muted, LABEL_SIZE))
        }
        LinkKind::Transformer => {
            let (sin, cos) = f64::from(to.1 - from.1).atan2((to.0 - from.0).into()).sin_cos();
            let windings =
                [-3.0, 3.0].map(|offset| (middle.0 + pen.px(offset * cos), middle.1 + pen.px(offset * sin)));
            let mut circles = [paper, pen.stroke(link.tone, 1.2)]
                .into_iter()
                .flat_map(|style| windings.map(|at| Circle::new(at, pen.px(5.0), style)));
            circles.try_for_each(|circle| pen.area.draw(&circle))
        }
    }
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
        Shape::Bus { generator, has_load } => {
            let attached = [
                generator.map(|tone| (-1.0, Style::Ring, tone)),
                has_load.then_some((1.0, Style::Triangle, Tone::Muted)),
            ];
            for (side, style, tone) in attached.into_iter().flatten() {
                let ends = [y, y + pen.px(13.0 * side)].map(|y| (x - pen.px(8.0), y));
                pen.area.draw(&PathElement::new(ends, pen.stroke(tone, 1.2)))?;
                pen.marks(&ends[1..], style, tone)?;
            }
            pen.area.draw(&Rectangle::new(
                [(x - pen.px(12.0), y - pen.px(2.0)), (x + pen.px(12.0), y + pen.px(2.0))],
                colour.filled(),
            ))?;
            let label = (x + pen.px(14.0), y - pen.px(11.0));
            pen.area.draw(&Circle::new(label, pen.px(8.0), paper.mix(0.85).filled()))?;
            (label, None)
        }
    };
    for (index, line) in node.label.iter().enumerate() {
        let offset = LINE_HEIGHT * (index as f64 - (node.label.len() - 1) as f64 / 2.0);
        let line = room.map_or(Ok(line.clone()), |room| pen.fitted(line, &font, room))?;
        pen.text(&line, (centre.0, centre.1 + pen.px(offset)), HPos::Center, &font)?;
    }
    Ok(())
}
