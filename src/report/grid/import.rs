//! The import report: what was read, each liberty taken, and how near the file's own solution ours is.

use super::names::system_name;
use crate::grid::formats::Format;
use crate::grid::import::steps::{Step, StepKind};
use crate::grid::state::Departure;
use crate::grid::topology::Supply;
use crate::report::format::{ABSENT, count, counted, fixed, significant};
use crate::report::summary::TextTable;
use crate::study::grid::trace::System;

/// Files round their voltages, and their programs stop at a mismatch, to about this many pu and degrees.
const AGREEMENT: [f64; 2] = [0.002, 0.1];

fn step_name(kind: StepKind) -> &'static str {
    match kind {
        StepKind::UnitConversion => tr!("Statements after the matrices, such as unit conversions, were run"),
        StepKind::ThreeWinding => tr!("Three-winding transformers became three branches and a star point"),
        StepKind::FrozenTap => tr!("Tap changers are frozen at their saved ratios"),
        StepKind::FrozenPhaseShifter => tr!("Phase shifters are frozen at their saved angles"),
        StepKind::ImpedanceCorrection => tr!("Impedances are corrected by their tables, at the saved taps"),
        StepKind::FrozenShunt => tr!("Switched shunts are frozen at their saved values"),
        StepKind::BranchShunt => {
            tr!("Line shunts and magnetising admittances count as bus shunts, not as losses")
        }
        StepKind::VoltageDependentLoad => {
            tr!("Loads of constant current or admittance became constant power, at the saved voltage")
        }
        StepKind::DistributedGeneration => tr!("Distributed generation is netted against its load"),
        StepKind::RemoteControl => {
            tr!("Generators that control another bus hold their own at its saved voltage")
        }
        StepKind::GeneratorOnLoadBus => tr!("Generators on load buses are off, as the saved voltages show"),
        StepKind::NoReactiveLimits => tr!("Generators whose reactive limits are both zero have none"),
        StepKind::DcLink => tr!("DC links became fixed injections"),
        StepKind::Facts => tr!("FACTS devices became fixed injections"),
        StepKind::AreaInterchange => {
            tr!("Areas’ interchanges are not controlled: the slack bus takes the balance")
        }
        StepKind::Substations => tr!("Substations’ nodes and breakers are not read: the saved buses stand"),
        StepKind::ZeroImpedance => tr!("Branches with no impedance got a reactance of 10⁻⁶ pu"),
        StepKind::MovedSlack => {
            tr!("The slack bus has no generator in service, so the first generator bus stands in")
        }
        StepKind::Island => tr!("Buses with no path to a slack bus are left out, with their load"),
        StepKind::IsolatedBus => tr!("Buses out of service, with their load"),
        StepKind::BranchOutOfService => tr!("Branches out of service"),
        StepKind::GeneratorOutOfService => tr!("Generators out of service"),
        StepKind::LoadOutOfService => tr!("Loads out of service"),
    }
}

pub fn format_name(format: Format) -> String {
    match format {
        Format::Matpower => "MATPOWER".into(),
        Format::Cdf => tr!("IEEE Common Data Format").into(),
        Format::Raw { revision } => trf!("PSS/E RAW, revision {revision}"),
    }
}

/// What was read, and whether its solution is the file's.
pub fn summary(system: &System) -> [String; 2] {
    let case = &system.case;
    let contents = trf!(
        "{}: {}, {} and {}, with {}\u{a0}MW of load on a base of {}\u{a0}MVA.",
        format_name(system.format),
        counted(system.buses(), tr!("bus")),
        counted(case.branches.len(), tr!("branch")),
        counted(case.generators.len(), tr!("generator")),
        significant(system.load_mw()),
        significant(case.base_mva),
    );
    [
        contents,
        system.departure.map_or(tr!("The file holds no solved voltages to compare with.").into(), departure),
    ]
}

fn departure(Departure { voltage_pu, voltage_bus, angle_degrees, angle_bus }: Departure) -> String {
    let verdict = match voltage_pu <= AGREEMENT[0] && angle_degrees <= AGREEMENT[1] {
        true => tr!("So the two agree."),
        false => {
            tr!(
                "That is more than rounding: the file was saved unsolved, or solved with other reactive limits or controls."
            )
        }
    };
    trf!(
        "Our base case differs from the file’s saved voltages by at most {}\u{a0}pu (bus\u{a0}{voltage_bus}) and {}° (bus\u{a0}{angle_bus}). {verdict}",
        fixed(voltage_pu, 5),
        fixed(angle_degrees, 3),
    )
}

/// `None` where the file was taken just as it is.
pub fn steps(system: &System) -> Option<TextTable> {
    let power = |value: f64| if value == 0.0 { ABSENT.into() } else { significant(value) };
    let row = |step: &Step| {
        let line = step.first_line.map_or(ABSENT.into(), count);
        vec![
            step_name(step.kind).into(),
            count(step.count),
            power(step.total_mw),
            power(step.total_mvar),
            line,
        ]
    };
    let (steps, header) = (
        &system.import_steps.0,
        [tr!("Import step"), tr!("Count"), tr!("Total MW"), tr!("Total Mvar"), tr!("First line")],
    );
    (!steps.is_empty()).then(|| TextTable::new(tr!("Steps of the import"), header, steps.iter().map(row)))
}

/// Says what has no supply, whether by the file or by an edit.
pub fn cut_off(system: &System) -> Option<String> {
    let (case, supply) = (&system.case, Supply::of(&system.case));
    let lost = supply.cut_off(case).map(|bus| &case.buses[bus]);
    let (first, load) =
        (lost.clone().next()?.number, significant(lost.clone().map(|bus| bus.p_load + bus.p_steady).sum()));
    let which = match lost.count() {
        1 => trf!("bus\u{a0}{first}"),
        all => trf!("{}, such as bus\u{a0}{first}", counted(all, tr!("bus"))),
    };
    let name = system_name(&system.name);
    Some(trf!("Left out of {name}, for want of a path to a slack bus: {which}, with {load}\u{a0}MW of load."))
}
