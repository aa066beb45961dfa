//! Buses, loads, shunts, generators and lines.

use super::record::Record;
use super::sections::{File, Section};
use crate::grid::case::{Branch, Bus, BusKind, Generator, USUAL_BAND, band_or_usual, positive};
use crate::grid::error::{Equipment, GridError, LineFault};
use crate::grid::import::steps::StepKind;
use crate::grid::import::{Draft, checked};
use crate::grid::state::State;
use num_complex::Complex64;
use std::collections::BTreeMap;

/// What the format writes for a limit that is not set.
const UNLIMITED: f64 = 9999.0;

type Add = fn(&Record, u32, &mut Draft) -> Result<(), GridError>;

pub fn add(file: &File, draft: &mut Draft) -> Result<(), GridError> {
    let readers: [(Section, Add); 10] = [
        (Section::Bus, add_bus),
        (Section::Load, add_load),
        (Section::FixedShunt, add_fixed_shunt),
        (Section::Generator, add_generator),
        (Section::Line, add_line),
        (Section::Switch, add_switch),
        (Section::SwitchedShunt, add_switched_shunt),
        (Section::Area, note_area),
        (Section::InductionMachine, refuse_induction_machine),
        (Section::Substation, note_substations),
    ];
    readers.into_iter().try_for_each(|(section, add)| {
        file.records(section).try_for_each(|record| add(record, file.revision, draft))
    })
}

fn add_bus(record: &Record, revision: u32, draft: &mut Draft) -> Result<(), GridError> {
    let (shunt, voltage, band) = match revision {
        30 => (record.pair(4)?, 8, USUAL_BAND),
        _ => (Complex64::ZERO, 7, band_or_usual(record.number_or(10, 0.9)?, record.number_or(9, 1.1)?)),
    };
    let bus = Bus {
        number: record.code(0, 0, 1..=999_999)?,
        name: record.text(1).into(),
        base_kv: record.number_or(2, 0.0)?,
        kind: BusKind::ALL[record.code(3, 1, 1..=4)? as usize - 1],
        g_shunt: shunt.re,
        b_shunt: shunt.im,
        voltage: record.number_or(voltage, 1.0)?,
        angle_degrees: record.number_or(voltage + 1, 0.0)?,
        band,
        ..Bus::default()
    };
    draft.add_bus(bus, record.line).map(drop)
}

fn add_load(record: &Record, revision: u32, draft: &mut Draft) -> Result<(), GridError> {
    let bus = record.bus(0, draft)?;
    let voltage = draft.saved_voltage(bus);
    // The admittance's reactive part is negative where the load is inductive.
    let varying = record.pair(7)? * voltage + record.pair(9)?.conj() * voltage * voltage;
    let mut load = record.pair(5)? + varying;
    if !record.in_service(2)? {
        draft.steps.note_power(StepKind::LoadOutOfService, record.line, load);
        return Ok(());
    }
    if varying != Complex64::ZERO {
        draft.steps.note_power(StepKind::VoltageDependentLoad, record.line, varying);
    }
    if revision >= 34 && record.count(16)? == 1 && record.pair(14)? != Complex64::ZERO {
        load -= record.pair(14)?;
        draft.steps.note_power(StepKind::DistributedGeneration, record.line, record.pair(14)?);
    }
    draft.case.buses[bus].p_load += load.re;
    draft.case.buses[bus].q_load += load.im;
    Ok(())
}

fn add_fixed_shunt(record: &Record, _: u32, draft: &mut Draft) -> Result<(), GridError> {
    let (bus, shunt) = (record.bus(0, draft)?, record.pair(3)?);
    if record.in_service(2)? {
        draft.case.buses[bus].g_shunt += shunt.re;
        draft.case.buses[bus].b_shunt += shunt.im;
    }
    Ok(())
}

fn add_switched_shunt(record: &Record, revision: u32, draft: &mut Draft) -> Result<(), GridError> {
    let (in_service, saved) = match revision {
        ..=31 => (true, 7),
        32..=34 => (record.in_service(3)?, 9),
        _ => (record.in_service(4)?, 11),
    };
    let (bus, mvar) = (record.bus(0, draft)?, record.number_or(saved, 0.0)?);
    if in_service {
        draft.case.buses[bus].b_shunt += mvar;
        draft.steps.note_power(StepKind::FrozenShunt, record.line, Complex64::new(0.0, mvar));
    }
    Ok(())
}

fn add_generator(record: &Record, revision: u32, draft: &mut Draft) -> Result<(), GridError> {
    let (status, p_max, wind_mode) = if revision >= 35 { (15, 17, 28) } else { (14, 16, 26) };
    let (bus, output) = (record.bus(0, draft)?, record.pair(2)?);
    let in_service = record.in_service(status)?;
    let at_power_factor = || {
        let factor = record.number_or(wind_mode + 1, 1.0)?;
        let factor = checked(factor, record.line, |factor| factor != 0.0 && factor.abs() <= 1.0)?;
        Ok(output.re * (1.0 - factor * factor).sqrt() / factor)
    };
    let (q_min, q_max) = match record.code(wind_mode, 0, 0..=4)? {
        2 => at_power_factor().map(|q| (-q.abs(), q.abs()))?,
        3 => at_power_factor().map(|q| (q, q))?,
        4 => (output.im, output.im),
        _ => (record.limit_or(5, -UNLIMITED)?, record.limit_or(4, UNLIMITED)?),
    };
    let is_remote = in_service && record.is_remote(7, bus, draft)?;
    if is_remote {
        draft.steps.note(StepKind::RemoteControl, record.line);
    }
    let generator = Generator {
        bus,
        id: record.text(1).into(),
        p: output.re,
        q: output.im,
        p_max: positive(record.limit_or(p_max, UNLIMITED)?).filter(|&most| most != UNLIMITED),
        q_max,
        q_min: checked(q_min, record.line, |q_min| q_min <= q_max || !in_service)?,
        set_voltage: if is_remote { draft.saved_voltage(bus) } else { record.positive_or(6, 1.0)? },
        in_service,
    };
    draft.case.generators.push(generator);
    Ok(())
}

/// PSS/E takes a generator on a load bus to be off, while programs that export to its format mean a
/// fixed output. The bus's power balance at the saved voltages tells which the file was solved with.
pub fn settle_generators_on_load_buses(draft: &mut Draft) {
    let case = &mut draft.case;
    let mut outputs: BTreeMap<usize, Complex64> = BTreeMap::new();
    for unit in case.running_generators().filter(|unit| case.buses[unit.bus].kind == BusKind::Load) {
        *outputs.entry(unit.bus).or_default() += Complex64::new(unit.p, unit.q);
    }
    let needed = State::saved(case).generation(case);
    outputs.retain(|&bus, output| (needed[bus] - *output).norm_sqr() >= needed[bus].norm_sqr());
    for unit in case.generators.iter_mut().filter(|unit| unit.in_service && outputs.contains_key(&unit.bus)) {
        unit.in_service = false;
        draft.steps.note_power(StepKind::GeneratorOnLoadBus, None, Complex64::new(unit.p, unit.q));
    }
}

fn between(record: &Record, draft: &Draft) -> Result<Branch, GridError> {
    let (from, to) = (record.bus(0, draft)?, record.bus(1, draft)?);
    Ok(Branch { from, to, circuit: record.text(2).into(), ..Branch::default() })
}

fn add_line(record: &Record, revision: u32, draft: &mut Draft) -> Result<(), GridError> {
    let (rating, shunts) = if revision >= 34 { (7, 19) } else { (6, 9) };
    let end_shunts = [record.pair(shunts)?, record.pair(shunts + 2)?];
    let branch = Branch {
        resistance: record.number_or(3, 0.0)?,
        reactance: record.number(4)?,
        charging: record.number_or(5, 0.0)?,
        rating: positive(record.number_or(rating, 0.0)?),
        end_shunts: end_shunts.map(|shunt| [shunt.re, shunt.im]),
        in_service: record.in_service(shunts + 4)?,
        ..between(record, draft)?
    };
    push_branch(branch, record.line, draft);
    Ok(())
}

fn add_switch(record: &Record, _: u32, draft: &mut Draft) -> Result<(), GridError> {
    let branch = Branch {
        reactance: record.number_or(3, 1e-4)?,
        rating: positive(record.number_or(4, 0.0)?),
        // 2 is stuck closed.
        in_service: record.code(16, 1, 0..=2)? > 0,
        ..between(record, draft)?
    };
    push_branch(branch, record.line, draft);
    Ok(())
}

pub fn push_branch(branch: Branch, line: usize, draft: &mut Draft) {
    let shunts = branch.end_shunts.iter().map(|&[g, b]| Complex64::new(g, b) * draft.case.base_mva);
    if branch.in_service && branch.end_shunts != [[0.0; 2]; 2] {
        draft.steps.note_power(StepKind::BranchShunt, line, shunts.sum());
    }
    draft.case.branches.push(branch);
}

fn note_area(record: &Record, _: u32, draft: &mut Draft) -> Result<(), GridError> {
    if record.count(1)? != 0 && record.number_or(2, 0.0)? != 0.0 {
        draft.steps.note(StepKind::AreaInterchange, record.line);
    }
    Ok(())
}

fn refuse_induction_machine(record: &Record, _: u32, _: &mut Draft) -> Result<(), GridError> {
    let refusal = LineFault::Equipment(Equipment::InductionMachine).at(record.line);
    if record.in_service(2)? { Err(refusal) } else { Ok(()) }
}

fn note_substations(record: &Record, _: u32, draft: &mut Draft) -> Result<(), GridError> {
    draft.steps.note(StepKind::Substations, record.line);
    Ok(())
}
