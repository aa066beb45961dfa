//! A heat map of errors: the lower, the darker.

use super::HeatMap;
use super::draw::Spot;
use super::marks::{Drawn, LABEL_SIZE, Pen};
use super::palette::Tone;
use crate::report::format::significant;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

const ROW_HEIGHT: f64 = 44.0;
const LEFT: f64 = 62.0;
const BOTTOM: f64 = 46.0;

pub fn height(map: &HeatMap) -> f64 {
    ROW_HEIGHT * map.rows.len() as f64 + BOTTOM
}

pub fn draw<DB: DrawingBackend>(map: &HeatMap, pen: &Pen<DB>) -> Drawn<Vec<Spot>, DB> {
    let (left, (width, height)) = (pen.px(LEFT), pen.size());
    let (across, down) = ((width - left) / map.columns.len() as i32, pen.px(ROW_HEIGHT));
    let centre = |column: usize, row: usize| {
        (left + across * column as i32 + across / 2, down * row as i32 + down / 2)
    };
    let mut spots = Vec::new();
    for (index, &value) in map.cells.iter().enumerate() {
        let (x, y) = centre(index % map.columns.len(), index / map.columns.len());
        let corners = |inset: f64| {
            [
                (x - across / 2 + pen.px(inset), y - down / 2 + pen.px(inset)),
                (x + across / 2 - pen.px(inset), y + down / 2 - pen.px(inset)),
            ]
        };
        // By rank, so that one very poor cell does not flatten the rest.
        let better_than =
            map.cells.iter().filter(|&&other| other > value).count() as f64 / map.cells.len() as f64;
        pen.area.draw(&Rectangle::new(
            corners(1.0),
            Tone::Blue.rgb(pen.dark).mix(0.04 + 0.5 * better_than).filled(),
        ))?;
        if index == map.best {
            pen.area.draw(&Rectangle::new(corners(2.0), pen.stroke(Tone::Ink, 2.0)))?;
        }
        pen.text(&significant(value), (x, y), HPos::Center, &pen.font(Tone::Ink, 13.0))?;
        spots.push(Spot { at: (x, y), series: 0, index });
    }
    let (ticks, titles) = (pen.font(Tone::Muted, LABEL_SIZE), pen.font(Tone::Ink, LABEL_SIZE));
    for (column, label) in map.columns.iter().enumerate() {
        pen.text(label, (centre(column, 0).0, height - pen.px(BOTTOM - 12.0)), HPos::Center, &ticks)?;
    }
    for (row, label) in map.rows.iter().enumerate() {
        pen.text(label, (left - pen.px(8.0), centre(0, row).1), HPos::Right, &ticks)?;
    }
    pen.text(&map.x, (left.midpoint(width), height - pen.px(10.0)), HPos::Center, &titles)?;
    pen.text(
        &map.y,
        (pen.px(8.0), (height - pen.px(BOTTOM)) / 2),
        HPos::Center,
        &titles.transform(FontTransform::Rotate270),
    )?;
    Ok(spots)
}
