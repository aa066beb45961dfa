//! From MATPOWER's matrices to a case, with every value that a power flow uses checked.

use super::expression::{Matrix, Variables};
use super::script::Fields;
use crate::grid::case::{Branch, Bus, BusKind, Generator, band_or_usual, positive};
use crate::grid::error::{GridError, LineFault};
use crate::grid::import::steps::StepKind;
use crate::grid::import::{Draft, check_size, checked, whole};
use num_complex::Complex64;

pub fn to_draft(Fields { matrices, bus_names, conversions }: Fields) -> Result<Draft, GridError> {
    let missing = |name: &str| GridError::MissingField(name.into());
    let scalar =
        |name: &str| matrices.get(name).and_then(Matrix::as_scalar).filter(|value| value.is_finite());
    let required = |name: &str, needed: usize| {
        Some(rows(&matrices, name, needed)?).filter(|rows| !rows.is_empty()).ok_or_else(|| missing(name))
    };
    let base_mva = scalar("baseMVA").and_then(positive).ok_or_else(|| missing("baseMVA"))?;
    let buses = required("bus", 9)?;
    check_size(buses.len())?;
    let mut draft = Draft::new(base_mva);
    conversions.into_iter().for_each(|line| draft.steps.note(StepKind::UnitConversion, line));
    let mut names = Some(bus_names).filter(|names| names.len() == buses.len()).into_iter().flatten();
    for row in buses {
        draft.add_bus(row.bus(names.next().unwrap_or_default().trim())?, row.line)?;
    }
    draft.case.generators =
        required("gen", 8)?.iter().map(|row| row.generator(&draft)).collect::<Result<_, _>>()?;
    draft.case.branches =
        required("branch", 11)?.iter().map(|row| row.branch(&draft)).collect::<Result<_, _>>()?;
    rows(&matrices, "dcline", 7)?.iter().try_for_each(|row| row.add_dc_line(&mut draft))?;

    // What an exported case holds beyond MATPOWER's own fields.
    draft.case.generation_growth = scalar("generation_growth").unwrap_or(1.0);
    for row in rows(&matrices, "steady_load", 3)? {
        let index = row.bus_index(0, &draft)?;
        let (bus, p, q) = (&mut draft.case.buses[index], row.finite(1)?, row.finite(2)?);
        (bus.p_load, bus.q_load, bus.p_steady, bus.q_steady) =
            (bus.p_load - p, bus.q_load - q, bus.p_steady + p, bus.q_steady + q);
    }
    for row in rows(&matrices, "star_bus", 1)? {
        let index = row.bus_index(0, &draft)?;
        draft.case.buses[index].is_star = true;
    }
    Ok(draft)
}

/// None where the matrix is absent.
fn rows<'a>(matrices: &'a Variables, name: &str, needed: usize) -> Result<Vec<Row<'a>>, GridError> {
    let Some(matrix) = matrices.get(name).filter(|matrix| !matrix.values.is_empty()) else {
        return Ok(Vec::new());
    };
    let &first_line = matrix.lines.first().ok_or_else(|| GridError::MissingField(name.into()))?;
    if matrix.columns < needed {
        return Err(LineFault::RowLength { found: matrix.columns, needed }.at(first_line));
    }
    Ok(matrix
        .values
        .chunks(matrix.columns)
        .zip(&matrix.lines)
        .map(|(values, &line)| Row { values, line })
        .collect())
}

struct Row<'a> {
    values: &'a [f64],
    line: usize,
}

impl Row<'_> {
    fn checked(&self, column: usize, valid: impl Fn(f64) -> bool) -> Result<f64, GridError> {
        checked(self.values[column], self.line, valid)
    }

    fn finite(&self, column: usize) -> Result<f64, GridError> {
        self.checked(column, f64::is_finite)
    }

    /// A limit or a base, which the power flow itself does not use.
    fn optional(&self, column: usize) -> Option<f64> {
        self.values.get(column).copied().and_then(positive)
    }

    fn bus_number(&self, column: usize) -> Result<u32, GridError> {
        whole(self.values[column], self.line, 0..=u32::MAX)
    }

    fn bus_index(&self, column: usize, draft: &Draft) -> Result<usize, GridError> {
        draft.bus_index(self.bus_number(column)?, self.line)
    }

    fn bus(&self, name: &str) -> Result<Bus, GridError> {
        let [least, most] = [12, 11].map(|column| self.values.get(column).copied().unwrap_or(f64::NAN));
        Ok(Bus {
            number: self.bus_number(0)?,
            name: name.into(),
            kind: BusKind::ALL[whole(self.values[1], self.line, 1..=4)? as usize - 1],
            p_load: self.finite(2)?,
            q_load: self.finite(3)?,
            g_shunt: self.finite(4)?,
            b_shunt: self.finite(5)?,
            voltage: self.finite(7)?,
            angle_degrees: self.finite(8)?,
            base_kv: self.optional(9).unwrap_or(0.0),
            band: band_or_usual(least, most),
            ..Bus::default()
        })
    }

    fn generator(&self, draft: &Draft) -> Result<Generator, GridError> {
        let in_service = self.finite(7)? > 0.0;
        let q_max = self.checked(3, |q_max| q_max > f64::NEG_INFINITY)?;
        Ok(Generator {
            bus: self.bus_index(0, draft)?,
            id: String::new(),
            p: self.finite(1)?,
            q: self.finite(2)?,
            p_max: self.optional(8),
            q_max,
            q_min: self.checked(4, |q_min| q_min < f64::INFINITY && (q_min <= q_max || !in_service))?,
            set_voltage: self.checked(5, |voltage| voltage.is_finite() && (voltage > 0.0 || !in_service))?,
            in_service,
        })
    }

    fn branch(&self, draft: &Draft) -> Result<Branch, GridError> {
        Ok(Branch {
            from: self.bus_index(0, draft)?,
            to: self.bus_index(1, draft)?,
            resistance: self.finite(2)?,
            reactance: self.finite(3)?,
            charging: self.finite(4)?,
            rating: self.optional(5),
            // A ratio of 0 marks a line.
            tap: Some(self.finite(8)?).filter(|&ratio| ratio != 0.0),
            shift_degrees: self.finite(9)?,
            in_service: self.finite(10)? != 0.0,
            ..Branch::default()
        })
    }

    fn add_dc_line(&self, draft: &mut Draft) -> Result<(), GridError> {
        if self.finite(2)? > 0.0 {
            let sent = self.finite(3)?;
            let received = match self.values.len() {
                17.. => sent - self.finite(15)? - self.finite(16)? * sent,
                _ => self.finite(4)?,
            };
            draft.steps.note(StepKind::DcLink, self.line);
            for (end, p) in [-sent, received].into_iter().enumerate() {
                draft.inject(
                    self.bus_index(end, draft)?,
                    Complex64::new(p, self.finite(5 + end)?),
                    StepKind::DcLink,
                );
            }
        }
        Ok(())
    }
}
