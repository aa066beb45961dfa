//! A case as a MATPOWER file of version 2.

use crate::grid::case::{BusKind, Case};

/// `name` becomes the function's, and so must be a MATLAB identifier. `comment` is one line.
pub fn write(case: &Case, name: &str, comment: &str) -> String {
    let number = |bus: usize| f64::from(case.buses[bus].number);
    let buses = case.buses.iter().zip(case.shunts()).map(|(bus, [g, b])| {
        let kind = BusKind::ALL.iter().position(|&kind| kind == bus.kind).unwrap_or(0) as f64 + 1.0;
        let (p, q, [least, most]) = (bus.p_load + bus.p_steady, bus.q_load + bus.q_steady, bus.band);
        vec![
            bus.number.into(),
            kind,
            p,
            q,
            g,
            b,
            1.0,
            bus.voltage,
            bus.angle_degrees,
            bus.base_kv,
            1.0,
            most,
            least,
        ]
    });
    let generators = case.generators.iter().map(|unit| {
        let (status, p_max) = (u8::from(unit.in_service).into(), unit.p_max.unwrap_or(f64::INFINITY));
        let row = [
            number(unit.bus),
            unit.p,
            unit.q,
            unit.q_max,
            unit.q_min,
            unit.set_voltage,
            case.base_mva,
            status,
            p_max,
        ];
        row.into_iter().chain([unit.p.min(0.0)]).chain([0.0; 11]).collect()
    });
    let branches = case.branches.iter().map(|branch| {
        let impedance =
            [number(branch.from), number(branch.to), branch.resistance, branch.reactance, branch.charging];
        let (rating, tap) = (branch.rating.unwrap_or(0.0), branch.tap.unwrap_or(0.0));
        let rest =
            [rating, 0.0, 0.0, tap, branch.shift_degrees, u8::from(branch.in_service).into(), -360.0, 360.0];
        impedance.into_iter().chain(rest).collect()
    });
    let steady = case.buses.iter().filter(|bus| bus.p_steady != 0.0 || bus.q_steady != 0.0);
    let stars = case.buses.iter().filter(|bus| bus.is_star);
    let mut parts = vec![
        format!(
            "function mpc = {name}\n% {}\nmpc.version = '2';\nmpc.baseMVA = {};\n",
            one_line(comment),
            case.base_mva
        ),
        matrix("bus", "bus_i type Pd Qd Gs Bs area Vm Va baseKV zone Vmax Vmin", buses),
        matrix("gen", "bus Pg Qg Qmax Qmin Vg mBase status Pmax Pmin, and 11 unused columns", generators),
        matrix("branch", "fbus tbus r x b rateA rateB rateC ratio angle status angmin angmax", branches),
        matrix(
            "steady_load",
            "For LossLab: bus, and the part of its Pd and Qd that does not grow",
            steady.map(|bus| vec![bus.number.into(), bus.p_steady, bus.q_steady]),
        ),
        matrix(
            "star_bus",
            "For LossLab: the inner points of three-winding transformers",
            stars.map(|bus| vec![bus.number.into()]),
        ),
    ];
    if case.generation_growth != 1.0 {
        let share = case.generation_growth;
        parts
            .push(format!("\n% For LossLab: the share of Pg that grows\nmpc.generation_growth = {share};\n"));
    }
    if case.buses.iter().any(|bus| !bus.name.is_empty()) {
        let names =
            case.buses.iter().map(|bus| format!("\t'{}';\n", one_line(&bus.name).replace('\'', "''")));
        parts.push(format!("\nmpc.bus_name = {{\n{}}};\n", names.collect::<String>()));
    }
    parts.concat()
}

/// So that no text from a file can end its string or comment and become code.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Nothing where there are no rows.
fn matrix(field: &str, comment: &str, rows: impl Iterator<Item = Vec<f64>>) -> String {
    let cell = |value: f64| format!("\t{value}").replace("inf", "Inf");
    let body: String = rows.flat_map(|row| row.into_iter().map(cell).chain([";\n".into()])).collect();
    if body.is_empty() { body } else { format!("\n% {comment}\nmpc.{field} = [\n{body}];\n") }
}
