use super::{parse, state_at, trace, two_buses};
use crate::support::assert_near;
use losslab::grid::builtin::Builtin;
use losslab::grid::continuation::{Collapse, Continuation, CurveEnd};
use losslab::grid::error::GridError;
use losslab::grid::limits::QLimits;
use losslab::grid::network::{Control, Network};
use losslab::study::grid::curve::EventKind;

#[test]
fn two_buses_follow_their_closed_form() {
    let (p, q, x) = (1.0, 0.5, 0.2);
    let system = trace(&two_buses(100.0 * p, 100.0 * q), QLimits::On).unwrap();
    assert_near(system.critical_sample().lambda, 1.0 / (2.0 * x * (q + f64::hypot(p, q))), 1e-10);
    assert_eq!((system.collapse, system.end, system.weakest_bus), (Collapse::Nose, CurveEnd::BaseLoad, 2));
    for (index, sample) in system.samples.iter().enumerate() {
        let (p, q) = (sample.lambda * p, sample.lambda * q);
        let root = (0.25 - x * q - (x * p).powi(2)).max(0.0).sqrt();
        let squared = 0.5 - x * q + if index <= system.critical { root } else { -root };
        assert_near(sample.voltage, squared.sqrt(), if index == system.critical { 1e-5 } else { 1e-8 });
        assert_near(sample.totals.q_loss_mvar, 100.0 * x * (p * p + q * q) / sample.voltage.powi(2), 1e-5);
    }
}

#[test]
fn a_limit_below_the_nose_is_itself_the_collapse() {
    // A generator holds bus 2 at 1 pu. At its limit Q, 1 − cos δ = Qx and P = sin δ / x.
    let text = two_buses(100.0, 0.0)
        .replace("\n2 1 ", "\n2 2 ")
        .replace("100 1];", "100 1; 2 0 0 400 -400 1 100 1];");
    for limits in [QLimits::On, QLimits::OneWay] {
        let system = trace(&text, limits).unwrap();
        assert_eq!((system.collapse, system.events[0].kind), (Collapse::Limit, EventKind::QMax));
        assert_near(system.critical_sample().lambda, (1.0f64 - 4.0 * 0.2).acos().sin() / 0.2, 1e-9);
    }
    // With no limit the angle is what collapses, at δ = 90°.
    assert_near(trace(&text, QLimits::Off).unwrap().critical_sample().lambda, 5.0, 1e-9);
}

#[test]
fn limit_events_are_located_to_a_millionth() {
    for builtin in Builtin::IN_PAPER {
        let case = parse(builtin.matpower_text()).unwrap();
        let mut events = trace(builtin.matpower_text(), QLimits::On).unwrap().events;
        events.retain(|event| event.lambda > 1.0 && !event.past_critical);
        assert!(events.len() >= 4);
        for event in events {
            let around = [-1e-6, 1e-6].map(|offset| {
                state_at(&case, event.lambda + offset).limit(case.bus_index(event.bus).unwrap())
            });
            assert_eq!((event.kind, around), (EventKind::QMax, [None, Some(Control::AtMax)]));
        }
    }
}

#[test]
fn only_two_way_limits_release_a_generator() {
    let releases = |limits| {
        let events = trace(Builtin::Ieee57.matpower_text(), limits).unwrap().events;
        events.iter().filter(|event| event.kind == EventKind::Released).count()
    };
    assert!(releases(QLimits::On) > 0);
    assert_eq!(releases(QLimits::OneWay), 0);
}

#[test]
fn identical_generators_reach_their_limits_together() {
    let text = "function mpc = twins\nmpc.baseMVA = 100;
        mpc.bus = [1 3 0 0 0 0 1 1 0; 2 2 0 0 0 0 1 1 0; 3 2 0 0 0 0 1 1 0; 4 1 100 20 0 0 1 1 0];
        mpc.gen = [1 0 0 0 0 1 100 1; 2 0 0 20 -20 1 100 1; 3 0 0 20 -20 1 100 1];
        mpc.branch = [1 4 0 .2 0 0 0 0 0 0 1; 2 4 0 .1 0 0 0 0 0 0 1; 3 4 0 .1 0 0 0 0 0 0 1];";
    let system = trace(text, QLimits::On).unwrap();
    let [first, second] = system.events[..] else { panic!("{:?}", system.events) };
    assert_near(first.lambda, second.lambda, 1e-9);
    assert_eq!((first.bus + second.bus, system.collapse), (5, Collapse::Nose));
}

#[test]
fn samples_are_even_and_balance_their_power() {
    for (builtin, limits) in
        Builtin::IN_PAPER.into_iter().flat_map(|builtin| QLimits::ALL.map(|limits| (builtin, limits)))
    {
        let system = trace(builtin.matpower_text(), limits).unwrap();
        let samples = &system.samples;
        assert_eq!((samples.len(), samples[0].lambda, samples[199].lambda), (200, 1.0, 1.0));
        assert!(samples[..=system.critical].is_sorted_by(|a, b| a.lambda < b.lambda));
        assert!(samples[system.critical..].is_sorted_by(|a, b| a.lambda > b.lambda));
        let gaps: Vec<f64> = samples
            .windows(2)
            .map(|pair| (pair[0].lambda - pair[1].lambda).hypot(pair[0].voltage - pair[1].voltage))
            .collect();
        let usual = gaps.iter().sum::<f64>() / 199.0;
        // A chord cuts the corner that a limit event makes in the curve.
        let uneven = gaps.iter().filter(|&gap| (gap / usual - 1.0).abs() > 0.1);
        assert!(
            uneven.clone().count() <= system.events.len() && uneven.clone().all(|&gap| gap < usual),
            "{builtin:?} {limits:?}"
        );
        let other_generation: f64 =
            parse(builtin.matpower_text()).unwrap().generators[1..].iter().map(|generator| generator.p).sum();
        for sample in samples {
            assert_near(
                sample.totals.slack_p_mw - sample.lambda * (system.load_mw - other_generation),
                sample.totals.p_loss_mw,
                1e-6,
            );
        }
    }
}

#[test]
fn a_critical_point_takes_few_factorisations() {
    let network = Network::new(&parse(Builtin::Ieee57.matpower_text()).unwrap()).unwrap();
    for (limits, most) in [(QLimits::Off, 40), (QLimits::On, 50)] {
        assert!(Continuation::to_critical_point(&network, limits).unwrap().solver.factorisations <= most);
    }
}

#[test]
fn a_network_that_cannot_be_studied_says_why() {
    let sound = two_buses(100.0, 50.0);
    let weak_generator =
        two_buses(300.0, 0.0).replace("\n2 1 ", "\n2 2 ").replace("100 1];", "100 1; 2 0 0 1 -1 1 100 1];");
    let cases = [
        (two_buses(900.0, 0.0), GridError::NoSolution),
        (weak_generator, GridError::NoSolutionWithinLimits),
        (two_buses(0.0, 0.0), GridError::NoLoad),
        (sound.replace("\n1 3 ", "\n1 2 "), GridError::NoSlack),
        (sound.replace("0 0 1;", "0 0 0;"), GridError::Island { bus: 2 }),
    ];
    for (text, expected) in cases {
        assert_eq!(trace(&text, QLimits::On).unwrap_err(), expected);
    }
}

#[test]
fn saved_voltages_on_the_lower_branch_do_not_mislead() {
    let text = two_buses(100.0, 0.0).replace("100 0 0 0 1 1 0", "100 0 0 0 1 0.2 -78");
    assert_near(trace(&text, QLimits::On).unwrap().samples[0].voltage, (0.5 + 0.21f64.sqrt()).sqrt(), 1e-9);
}

#[test]
fn the_lower_branch_is_never_the_upper_one_again() {
    for (builtin, limits) in
        Builtin::ALL.into_iter().flat_map(|case| QLimits::ALL.map(|limits| (case, limits)))
    {
        let curve = trace(builtin.matpower_text(), limits).unwrap();
        let (upper, last) = (&curve.samples[..curve.critical], curve.samples[199]);
        let beside = upper.iter().find(|sample| sample.lambda >= last.lambda).unwrap();
        assert_ne!(curve.end, CurveEnd::Stalled, "{builtin:?} {limits:?}");
        assert!(
            last.totals.q_loss_series_mvar > 1.02 * beside.totals.q_loss_series_mvar,
            "{builtin:?} {limits:?}"
        );
    }
}

#[test]
fn a_step_does_not_leap_to_a_curve_that_passes_close_by() {
    // Where the two loads are equal, curves cross on the lower branch. Here they only nearly do.
    for load in [100.0, 100.01, 100.1] {
        let text = format!(
            "mpc.baseMVA = 100; mpc.gen = [1 0 0 0 0 1 100 1];
            mpc.bus = [1 3 0 0 0 0 1 1 0; 2 1 100 20 0 0 1 1 0; 3 1 {load} 20 0 0 1 1 0];
            mpc.branch = [1 2 0 .2 0 0 0 0 0 0 1; 1 3 0 .2 0 0 0 0 0 0 1; 2 3 0 .5 0 0 0 0 0 0 1];"
        );
        let curve = trace(&text, QLimits::On).unwrap();
        assert_eq!(curve.end, CurveEnd::BaseLoad);
        assert!(
            curve.states.iter().all(|state| state.voltage(2).unwrap() < state.voltage(1).unwrap() + 1e-6)
        );
    }
}
