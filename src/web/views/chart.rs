//! A figure on a canvas: sharp on dense screens, with a legend, values on hover and downloads.

use super::blocks::Heading;
use crate::report::figure::draw::{self, Spot, Surface};
use crate::report::figure::{Figure, Hover, Key, files};
use crate::web::browser;
use leptos::prelude::*;
use leptos::{ev, html};
use leptos_use::{use_device_pixel_ratio, use_element_size, use_preferred_dark};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

/// plotters draws on whole pixels, so curves need at least this many to a CSS pixel to be smooth.
const LEAST_DENSITY: f64 = 2.0;
const FILE_DENSITY: f64 = 3.0;
/// How near a point the pointer must be, in CSS pixels.
const REACH: f64 = 22.0;

/// Nearer to the top than this, a tooltip goes below its point.
const TOOLTIP_HEIGHT: f64 = 110.0;

/// What is hovered over, and where that is in CSS pixels.
type Tip = (Hover, f64, f64);

#[component]
pub fn Legend(keys: Vec<Key>) -> impl IntoView {
    let entry = |key: Key| view! { <li><Swatch key=key.clone() />{key.label}</li> };
    (!keys.is_empty()).then(|| view! { <ul class="legend">{keys.into_iter().map(entry).collect_view()}</ul> })
}

#[component]
pub fn Swatch(key: Key) -> impl IntoView {
    view! { <span class="swatch" data-style=format!("{:?}", key.style).to_lowercase() style:color=key.tone.css()></span> }
}

#[component]
pub fn Chart(figure: Figure, in_paper: &'static str, on_pick: Option<Callback<usize>>) -> impl IntoView {
    let (title, least_width) = (figure.title.clone(), figure.least_width());
    let (figure, spots) = (StoredValue::new(figure), StoredValue::new(Vec::new()));
    let (frame, canvas) = (NodeRef::<html::Div>::new(), NodeRef::<html::Canvas>::new());
    let (observed, ratio, dark) =
        (use_element_size(frame).width, use_device_pixel_ratio(), use_preferred_dark());
    let density = Memo::new(move |_| ratio.get().max(LEAST_DENSITY));
    // Read from the element, so that the first drawing need not wait for the observer.
    let width = Memo::new(move |_| {
        observed.track();
        frame.get().map_or(0.0, |frame| f64::from(frame.client_width()))
    });
    let tip = RwSignal::new(None::<Tip>);
    Effect::new(move || {
        let (Some(canvas), width, density, dark) = (canvas.get(), width.get(), density.get(), dark.get())
        else {
            return;
        };
        let drawn = figure.with_value(|figure| {
            let backend =
                sized(&canvas, (width, figure.height_for(width)), density).filter(|_| width > 0.0)?;
            draw::bare(figure, backend, Surface { density, font_scale: 1.0, dark }).ok()
        });
        spots.set_value(drawn.unwrap_or_default());
        tip.set(None);
    });
    let under = move |event: &ev::MouseEvent| -> Option<Tip> {
        let (density, spots) = (density.get_untracked(), spots.read_value());
        let place = |spot: &Spot| (f64::from(spot.at.0) / density, f64::from(spot.at.1) / density);
        let distance = |spot: &Spot| {
            (place(spot).0 - f64::from(event.offset_x())).hypot(place(spot).1 - f64::from(event.offset_y()))
        };
        // Of equally near points, the one drawn last is on top.
        let spot = spots
            .iter()
            .rev()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .filter(|spot| distance(spot) <= REACH)?;
        Some((figure.read_value().describe(spot), place(spot).0, place(spot).1))
    };
    let pick = move |event: ev::MouseEvent| {
        let found = under(&event);
        if let (Some(on_pick), Some(row)) = (on_pick, found.as_ref().and_then(|tip| tip.0.row)) {
            on_pick.run(row);
        }
        tip.set(found);
    };
    let tooltip = move || {
        let (hover, x, y) = tip.get()?;
        let lines = hover.lines.into_iter().map(|line| view! { <div>{line}</div> }).collect_view();
        // Sliding the box by the point's share of the width keeps it inside the chart.
        let slide = format!("{:.0}%", -100.0 * x / width.get_untracked());
        Some(view! {
            <div class="pointer" style:left=format!("{x}px") style:top=format!("{y}px")>
                <div class="tooltip" class:below={y < TOOLTIP_HEIGHT} style:translate=slide>{lines}</div>
            </div>
        })
    };
    let button = |format: &'static str| {
        let label = format!("Download “{title}” as {format}");
        view! { <button class="quiet" aria-label=label on:click=move |_| _ = save(&figure.read_value(), format)>{format}</button> }
    };
    let buttons = ["PNG", "SVG", "CSV"].map(button);
    let pickable = move || tip.read().as_ref().is_some_and(|tip| tip.0.row.is_some());
    let scrolls = least_width > 0.0;
    view! {
        <div class="card-head">
            <Heading title=title.clone() in_paper />
            <div class="formats">{buttons}</div>
        </div>
        <div class:scrolls=scrolls tabindex=scrolls.then_some("0")>
            <div class="chart" class:pickable=pickable style:min-width=format!("{least_width}px") node_ref=frame>
                <canvas
                    node_ref=canvas
                    role="img"
                    aria-label=title.clone()
                    on:mousemove=move |event| tip.set(under(&event))
                    on:mouseleave=move |_| tip.set(None)
                    on:click=pick
                ></canvas>
                {tooltip}
            </div>
        </div>
    }
}

/// Sizing a canvas also clears it.
fn sized(canvas: &HtmlCanvasElement, (width, height): (f64, f64), density: f64) -> Option<CanvasBackend> {
    canvas.set_width((width * density) as u32);
    canvas.set_height((height * density) as u32);
    CanvasBackend::with_canvas_object(canvas.clone())
}

fn save(figure: &Figure, format: &str) -> Option<()> {
    let words = figure.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = format!("losslab-{}.{format}", words.collect::<Vec<_>>().join("-")).to_lowercase();
    match format {
        "SVG" => browser::download_bytes(&name, files::svg(figure)?.as_bytes()).ok(),
        "CSV" => browser::download_bytes(&name, &files::csv(figure)?).ok(),
        _ => {
            let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
            let surface = Surface { density: FILE_DENSITY, font_scale: 1.0, dark: false };
            draw::whole(figure, sized(&canvas, draw::whole_size(figure), FILE_DENSITY)?, surface).ok()?;
            browser::download(&name, &canvas.to_data_url().ok()?).ok()
        }
    }
}
