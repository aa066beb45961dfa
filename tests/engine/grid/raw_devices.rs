//! Transformers, DC links and FACTS devices in RAW files, against values worked out by hand.

use super::raw_files::raw;
use super::state_at;
use crate::support::assert_near;
use losslab::grid::case::Case;
use losslab::grid::formats::read;
use losslab::grid::limits::QLimits;
use losslab::grid::outages::{Outage, Outcome};

/// Buses of 200, 100 and 10 kV, joined by lines, with these devices besides.
pub fn with_devices(devices: &[(&str, &str)]) -> String {
    let network = [
        ("bus", "1,'A',200,3\n2,'B',100,1\n3,'C',10,1"),
        ("load", "2,'1',1,1,1,40,10\n3,'1',1,1,1,10,5"),
        ("gen", "1,'1'"),
        ("line", "1,2,'L',0,0.1\n2,3,'L',0,0.1"),
    ];
    raw(33, &[&network, devices].concat())
}

fn case_with(section: &str, records: &str) -> Case {
    read("", &with_devices(&[(section, records)])).unwrap().case
}

#[test]
fn every_winding_and_impedance_code_gives_the_same_transformer() {
    // 210 to 95 kV, wound for 220 and 100, with 0.003 + 0.04j pu on its own 50 MVA.
    let ratios =
        [(1, "1.05,220", "0.95,100"), (2, "210,220", "95,100"), (3, "0.954545454545454545,220", "0.95,0")];
    let size = f64::hypot(0.003, 0.04);
    let impedances =
        [(1, "0.006,0.08,50".into()), (2, "0.003,0.04,50".into()), (3, format!("150000,{size},50"))];
    // 30 kW and 0.1 % of its rated current, at 220 kV.
    let (conductance, susceptance) = (0.0003 / 1.21, -0.0004 / 1.21);
    let magnetising = [(1, format!("{conductance},{susceptance}")), (2, "30000,0.001".into())];
    for ((cw, first, second), (cz, impedance)) in
        ratios.iter().flat_map(|ratio| impedances.iter().map(move |z| (ratio, z)))
    {
        for (cm, admittance) in &magnetising {
            let records = format!("1,2,0,'T',{cw},{cz},{cm},{admittance}\n{impedance}\n{first},30\n{second}");
            let branch = case_with("transformer", &records).branches.remove(2);
            let found = [branch.tap.unwrap(), branch.shift_degrees, branch.resistance, branch.reactance];
            let expected = [1.05 / 0.95, 30.0, 0.006 * 0.9025, 0.08 * 0.9025, conductance, susceptance];
            for (found, expected) in found.into_iter().chain(branch.end_shunts[0]).zip(expected) {
                assert_near(found, expected, 1e-12);
            }
        }
    }
}

#[test]
fn three_windings_meet_at_a_star_point_and_trip_together() {
    let with_status = |status: u8| {
        let records =
            format!("1,2,3,'T',2,2,1,0,0,2,'Big',{status}\n0,0.3,100,0,0.25,50,0,0.1,25\n210\n100\n10,0,30");
        case_with("transformer", &records)
    };
    let case = with_status(1);
    assert!(case.buses[3].is_star && case.buses[3].number == 11);
    for (branch, [reactance, tap, shift]) in
        case.branches[2..].iter().zip([[0.1, 1.05, 0.0], [0.2, 1.0, 0.0], [0.3, 1.0, 30.0]])
    {
        assert_near(branch.reactance, reactance, 1e-15);
        assert_eq!((branch.to, branch.tap, branch.shift_degrees), (3, Some(tap), shift));
    }
    let in_service = |status| {
        with_status(status).branches[2..].iter().map(|branch| u8::from(branch.in_service)).collect::<Vec<_>>()
    };
    assert_eq!([0, 2, 3, 4].map(in_service), [[0, 0, 0], [1, 0, 1], [1, 1, 0], [0, 1, 1]]);

    assert_eq!(
        Outage::all(&case),
        [Outage::Branch(0), Outage::Branch(1), Outage::Branch(2), Outage::Generator(0)]
    );
    let Outcome::Margin { lambda, .. } = Outage::Branch(2).study(&case, QLimits::On) else {
        panic!("no margin")
    };
    assert_near(lambda, super::critical_lambda(&with_status(0)), 1e-9);
}

#[test]
fn a_two_terminal_link_draws_its_power_its_line_loss_and_its_converters_reactive_power() {
    // 0.2 kA at 100 kV through 5 Ω, ordered at the rectifier, at the inverter and as a current.
    for order in ["1,5,20.2", "1,5,-20", "2,5,200"] {
        let case =
            case_with("dc", &format!("'L',{order},100\n1,1,20,5,0,0,200,0.4,1\n2,1,20,5,0,0,100,0.8,1"));
        // With no overlap, the power factor is the DC voltage over the bridge's own.
        let no_load = 3.0 * 2f64.sqrt() / std::f64::consts::PI * 80.0;
        for (bus, power, voltage) in [(0, 20.2f64, 101.0), (1, -20.0, 100.0)] {
            assert_near(case.buses[bus].p_steady, power, 1e-9);
            assert_near(case.buses[bus].q_steady, power.abs() * f64::acos(voltage / no_load).tan(), 1e-9);
        }
    }
    assert_eq!(case_with("dc", "'L',0,5,20,100\n1,1\n2,1").buses[0].p_steady, 0.0);
}

#[test]
fn a_multi_terminal_link_is_solved_with_its_lines() {
    let converter = |bus: u8, base: u16, set_point: f64| {
        format!("{bus},1,20,5,0,0,{base},{},1,1.5,0.5,0.01,{set_point}", 90.0 / f64::from(base))
    };
    let converters =
        [converter(1, 200, 100.0), converter(2, 100, -200.0), converter(3, 10, -100.0)].join("\n");
    let case = case_with(
        "multi",
        &format!("'M',3,3,2,2,1\n{converters}\n1,1\n2,2\n3,3\n1,2,'1',1,10,0\n2,3,'1',1,20,0"),
    );
    for (bus, power) in case.buses.iter().zip([100.0 * 0.3, -97.0 * 0.2, -95.0 * 0.1]) {
        assert_near(bus.p_steady, power, 1e-4);
    }
}

#[test]
fn a_voltage_source_link_holds_its_voltage_in_the_base_case() {
    let case = case_with("vsc", "'V',1,10\n1,1,2,100,1,100\n3,2,1,9.8,1.01,100");
    // 0.1 kA leaves 99 kV at the far end, and each converter loses 100 kW.
    assert_near(case.buses[0].p_steady, 10.1, 1e-9);
    assert_near(case.buses[2].p_steady, -9.8, 1e-12);
    assert_near(state_at(&case, 1.0).voltage(2).unwrap(), 1.01, 1e-8);
}

#[test]
fn a_statcom_is_frozen_at_what_holds_its_voltage_or_at_its_limit() {
    let held = case_with("facts", "'S',3,0,1,0,0,1.02,50");
    assert_near(state_at(&held, 1.0).voltage(2).unwrap(), 1.02, 1e-8);
    assert!(state_at(&held, 1.5).voltage(2).unwrap() < 1.01);
    assert_near(case_with("facts", "'S',3,0,1,0,0,1.02,4").buses[2].q_steady, -4.0, 1e-7);
    let series = case_with("facts", "'U',1,3,1,8,2,1,0");
    assert_eq!(
        [series.buses[0].p_steady, series.buses[2].p_steady, series.buses[2].q_steady],
        [8.0, -8.0, -2.0]
    );
}

#[test]
fn a_generator_on_a_load_bus_runs_only_if_the_saved_voltages_show_it() {
    let unsolved = with_devices(&[("gen", "3,'1',90,0,Inf,-Inf")]);
    // 0.08 rad across 0.1 pu carries what is left of the 90 MW after the bus's own load.
    let solved = unsolved.replace("'C',10,1", "'C',10,1,1,1,1,1,4.6");
    let runs = [unsolved, solved].map(|text| read("", &text).unwrap().case.generators[1].in_service);
    assert_eq!(runs, [false, true]);
}
