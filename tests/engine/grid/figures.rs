//! Figures and tables as files.

use super::{grid_study, two_buses};
use losslab::grid::limits::QLimits;
use losslab::report::figure::{Body, Figure, files};
use losslab::report::grid::diagram::{self, NEIGHBOURHOOD, Sheet};
use losslab::report::grid::listing::Sort;
use losslab::report::grid::{cards, elements, figures};
use losslab::report::summary::Content;
use losslab::study::grid::trace::System;

fn system(case: &str) -> System {
    grid_study(&format!("#/grid?case={case}&epochs=1"), None).systems[0].solved.clone()
}

fn csv_rows(figure: &Figure) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(&files::csv(figure).unwrap()[..]).records().map(Result::unwrap).collect()
}

#[test]
fn a_file_s_name_stays_text_in_svg_and_csv() {
    let system = System { name: "=1+1<script>&\u{1}".into(), ..system("ieee14") };
    let figure = figures::pv_curve(&[system], QLimits::On);
    let svg = files::svg(&figure).unwrap();
    assert!(svg.contains("=1+1&lt;script&gt;&amp;, bus 14") && !svg.contains("<script"));
    assert!(csv_rows(&figure).iter().all(|row| row[0].starts_with("'=1+1")));
}

#[test]
fn a_figure_s_csv_holds_its_points_in_full() {
    let system = system("ieee14");
    let (rows, critical) = (
        csv_rows(&figures::pv_curve(std::slice::from_ref(&system), QLimits::On)),
        system.curve.critical_sample(),
    );
    // The critical point ends one branch, starts the other and has a mark.
    assert_eq!(rows.len(), 200 + 2 + system.curve.events.len());
    let last = rows.last().unwrap();
    assert_eq!((last[2].parse(), last[3].parse()), (Ok(critical.lambda), Ok(critical.voltage)));
}

#[test]
fn a_loss_that_is_always_zero_is_not_plotted() {
    let cards = cards(&grid_study("#/grid?epochs=5", Some(&two_buses(100.0, 50.0))));
    assert!(matches!(cards[0].content, Content::Text("Real loss", _)));
    assert!(matches!(cards[1].content, Content::Figure(_)));
}

#[test]
fn a_diagram_shows_the_flows_of_its_loading_and_a_part_of_a_large_network() {
    let small = system("two_bus");
    let [base, critical] = small.curve.base_and_critical().map(|state| {
        csv_rows(&diagram::figure(&small, &Sheet::whole(&small), state))
            .iter()
            .map(|row| row[3].parse::<f64>().unwrap())
            .sum::<f64>()
    });
    assert!((base - small.curve.base.slack_p_mw).abs() < 1e-6);
    assert!((critical - small.curve.critical_sample().totals.slack_p_mw).abs() < 1e-6);

    let large = system("ieee300");
    let Body::Diagram(part) =
        diagram::figure(&large, &Sheet::around(&large.case, 17), &large.curve.states[0]).body
    else {
        panic!("no diagram");
    };
    assert!(part.nodes.len() == NEIGHBOURHOOD && part.links.len() >= NEIGHBOURHOOD - 1);
}

#[test]
fn a_listing_sorts_numbers_by_size_and_finds_a_typed_hyphen() {
    let system = system("ieee14");
    let listing = elements::branches(&system, &elements::by_loss(&system, &system.curve.states[0]));
    let first =
        |sort, search| (listing.row)(listing.order(sort, search)[0]).cells[0].display(listing.columns[0]);
    assert_eq!(first(None, ""), "1–2");
    assert_eq!(first(None, "6-13"), "6–13");
    assert_eq!(first(Some(Sort { column: 0, descending: true }), ""), "13–14");
    assert_eq!(first(Some(Sort { column: 1, descending: false }), ""), "4–5");
}
