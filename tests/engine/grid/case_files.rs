use super::{parse, trace, two_buses};
use crate::support::{assert_near, study};
use losslab::grid::error::{GridError, LineFault};
use losslab::grid::formats::read;
use losslab::grid::import::steps::StepKind;
use losslab::grid::limits::QLimits;
use losslab::report::problems::explain;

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
            "= 200/2; % it's [100]\n%{\nmpc.baseMVA = 1;\n%}\nmpc.genfuel = {'a % ]'; 'it''s'};",
        ),
        plain.replace("function mpc = two", "clear; clc;").replace("mpc.", ""),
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
        unsupported("for k = 1:2"),
    ];
    for (text, expected) in cases {
        assert_eq!(parse(&text), Err(expected));
    }
}

#[test]
fn a_dc_line_is_a_pair_of_injections_that_do_not_grow() {
    let text = two_buses(100.0, 0.0)
        + "mpc.dcline = [1 2 1 40 0 -5 0 1 1 0 0 0 0 0 0 1 0.025; 1 2 0 9 9 0 0 1 1 0 0 0 0 0 0 0 0];";
    let step = *read("", &text).unwrap().steps.find(StepKind::DcLink).unwrap();
    assert_eq!((step.count, step.total_mw, step.total_mvar, step.first_line), (1, -2.0, -5.0, Some(11)));
    // The line carries 250 MW at most, and the link brings 38.
    assert_near(trace(&text, QLimits::On).unwrap().critical_sample().lambda, 2.88, 1e-9);
}

#[test]
fn an_island_is_left_out_and_reported_unless_it_has_a_slack_bus() {
    let with_island = |kind: u8| {
        two_buses(100.0, 0.0)
            .replace("230;\n];", &format!("230;\n70 {kind} 0 0 0 0 1 1 0 230;\n80 1 50 0 0 0 1 1 0 230;\n];"))
            .replace("100 1];", "100 1; 70 0 0 99 -99 1 100 1];")
            .replace("0 0 1;\n];", "0 0 1;\n70 80 0 0.5 0 0 0 0 0 0 1;\n];")
    };
    let step = *read("", &with_island(2)).unwrap().steps.find(StepKind::Island).unwrap();
    assert_eq!((step.count, step.total_mw), (2, 50.0));
    for (kind, load, lambda) in [(2, 100.0, 2.5), (3, 150.0, 2.0)] {
        let curve = trace(&with_island(kind), QLimits::On).unwrap();
        assert_eq!(curve.load_mw, load);
        assert_near(curve.critical_sample().lambda, lambda, 1e-9);
    }
}

#[test]
fn a_branch_with_no_impedance_ties_its_buses() {
    let text = two_buses(0.0, 0.0)
        .replace("230;\n];", "230;\n3 1 100 0 0 0 1 1 0 230;\n];")
        .replace("0 0 1;\n];", "0 0 1;\n2 3 0 0 0 0 0 0 0 0 1;\n];");
    assert_eq!(read("", &text).unwrap().steps.0[0].kind, StepKind::ZeroImpedance);
    assert_near(trace(&text, QLimits::On).unwrap().critical_sample().lambda, 2.5, 2e-5);
}

#[test]
fn too_many_buses_are_refused() {
    let buses: String = (3..=30_001).map(|bus| format!("{bus} 1 0 0 0 0 1 1 0 230;\n")).collect();
    let text = two_buses(1.0, 0.0).replace("230;\n];", &format!("230;\n{buses}];"));
    let error = study("#/", Some(text.as_bytes())).err().unwrap();
    assert_eq!(explain(&error).cause, "file has 30,001 buses, and the limit is 30,000.");
}
