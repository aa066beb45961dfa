//! A figure as SVG, and its data as CSV.

use super::diagram::LinkKind;
use super::draw::{self, Surface};
use super::unmeasured::Unmeasured;
use super::{Body, Figure, Style};
use crate::report::spreadsheet::{self, inert};
use plotters_svg::SVGBackend;

/// plotters draws on whole units, so the drawing is larger than the size that the file declares.
const SVG_DENSITY: f64 = 8.0;
/// plotters-svg divides every font size by this.
const SVG_FONT_SCALE: f64 = 1.24;

pub fn svg(figure: &Figure) -> Option<String> {
    let (width, height) = draw::whole_size(figure);
    let (mut text, size) = (String::new(), ((width * SVG_DENSITY) as u32, (height * SVG_DENSITY) as u32));
    let surface = Surface { density: SVG_DENSITY, font_scale: SVG_FONT_SCALE, dark: false };
    draw::whole(figure, Unmeasured(SVGBackend::with_string(&mut text, size)), surface).ok()?;
    // XML has no way to write these, even escaped.
    text.retain(|character| {
        character >= ' ' && !matches!(character, '\u{fffe}' | '\u{ffff}') || character == '\n'
    });
    Some(text.replacen(
        &format!(r#"width="{}" height="{}""#, size.0, size.1),
        &format!(r#"width="{width}" height="{height}""#),
        1,
    ))
}

pub fn csv(figure: &Figure) -> Option<Vec<u8>> {
    let mut writer = spreadsheet::writer();
    let mut write = |texts: &[&str], numbers: &[f64]| {
        let numbers =
            numbers.iter().map(|number| if number.is_finite() { number.to_string() } else { String::new() });
        writer.write_record(texts.iter().map(|text| inert(text)).chain(numbers)).ok()
    };
    match &figure.body {
        Body::Plot(plot) => {
            write(&["Series", "Point", &plot.x.label, &plot.y.label], &[])?;
            for series in plot.series.iter().filter(|series| series.key.style != Style::Guide) {
                series.points.iter().try_for_each(|datum| {
                    write(
                        &[&series.key.label, datum.name.as_deref().unwrap_or_default()],
                        &[datum.x, datum.y],
                    )
                })?;
            }
        }
        Body::Pie { parts, .. } | Body::Bars { parts, .. } => {
            write(&["Name", &figure.title], &[])?;
            parts.iter().try_for_each(|part| write(&[&part.label], &[part.value]))?;
        }
        Body::HeatMap(map) => {
            write(&[&map.x, &map.y, &map.quantity], &[])?;
            map.cells.iter().enumerate().try_for_each(|(cell, &value)| write(&map.labels(cell), &[value]))?;
        }
        Body::Diagram(diagram) => {
            write(&["From", "To", "Link", "Weight"], &[])?;
            for link in &diagram.links {
                let [from, to] = link.ends.map(|end| diagram.nodes[end].lines().join(", "));
                let (kind, weight) = match &link.kind {
                    LinkKind::Line => ("line", f64::NAN),
                    LinkKind::Branch(mark) => ("MW", mark.flow_mw.unwrap_or(f64::NAN)),
                    LinkKind::Labelled(label) => (&label[..], f64::NAN),
                    LinkKind::Weight(weight) => ("weight", *weight),
                };
                write(&[&from, &to, kind], &[weight])?;
            }
        }
    }
    writer.into_inner().ok()
}
