//! A figure on a canvas: sharp on dense screens, with a legend, values on hover and downloads.

use super::blocks::Heading;
use super::session;
use super::shell::Presenting;
use crate::report::export::WriteFigure;
use crate::report::figure::draw::{self, Spot, Surface};
use crate::report::figure::{Body, Figure, Hover, Key};
use crate::run::Packed;
use crate::web::browser;
use crate::web::session::Session;
use leptos::prelude::*;
use leptos::{ev, html};
use leptos_use::{use_device_pixel_ratio, use_element_size, use_preferred_dark};
use plotters_canvas::CanvasBackend;
use std::sync::Arc;
use std::time::Duration;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

/// plotters draws on whole pixels, so curves need at least this many to a CSS pixel to be smooth.
const LEAST_DENSITY: f64 = 2.0;
const FILE_DENSITY: f64 = 3.0;
/// How near a point the pointer must be, in CSS pixels.
const REACH: f64 = 22.0;

/// Nearer to the top than this, a tooltip goes below its point.
const TOOLTIP_HEIGHT: f64 = 110.0;

const OUT_OF_VIEW_DELAY: Duration = Duration::from_millis(250);

/// How much larger a chart's text and lines are on a projector.
const PRESENTING_ZOOM: f64 = 1.5;
const MOST_WINDOW_SHARE: f64 = 0.56;

/// A context. While it holds `true`, charts that are out of view wait a moment, so that those in view
/// follow a slider or an edit at once.
#[derive(Clone, Copy)]
pub struct Redrawing(pub StoredValue<bool>);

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
    view! { <LiveChart figure=Signal::stored(Arc::new(figure)) in_paper on_pick /> }
}

/// A chart whose figure changes, while its canvas and how far it is scrolled stay.
#[component]
pub fn LiveChart(
    #[prop(into)] figure: Signal<Arc<Figure>>,
    #[prop(into)] in_paper: Signal<&'static str>,
    on_pick: Option<Callback<usize>>,
) -> impl IntoView {
    let title = Memo::new(move |_| figure.read().title.clone());
    let Presenting(is_presenting) = expect_context();
    let zoom = move || if is_presenting.get() { PRESENTING_ZOOM } else { 1.0 };
    let least_width = Memo::new(move |_| figure.read().least_width() * zoom());
    let (frame, canvas) = (NodeRef::<html::Div>::new(), NodeRef::<html::Canvas>::new());
    let (observed, ratio, dark) =
        (use_element_size(frame).width, use_device_pixel_ratio(), use_preferred_dark());
    let density =
        Memo::new(move |_| ratio.get().max(if figure.read().is_overview() { 1.0 } else { LEAST_DENSITY }));
    // Read from the element, so that the first drawing need not wait for the observer.
    let width = Memo::new(move |_| {
        observed.track();
        frame.get().map_or(0.0, |frame| f64::from(frame.client_width()))
    });
    let (spots, tip) = (StoredValue::new(Vec::new()), RwSignal::new(None::<Tip>));
    let redrawing = use_context::<Redrawing>();
    let drawings = StoredValue::new(0u32);
    Effect::new(move |_| {
        *drawings.write_value() += 1;
        let (canvas, figure, width, density) = (canvas.get()?, figure.get(), width.get(), density.get());
        let surface = Surface { density: density * zoom(), font_scale: 1.0, dark: dark.get() };
        let size = Some((width, height_of(&figure, width, zoom()))).filter(|_| width > 0.0)?;
        // It takes its room at once, even if it is drawn later.
        canvas.set_attribute("style", &format!("height: {}px", size.1)).ok()?;
        spots.set_value(Vec::new());
        tip.set(None);
        let (is_seen, drawing) = (is_in_view(&canvas), drawings.get_value());
        let is_slow = figure.is_overview();
        let paint = move || {
            if drawings.try_get_value() == Some(drawing) {
                let drawn = sized(&canvas, size, density)
                    .and_then(|backend| draw::bare(&figure, backend, surface).ok());
                spots.set_value(drawn.unwrap_or_default());
            }
        };
        // Those that are put off each get a task of their own, so that a long report does not hold the page up.
        match redrawing.is_some_and(|redrawing| redrawing.0.try_get_value() == Some(true)) {
            _ if is_seen && !is_slow => paint(),
            _ if is_seen => set_timeout(paint, Duration::ZERO),
            true => set_timeout(paint, OUT_OF_VIEW_DELAY),
            false => request_animation_frame(move || set_timeout(paint, Duration::ZERO)),
        }
        Some(())
    });

    // On a narrow screen, a wide diagram starts at its middle.
    Effect::new(move || {
        let window = frame.get().filter(|_| least_width.get() > 0.0).and_then(|frame| frame.parent_element());
        window
            .iter()
            .for_each(|window| window.set_scroll_left((window.scroll_width() - window.client_width()) / 2));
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
        Some((figure.read_untracked().describe(spot), place(spot).0, place(spot).1))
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
    let session = session();
    let button = |format: &'static str| {
        let label = move || trf!("Download “{}” as {format}", title.read());
        view! { <button class="quiet" aria-label=label on:click=move |_| _ = save(session, &figure.read_untracked(), format)>{format}</button> }
    };
    let buttons = ["PNG", "SVG", "CSV"].map(button);
    let pickable = move || tip.read().as_ref().is_some_and(|tip| tip.0.row.is_some());
    let scrolls = move || least_width.get() > 0.0;
    view! {
        <div class="card-head">
            {move || view! { <Heading title=title.get() in_paper=in_paper.get() /> }}
            <div class="formats">{buttons}</div>
        </div>
        <div class:scrolls=scrolls tabindex=move || scrolls().then_some("0")>
            <div class="chart" class:pickable=pickable style:min-width=move || format!("{}px", least_width.get()) node_ref=frame>
                <canvas
                    node_ref=canvas
                    role="img"
                    aria-label=title
                    on:mousemove=move |event| tip.set(under(&event))
                    on:mouseleave=move |_| tip.set(None)
                    on:click=pick
                ></canvas>
                {tooltip}
            </div>
        </div>
    }
}

/// On a small projector, an enlarged plot must still fit beneath the settings.
fn height_of(figure: &Figure, width: f64, zoom: f64) -> f64 {
    let height = figure.height_for(width / zoom) * zoom;
    if zoom > 1.0 && matches!(figure.body, Body::Plot(_)) {
        height.min(MOST_WINDOW_SHARE * window_height())
    } else {
        height
    }
}

fn window_height() -> f64 {
    window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(f64::INFINITY)
}

fn is_in_view(canvas: &HtmlCanvasElement) -> bool {
    let bounds = canvas.get_bounding_client_rect();
    bounds.bottom() > 0.0 && bounds.top() < window_height()
}

/// Sizing a canvas also clears it.
fn sized(canvas: &HtmlCanvasElement, (width, height): (f64, f64), density: f64) -> Option<CanvasBackend> {
    canvas.set_width((width * density) as u32);
    canvas.set_height((height * density) as u32);
    CanvasBackend::with_canvas_object(canvas.clone())
}

fn save(session: Session, figure: &Figure, format: &str) -> Option<()> {
    let words = figure.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = format!("losslab-{}.{format}", words.collect::<Vec<_>>().join("-")).to_lowercase();
    match format {
        "SVG" => session.download_from(name, Packed::new(figure), WriteFigure::Svg),
        "CSV" => session.download_from(name, Packed::new(figure), WriteFigure::Csv),
        _ => {
            let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
            let surface = Surface { density: FILE_DENSITY, font_scale: 1.0, dark: false };
            draw::whole(figure, sized(&canvas, draw::whole_size(figure), FILE_DENSITY)?, surface).ok()?;
            // Encoding takes as long as drawing, and gets a task of its own.
            let save = move || drop(canvas.to_data_url().and_then(|url| browser::download(&name, &url)));
            set_timeout(save, Duration::ZERO);
        }
    }
    Some(())
}
