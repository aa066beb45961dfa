//! A network as its file describes it. Powers are in MW and Mvar, impedances and voltages in pu.

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub base_mva: f64,
    pub buses: Vec<Bus>,
    pub generators: Vec<Generator>,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BusKind {
    Load,
    Generator,
    Slack,
    Isolated,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bus {
    pub number: u32,
    pub kind: BusKind,
    pub p_load: f64,
    pub q_load: f64,
    /// MW drawn at 1 pu.
    pub g_shunt: f64,
    /// Mvar injected at 1 pu.
    pub b_shunt: f64,
    pub voltage: f64,
    pub angle_degrees: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    /// An index into [`Case::buses`].
    pub bus: usize,
    pub p: f64,
    /// Counts only on a load bus: elsewhere the power flow decides it.
    pub q: f64,
    pub q_max: f64,
    pub q_min: f64,
    pub set_voltage: f64,
    pub in_service: bool,
}

/// A π line behind an ideal transformer at its `from` end.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// An index into [`Case::buses`], as `to` is.
    pub from: usize,
    pub to: usize,
    pub resistance: f64,
    pub reactance: f64,
    /// The whole line's charging susceptance.
    pub charging: f64,
    pub tap: f64,
    pub shift_degrees: f64,
    pub in_service: bool,
}
