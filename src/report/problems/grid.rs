//! Why a network could not be read or studied.

use super::{Problem, problem};
use crate::grid::error::{Equipment, GridError, LineFault};
use crate::report::format::{count, fixed, quoted};

pub fn explain(system: &str, error: &GridError) -> Problem {
    match error {
        GridError::Line { line, fault } => {
            let Problem { cause, next_step } = line_fault(fault);
            problem(trf!("In {system}, line {line} {cause}."), next_step)
        }
        GridError::UnknownFormat => problem(
            trf!("{system} is empty, or in a network format that LossLab does not read."),
            tr!(
                "Save it as a MATPOWER .m case, in the IEEE Common Data Format, or as PSS/E RAW of revision 30 to 35."
            ),
        ),
        GridError::NoSuchElement { edit } => problem(
            trf!("The edit {} names something that {system} does not have in service.", quoted(edit)),
            tr!("Check its bus numbers, or take it out."),
        ),
        GridError::Edited(error) => {
            let next_step = match **error {
                GridError::NoLoad => tr!("Let load grow at a bus that has some."),
                GridError::NoSlack | GridError::Island { .. } => {
                    tr!("Leave the slack bus a generator and a path to the load.")
                }
                _ => tr!("Leave the last edit out, or first lower a load or add a capacitor."),
            };
            problem(explain(&trf!("{system} as edited"), error).cause, next_step)
        }
        GridError::MissingField(name) => problem(
            trf!("{system} has no valid {}.", quoted(name)),
            tr!("A MATPOWER case sets baseMVA, bus, gen and branch. Check that the file is whole."),
        ),
        GridError::TooManyBuses { buses, limit } => problem(
            trf!("{system} has {} buses, and the limit is {}.", count(*buses), count(*limit)),
            tr!("Reduce the network to the part that you want to study."),
        ),
        GridError::TooDense => problem(
            trf!("{system} is too densely connected to solve."),
            tr!("Check its branches: a power network has only a few at each bus."),
        ),
        GridError::NoSlack => problem(
            trf!("{system} has no slack bus with a generator in service."),
            tr!("Give one generator’s bus the type 3."),
        ),
        GridError::Island { bus } => problem(
            trf!("In {system}, most of the load has no path to a slack bus, such as that of bus {bus}."),
            tr!("Put a branch back in service, or give that island a slack bus of its own."),
        ),
        GridError::ZeroImpedance { from, to } => problem(
            trf!("In {system}, the branch from bus {from} to bus {to} has no impedance."),
            tr!("Give it a small reactance, or merge the two buses."),
        ),
        GridError::NoLoad => problem(
            trf!("{system} has no load to increase."),
            tr!("Add load to a bus other than the slack bus."),
        ),
        GridError::NoSolution => problem(
            trf!("The power flow finds no solution for {system} at its base load."),
            tr!(
                "The load is probably more than the network can carry. Lower it, or check that loads are in MW and impedances in per unit."
            ),
        ),
        GridError::NoSolutionWithinLimits => problem(
            trf!("The power flow finds no solution for {system} within its generators’ reactive limits."),
            tr!("Turn the reactive limits off, widen them, or lower the load."),
        ),
        GridError::NoCriticalPoint { lambda } => problem(
            trf!("The P-V curve of {system} could not be traced past λ\u{a0}=\u{a0}{}.", fixed(*lambda, 4)),
            tr!("Try another setting for the reactive limits, and check the case for extreme impedances."),
        ),
    }
}

fn line_fault(fault: &LineFault) -> Problem {
    let fix = tr!("Correct that line and drop the file again.");
    match fault {
        LineFault::Unclosed => problem(
            tr!("opens a bracket that never closes"),
            tr!("The file may be cut short. Save or copy it again."),
        ),
        LineFault::CutShort => problem(
            tr!("is the last, and the data has not ended there"),
            tr!(
                "The file may be cut short. Save or copy it again. A RAW file that leaves sections out must end with a line “Q”."
            ),
        ),
        LineFault::OutOfColumns => problem(
            tr!("does not keep to the fixed columns of the Common Data Format"),
            tr!("Align its values with spaces, as in the original file, and drop it again."),
        ),
        LineFault::Revision(revision) => problem(
            trf!("says that the file is of PSS/E revision {revision}"),
            tr!("Save it as a revision from 30 to 35."),
        ),
        LineFault::NoBaseVoltage(bus) => problem(
            trf!("gives a winding’s voltage in kV, and bus {bus} has no base voltage"),
            tr!("Give that bus its base voltage."),
        ),
        LineFault::UnknownTable(table) => {
            problem(trf!("refers to impedance correction table {table}, which is not in the file"), fix)
        }
        LineFault::Equipment(equipment) => {
            let (what, next_step) = match equipment {
                Equipment::InductionMachine => {
                    (tr!("holds an induction machine"), tr!("Replace it with a load of its solved power."))
                }
                Equipment::UserModel => (
                    tr!("holds a user-written device (GNE)"),
                    tr!("Replace it with loads of its solved power."),
                ),
                Equipment::SeriesVoltageSource => (
                    tr!("holds a FACTS device that sets a series voltage"),
                    tr!("Give it mode 1, with its solved flow as the set point."),
                ),
                Equipment::ChangeCase => {
                    (tr!("marks the file as changes to another case"), tr!("Save the whole case."))
                }
            };
            problem(trf!("{what}, which LossLab cannot represent"), next_step)
        }
        LineFault::BadValue(value) if value.is_empty() => {
            problem(tr!("leaves out a value that has no default"), fix)
        }
        LineFault::BadValue(value) => {
            problem(trf!("holds {}, which is not valid in its column", quoted(value)), fix)
        }
        LineFault::RowLength { found, needed } => {
            problem(trf!("has {found} values where {needed} are needed"), fix)
        }
        LineFault::UnknownBus(bus) => problem(trf!("refers to bus {bus}, which is not among the buses"), fix),
        LineFault::RepeatedBus(bus) => problem(trf!("defines bus {bus} a second time"), fix),
        LineFault::Unsupported(text) => problem(
            trf!("could change the result, and LossLab cannot represent it: {}", quoted(text)),
            tr!("Write the case out as plain matrices with MATPOWER’s savecase."),
        ),
    }
}
