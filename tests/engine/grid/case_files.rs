use super::{trace, two_buses};
use crate::support::seeded;
use losslab::grid::builtin::Builtin;
use losslab::grid::error::{GridError, LineFault};
use losslab::grid::limits::QLimits;
use losslab::grid::matpower::parse;
use proptest::prelude::*;

#[test]
fn the_way_a_case_is_typed_does_not_matter() {
    let plain = two_buses(100.0, 50.0);
    let styles = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace(";\n", "\n"),
        plain.replace("mpc", "net"),
        plain.replace("1 2 0 0.2 ", "1, 2, ... the ends\n 0, 2e-1, "),
        plain.replace("mpc = two", "[baseMVA, bus, gen, branch] = two").replace("mpc.", ""),
        plain.replace(
            "= 100;",
            "= 200/2; % it's [100]\n%{\nmpc.baseMVA = 1;\n%}\nmpc.bus_name = {'a % ]'; 'it''s'};",
        ),
        plain.clone() + "scaled = 0;\nif scaled\n  mpc.bus = magic(4);\nend\nend",
    ];
    for text in styles {
        assert_eq!(parse(&text), parse(&plain), "{text}");
    }
    assert_eq!(parse(&plain).unwrap().branches[0].reactance, 0.2);
}

#[test]
fn unit_conversions_after_the_matrices_are_applied() {
    let in_ohms_and_kw = two_buses(100_000.0, 50_000.0).replace("0.2", "105.8")
        + "define_constants;\nohms = (mpc.bus(1, BASE_KV) * 1e3)^2 / (mpc.baseMVA * 1e6);\n\
           mpc.branch(:, [BR_R BR_X]) = mpc.branch(:, [BR_R BR_X]) / ohms;\n\
           [a, b, c, d, e, f, P, Q] = idx_bus;\nmpc.bus(:, [P, Q]) = mpc.bus(:, [P, Q]) / 1e3;";
    let case = parse(&in_ohms_and_kw).unwrap();
    assert_eq!((case.buses[1].p_load, case.buses[1].q_load), (100.0, 50.0));
    assert!((case.branches[0].reactance - 0.2).abs() < 1e-15);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let plain = two_buses(100.0, 50.0);
    let unsupported = |text: &str| (format!("{plain}{text};"), LineFault::Unsupported(text.into()).at(11));
    let cases = [
        (plain.replace("0.2", "O.2"), LineFault::BadValue("O.2".into()).at(9)),
        (plain.replace("0.2", "NaN"), LineFault::BadValue("NaN".into()).at(9)),
        (plain.replace("100 50 ", "100 "), LineFault::RowLength { found: 9, needed: 10 }.at(5)),
        (plain.replace("\n1 2 0", "\n1 7 0"), LineFault::UnknownBus(7).at(9)),
        (plain.replace("\n2 1 ", "\n1 1 "), LineFault::RepeatedBus(1).at(5)),
        (plain[..plain.len() - 4].into(), LineFault::Unclosed.at(8)),
        (plain.replace("mpc.gen", "mpc.other"), GridError::MissingField("gen".into())),
        unsupported("mpc = scale_load(2, mpc)"),
        unsupported("mpc.bus(3, 1) = 1"),
        unsupported("mpc.dcline = [1 2 1 10]"),
    ];
    for (text, expected) in cases {
        assert_eq!(parse(&text), Err(expected));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_garbled_case_gives_an_error_or_finite_numbers(
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"0199-.e;[](\n '=".to_vec())), 1..4),
    ) {
        let mut bytes = Builtin::Ieee14.matpower_text().as_bytes().to_vec();
        edits.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        if let Ok(system) = trace(&String::from_utf8_lossy(&bytes), QLimits::On) {
            prop_assert!(system.samples.iter().all(|sample| (sample.lambda + sample.voltage + sample.totals.q_loss_mvar).is_finite()));
        }
    }
}
