//! From MATPOWER's matrices to a [`Case`], with every value that a power flow uses checked.

use super::expression::{Matrix, Variables};
use crate::grid::case::{Branch, Bus, BusKind, Case, Generator};
use crate::grid::error::{GridError, LineFault};
use std::collections::BTreeMap;

type BusIndices = BTreeMap<u32, usize>;

pub fn to_case(fields: &Variables) -> Result<Case, GridError> {
    let missing = |name: &str| GridError::MissingField(name.into());
    let base_mva =
        fields.get("baseMVA").and_then(Matrix::as_scalar).filter(|base| base.is_finite() && *base > 0.0);
    let base_mva = base_mva.ok_or_else(|| missing("baseMVA"))?;
    let rows = |name: &str, needed: usize| {
        let matrix =
            fields.get(name).filter(|matrix| !matrix.lines.is_empty()).ok_or_else(|| missing(name))?;
        if matrix.columns < needed {
            return Err(LineFault::RowLength { found: matrix.columns, needed }.at(matrix.lines[0]));
        }
        Ok(matrix
            .values
            .chunks(matrix.columns)
            .zip(&matrix.lines)
            .map(|(values, &line)| Row { values, line }))
    };
    let (mut buses, mut indices) = (Vec::new(), BusIndices::new());
    for row in rows("bus", 9)? {
        let bus = row.bus()?;
        if indices.insert(bus.number, buses.len()).is_some() {
            return Err(LineFault::RepeatedBus(bus.number).at(row.line));
        }
        buses.push(bus);
    }
    Ok(Case {
        base_mva,
        buses,
        generators: rows("gen", 8)?.map(|row| row.generator(&indices)).collect::<Result<_, _>>()?,
        branches: rows("branch", 11)?.map(|row| row.branch(&indices)).collect::<Result<_, _>>()?,
    })
}

struct Row<'a> {
    values: &'a [f64],
    line: usize,
}

impl Row<'_> {
    fn checked(&self, column: usize, valid: impl Fn(f64) -> bool) -> Result<f64, GridError> {
        let value = self.values[column];
        if valid(value) { Ok(value) } else { Err(LineFault::BadValue(value.to_string()).at(self.line)) }
    }

    fn finite(&self, column: usize) -> Result<f64, GridError> {
        self.checked(column, f64::is_finite)
    }

    fn whole(&self, column: usize, most: u32) -> Result<u32, GridError> {
        let valid = |value: f64| value.fract() == 0.0 && (1.0..=f64::from(most)).contains(&value);
        Ok(self.checked(column, valid)? as u32)
    }

    fn bus_index(&self, column: usize, indices: &BusIndices) -> Result<usize, GridError> {
        let number = self.whole(column, u32::MAX)?;
        indices.get(&number).copied().ok_or(LineFault::UnknownBus(number).at(self.line))
    }

    fn bus(&self) -> Result<Bus, GridError> {
        const KINDS: [BusKind; 4] = [BusKind::Load, BusKind::Generator, BusKind::Slack, BusKind::Isolated];
        Ok(Bus {
            number: self.whole(0, u32::MAX)?,
            kind: KINDS[self.whole(1, 4)? as usize - 1],
            p_load: self.finite(2)?,
            q_load: self.finite(3)?,
            g_shunt: self.finite(4)?,
            b_shunt: self.finite(5)?,
            voltage: self.finite(7)?,
            angle_degrees: self.finite(8)?,
        })
    }

    fn generator(&self, indices: &BusIndices) -> Result<Generator, GridError> {
        let in_service = self.finite(7)? > 0.0;
        let q_max = self.checked(3, |q_max| q_max > f64::NEG_INFINITY)?;
        Ok(Generator {
            bus: self.bus_index(0, indices)?,
            p: self.finite(1)?,
            q: self.finite(2)?,
            q_max,
            q_min: self.checked(4, |q_min| q_min < f64::INFINITY && (q_min <= q_max || !in_service))?,
            set_voltage: self.checked(5, |voltage| voltage.is_finite() && (voltage > 0.0 || !in_service))?,
            in_service,
        })
    }

    fn branch(&self, indices: &BusIndices) -> Result<Branch, GridError> {
        let ratio = self.finite(8)?;
        Ok(Branch {
            from: self.bus_index(0, indices)?,
            to: self.bus_index(1, indices)?,
            resistance: self.finite(2)?,
            reactance: self.finite(3)?,
            charging: self.finite(4)?,
            // A ratio of 0 marks a line.
            tap: if ratio == 0.0 { 1.0 } else { ratio },
            shift_degrees: self.finite(9)?,
            in_service: self.finite(10)? != 0.0,
        })
    }
}
