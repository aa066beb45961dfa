use super::{parse, state_at, trace, trace_case, two_buses};
use crate::support::assert_near;
use losslab::grid::builtin::Builtin;
use losslab::grid::headroom::{Element, Limit, usable};
use losslab::grid::limits::QLimits;
use losslab::study::grid::curve::Curve;

#[test]
fn two_buses_break_each_limit_where_their_closed_form_does() {
    let text = two_buses(100.0, 0.0).replace("0.2 0 0", "0.2 0 150").replace("100 1];", "100 1 220];");
    let findings = trace(&text, QLimits::On).unwrap().headroom;
    // With no reactive load, V = cos δ, the current is sin δ / x, and P is their product.
    let power = |sin: f64| sin / 0.2 * (1.0 - sin * sin).sqrt();
    let expected = [Some(power((1.0f64 - 0.81).sqrt())), None, Some(power(1.5 * 0.2)), Some(2.2)];
    for (finding, expected) in findings.iter().zip(expected) {
        assert_near(finding.next.map_or(0.0, |breach| breach.lambda), expected.unwrap_or(0.0), 1e-6);
    }
    let (limit, breach) = usable(&findings).unwrap();
    assert_eq!((limit, breach.element, breach.bound), (Limit::Rating, Element::Branch(0), 150.0));
}

#[test]
fn a_plain_power_flow_confirms_the_first_low_voltage() {
    let case = parse(Builtin::Ieee118.matpower_text()).unwrap();
    let breach = trace_case(&case, QLimits::On).unwrap().headroom[0].next.unwrap();
    let too_low = |lambda| {
        let state = state_at(&case, lambda);
        (0..118).filter(|&bus| state.voltage(bus).unwrap() < 0.94).map(Element::Bus).collect::<Vec<_>>()
    };
    assert_eq!(
        [too_low(breach.lambda - 1e-5), too_low(breach.lambda + 1e-5)],
        [vec![], vec![breach.element]]
    );
}

#[test]
fn at_the_base_load_a_low_voltage_leaves_no_headroom_and_a_high_one_does_not_count() {
    let findings = |builtin: Builtin, band| {
        Curve::trace(&parse(builtin.matpower_text()).unwrap(), QLimits::On, 200, band).unwrap().headroom
    };
    let ieee14 = findings(Builtin::Ieee14, [None; 2]);
    assert_eq!(ieee14[1].broken_at_base, 3);
    assert!(usable(&ieee14).unwrap().1.lambda > 1.3);
    let (limit, breach) = usable(&findings(Builtin::Ieee57, [None; 2])).unwrap();
    assert_eq!((limit, breach.lambda, breach.element), (Limit::LowVoltage, 1.0, Element::Bus(30)));
    assert!(usable(&findings(Builtin::Ieee57, [Some(0.9), None])).unwrap().1.lambda > 1.05);
}
