//! Text, lines and markers, in CSS pixels on a canvas of any density.

use super::Style;
use super::palette::Tone;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const FONT: &str = "Inter, system-ui, sans-serif";
pub const LABEL_SIZE: f64 = 12.0;

pub type Pixel = (i32, i32);
pub type Drawn<T, DB> = Result<T, DrawingAreaErrorKind<<DB as DrawingBackend>::ErrorType>>;

pub struct Pen<DB: DrawingBackend> {
    pub area: DrawingArea<DB, Shift>,
    /// Device pixels to a CSS pixel.
    pub density: f64,
    pub font_scale: f64,
    pub dark: bool,
}

impl<DB: DrawingBackend> Pen<DB> {
    pub fn px(&self, css: f64) -> i32 {
        (css * self.density).round() as i32
    }

    pub fn size(&self) -> Pixel {
        let (width, height) = self.area.dim_in_pixel();
        (width as i32, height as i32)
    }

    pub fn stroke(&self, tone: Tone, width: f64) -> ShapeStyle {
        tone.rgb(self.dark).stroke_width(self.px(width).max(1) as u32)
    }

    pub fn font(&self, tone: Tone, size: f64) -> TextStyle<'static> {
        (FONT, size * self.density * self.font_scale).into_font().color(&tone.rgb(self.dark))
    }

    /// Centred on `at` from top to bottom.
    pub fn text(&self, text: &str, at: Pixel, anchor: HPos, font: &TextStyle) -> Drawn<(), DB> {
        self.area.draw_text(text, &font.pos(Pos::new(anchor, VPos::Center)), at)
    }

    pub fn width_of(&self, text: &str, font: &TextStyle) -> Drawn<i32, DB> {
        Ok((f64::from(self.area.estimate_text_size(text, font)?.0) / self.font_scale) as i32)
    }

    /// Cut short with an ellipsis where it is wider than `room`.
    pub fn fitted(&self, text: &str, font: &TextStyle, room: i32) -> Drawn<String, DB> {
        let width = self.width_of(text, font)?;
        if width <= room {
            return Ok(text.into());
        }
        let kept = text.chars().count() * room.max(0) as usize / width.max(1) as usize;
        Ok(text.chars().take(kept.saturating_sub(2)).chain(['…']).collect())
    }

    pub fn marks(&self, pixels: &[Pixel], style: Style, tone: Tone) -> Drawn<(), DB> {
        let (colour, paper) = (tone.rgb(self.dark), Tone::Paper.rgb(self.dark));
        let circle = |at: Pixel, radius: f64, style: ShapeStyle| {
            self.area.draw(&Circle::new(at, self.px(radius), style))
        };
        let diamond = |(x, y): Pixel, radius: f64, colour: RGBColor| {
            let r = self.px(radius);
            self.area.draw(&Polygon::new([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], colour))
        };
        let mut each = pixels.iter().copied();
        match style {
            Style::Line => self.area.draw(&PathElement::new(pixels, self.stroke(tone, 2.0))),
            Style::Dashed | Style::Guide => {
                let stroke = self.stroke(tone, if style == Style::Guide { 1.0 } else { 1.8 });
                self.area.draw(&DashedPathElement::new(pixels.to_vec(), self.px(5.0), self.px(4.0), stroke))
            }
            Style::Triangle => each.try_for_each(|(x, y)| {
                let r = self.px(4.5);
                self.area.draw(&Polygon::new([(x - r, y - r), (x + r, y - r), (x, y + r)], colour))
            }),
            Style::Square | Style::Column => each.try_for_each(|(x, y)| {
                let r = self.px(3.5);
                self.area.draw(&Rectangle::new([(x - r, y - r), (x + r, y + r)], colour.filled()))
            }),
            Style::Dot => each.try_for_each(|at| circle(at, 2.8, colour.mix(0.65).filled())),
            Style::Ring => {
                each.try_for_each(|at| circle(at, 4.0, colour.filled()).and(circle(at, 2.5, paper.filled())))
            }
            Style::Diamond => each.try_for_each(|at| diamond(at, 8.5, paper).and(diamond(at, 6.5, colour))),
        }
    }
}
