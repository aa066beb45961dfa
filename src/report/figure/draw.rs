//! Draws a figure: bare on the page, where its title and legend are text, and whole for a file.

use super::marks::{Drawn, LABEL_SIZE, Pen, Pixel};
use super::palette::Tone;
use super::{Body, Figure, Style, diagram, heat, plot, shares};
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

#[derive(Clone, Copy)]
pub struct Surface {
    /// Device pixels to a CSS pixel.
    pub density: f64,
    /// Makes up for a backend that draws text smaller than it is asked to.
    pub font_scale: f64,
    pub dark: bool,
}

impl Surface {
    fn pen<DB: DrawingBackend>(self, backend: DB) -> Pen<DB> {
        Pen {
            area: backend.into_drawing_area(),
            density: self.density,
            font_scale: self.font_scale,
            dark: self.dark,
        }
    }
}

pub fn bare<DB: DrawingBackend>(figure: &Figure, backend: DB, surface: Surface) -> Drawn<Vec<Spot>, DB> {
    body(figure, &surface.pen(backend))
}

/// The size, in CSS pixels, that [`whole`] needs.
pub fn whole_size(figure: &Figure) -> (f64, f64) {
    let width = FILE_WIDTH.max(figure.least_width() + 2.0 * MARGIN);
    (width, 2.0 * MARGIN + TITLE_HEIGHT + figure.height_for(width) + legend_height(figure))
}

/// With its title and legend.
pub fn whole<DB: DrawingBackend>(figure: &Figure, backend: DB, surface: Surface) -> Drawn<(), DB> {
    let page = surface.pen(backend);
    page.area.fill(&Tone::Paper.rgb(page.dark))?;
    let (margin, legend_top) = (page.px(MARGIN), page.size().1 - page.px(MARGIN + legend_height(figure)));
    page.text(&figure.title, (margin, margin + page.px(10.0)), HPos::Left, &page.font(Tone::Ink, 17.0))?;
    let (font, column_width) =
        (page.font(Tone::Ink, LABEL_SIZE), (page.size().0 - 2 * margin) / KEYS_PER_ROW as i32);
    for (index, key) in figure.legend.iter().enumerate() {
        let x = margin + (index % KEYS_PER_ROW) as i32 * column_width;
        let y = legend_top + page.px(KEY_HEIGHT * (1 + index / KEYS_PER_ROW) as f64);
        let offsets: &[f64] = if matches!(key.style, Style::Line | Style::Dashed | Style::Guide) {
            &[0.0, 16.0]
        } else {
            &[8.0]
        };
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
        Body::Bars { parts, axis, most } => shares::bars(parts, axis, *most, pen),
        Body::HeatMap(map) => heat::draw(map, pen),
        Body::Diagram(body) => diagram::draw(body, pen),
    }
}
