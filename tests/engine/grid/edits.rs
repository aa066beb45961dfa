use super::{critical_lambda, grid_study, parse, trace_case, two_buses};
use crate::support::{assert_near, number, results_file, study};
use losslab::grid::builtin::Builtin;
use losslab::grid::case::Case;
use losslab::grid::edits::Edits;
use losslab::grid::limits::QLimits;
use losslab::report::grid::edit_form::{Form, Kind};
use losslab::report::grid::files::WriteCase;
use losslab::report::problems::explain;
use losslab::run::Task;
use losslab::study::address::Address;
use std::sync::Arc;

const ALL_KINDS: &str = "trip:42-49:2,gen:12,cap:44:-2.5,load:45:60:-1,grow:20-22:45";

fn edited(text: &str, edits: &str) -> Case {
    let mut case = parse(text).unwrap();
    edits.parse::<Edits>().unwrap().apply(&mut case).unwrap();
    case
}

#[test]
fn edits_live_in_the_address() {
    let address = format!("#/grid?case=ieee118&edits={ALL_KINDS}");
    assert_eq!(Address::parse(&address).unwrap().to_string(), address);
    for bad in ["trip:1", "cap:1", "cap:1:inf", "load:1:2", "grow", "gen:1:a-b", "shed:4"] {
        assert!(Address::parse(&format!("#/grid?edits={bad}")).is_err(), "{bad}");
    }
}

#[test]
fn edits_move_the_nose_of_two_buses_as_the_closed_form_does() {
    let text = two_buses(100.0, 0.0).replace("0 0 1;\n];", "0 0 1;\n2 1 0 0.3 0 0 0 0 0 0 1;\n];");
    // The most that a reactance x carries is 1 / 2x, and 1 / (1 − bx) times that with a capacitor b.
    for (edits, lambda) in [
        ("trip:1-2", 1.0 / 0.6),
        ("trip:1-2:2", 2.5),
        ("trip:2-1:2,cap:2:100", 2.5 / 0.8),
        ("trip:1-2:2,load:2:50:0", 5.0),
    ] {
        assert_near(critical_lambda(&edited(&text, edits)), lambda, 1e-9);
    }
}

#[test]
fn where_load_grows_in_part_the_generators_keep_their_shares_of_it() {
    let curve =
        trace_case(&edited(Builtin::Ieee14.matpower_text(), "grow:3,grow:13-14"), QLimits::On).unwrap();
    assert_near(curve.load_mw, 13.5 + 14.9, 1e-12);
    assert_near(curve.base.p_loss_mw, 13.393_272_36, 1e-7);
    let critical = curve.critical_sample();
    let load = 259.0 + curve.added_mw(critical.lambda);
    assert_near(critical.totals.slack_p_mw - critical.totals.p_loss_mw, load * (1.0 - 40.0 / 259.0), 1e-6);
}

#[test]
fn an_exported_case_gives_the_edited_result_and_keeps_names_as_text() {
    let mut system = grid_study(&format!("#/grid?case=ieee118&epochs=1&edits={ALL_KINDS}"), None).systems[0]
        .solved
        .clone();
    Arc::make_mut(&mut system.case).buses[0].name = "O'Hare % '}; quit".into();
    system.name = "1 odd\nname".into();
    let task = WriteCase::of(&system);
    assert_eq!(task.function, "case_1_odd_name_edited");
    let again = parse(&task.run(&system.case)).unwrap();
    assert_near(critical_lambda(&again), system.curve.critical_sample().lambda, 1e-8);
    assert_eq!((&again.buses[0].name, &again.branches), (&system.case.buses[0].name, &system.case.branches));
}

#[test]
fn the_unedited_curve_is_kept_and_only_the_first_system_is_edited() {
    let file = results_file("#/grid?case=ieee14,ieee30&edits=trip:1-5&epochs=1", None);
    let [first, second] = [0, 1].map(|index| &file["systems"][index]);
    assert_near(number(&first["critical"]["lambda"]), 1.397_557_243, 1e-6);
    assert_near(number(&first["unedited_lambda"]), 1.777_995_05, 1e-6);
    assert_near(number(&second["critical"]["lambda"]), 1.546_751_32, 1e-6);
    assert!(second["unedited_lambda"].is_null());
}

#[test]
fn an_edit_that_cannot_be_made_is_named() {
    for (edits, cause) in [
        ("trip:1-14", "“trip:1-14” names something"),
        ("gen:2,gen:2", "“gen:2” names something"),
        ("grow:90-99", "“grow:90-99” names something"),
        ("trip:1-2", "no solution for IEEE\u{a0}14 as edited"),
        ("gen:1", "as edited has no slack bus"),
    ] {
        let found = explain(&study(&format!("#/grid?case=ieee14&edits={edits}"), None).err().unwrap()).cause;
        assert!(found.contains(cause), "{found}");
    }
}

#[test]
fn a_branch_may_be_typed_as_it_is_named() {
    let typed = |first: &str, second: &str| {
        Form { kind: Kind::TripBranch, texts: [first.into(), second.into(), String::new()] }.edit()
    };
    assert_eq!(
        [typed("2", "3"), typed("2–3", ""), typed("2-3", "9")],
        [(); 3].map(|()| "trip:2-3".parse().ok())
    );
}
