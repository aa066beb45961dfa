//! What the readers of all formats share: a case under construction, and a record of each liberty taken.

mod finish;
pub mod steps;

use super::case::{Bus, Case};
use super::error::{GridError, LineFault};
use super::formats::Format;
use num_complex::Complex64;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use steps::{StepKind, Steps};

pub const MAX_BUSES: usize = 30_000;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub case: Case,
    pub format: Format,
    pub steps: Steps,
}

/// A device that holds a voltage, and whose reactive power its file does not save.
pub(super) struct Regulator {
    pub bus: usize,
    pub voltage: f64,
    /// The least and the most Mvar that it can inject.
    pub range: [f64; 2],
    pub step: StepKind,
}

pub(super) struct Draft {
    pub case: Case,
    pub steps: Steps,
    pub regulators: Vec<Regulator>,
    indices: BTreeMap<u32, usize>,
}

impl Draft {
    pub fn new(base_mva: f64) -> Self {
        let (buses, generators, branches) = Default::default();
        let case = Case { base_mva, buses, generators, branches, generation_growth: 1.0 };
        Self { case, steps: Steps::default(), regulators: Vec::new(), indices: BTreeMap::new() }
    }

    pub fn add_bus(&mut self, bus: Bus, line: usize) -> Result<usize, GridError> {
        let index = self.case.buses.len();
        if self.indices.insert(bus.number, index).is_some() {
            return Err(LineFault::RepeatedBus(bus.number).at(line));
        }
        self.case.buses.push(bus);
        Ok(index)
    }

    pub fn bus_index(&self, number: u32, line: usize) -> Result<usize, GridError> {
        self.indices.get(&number).copied().ok_or(LineFault::UnknownBus(number).at(line))
    }

    pub fn highest_number(&self) -> u32 {
        self.indices.keys().next_back().copied().unwrap_or(0)
    }

    pub fn saved_voltage(&self, bus: usize) -> f64 {
        super::case::positive(self.case.buses[bus].voltage).unwrap_or(1.0)
    }

    /// Power that enters a bus whatever λ is. It joins the totals of a step that is already noted.
    pub fn inject(&mut self, bus: usize, power: Complex64, step: StepKind) {
        self.case.buses[bus].p_steady -= power.re;
        self.case.buses[bus].q_steady -= power.im;
        self.steps.add_power(step, power);
    }
}

/// A reader calls this as soon as it knows the count, so that the refusal is quick.
pub(super) fn check_size(buses: usize) -> Result<(), GridError> {
    if buses > MAX_BUSES { Err(GridError::TooManyBuses { buses, limit: MAX_BUSES }) } else { Ok(()) }
}

/// The start of a text from a file, to show in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.lines().next().unwrap_or_default().trim().chars().take(60).collect()
}

/// A finite number as Fortran writes it, with `E` or `D` before its exponent.
pub(super) fn fortran_number(text: &str, line: usize) -> Result<f64, GridError> {
    let number = text.parse().or_else(|_| text.replace(['D', 'd'], "e").parse()).ok();
    number
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| LineFault::BadValue(excerpt(text)).at(line))
}

/// `value`, if it passes the test.
pub(super) fn checked(value: f64, line: usize, valid: impl Fn(f64) -> bool) -> Result<f64, GridError> {
    if valid(value) { Ok(value) } else { Err(LineFault::BadValue(value.to_string()).at(line)) }
}

pub(super) fn whole(value: f64, line: usize, range: std::ops::RangeInclusive<u32>) -> Result<u32, GridError> {
    let valid = |value: f64| f64::from(value as u32) == value && range.contains(&(value as u32));
    Ok(checked(value, line, valid)? as u32)
}
