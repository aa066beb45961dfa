//! The grid study's settings. The paper's method and the recommended one are two sets of them.

use crate::grid::builtin::Builtin;
use crate::grid::edits::Edits;
use crate::grid::limits::QLimits;
use crate::study::fields::{Choice, DEFAULT_SEED, Field, Method, Settings};
use serde::{Deserialize, Serialize};

const USUAL_SAMPLES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridSettings {
    pub method: Method,
    pub seed: u32,
    pub q_limits: QLimits,
    /// Of the first system.
    pub edits: Edits,
    pub outages: bool,
    /// The voltage band of every bus, in pu, in place of each one's own.
    pub v_min: Option<f64>,
    pub v_max: Option<f64>,
    /// For each system.
    pub samples: Option<usize>,
    /// In percent of the samples.
    pub validation: f64,
    pub hidden: usize,
    pub slope: f64,
    /// Training stops at this training MSE, in pu².
    pub goal: f64,
    pub epochs: usize,
    /// Some starts end in a poor local minimum, so several may be tried.
    pub starts: usize,
    pub backprop: bool,
    pub backprop_rate: f64,
    pub checks: bool,
    pub check_seeds: u32,
    /// Whether the page shows the network paper's figures and tables.
    pub details: bool,
}

impl GridSettings {
    pub fn samples_for(&self, case: Option<Builtin>) -> usize {
        self.samples.unwrap_or(match case.filter(|_| self.method == Method::Paper) {
            Some(Builtin::Ieee14) => 213,
            Some(Builtin::Ieee30) => 184,
            Some(Builtin::Ieee57) => 202,
            _ => USUAL_SAMPLES,
        })
    }
}

impl Choice for Builtin {
    const OPTIONS: &[(Self, &str)] = &[
        (Self::Ieee14, "ieee14"),
        (Self::Ieee30, "ieee30"),
        (Self::Ieee57, "ieee57"),
        (Self::Ieee118, "ieee118"),
        (Self::Ieee300, "ieee300"),
        (Self::TwoBus, "two_bus"),
    ];
}

impl Choice for QLimits {
    const OPTIONS: &[(Self, &str)] = &[(Self::On, "on"), (Self::Off, "off"), (Self::OneWay, "one_way")];
}

impl Settings for GridSettings {
    fn preset(method: Method) -> Self {
        let paper = method == Method::Paper;
        Self {
            method,
            seed: DEFAULT_SEED,
            q_limits: QLimits::default(),
            edits: Edits::default(),
            outages: false,
            v_min: None,
            v_max: None,
            samples: None,
            validation: 20.0,
            hidden: 10,
            slope: 2.0,
            goal: if paper { 0.001 } else { 0.0 },
            epochs: if paper { 100 } else { 500 },
            starts: if paper { 1 } else { 4 },
            backprop: false,
            backprop_rate: 0.1,
            checks: paper,
            check_seeds: 10,
            details: paper,
        }
    }

    fn method(&self) -> Method {
        self.method
    }

    fn with_method(self, method: Method) -> Self {
        let Self { seed, q_limits, edits, outages, .. } = self;
        Self { seed, q_limits, edits, outages, ..Self::preset(method) }
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            Field::choice("q_limits", &mut self.q_limits),
            Field::parsed("edits", &mut self.edits, "trip:1-5,gen:2,cap:14:20,load:9:40:15,grow:9-14"),
            Field::choice("outages", &mut self.outages),
            Field::number("v_min", &mut self.v_min, 0.1..=1.0),
            Field::number("v_max", &mut self.v_max, 1.0..=2.0),
            Field::number("samples", &mut self.samples, 40.0..=2_000.0),
            Field::number("validation", &mut self.validation, 5.0..=80.0),
            Field::number("hidden", &mut self.hidden, 1.0..=40.0),
            Field::number("slope", &mut self.slope, 0.1..=10.0),
            Field::number("goal", &mut self.goal, 0.0..=1.0),
            Field::number("epochs", &mut self.epochs, 1.0..=10_000.0),
            Field::number("starts", &mut self.starts, 1.0..=16.0),
            Field::choice("backprop", &mut self.backprop),
            Field::number("backprop_rate", &mut self.backprop_rate, 0.0001..=2.0),
            Field::choice("details", &mut self.details),
            Field::choice("checks", &mut self.checks),
            Field::number("check_seeds", &mut self.check_seeds, 2.0..=50.0),
            Field::seed(&mut self.seed),
        ]
    }
}
