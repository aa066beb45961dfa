//! The IEEE test systems that ship with the page.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Builtin {
    Ieee14,
    Ieee30,
    Ieee57,
}

impl Builtin {
    pub const ALL: [Self; 3] = [Self::Ieee14, Self::Ieee30, Self::Ieee57];

    pub fn matpower_text(self) -> &'static str {
        match self {
            Self::Ieee14 => include_str!("../../assets/cases/ieee14.m"),
            Self::Ieee30 => include_str!("../../assets/cases/ieee30.m"),
            Self::Ieee57 => include_str!("../../assets/cases/ieee57.m"),
        }
    }
}
