//! Agreement with the reference values in `../shared/grid`.

use super::{parse, trace, trace_case};
use crate::support::{assert_near, list, number, results_file, shared};
use losslab::grid::builtin::Builtin;
use losslab::grid::formats;
use losslab::grid::limits::{self, QLimits};
use losslab::grid::network::Network;
use losslab::grid::newton::Solver;
use losslab::grid::totals::Totals;
use serde_json::{Value, json};

const MODES: [(QLimits, &str); 3] =
    [(QLimits::Off, "no_limits"), (QLimits::On, "q_limits"), (QLimits::OneWay, "q_limits_one_way")];

fn assert_totals(found: Totals, expected: &Value) {
    for (name, value) in json!(found).as_object().unwrap() {
        // The references have ten digits.
        assert_near(number(value), number(&expected[name]), 1e-5f64.max(1e-9 * number(value).abs()));
    }
}

fn check(name: &str, text: &str) {
    let Some(reference) = shared(&format!("grid/reference/{name}.json")) else { return };
    let reference: Value = serde_json::from_slice(&reference).unwrap();
    for (limits, key) in MODES {
        let (system, expected) = (trace(text, limits).unwrap(), &reference["critical"][key]);
        let critical = system.critical_sample();
        assert_totals(system.base, &reference["base"]);
        assert_near(critical.lambda, number(&expected["lambda"]), 1e-6);
        assert_near(critical.totals.p_loss_mw / number(&expected["p_loss_mw"]), 1.0, 1e-3);
        assert_near(critical.totals.q_loss_series_mvar / number(&expected["q_loss_series_mvar"]), 1.0, 1e-3);
        assert_eq!(
            json!([system.weakest_bus, system.collapse]),
            json!([expected["weakest_bus"], expected["ends_by"]])
        );
    }
    let network = Network::new(&parse(text).unwrap()).unwrap();
    for expected in reference.get("curve").map_or(&[][..], list) {
        let (mut solver, lambda) = (Solver::new(&network), number(&expected["lambda"]));
        let unlimited = limits::solve_unlimited(&mut solver, lambda).unwrap();
        limits::enforce(QLimits::On, &mut solver, unlimited).unwrap();
        assert_totals(Totals::of(&solver, lambda), expected);
    }
}

#[test]
fn the_built_in_cases_agree() {
    for (builtin, name) in
        Builtin::ALL[1..].iter().zip(["case14", "case_ieee30", "case57", "case118", "case300"])
    {
        check(name, builtin.matpower_text());
    }
}

#[test]
fn matpower_s_own_files_agree() {
    for name in ["case9", "case14", "case_ieee30", "case33bw", "case57", "case118", "case300"] {
        if let Some(bytes) = shared(&format!("grid/cases/{name}.m")) {
            check(name, &String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn the_large_pegase_cases_agree() {
    let Some(folder) = std::env::var_os("MATPOWER_DATA") else {
        return eprintln!("SKIPPED: the PEGASE cases need MATPOWER_DATA to name MATPOWER's data folder");
    };
    for name in ["case1354pegase", "case9241pegase"] {
        check(
            name,
            &std::fs::read_to_string(std::path::Path::new(&folder).join(format!("{name}.m"))).unwrap(),
        );
    }
}

#[test]
fn the_cdf_and_raw_files_give_their_matpower_twins_results() {
    let files = [
        ("ieee14cdf.txt", 13.393, 1.777_995),
        ("IEEE_14_bus.raw", 13.393, 1.777_995),
        ("IEEE_14_bus_rev35.raw", 13.393, 1.777_995),
        ("IEEE_118_bus.raw", 132.863, 2.080_933),
    ];
    for (name, loss, lambda) in files {
        let Some(bytes) = shared(&format!("grid/cases/{name}")) else { continue };
        let curve =
            trace_case(&formats::read("", &String::from_utf8_lossy(&bytes)).unwrap().case, QLimits::On)
                .unwrap();
        assert_near(curve.base.p_loss_mw, loss, 5e-4);
        assert_near(curve.critical_sample().lambda, lambda, 1e-5);
    }
}

#[test]
fn the_outages_agree() {
    let Some(reference) = shared("grid/reference/case14.json") else { return };
    let reference: Value = serde_json::from_slice(&reference).unwrap();
    let file = results_file("#/grid?case=ieee14&outages=on&epochs=1", None);
    let found = list(&file["systems"][0]["outages"]);
    assert_eq!(found.len(), list(&reference["outages"]).len());
    for expected in list(&reference["outages"]) {
        let found =
            found.iter().find(|found| ["from", "to"].iter().all(|end| found[end] == expected[end])).unwrap();
        assert_eq!(found["outcome"], expected["outcome"]);
        assert_near(
            found["lambda"].as_f64().unwrap_or(0.0),
            expected["lambda"].as_f64().unwrap_or(0.0),
            1e-6,
        );
    }
}
