//! What systems and their parts are called.

use crate::grid::builtin::Builtin;
use crate::grid::case::Case;
use crate::study::fields::Choice;

pub fn builtin_name(case: Builtin) -> &'static str {
    match case {
        Builtin::Ieee14 => "IEEE\u{a0}14",
        Builtin::Ieee30 => "IEEE\u{a0}30",
        Builtin::Ieee57 => "IEEE\u{a0}57",
        Builtin::Ieee118 => "IEEE\u{a0}118",
        Builtin::Ieee300 => "IEEE\u{a0}300",
        Builtin::TwoBus => tr!("Two-bus example"),
    }
}

pub fn system_name(name: &str) -> &str {
    Builtin::from_word("case", name).map_or(name, |case| builtin_name(case))
}

/// Its number, and its name where that says more.
pub fn bus_name(case: &Case, bus: usize) -> String {
    let bus = &case.buses[bus];
    let plain = format!("{} {}", if bus.is_star { tr!("Star point") } else { tr!("Bus") }, bus.number);
    let name = bus.name.split_whitespace().collect::<Vec<_>>().join(" ");
    let says_more = !name.is_empty() && name != bus.number.to_string() && !name.eq_ignore_ascii_case(&plain);
    if says_more { format!("{plain} ({name})") } else { plain }
}

/// Such as "1–5", with its circuit unless that is the first.
pub fn branch_name(case: &Case, branch: usize) -> String {
    let branch = &case.branches[branch];
    let [from, to] = branch.ends().map(|bus| case.buses[bus].number);
    if branch.circuit == "1" {
        format!("{from}–{to}")
    } else {
        trf!("{from}–{to} (circuit {})", branch.circuit)
    }
}

/// Such as "bus 2", with its ID unless that is the first.
pub fn generator_name(case: &Case, generator: usize) -> String {
    let generator = &case.generators[generator];
    let bus = case.buses[generator.bus].number;
    if generator.id == "1" { trf!("bus\u{a0}{bus}") } else { trf!("bus\u{a0}{bus} (unit {})", generator.id) }
}
