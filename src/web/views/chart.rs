//! A figure on a canvas: sharp on dense screens, with a legend, values on hover and a download.

use crate::report::figure::draw::{self, Spot};
use crate::report::figure::{Figure, Hover, Key};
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

/// What is hovered over, and where that is in CSS pixels.
type Tip = (Hover, f64, f64);

#[component]
pub fn ChartCard(
    figure: Figure,
    #[prop(optional, into)] note: Option<String>,
    #[prop(optional)] on_pick: Option<Callback<usize>>,
) -> impl IntoView {
    let legend = figure
        .legend
        .iter()
        .map(|key| view! { <li><Swatch key=key.clone() />{key.label.clone()}</li> })
        .collect_view();
    let has_legend = !figure.legend.is_empty();
    view! {
        <section class="card">
            <Chart figure on_pick />
            {has_legend.then(|| view! { <ul class="legend">{legend}</ul> })}
            {note.map(|note| view! { <p class="note">{note}</p> })}
        </section>
    }
}

#[component]
pub fn Swatch(key: Key) -> impl IntoView {
    view! { <span class="swatch" data-style=format!("{:?}", key.style).to_lowercase() style:color=key.tone.css()></span> }
}

#[component]
pub fn Chart(figure: Figure, on_pick: Option<Callback<usize>>) -> impl IntoView {
    let title = figure.title.clone();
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
            draw::bare(figure, backend, density, dark).ok()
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
                <div class="tooltip" style:translate=slide>{lines}</div>
            </div>
        })
    };
    view! {
        <div class="card-head">
            <h2>{title.clone()}</h2>
            <button class="quiet" aria-label=format!("Download “{title}” as PNG") on:click=move |_| _ = save(&figure.read_value())>"PNG"</button>
        </div>
        <div class="chart" class:pickable=move || tip.read().as_ref().is_some_and(|tip| tip.0.row.is_some()) node_ref=frame>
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
    }
}

/// Sizing a canvas also clears it.
fn sized(canvas: &HtmlCanvasElement, (width, height): (f64, f64), density: f64) -> Option<CanvasBackend> {
    canvas.set_width((width * density) as u32);
    canvas.set_height((height * density) as u32);
    CanvasBackend::with_canvas_object(canvas.clone())
}

fn save(figure: &Figure) -> Option<()> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    draw::whole(figure, sized(&canvas, draw::whole_size(figure), FILE_DENSITY)?, FILE_DENSITY).ok()?;
    let name = figure.title.to_lowercase().replace(',', "").replace(' ', "-");
    browser::download(&format!("losslab-{name}.png"), &canvas.to_data_url().ok()?).ok()
}
