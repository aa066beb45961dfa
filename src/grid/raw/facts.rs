//! FACTS devices: a shunt element that holds its bus's voltage, and perhaps a series one to a second bus.

use super::record::Record;
use super::sections::{File, Section};
use crate::grid::case::Branch;
use crate::grid::error::{Equipment, GridError, LineFault};
use crate::grid::import::steps::StepKind;
use crate::grid::import::{Draft, Regulator};
use crate::grid::network::phasor;
use num_complex::Complex64;

pub fn add(file: &File, draft: &mut Draft) -> Result<(), GridError> {
    for record in file.records(Section::Facts) {
        let mode = record.code(3, 1, 0..=8)?;
        if mode == 0 {
            continue;
        }
        let bus = record.bus(1, draft)?;
        draft.steps.note(StepKind::Facts, record.line);
        if record.count(2)? != 0 {
            add_series(record, mode, bus, draft)?;
        }
        let saved = draft.saved_voltage(bus);
        let voltage = if record.is_remote(19, bus, draft)? { saved } else { record.positive_or(6, 1.0)? };
        // The limit is a current, given as its power at 1 pu.
        let most = record.number_or(7, 9999.0)?.abs() * saved;
        if most > 0.0 {
            draft.regulators.push(Regulator { bus, voltage, range: [-most, most], step: StepKind::Facts });
        }
    }
    Ok(())
}

fn add_series(record: &Record, mode: u32, from: usize, draft: &mut Draft) -> Result<(), GridError> {
    let to = record.bus(2, draft)?;
    match mode {
        // Holds the power that arrives. The same current leaves the first bus.
        1 => {
            let saved = |bus: usize| {
                phasor(draft.saved_voltage(bus), draft.case.buses[bus].angle_degrees.to_radians())
            };
            let arriving = record.pair(4)?;
            let leaving = Complex64::new(arriving.re, (arriving * saved(from) / saved(to)).im);
            draft.inject(to, arriving, StepKind::Facts);
            draft.inject(from, -leaving, StepKind::Facts);
        }
        // Bypassed, or held at an impedance.
        2 | 3 => {
            let Complex64 { re: resistance, im: reactance } =
                if mode == 3 { record.pair(16)? } else { Complex64::ZERO };
            draft.case.branches.push(Branch {
                from,
                to,
                resistance,
                reactance,
                in_service: true,
                ..Branch::default()
            });
        }
        _ => return Err(LineFault::Equipment(Equipment::SeriesVoltageSource).at(record.line)),
    }
    Ok(())
}
