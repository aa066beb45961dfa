//! Draws a figure: bare on the page, where its title and legend are text, and whole for a file.

use super::marks::{Drawn, LABEL_SIZE, Pen, Pixel};
use super::palette::Tone;
use super::{Body, Figure, Style, plot, shares};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

const FILE_WIDTH: f64 = 720.0;
const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 36.0;
const KEY_HEIGHT: f64 = 20.0;
const KEYS_PER_ROW: usize = 2;

/// Where a point or a part was drawn, in device pixels.
pub struct Spot {
    pub at: Pixel,
    pub series: usize,
    pub index: usize,
}

pub fn bare<DB: DrawingBackend>(
    figure: &Figure,
    backend: DB,
    density: f64,
    dark: bool,
) -> Drawn<Vec<Spot>, DB> {
    body(figure, &Pen { area: backend.into_drawing_area(), density, dark })
}

/// The size, in CSS pixels, that [`whole`] needs.
pub fn whole_size(figure: &Figure) -> (f64, f64) {
    (FILE_WIDTH, 2.0 * MARGIN + TITLE_HEIGHT + figure.height_for(FILE_WIDTH) + legend_height(figure))
}

/// With its title and legend, on white.
pub fn whole<DB: DrawingBackend>(figure: &Figure, backend: DB, density: f64) -> Drawn<(), DB> {
    let page = Pen { area: backend.into_drawing_area(), density, dark: false };
    page.area.fill(&Tone::Paper.rgb(false))?;
    let (margin, legend_top) = (page.px(MARGIN), page.size().1 - page.px(MARGIN + legend_height(figure)));
    page.text(&figure.title, (margin, margin + page.px(10.0)), HPos::Left, &page.font(Tone::Ink, 17.0))?;
    let (font, column_width) =
        (page.font(Tone::Ink, LABEL_SIZE), (page.size().0 - 2 * margin) / KEYS_PER_ROW as i32);
    for (index, key) in figure.legend.iter().enumerate() {
        let x = margin + (index % KEYS_PER_ROW) as i32 * column_width;
        let y = legend_top + page.px(KEY_HEIGHT * (1 + index / KEYS_PER_ROW) as f64);
        let offsets: &[f64] =
            if matches!(key.style, Style::Line | Style::Guide) { &[0.0, 16.0] } else { &[8.0] };
        page.marks(
            &offsets.iter().map(|&offset| (x + page.px(offset), y)).collect::<Vec<_>>(),
            key.style,
            key.tone,
        )?;
        page.text(
            &page.fitted(&key.label, &font, column_width - page.px(30.0))?,
            (x + page.px(24.0), y),
            HPos::Left,
            &font,
        )?;
    }
    let area = page.area.margin(margin + page.px(TITLE_HEIGHT), page.size().1 - legend_top, margin, margin);
    body(figure, &Pen { area, ..page }).map(drop)
}

fn legend_height(figure: &Figure) -> f64 {
    KEY_HEIGHT * figure.legend.len().div_ceil(KEYS_PER_ROW) as f64
}

fn body<DB: DrawingBackend>(figure: &Figure, pen: &Pen<DB>) -> Drawn<Vec<Spot>, DB> {
    match &figure.body {
        Body::Plot(plot) => plot::draw(plot, pen),
        Body::Pie { parts, centre } => shares::pie(parts, centre, pen),
        Body::Bars { parts, axis } => shares::bars(parts, axis, pen),
    }
}
