//! Lines and points on two axes.

use super::draw::Spot;
use super::marks::{Drawn, LABEL_SIZE, Pen, Pixel};
use super::palette::Tone;
use super::{Plot, Series, Style};
use plotters::prelude::*;

pub fn draw<DB: DrawingBackend>(plot: &Plot, pen: &Pen<DB>) -> Drawn<Vec<Spot>, DB> {
    let placed: Vec<_> = plot.series.iter().map(|series| positions(plot, series)).collect();
    let has_columns = plot.series.iter().any(|series| series.key.style == Style::Column);
    let all = || placed.iter().flatten().map(|&(_, position)| position);
    let (xs, ys) = (
        plot.x.range(all().map(|position| position.0)),
        plot.y.range(all().map(|position| position.1).chain(has_columns.then_some(0.0))),
    );
    let (font, (width, height)) = (pen.font(Tone::Muted, LABEL_SIZE), pen.size());
    let widest_tick = pen.width_of(&plot.y.tick_label(ys.end, &ys), &font)?;
    let mut chart = ChartBuilder::on(&pen.area)
        .margin_top(pen.px(10.0))
        .margin_right(pen.px(22.0))
        .x_label_area_size(pen.px(44.0))
        .y_label_area_size(widest_tick.max(pen.px(22.0)) + pen.px(30.0))
        .build_cartesian_2d(xs.clone(), ys.clone())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(pen.stroke(Tone::Grid, 1.0))
        .axis_style(pen.stroke(Tone::Grey, 1.0))
        .set_all_tick_mark_size(pen.px(4.0))
        .label_style(font.clone())
        .axis_desc_style(pen.font(Tone::Ink, LABEL_SIZE))
        .x_labels(plot.x.tick_count(&xs, (width / pen.px(50.0)).max(3) as usize))
        .y_labels(plot.y.tick_count(&ys, (height / pen.px(32.0)).max(3) as usize))
        .x_label_formatter(&|&x| plot.x.tick_label(x, &xs))
        .y_label_formatter(&|&y| plot.y.tick_label(y, &ys))
        .x_desc(pen.fitted(&plot.x.label, &font, width - pen.px(70.0))?)
        .y_desc(pen.fitted(&plot.y.label, &font, height - pen.px(50.0))?)
        .draw()?;
    let ((left, top), mut spots) = (pen.area.get_base_pixel(), Vec::new());
    for (number, (series, placed)) in plot.series.iter().zip(&placed).enumerate() {
        let pixels: Vec<Pixel> = placed
            .iter()
            .map(|(_, position)| chart.backend_coord(position))
            .map(|(x, y)| (x - left, y - top))
            .collect();
        if let (Style::Column, [first, second, ..]) = (series.key.style, &pixels[..]) {
            // Each series takes its own part of a bin's width, side by side.
            let (floor, count) = (chart.backend_coord(&(xs.start, 0.0)).1 - top, plot.series.len() as i32);
            let width = (second.0 - first.0 - pen.px(2.0)) / count;
            for &(x, y) in &pixels {
                let start = x + width * (2 * number as i32 - count) / 2;
                pen.area.draw(&Rectangle::new(
                    [(start, y), (start + width, floor)],
                    series.key.tone.rgb(pen.dark).filled(),
                ))?;
            }
        } else {
            pen.marks(&pixels, series.key.style, series.key.tone)?;
        }
        if series.key.style != Style::Guide {
            spots.extend(placed.iter().zip(pixels).map(|(&(index, _), at)| Spot {
                at,
                series: number,
                index,
            }));
        }
    }
    Ok(spots)
}

/// The points that the axes can show, each with its index.
fn positions(plot: &Plot, series: &Series) -> Vec<(usize, (f64, f64))> {
    let positions = series.points.iter().map(|datum| (plot.x.position(datum.x), plot.y.position(datum.y)));
    positions.enumerate().filter(|(_, (x, y))| x.is_finite() && y.is_finite()).collect()
}
