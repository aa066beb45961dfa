//! DC links, as the power that their converters exchange with the network at the saved voltages.
//! DC quantities are in kV, kA, Ω and MW.

use super::record::Record;
use super::sections::{File, Section};
use crate::grid::error::{GridError, LineFault};
use crate::grid::import::steps::StepKind;
use crate::grid::import::{Draft, Regulator, checked};
use nalgebra::{DMatrix, DVector};
use num_complex::Complex64;
use std::f64::consts::{PI, SQRT_2};

/// For a DC line that is given none.
const LEAST_RESISTANCE: f64 = 1e-3;

pub fn add(file: &File, draft: &mut Draft) -> Result<(), GridError> {
    for records in file.entries(Section::TwoTerminalDc) {
        add_two_terminal(records, file.revision, draft)?;
    }
    file.entries(Section::VscDc).iter().try_for_each(|records| add_voltage_source(records, draft))?;
    file.entries(Section::MultiTerminalDc).iter().try_for_each(|records| add_multi_terminal(records, draft))
}

/// The current at which (voltage + resistance × current) × current is `power`.
fn current_for(power: f64, voltage: f64, resistance: f64, line: usize) -> Result<f64, GridError> {
    let current = 2.0 * power / (voltage + (voltage * voltage + 4.0 * resistance * power).sqrt());
    checked(power, line, |_| current.is_finite()).map(|_| current)
}

fn add_two_terminal(records: &[Record], revision: u32, draft: &mut Draft) -> Result<(), GridError> {
    let head = &records[0];
    let mode = head.code(1, 0, 0..=2)?;
    if mode == 0 {
        return Ok(());
    }
    let (resistance, demand, compounding) = (head.number(2)?, head.number(3)?, head.number_or(6, 0.0)?);
    // Held at the inverter's voltage plus the drop across the compounding resistance.
    let scheduled = checked(head.number(4)?, head.line, |voltage| voltage > 0.0)?;
    let current = match mode {
        2 => demand.abs() / 1e3,
        // A positive demand is the rectifier's power, and a negative one the inverter's.
        _ if demand > 0.0 => current_for(demand, scheduled, resistance - compounding, head.line)?,
        _ => current_for(-demand, scheduled, -compounding, head.line)?,
    };
    let at_inverter = scheduled - compounding * current;
    draft.steps.note(StepKind::DcLink, head.line);
    let ends =
        [(&records[1], at_inverter + resistance * current, current), (&records[2], at_inverter, -current)];
    for (record, voltage, current) in ends {
        let has_capacitor = record.number_or(if revision >= 35 { 17 } else { 16 }, 0.0)? != 0.0;
        Bridge { record, voltage, current, has_capacitor }.add(draft)?;
    }
    Ok(())
}

/// A line-commutated converter.
struct Bridge<'a> {
    record: &'a Record<'a>,
    voltage: f64,
    /// Positive in a rectifier, and negative in an inverter.
    current: f64,
    has_capacitor: bool,
}

impl Bridge<'_> {
    /// With the valve-side voltage E, the firing or extinction angle α and the overlap μ of each bridge,
    ///
    /// ```text
    /// V = 3√2/π E cos α − 3/π X |I| − 2 R I           cos(α + μ) = cos α − √2 X |I| / E
    /// Q / P = (2μ + sin 2α − sin 2(α + μ)) / (cos 2α − cos 2(α + μ))
    /// ```
    fn add(&self, draft: &mut Draft) -> Result<(), GridError> {
        let (record, current, step) = (self.record, self.current, StepKind::DcLink);
        let (bus, bridges) = (record.bus(0, draft)?, record.positive_or(1, 1.0)?);
        let (resistance, reactance) = (record.number_or(4, 0.0)?, record.number(5)?);
        let drawn = (self.voltage + 2.0 * bridges * resistance * current) * current;
        if self.has_capacitor {
            // These equations do not hold for it, but the saved voltage tells what it draws.
            let (voltage, range) = (draft.saved_voltage(bus), [-drawn.abs(), drawn.abs()]);
            draft.regulators.push(Regulator { bus, voltage, range, step });
            draft.inject(bus, (-drawn).into(), step);
            return Ok(());
        }
        let base_kv = checked(record.number(6)?, record.line, |base| base > 0.0)?;
        let valve =
            draft.saved_voltage(bus) * base_kv * record.positive_or(7, 1.0)? / record.positive_or(8, 1.0)?;
        let drops = 3.0 / PI * reactance * current.abs() + 2.0 * resistance * current;
        let cosine = (self.voltage / bridges + drops) / (3.0 * SQRT_2 / PI * valve);
        // In a case that was saved unsolved, the tap may be too low for the scheduled voltage.
        let start = if cosine < 1.0 { libm::acos(cosine) } else { record.number_or(3, 0.0)?.to_radians() };
        let end = libm::acos(libm::cos(start) - SQRT_2 * reactance * current.abs() / valve);
        let tangent = match end - start {
            overlap if overlap < 1e-6 => libm::tan(start),
            overlap => {
                (2.0 * overlap + libm::sin(2.0 * start) - libm::sin(2.0 * end))
                    / (libm::cos(2.0 * start) - libm::cos(2.0 * end))
            }
        };
        checked(reactance, record.line, |_| (drawn * tangent).is_finite())?;
        draft.inject(bus, -Complex64::new(drawn, drawn.abs() * tangent), step);
        Ok(())
    }
}

/// Each pole is solved in its voltages to earth, with every converter's other side earthed.
fn add_multi_terminal(records: &[Record], draft: &mut Draft) -> Result<(), GridError> {
    let head = &records[0];
    let mode = head.code(4, 0, 0..=2)?;
    if mode == 0 {
        return Ok(());
    }
    let (converters, rest) = records[1..].split_at(head.count(1)? as usize);
    let (buses, links) = rest.split_at(head.count(2)? as usize);
    let find = |field: usize, wanted: u32, line: usize| {
        let found = buses.iter().position(|bus| bus.count(field) == Ok(wanted));
        found.ok_or(LineFault::UnknownBus(wanted).at(line))
    };
    let mut conductances = DMatrix::zeros(buses.len(), buses.len());
    for link in links {
        let (from, to) = (find(0, link.count(0)?, link.line)?, find(0, link.count(1)?, link.line)?);
        // Later revisions have a metered end before the resistance.
        let conductance =
            1.0 / link.positive_or(if link.fields.len() > 5 { 4 } else { 3 }, LEAST_RESISTANCE)?;
        for (a, b) in [(from, to), (to, from)] {
            conductances[(a, a)] += conductance;
            conductances[(a, b)] -= conductance;
        }
    }
    let holding = [head.count(5)?, head.count(7)?];
    let terminals = converters.iter().map(|record| {
        let bus = record.count(0)?;
        Ok((find(1, bus, record.line)?, holding.contains(&bus), record.number(12)?))
    });
    let terminals = terminals.collect::<Result<Vec<_>, GridError>>()?;
    let unsolved = || LineFault::BadValue(head.text(5).into()).at(head.line);
    let voltages = dc_voltages(&conductances, &terminals, mode == 1).ok_or_else(unsolved)?;
    let currents = &conductances * &voltages;
    draft.steps.note(StepKind::DcLink, head.line);
    converters.iter().zip(terminals).try_for_each(|(record, (bus, ..))| {
        Bridge { record, voltage: voltages[bus], current: currents[bus], has_capacitor: false }.add(draft)
    })
}

/// Each terminal is a DC bus, whether it holds the voltage, and its set point: kV, or else MW or amperes.
fn dc_voltages(
    conductances: &DMatrix<f64>,
    terminals: &[(usize, bool, f64)],
    by_power: bool,
) -> Option<DVector<f64>> {
    let (mut equations, size) = (conductances.clone(), conductances.nrows());
    // A leak to earth, without which a neutral conductor would have no voltage at all.
    equations += DMatrix::identity(size, size) * 1e-9;
    for &(bus, ..) in terminals.iter().filter(|terminal| terminal.1) {
        equations.set_row(bus, &DMatrix::identity(size, size).row(bus));
    }
    let held = terminals.iter().find(|terminal| terminal.1)?.2.abs();
    let (factors, mut voltages) = (equations.lu(), DVector::repeat(size, held));
    for _ in 0..20 {
        let mut known = DVector::zeros(size);
        for &(bus, holds, set_point) in terminals {
            known[bus] =
                if holds { set_point.abs() } else { set_point / if by_power { voltages[bus] } else { 1e3 } };
        }
        voltages = factors.solve(&known)?;
    }
    terminals.iter().all(|terminal| voltages[terminal.0] > 0.0).then_some(voltages)
}

fn add_voltage_source(records: &[Record], draft: &mut Draft) -> Result<(), GridError> {
    let head = &records[0];
    let kinds = [records[1].code(1, 0, 0..=2)?, records[2].code(1, 0, 0..=2)?];
    if !head.in_service(1)? || kinds.contains(&0) {
        return Ok(());
    }
    // One converter holds the DC voltage, and the other the power that it feeds into its bus.
    checked(kinds[1].into(), records[2].line, |_| kinds[0] != kinds[1])?;
    let [holding, ordering] =
        if kinds[0] == 1 { [&records[1], &records[2]] } else { [&records[2], &records[1]] };
    let voltage = checked(holding.number(3)?, holding.line, |voltage| voltage > 0.0)?;
    let (fed, resistance) = (ordering.number(3)?, head.number_or(2, 0.0)?);
    let loss = |record: &Record, current: f64| -> Result<f64, GridError> {
        let linear = record.number_or(5, 0.0)? + record.number_or(6, 0.0)? * 1e3 * current.abs();
        Ok(linear.max(record.number_or(7, 0.0)?) / 1e3)
    };
    let mut current = 0.0;
    // The loss depends only a little on the current.
    for _ in 0..4 {
        current = current_for(fed + loss(ordering, current)?, voltage, -resistance, ordering.line)?;
    }
    draft.steps.note(StepKind::DcLink, head.line);
    for (record, p) in [(ordering, fed), (holding, -voltage * current - loss(holding, current)?)] {
        let (bus, set_point) = (record.bus(0, draft)?, record.number_or(4, 1.0)?);
        let mut q = 0.0;
        if record.code(2, 1, 1..=2)? == 2 {
            let factor = checked(set_point, record.line, |factor| factor != 0.0 && factor.abs() <= 1.0)?;
            q = p * (1.0 - factor * factor).sqrt() / factor;
        } else {
            let voltage =
                if record.is_remote(13, bus, draft)? { draft.saved_voltage(bus) } else { set_point };
            let range = [record.number_or(12, -9999.0)?, record.number_or(11, 9999.0)?];
            draft.regulators.push(Regulator { bus, voltage, range, step: StepKind::DcLink });
        }
        draft.inject(bus, Complex64::new(p, q), StepKind::DcLink);
    }
    Ok(())
}
