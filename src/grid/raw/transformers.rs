//! Transformers. Each winding is an ideal ratio t at its bus, and the impedance lies between them:
//!
//! ```text
//! bus I ── t1:1 ── Z ── 1:t2 ── bus J        is one branch of ratio t1/t2 and impedance Z t2²
//! ```
//!
//! With three windings, each gets a branch of its own to a new bus, the star point.

use super::equipment::push_branch;
use super::record::Record;
use super::sections::{File, Section};
use crate::grid::case::{Branch, Bus, USUAL_BAND, positive};
use crate::grid::error::{GridError, LineFault};
use crate::grid::import::steps::StepKind;
use crate::grid::import::{Draft, checked, fortran_number};
use num_complex::Complex64;
use std::collections::BTreeMap;

/// By number, the points of each table that scales an impedance with the ratio or the angle.
type Tables = BTreeMap<u32, Vec<(f64, Complex64)>>;

pub fn add(file: &File, draft: &mut Draft) -> Result<(), GridError> {
    let tables = file.entries(Section::Correction).iter().map(|entry| table(entry, file.revision));
    let tables = &tables.collect::<Result<Tables, _>>()?;
    // Star points are numbered from the next power of ten, where they are easy to tell from real buses.
    let first_star = 10u32.pow(draft.highest_number().max(1).ilog10() + 1) + 1;
    for records in file.entries(Section::Transformer) {
        let transformer = Transformer { records, tables, revision: file.revision, base_mva: file.base_mva };
        match records.len() {
            4 => transformer.add_with_two_windings(draft)?,
            _ => transformer.add_with_three_windings(first_star.max(draft.highest_number() + 1), draft)?,
        }
    }
    Ok(())
}

fn table(records: &[Record], revision: u32) -> Result<(u32, Vec<(f64, Complex64)>), GridError> {
    let fields = records.iter().flat_map(|record| record.fields.iter().map(|&field| (field, record.line)));
    let values = fields
        .skip(1)
        .map(|(field, line)| if field.is_empty() { Ok(0.0) } else { fortran_number(field, line) });
    let values: Vec<f64> = values.collect::<Result<_, _>>()?;
    let points = values.chunks_exact(if revision >= 34 { 3 } else { 2 });
    let points =
        points.map(|point| (point[0], Complex64::new(point[1], point.get(2).copied().unwrap_or(0.0))));
    Ok((records[0].count(0)?, points.take_while(|point| point.1 != Complex64::ZERO).collect()))
}

/// Linear between the points, and level beyond them.
fn look_up(points: &[(f64, Complex64)], at: f64) -> Complex64 {
    match points.iter().position(|point| point.0 > at) {
        Some(0) => points[0].1,
        Some(next) => {
            let (before, after) = (points[next - 1], points[next]);
            before.1 + (after.1 - before.1) * ((at - before.0) / (after.0 - before.0))
        }
        None => points.last().map_or(Complex64::ONE, |point| point.1),
    }
}

struct Transformer<'a> {
    /// Its buses and codes, its impedances, and then each winding.
    records: &'a [Record<'a>],
    tables: &'a Tables,
    revision: u32,
    base_mva: f64,
}

struct Winding {
    bus: usize,
    /// In pu of the bus's base voltage.
    ratio: f64,
    /// The winding's nominal voltage, in the same unit.
    nominal: f64,
    shift_degrees: f64,
    rating: Option<f64>,
    correction: Complex64,
}

impl Transformer<'_> {
    fn add_with_two_windings(&self, draft: &mut Draft) -> Result<(), GridError> {
        let in_service = self.records[0].in_service(11)?;
        let (first, second) = (self.winding(0, in_service, draft)?, self.winding(1, in_service, draft)?);
        let impedance = self.impedance(0)? * first.correction * second.ratio * second.ratio;
        let branch = Branch {
            tap: Some(first.ratio / second.ratio),
            end_shunts: [self.magnetising(&first)?, [0.0; 2]],
            ..self.branch(&first, second.bus, impedance, in_service)
        };
        push_branch(branch, self.records[0].line, draft);
        Ok(())
    }

    fn add_with_three_windings(&self, star_number: u32, draft: &mut Draft) -> Result<(), GridError> {
        let head = &self.records[0];
        // Besides 0 for all, these codes take the first, second and third winding out of service.
        let status = head.code(11, 1, 0..=4)?;
        let in_service = [4, 2, 3].map(|out| status != 0 && status != out);
        let windings = (0..3).map(|index| self.winding(index, in_service[index], draft));
        let windings = windings.collect::<Result<Vec<_>, _>>()?;
        let corrects_pairs = self.revision >= 34 && head.count(21)? == 1;
        let correction =
            |index: usize, applies: bool| if applies { windings[index].correction } else { Complex64::ONE };
        let pairs = (0..3).map(|pair| Ok(self.impedance(pair)? * correction(pair, corrects_pairs)));
        let pairs = pairs.collect::<Result<Vec<_>, GridError>>()?;
        let star = Bus {
            number: star_number,
            name: head.text(10).into(),
            voltage: self.records[1].number_or(9, 1.0)?,
            angle_degrees: self.records[1].number_or(10, 0.0)?,
            band: USUAL_BAND,
            is_star: true,
            ..Bus::default()
        };
        let star = draft.add_bus(star, head.line)?;
        draft.steps.note(StepKind::ThreeWinding, head.line);
        for (index, winding) in windings.iter().enumerate() {
            let impedance = (pairs[index] + pairs[(index + 2) % 3] - pairs[(index + 1) % 3]) / 2.0;
            let impedance = impedance * correction(index, !corrects_pairs);
            let mut branch = self.branch(winding, star, impedance, in_service[index]);
            if index == 0 {
                branch.end_shunts[0] = self.magnetising(winding)?;
            }
            push_branch(branch, head.line, draft);
        }
        Ok(())
    }

    fn branch(&self, winding: &Winding, to: usize, impedance: Complex64, in_service: bool) -> Branch {
        Branch {
            from: winding.bus,
            to,
            circuit: self.records[0].text(3).into(),
            resistance: impedance.re,
            reactance: impedance.im,
            tap: Some(winding.ratio),
            shift_degrees: winding.shift_degrees,
            rating: winding.rating,
            in_service,
            ..Branch::default()
        }
    }

    fn winding(&self, index: usize, in_service: bool, draft: &mut Draft) -> Result<Winding, GridError> {
        let (head, record) = (&self.records[0], &self.records[2 + index]);
        let bus = head.bus(index, draft)?;
        let Bus { number, base_kv, .. } = draft.case.buses[bus];
        let per_unit = |kv: f64| match positive(base_kv) {
            _ if kv == 0.0 => Ok(1.0),
            Some(base_kv) => Ok(kv / base_kv),
            None => Err(LineFault::NoBaseVoltage(number).at(record.line)),
        };
        let nominal = per_unit(record.positive_or(1, 0.0)?);
        let ratio = match head.code(4, 1, 1..=3)? {
            1 => record.positive_or(0, 1.0)?,
            2 => per_unit(record.positive_or(0, 0.0)?)?,
            _ => record.positive_or(0, 1.0)? * nominal.clone()?,
        };
        let (control, table) = match self.revision {
            ..=33 => (6, 13),
            34 => (15, 22),
            _ => (15, 23),
        };
        let (shift_degrees, shifts) = (record.number_or(2, 0.0)?, [3, 5].contains(&record.count(control)?));
        if in_service && record.number_or(control, 0.0)? > 0.0 {
            draft
                .steps
                .note(if shifts { StepKind::FrozenPhaseShifter } else { StepKind::FrozenTap }, record.line);
        }
        let correction = match record.count(table)? {
            number if number != 0 && in_service => {
                let points =
                    self.tables.get(&number).ok_or(LineFault::UnknownTable(number).at(record.line))?;
                draft.steps.note(StepKind::ImpedanceCorrection, record.line);
                // No ratio is negative, so such a table is of angles even where the control is off.
                let by_angle = shifts || points.first().is_some_and(|point| point.0 <= 0.0);
                look_up(points, if by_angle { shift_degrees } else { ratio })
            }
            _ => Complex64::ONE,
        };
        let rating = positive(record.number_or(3, 0.0)?);
        Ok(Winding { bus, ratio, nominal: nominal.unwrap_or(1.0), shift_degrees, rating, correction })
    }

    fn own_base_mva(&self, pair: usize) -> Result<f64, GridError> {
        self.records[1].positive_or(3 * pair + 2, self.base_mva)
    }

    /// From one winding to the next, on the system's base.
    fn impedance(&self, pair: usize) -> Result<Complex64, GridError> {
        let (record, own_base) = (&self.records[1], self.own_base_mva(pair)?);
        let given = Complex64::new(record.number_or(3 * pair, 0.0)?, record.number(3 * pair + 1)?);
        let on_own_base = match self.records[0].code(5, 1, 1..=3)? {
            1 => return Ok(given),
            2 => given,
            _ => from_loss_and_size(given, own_base, record.line)?,
        };
        Ok(on_own_base * self.base_mva / own_base)
    }

    /// The admittance at the first winding's bus.
    fn magnetising(&self, first: &Winding) -> Result<[f64; 2], GridError> {
        let head = &self.records[0];
        let mut admittance = head.pair(7)?;
        if head.code(6, 1, 1..=2)? == 2 {
            let own_base = self.own_base_mva(0)?;
            // Files that give a no-load loss often leave the exciting current at zero.
            admittance.im = admittance.im.max(admittance.re.abs() / 1e6 / own_base);
            admittance = from_loss_and_size(admittance, own_base, head.line)?.conj() * own_base
                / (self.base_mva * first.nominal * first.nominal);
        }
        Ok([admittance.re, admittance.im])
    }
}

/// A test report gives a loss in watts, and the size in pu of the impedance or admittance.
fn from_loss_and_size(given: Complex64, base_mva: f64, line: usize) -> Result<Complex64, GridError> {
    let real = given.re / 1e6 / base_mva;
    let size = checked(given.im, line, |size| size >= real.abs())?;
    Ok(Complex64::new(real, (size * size - real * real).sqrt()))
}
