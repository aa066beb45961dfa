//! The steps of an import in which the network studied departs from what the file's own program would solve.

use num_complex::Complex64;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    UnitConversion,
    ThreeWinding,
    FrozenTap,
    FrozenPhaseShifter,
    ImpedanceCorrection,
    FrozenShunt,
    BranchShunt,
    VoltageDependentLoad,
    DistributedGeneration,
    RemoteControl,
    GeneratorOnLoadBus,
    NoReactiveLimits,
    DcLink,
    Facts,
    AreaInterchange,
    Substations,
    ZeroImpedance,
    MovedSlack,
    Island,
    IsolatedBus,
    BranchOutOfService,
    GeneratorOutOfService,
    LoadOutOfService,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub kind: StepKind,
    pub count: usize,
    pub total_mw: f64,
    pub total_mvar: f64,
    /// Where the first of them is in the file.
    pub first_line: Option<usize>,
}

/// One entry for each kind, in the order first met.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steps(pub Vec<Step>);

impl Steps {
    pub fn note(&mut self, kind: StepKind, line: impl Into<Option<usize>>) {
        self.note_power(kind, line, Complex64::ZERO);
    }

    pub fn note_power(&mut self, kind: StepKind, line: impl Into<Option<usize>>, power: Complex64) {
        match self.0.iter_mut().find(|step| step.kind == kind) {
            Some(step) => step.count += 1,
            None => {
                self.0.push(Step { kind, count: 1, total_mw: 0.0, total_mvar: 0.0, first_line: line.into() })
            }
        }
        self.add_power(kind, power);
    }

    pub(super) fn add_power(&mut self, kind: StepKind, power: Complex64) {
        for step in self.0.iter_mut().filter(|step| step.kind == kind) {
            step.total_mw += power.re;
            step.total_mvar += power.im;
        }
    }

    pub fn find(&self, kind: StepKind) -> Option<&Step> {
        self.0.iter().find(|step| step.kind == kind)
    }
}
