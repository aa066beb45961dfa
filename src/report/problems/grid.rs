//! Why a network could not be read or studied.

use super::{Problem, problem};
use crate::grid::error::{Equipment, GridError, LineFault};
use crate::report::format::{count, fixed, quoted};

pub fn explain(system: &str, error: &GridError) -> Problem {
    match error {
        GridError::Line { line, fault } => {
            let Problem { cause, next_step } = line_fault(fault);
            problem(format!("In {system}, line {line} {cause}."), next_step)
        }
        GridError::UnknownFormat => problem(
            format!("{system} is empty, or in a network format that LossLab does not read."),
            "Save it as a MATPOWER .m case, in the IEEE Common Data Format, or as PSS/E RAW of revision 30 to 35.",
        ),
        GridError::NoSuchElement { edit } => problem(
            format!("The edit {} names something that {system} does not have in service.", quoted(edit)),
            "Check its bus numbers, or take it out.",
        ),
        GridError::Edited(error) => {
            let next_step = match **error {
                GridError::NoLoad => "Let load grow at a bus that has some.",
                GridError::NoSlack | GridError::Island { .. } => {
                    "Leave the slack bus a generator and a path to the load."
                }
                _ => "Leave the last edit out, or first lower a load or add a capacitor.",
            };
            problem(explain(&format!("{system} as edited"), error).cause, next_step)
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
            format!("In {system}, most of the load has no path to a slack bus, such as that of bus {bus}."),
            "Put a branch back in service, or give that island a slack bus of its own.",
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
        LineFault::CutShort => problem(
            "is the last, and the data has not ended there",
            "The file may be cut short. Save or copy it again. A RAW file that leaves sections out must end with a line “Q”.",
        ),
        LineFault::OutOfColumns => problem(
            "does not keep to the fixed columns of the Common Data Format",
            "Align its values with spaces, as in the original file, and drop it again.",
        ),
        LineFault::Revision(revision) => problem(
            format!("says that the file is of PSS/E revision {revision}"),
            "Save it as a revision from 30 to 35.",
        ),
        LineFault::NoBaseVoltage(bus) => problem(
            format!("gives a winding’s voltage in kV, and bus {bus} has no base voltage"),
            "Give that bus its base voltage.",
        ),
        LineFault::UnknownTable(table) => {
            problem(format!("refers to impedance correction table {table}, which is not in the file"), FIX)
        }
        LineFault::Equipment(equipment) => {
            let (what, next_step) = match equipment {
                Equipment::InductionMachine => {
                    ("holds an induction machine", "Replace it with a load of its solved power.")
                }
                Equipment::UserModel => {
                    ("holds a user-written device (GNE)", "Replace it with loads of its solved power.")
                }
                Equipment::SeriesVoltageSource => (
                    "holds a FACTS device that sets a series voltage",
                    "Give it mode 1, with its solved flow as the set point.",
                ),
                Equipment::ChangeCase => {
                    ("marks the file as changes to another case", "Save the whole case.")
                }
            };
            problem(format!("{what}, which LossLab cannot represent"), next_step)
        }
        LineFault::BadValue(value) if value.is_empty() => {
            problem("leaves out a value that has no default", FIX)
        }
        LineFault::BadValue(value) => {
            problem(format!("holds {}, which is not valid in its column", quoted(value)), FIX)
        }
        LineFault::RowLength { found, needed } => {
            problem(format!("has {found} values where {needed} are needed"), FIX)
        }
        LineFault::UnknownBus(bus) => {
            problem(format!("refers to bus {bus}, which is not among the buses"), FIX)
        }
        LineFault::RepeatedBus(bus) => problem(format!("defines bus {bus} a second time"), FIX),
        LineFault::Unsupported(text) => problem(
            format!("could change the result, and LossLab cannot represent it: {}", quoted(text)),
            "Write the case out as plain matrices with MATPOWER’s savecase.",
        ),
    }
}
