//! Why a network could not be read or studied.

use super::{Problem, problem};
use crate::grid::error::{GridError, LineFault};
use crate::report::format::{count, fixed, quoted};

pub fn explain(system: &str, error: &GridError) -> Problem {
    match error {
        GridError::Line { line, fault } => {
            let Problem { cause, next_step } = line_fault(fault);
            problem(format!("In {system}, line {line} {cause}."), next_step)
        }
        GridError::MissingField(name) => problem(
            format!("{system} has no valid {}.", quoted(name)),
            "A MATPOWER case sets baseMVA, bus, gen and branch. Check that the file is whole.",
        ),
        GridError::TooManyBuses { buses, limit } => problem(
            format!("{system} has {} buses, and the limit is {}.", count(*buses), count(*limit)),
            "Reduce the network to the part that you want to study.",
        ),
        GridError::TooDense => problem(
            format!("{system} is too densely connected to solve."),
            "Check its branches: a power network has only a few at each bus.",
        ),
        GridError::NoSlack => problem(
            format!("{system} has no slack bus with a generator in service."),
            "Give one generator’s bus the type 3.",
        ),
        GridError::Island { bus } => problem(
            format!("In {system}, bus {bus} has load or generation but no path to a slack bus."),
            "Put a branch back in service, or mark the bus as isolated with the type 4.",
        ),
        GridError::ZeroImpedance { from, to } => problem(
            format!("In {system}, the branch from bus {from} to bus {to} has no impedance."),
            "Give it a small reactance, or merge the two buses.",
        ),
        GridError::NoLoad => problem(
            format!("{system} has no load to increase."),
            "Add load to a bus other than the slack bus.",
        ),
        GridError::NoSolution => problem(
            format!("The power flow finds no solution for {system} at its base load."),
            "The load is probably more than the network can carry. Lower it, or check that loads are in MW and impedances in per unit.",
        ),
        GridError::NoSolutionWithinLimits => problem(
            format!("The power flow finds no solution for {system} within its generators’ reactive limits."),
            "Turn the reactive limits off, widen them, or lower the load.",
        ),
        GridError::NoCriticalPoint { lambda } => problem(
            format!(
                "The P-V curve of {system} could not be traced past λ\u{a0}=\u{a0}{}.",
                fixed(*lambda, 4)
            ),
            "Try another setting for the reactive limits, and check the case for extreme impedances.",
        ),
    }
}

fn line_fault(fault: &LineFault) -> Problem {
    const FIX: &str = "Correct that line and drop the file again.";
    match fault {
        LineFault::Unclosed => {
            problem("opens a bracket that never closes", "The file may be cut short. Save or copy it again.")
        }
        LineFault::BadValue(value) => {
            problem(format!("holds {}, which is not valid in its column", quoted(value)), FIX)
        }
        LineFault::RowLength { found, needed } => {
            problem(format!("has {found} values where {needed} are needed"), FIX)
        }
        LineFault::UnknownBus(bus) => {
            problem(format!("refers to bus {bus}, which is not in the bus matrix"), FIX)
        }
        LineFault::RepeatedBus(bus) => problem(format!("defines bus {bus} a second time"), FIX),
        LineFault::Unsupported(text) => problem(
            format!("could change the result, and LossLab cannot represent it: {}", quoted(text)),
            "Write the case out as plain matrices with MATPOWER’s savecase, with any DC line as fixed injections.",
        ),
    }
}
