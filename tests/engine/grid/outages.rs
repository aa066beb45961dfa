use super::{critical_lambda, parse};
use crate::support::{assert_near, list, number, results_file};
use losslab::grid::builtin::Builtin;
use losslab::grid::limits::QLimits;
use losslab::grid::outages::{Outage, Outcome};
use serde_json::{Value, json};

fn swept(case: &str) -> Value {
    results_file(&format!("#/grid?case={case}&outages=on&epochs=1"), None)["systems"][0].take()
}

#[test]
fn ieee_14_is_ranked_with_the_gravest_first() {
    let system = swept("ieee14");
    let outages = list(&system["outages"]);
    let named = |index: usize| json!(["from", "to", "circuit", "outcome"].map(|key| &outages[index][key]));
    assert_eq!(json!([named(0), named(19)]), json!([[1, 2, "1", "no_solution"], [7, 8, "1", "islanded"]]));
    assert_eq!((&outages[0]["lambda"], &outages[19]["islanded_buses"]), (&Value::Null, &json!([8])));
    assert!(outages[1..19].is_sorted_by(|a, b| number(&a["lambda"]) <= number(&b["lambda"])));

    let generators = list(&system["generator_outages"]);
    assert_eq!((generators.len(), &generators[4]["outcome"]), (5, &json!("slack")));
    let mut without = parse(Builtin::Ieee14.matpower_text()).unwrap();
    without.generators.remove(1);
    let found = generators.iter().find(|outage| outage["bus"] == 2).unwrap();
    assert_near(number(&found["lambda"]), critical_lambda(&without), 1e-8);
}

#[test]
fn outages_are_absent_unless_asked_for() {
    assert!(results_file("#/grid?case=two_bus&epochs=1", None)["systems"][0]["outages"].is_null());
}

#[test]
fn parallel_circuits_are_told_apart() {
    let system = swept("ieee57");
    let mut twins: Vec<&Value> =
        list(&system["outages"]).iter().filter(|outage| outage["from"] == 4 && outage["to"] == 18).collect();
    twins.sort_by_key(|outage| outage["circuit"].as_str());
    let case = parse(Builtin::Ieee57.matpower_text()).unwrap();
    assert_eq!(twins.len(), 2);
    for (twin, index) in twins.into_iter().zip([18, 19]) {
        let mut without = case.clone();
        without.branches.remove(index);
        assert_near(number(&twin["lambda"]), critical_lambda(&without), 1e-8);
    }
}

#[test]
fn every_outage_of_ieee_118_and_300_is_traced_to_its_end() {
    for (builtin, count) in [(Builtin::Ieee118, 186 + 54), (Builtin::Ieee300, 411 + 69)] {
        let case = parse(builtin.matpower_text()).unwrap();
        let outcomes: Vec<Outcome> =
            Outage::all(&case).into_iter().map(|outage| outage.study(&case, QLimits::On)).collect();
        assert_eq!(outcomes.len(), count);
        assert!(!outcomes.iter().any(|outcome| matches!(outcome, Outcome::Untraced { .. })));
        assert!(outcomes.iter().filter_map(Outcome::lambda).count() > count / 2);
    }
}
