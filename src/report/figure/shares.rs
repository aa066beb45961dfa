//! Pies and bars.

use super::Part;
use super::draw::Spot;
use super::marks::{Drawn, LABEL_SIZE, Pen};
use super::palette::Tone;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use std::f64::consts::TAU;

/// The hole's radius over the pie's.
const HOLE: f64 = 0.64;
const CORNERS_PER_TURN: f64 = 90.0;
const BAR_PITCH: f64 = 42.0;
const BAR_AXIS_HEIGHT: f64 = 44.0;

pub fn pie<DB: DrawingBackend>(parts: &[Part], centre: &[String; 2], pen: &Pen<DB>) -> Drawn<Vec<Spot>, DB> {
    let (x, y) = (pen.size().0 / 2, pen.size().1 / 2);
    let radius = f64::from(x.min(y) - pen.px(2.0));
    let at = |turn: f64, share: f64| {
        let (sin, cos) = (turn * TAU).sin_cos();
        (x + (radius * share * sin).round() as i32, y - (radius * share * cos).round() as i32)
    };
    let total: f64 = parts.iter().map(|part| part.value).sum();
    let (mut start, mut spots) = (0.0, Vec::new());
    for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.value > 0.0) {
        let sweep = part.value / total;
        let steps = (sweep * CORNERS_PER_TURN).ceil() as u32;
        let turns = (0..=steps).map(|step| start + sweep * f64::from(step) / f64::from(steps));
        let outline =
            turns.clone().map(|turn| at(turn, 1.0)).chain(turns.clone().rev().map(|turn| at(turn, HOLE)));
        pen.area.draw(&Polygon::new(outline.collect::<Vec<_>>(), part.tone.rgb(pen.dark)))?;
        spots.extend(turns.map(|turn| Spot { at: at(turn, HOLE.midpoint(1.0)), series: 0, index }));
        start += sweep;
    }
    pen.text(&centre[0], (x, y - pen.px(8.0)), HPos::Center, &pen.font(Tone::Ink, 26.0))?;
    pen.text(&centre[1], (x, y + pen.px(16.0)), HPos::Center, &pen.font(Tone::Muted, 13.0))?;
    Ok(spots)
}

pub fn bars_height(bars: usize) -> f64 {
    BAR_PITCH * bars as f64 + BAR_AXIS_HEIGHT
}

/// Each label sits above its bar, where a phone has room for it.
pub fn bars<DB: DrawingBackend>(
    parts: &[Part],
    axis: &str,
    most: f64,
    pen: &Pen<DB>,
) -> Drawn<Vec<Spot>, DB> {
    let (left, right) = (pen.px(5.0), pen.size().0 - pen.px(12.0));
    let x_of = |share: f64| left + (f64::from(right - left) * share).round() as i32;
    let (label_font, muted) = (pen.font(Tone::Ink, 13.0), pen.font(Tone::Muted, LABEL_SIZE));
    let mut spots = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let y = |offset: f64| pen.px(BAR_PITCH * index as f64 + offset);
        let room = right - left - pen.width_of(&part.detail, &muted)? - pen.px(12.0);
        pen.text(&pen.fitted(&part.label, &label_font, room)?, (left, y(12.0)), HPos::Left, &label_font)?;
        pen.text(&part.detail, (right, y(12.0)), HPos::Right, &muted)?;
        for (share, tone) in [(1.0, Tone::Grid), (part.value.abs() / most, part.tone)] {
            pen.area.draw(&Rectangle::new(
                [(left, y(23.0)), (x_of(share), y(34.0))],
                tone.rgb(pen.dark).filled(),
            ))?;
        }
        spots.extend((0..=25).map(|step| Spot {
            at: (x_of(f64::from(step) / 25.0), y(28.0)),
            series: 0,
            index,
        }));
    }
    let y = |offset: f64| pen.px(BAR_PITCH * parts.len() as f64 + offset);
    for tick in [0.0, 0.25, 0.5, 0.75, 1.0] {
        // As an f32, it loses the rounding that a product such as 0.75 × 0.4 has.
        pen.text(&((tick * most) as f32).to_string(), (x_of(tick), y(8.0)), HPos::Center, &muted)?;
    }
    pen.text(axis, (x_of(0.5), y(32.0)), HPos::Center, &pen.font(Tone::Ink, LABEL_SIZE))?;
    Ok(spots)
}
