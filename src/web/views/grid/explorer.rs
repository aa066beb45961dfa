//! One system at the loading that a slider sets: its diagram, its buses and its branches.

use super::SystemChoice;
use super::editor::{EditCard, Editor};
use super::listing::ListingCard;
use super::viewpoint::Viewpoint;
use crate::grid::headroom::Element;
use crate::report::format::{fixed, significant};
use crate::report::grid::diagram::{self, MOST_SYMBOLS, NEIGHBOURHOOD, Sheet};
use crate::report::grid::names::bus_name;
use crate::report::grid::{elements, figures, headroom, system};
use crate::report::summary::Card;
use crate::run::Stage;
use crate::web::views::blocks::Segments;
use crate::web::views::cards::CardView;
use crate::web::views::chart::{Legend, LiveChart};
use leptos::ev;
use leptos::prelude::*;
use std::sync::Arc;

/// For values that cannot be compared, and are too costly to make at each use.
fn cached<T: Send + Sync + 'static>(make: impl Fn() -> T + Send + Sync + 'static) -> Memo<Arc<T>> {
    Memo::new_with_compare(move |_| Arc::new(make()), |_, _| true)
}

#[component]
pub fn Explorer(editor: Editor, viewpoint: Viewpoint) -> impl IntoView {
    let by_loss = cached(move || {
        let system = viewpoint.system();
        elements::by_loss(&system, &system.curve.states[viewpoint.state.get()])
    });
    let branches = cached(move || elements::branches(&viewpoint.system(), &by_loss.get()));
    let buses = cached(move || {
        let system = viewpoint.system();
        elements::buses(&system, &system.curve.states[viewpoint.state.get()])
    });
    let largest = move || {
        let figure = elements::largest_losses(&viewpoint.system(), &by_loss.get(), lambda(viewpoint))?;
        Some(view! { <CardView card=Card::figure(Stage::Trace, figure) on_pick=None /> })
    };
    view! {
        <div class="explorer">
            <Loading viewpoint by_loss_mw=Signal::derive(move || by_loss.read().iter().map(|(_, flow)| flow.loss().re).sum()) />
            <OneLine viewpoint />
            <div class="columns"><EditCard editor viewpoint /><BusCurves viewpoint /></div>
            <div class="columns">
                {move || view! { <CardView card=headroom::card(&viewpoint.system()) on_pick=None /> }}
                {largest}
            </div>
            <div class="columns">
                <section class="card"><ListingCard listing=buses viewpoint /></section>
                <section class="card"><ListingCard listing=branches viewpoint /></section>
            </div>
        </div>
    }
}

fn lambda(viewpoint: Viewpoint) -> f64 {
    viewpoint.system().curve.states[viewpoint.state.get()].lambda
}

/// The slider stops only at solved states. To the right is more load, on either branch.
#[component]
fn Loading(viewpoint: Viewpoint, by_loss_mw: Signal<f64>) -> impl IntoView {
    let is_lower = Memo::new(move |_| viewpoint.is_lower());
    let states = Memo::new(move |_| viewpoint.system().curve.branch(is_lower.get()));
    let mirrored = move |offset: usize| {
        if is_lower.get() { (states.get().count() - 1).saturating_sub(offset) } else { offset }
    };
    let slide = move |event: ev::Event| {
        let notch = event_target_value(&event).parse().unwrap_or(0);
        viewpoint.show_state(states.get().start() + mirrored(notch));
    };
    let notch = move || mirrored(viewpoint.state.get().saturating_sub(*states.get().start()));
    let reading = move || format!("λ = {}", fixed(lambda(viewpoint), 4));
    let totals = move || {
        let system = viewpoint.system();
        let load = system.load_mw() + system.curve.added_mw(lambda(viewpoint));
        trf!("{} MW of load, {} MW lost", significant(load), significant(by_loss_mw.get()))
    };
    // Made anew for each range, since a browser would clamp the value to the old one.
    let slider = move || {
        let most = states.get().count() - 1;
        view! { <input type="range" name="lambda" aria-label=tr!("Loading λ") min="0" max=most prop:value=notch aria-valuetext=reading on:input=slide /> }
    };
    view! {
        <section class="card loading" aria-label=tr!("Loading")>
            <SystemChoice viewpoint />
            <div class="slider">{slider}</div>
            <p><strong>{reading}</strong>" "<small>{totals}</small></p>
            <Segments
                name=tr!("Branch##of a curve")
                options=vec![(false, tr!("Upper").into()), (true, tr!("Lower").into())]
                chosen=move || is_lower.get()
                choose=move |is_lower| viewpoint.show_branch(is_lower)
            />
        </section>
    }
}

#[component]
fn OneLine(viewpoint: Viewpoint) -> impl IntoView {
    let sight = viewpoint.sight;
    let (is_zoomed, centre) =
        (Memo::new(move |_| sight.read().is_zoomed), Memo::new(move |_| sight.read().centre));
    let sheet = Memo::new(move |_| match is_zoomed.get() {
        true => Sheet::around(&viewpoint.system().case, centre.get()),
        false => Sheet::whole(&viewpoint.system()),
    });
    let on_pick = Callback::new(move |row| {
        let case = viewpoint.system().case;
        viewpoint.pick(diagram::picked(&case, row));
        sight.update(|sight| sight.is_zoomed |= case.buses.len() > MOST_SYMBOLS);
    });
    let figure = cached(move || {
        let system = viewpoint.system();
        diagram::figure(&system, &sheet.read(), &system.curve.states[viewpoint.state.get()])
    });
    let in_paper = Memo::new(move |_| system::in_paper(viewpoint.system().builtin)[2]);
    let zoom = move || {
        let case = viewpoint.system().case;
        let options = vec![
            (false, tr!("Whole network").into()),
            (true, trf!("Around bus {}", case.buses[centre.get()].number)),
        ];
        let choose = move |is_zoomed| sight.update(|sight| sight.is_zoomed = is_zoomed);
        (case.buses.len() > NEIGHBOURHOOD)
            .then(|| view! { <Segments name=tr!("Show") options chosen=move || is_zoomed.get() choose /> })
    };
    view! {
        <section class="card one-line" data-stage="Trace">
            <LiveChart figure in_paper on_pick=Some(on_pick) />
            {move || view! { <Legend keys=figure.read().legend.clone() /> }}
            <div class="actions">
                {zoom}
                <p class="note">{tr!("Laid out automatically, so positions are not geography. Two circles mark a transformer. Click a bus to pick it.")}</p>
            </div>
        </section>
    }
}

#[component]
fn BusCurves(viewpoint: Viewpoint) -> impl IntoView {
    let sight = viewpoint.sight;
    let (buses, is_unknown) = (Memo::new(move |_| sight.read().buses.clone()), RwSignal::new(false));
    let figure = cached(move || figures::bus_curves(&viewpoint.system(), &buses.read(), lambda(viewpoint)));
    let chip = move |bus: usize| {
        let case = viewpoint.system().case;
        let (label, remove) = (trf!("Remove {}", bus_name(&case, bus)), move |_| {
            sight.update(|sight| sight.buses.retain(|&other| other != bus))
        });
        view! { <button class="quiet" aria-label=label disabled=move || buses.read().len() == 1 on:click=remove>{format!("{} ×", case.buses[bus].number)}</button> }
    };
    let add = move |event: ev::Event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        let found =
            input.value().trim().parse().ok().and_then(|number| viewpoint.system().case.bus_index(number));
        is_unknown.set(found.is_none() && !input.value().is_empty());
        if let Some(bus) = found {
            input.set_value("");
            viewpoint.pick(Element::Bus(bus));
        }
    };
    view! {
        <section class="card bus-curves">
            <LiveChart figure in_paper="" on_pick=None />
            {move || view! { <Legend keys=figure.read().legend.clone() /> }}
            <div class="actions">
                <div class="field"><label><span>{tr!("Add bus")}</span><input name="bus" inputmode="numeric" autocomplete="off" on:change=add /></label></div>
                {move || buses.get().into_iter().map(chip).collect_view()}
            </div>
            <Show when=move || is_unknown.get()><p class="note warning" role="alert">{tr!("This network has no bus of that number.")}</p></Show>
        </section>
    }
}
