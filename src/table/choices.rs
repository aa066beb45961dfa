//! What the user has said of a table, where the reader guessed wrong or had to ask.

pub use super::date::DayOrder;
pub use super::number::Mark;
use serde::{Deserialize, Serialize};

/// As the `sheet`, it stands for all that have a loss.
pub const EVERY_SHEET: &str = "*";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Id,
    Name,
    Period,
    Unit,
    Rate,
    /// The value to predict, which is a loss rate only if its header says so.
    Target,
    Supplied,
    Generated,
    Sold,
    /// Adds to the energy sold.
    Unmetered,
    Lost,
    Feature,
    Category,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RateScale {
    Percent,
    Fraction,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// Each with a column's name.
    pub roles: Vec<(Role, String)>,
    pub sheet: Option<String>,
    pub decimal: Option<Mark>,
    pub dates: Option<DayOrder>,
    pub rates: Option<RateScale>,
    /// Of twelve months with no year.
    pub first_month: Option<i8>,
}

impl Choices {
    pub fn role_of(&self, column: &str) -> Option<Role> {
        self.roles.iter().find(|(_, name)| Self::is_same_name(name, column)).map(|choice| choice.0)
    }

    /// With `None`, the reader decides again. Most roles belong to one column at a time.
    pub fn assign(&mut self, column: &str, role: Option<Role>) {
        let slot = |role| if role == Role::Rate { Role::Target } else { role };
        let taken =
            role.filter(|role| !matches!(role, Role::Feature | Role::Category | Role::Ignore)).map(slot);
        self.roles.retain(|(other, name)| !Self::is_same_name(name, column) && Some(slot(*other)) != taken);
        self.roles.extend(role.map(|role| (role, column.into())));
    }

    pub fn is_same_name(a: &str, b: &str) -> bool {
        a.trim().to_lowercase() == b.trim().to_lowercase()
    }
}
