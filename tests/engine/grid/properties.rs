//! Seeded property tests.

use super::{cdf_files, parse, raw_devices, raw_files, trace_case};
use crate::support::seeded;
use losslab::grid::builtin::Builtin;
use losslab::grid::case::{BusKind, Case};
use losslab::grid::continuation::CurveEnd;
use losslab::grid::error::GridError;
use losslab::grid::limits::QLimits;
use losslab::grid::{formats, matpower};
use losslab::numeric::random::permutation;
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn valid_files() -> Vec<(&'static str, String)> {
    let devices = raw_devices::with_devices(&[
        ("transformer", "1,2,3,'T',2,3,2,900,0.01,2,'Big',1\n9,0.3,100,9,0.25,50,9,0.1,25\n210\n100\n10,0,3"),
        ("dc", "'L',1,5,20,100\n1,1,20,5,0,3,200,0.4,1\n2,1,20,5,0,3,100,0.8,1"),
        ("vsc", "'V',1,10\n1,1,2,100,1,100\n3,2,1,9.8,1.01,100"),
        (
            "multi",
            "'M',2,2,1,1,1\n1,1,9,5,0,1,99,1,1,,,,99\n2,1,9,5,0,1,99,1,1,,,,-9\n1,1\n2,2\n1,2,'1',1,9,0",
        ),
        ("facts", "'S',2,3,1,5,0,1.02,50"),
    ]);
    vec![
        ("case.m", Builtin::Ieee14.matpower_text().into()),
        ("case.cdf", cdf_files::CDF.into()),
        ("case.raw", raw_files::sample(30)),
        ("case.raw", raw_files::sample(35)),
        ("case.raw", devices),
    ]
}

#[test]
fn the_files_to_garble_are_valid() {
    for (name, text) in valid_files() {
        trace_case(&formats::read(name, &text).unwrap().case, QLimits::On).unwrap();
    }
}

/// With its buses, branches and generators in another order, and other bus numbers.
fn shuffled(case: &Case, seed: u64) -> Case {
    fn reorder<T: Clone>(items: &[T], seed: u64) -> Vec<T> {
        permutation(items.len(), seed).into_iter().map(|index| items[index as usize].clone()).collect()
    }
    let mut other = case.clone();
    let numbers = permutation(case.buses.len(), !seed).into_iter().map(|number| 977 * number + 5);
    other.buses.iter_mut().zip(numbers).for_each(|(bus, number)| bus.number = number);
    // The file names buses by number, so its rows can be in any order.
    let text = matpower::write(&other, "shuffled", "");
    let blocks = text.split_inclusive(['[', ']']).map(|block| match block.strip_suffix("\n]") {
        Some(rows) => reorder(&rows.lines().collect::<Vec<_>>(), seed).join("\n") + "\n]",
        None => block.into(),
    });
    parse(&blocks.collect::<String>()).unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_garbled_file_gives_an_error_or_finite_numbers(
        (name, text) in select(valid_files()),
        changes in prop::collection::vec((any::<Index>(), 0..3usize, select(vec!["", "0", "1", "9", "-", ".", "e9", ",", ";", "[", "]", "(", "\n", " ", "'", "=", "/", "é"])), 1..4),
    ) {
        let mut characters: Vec<char> = text.chars().collect();
        for (place, removed, inserted) in changes {
            let start = place.index(characters.len() - removed);
            characters.splice(start..start + removed, inserted.chars());
        }
        let read = formats::read(name, &String::from_iter(characters));
        if let Ok(curve) = read.and_then(|imported| trace_case(&imported.case, QLimits::On)) {
            prop_assert!(curve.samples.iter().all(|sample| (sample.lambda + sample.voltage + sample.totals.q_loss_mvar).is_finite()));
        }
    }

    #[test]
    fn a_cut_file_is_refused_or_has_lost_nothing((name, text) in select(valid_files()), end in any::<Index>()) {
        match formats::read(name, &text[..end.index(text.len())]) {
            Ok(cut) => prop_assert_eq!(cut.case, formats::read(name, &text).unwrap().case),
            Err(error) => prop_assert!(matches!(error, GridError::Line { .. } | GridError::MissingField(_) | GridError::UnknownFormat), "{error:?}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn renumbering_the_buses_changes_no_result(builtin in select(&Builtin::ALL[..]), limits in select(&QLimits::ALL[..]), seed: u64) {
        let case = parse(builtin.matpower_text()).unwrap();
        let [plain, other] = [&case, &shuffled(&case, seed)].map(|case| trace_case(case, limits).unwrap());
        prop_assert_eq!((plain.collapse, plain.end, plain.events.len(), plain.critical), (other.collapse, other.end, other.events.len(), other.critical));
        prop_assert!((plain.base.p_loss_mw - other.base.p_loss_mw).abs() < 1e-7);
        prop_assert!((plain.critical_sample().lambda - other.critical_sample().lambda).abs() < 1e-9);
        for (a, b) in plain.samples.iter().zip(&other.samples) {
            prop_assert!((a.lambda - b.lambda).abs() < 1e-6 && (a.voltage - b.voltage).abs() < 1e-6);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_case_with_other_loads_and_limits_is_traced_with_every_generator_within_them(
        builtin in select(&Builtin::ALL[1..5]),
        factors in prop::collection::vec(0.3..1.5f64, 61),
    ) {
        let (mut case, mut factors) = (parse(builtin.matpower_text()).unwrap(), factors.into_iter().cycle());
        case.buses.iter_mut().zip(&mut factors).for_each(|(bus, factor)| bus.q_load *= factor);
        case.generators.iter_mut().zip(&mut factors).for_each(|(unit, factor)| unit.q_max *= factor);
        let curve = trace_case(&case, QLimits::On).unwrap();
        prop_assert_ne!(curve.end, CurveEnd::Stalled);
        for state in &curve.states {
            let outputs = state.generation(&case);
            for unit in case.generators.iter().filter(|unit| case.buses[unit.bus].kind != BusKind::Slack) {
                prop_assert!((unit.q_min - 0.01..unit.q_max + 0.01).contains(&outputs[unit.bus].im), "bus {} at {}", unit.bus, state.lambda);
            }
        }
    }
}
