//! The test systems that ship with the page.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Builtin {
    Ieee14,
    Ieee30,
    Ieee57,
    Ieee118,
    Ieee300,
    TwoBus,
}

impl Builtin {
    pub const ALL: [Self; 6] =
        [Self::TwoBus, Self::Ieee14, Self::Ieee30, Self::Ieee57, Self::Ieee118, Self::Ieee300];
    /// Those that the network paper pools.
    pub const IN_PAPER: [Self; 3] = [Self::Ieee14, Self::Ieee30, Self::Ieee57];

    pub fn matpower_text(self) -> &'static str {
        match self {
            Self::Ieee14 => include_str!("../../assets/cases/ieee14.m"),
            Self::Ieee30 => include_str!("../../assets/cases/ieee30.m"),
            Self::Ieee57 => include_str!("../../assets/cases/ieee57.m"),
            Self::Ieee118 => include_str!("../../assets/cases/ieee118.m"),
            Self::Ieee300 => include_str!("../../assets/cases/ieee300.m"),
            Self::TwoBus => include_str!("../../assets/cases/two_bus.m"),
        }
    }
}
