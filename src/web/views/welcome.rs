//! The first screen, and each study's screen before it has an input.

use super::grid::choices::GridCard;
use super::lessons::LessonsCard;
use super::session;
use super::shell::FILE_INPUT;

use crate::study::address::Address;
use crate::study::areas::settings::AreaSettings;
use crate::study::fields::{Method, Settings};

use super::areas::check::Template;
use crate::table::choices::Choices;
use leptos::prelude::*;

#[component]
pub fn Welcome() -> impl IntoView {
    let address = session().address;
    move || {
        match address.get() {
        Address::Home => view! {
            <Introduction
                title=tr!("Find out where a power grid loses energy")
                lead=tr!("LossLab flags transformer areas that lose more than they should, and traces a network to voltage collapse. It all runs in this tab: no server, no upload.")
                wanted=tr!("Drop a table of areas or a network")
                formats=tr!("Excel, CSV or pasted cells; MATPOWER, PSS/E RAW or IEEE CDF")
            />
            <div class="columns">
                <AreaCard settings=Box::new(Settings::preset(Method::default())) />
                <GridCard settings=Box::new(Settings::preset(Method::default())) />
                </div>
                <LessonsCard />
        }
        .into_any(),
        Address::Areas { settings, .. } => view! {
            <Introduction
                title=tr!("Which areas lose more than they should?")
                lead=tr!("Give a row for each area, or for each area and month: an ID, its loss rate (or the energy supplied and sold), and whatever describes it, such as line length, conductor size and load rate.")
                wanted=tr!("Drop a table of areas")
                formats=tr!("Excel, CSV or pasted cells, with a file of assets if you have one")
            />
            <AreaCard settings />
        }
        .into_any(),
        Address::Grid { settings, .. } => view! {
            <Introduction
                title=tr!("How far is a network from voltage collapse?")
                lead=tr!("Pick an IEEE test system, pool several, or bring your own network.")
                wanted=tr!("Drop a network")
                formats=tr!("MATPOWER, PSS/E RAW or IEEE CDF, or several to pool")
            />
            <GridCard settings />
        }
        .into_any(),
    }
    }
}

#[component]
fn Introduction(
    title: &'static str,
    lead: &'static str,
    wanted: &'static str,
    formats: &'static str,
) -> impl IntoView {
    view! {
        <section class="introduction">
            <h1>{title}</h1>
            <p class="lead">{lead}</p>
        </section>
        <div class="drop-zone">
            <label for=FILE_INPUT>
                <strong>{wanted}</strong>
                <span>{formats}{tr!(". Or ")}<u>{tr!("choose a file")}</u>"."</span>
            </label>
        </div>
    }
}

#[component]
fn AreaCard(settings: Box<AreaSettings>) -> impl IntoView {
    let sample = Address::Areas {
        sample: true,
        settings: Box::new(AreaSettings { choices: Choices::default(), ..*settings }),
    };
    view! {
        <section class="card offer">
            <h2>{tr!("Area study")}</h2>
            <p>{tr!("A long rural feeder honestly loses more than a short urban one. Boosted trees learn what each area should lose, and list those to visit.")}</p>
            <div class="actions">
                <a class="button primary" href=sample.to_string()>{tr!("Try the simulated city")}</a>
                <Template />
            </div>
        </section>
    }
}
