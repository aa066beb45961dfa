//! One sheet or file as typed columns, and which of them has a role.

use super::choices::Role;
use super::column::Column;
use super::error::Question;
use super::header::Meaning;

pub struct Part {
    pub file: String,
    pub sheet: Option<String>,
    pub columns: Vec<Column>,
}

/// How well a name fits a role. Less is better.
type Fit = u8;

impl Part {
    pub fn name(&self) -> String {
        self.sheet.as_ref().map_or_else(|| self.file.clone(), |sheet| format!("{} [{sheet}]", self.file))
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, Column::rows)
    }

    pub fn keep_rows(&mut self, rows: &[u32]) {
        self.columns.iter_mut().for_each(|column| *column = column.gather(rows));
    }

    /// The column that the user gave this role, or else those whose names fit it best.
    pub fn candidates(&self, role: Role) -> Vec<usize> {
        let fits: Vec<Option<Fit>> = self.columns.iter().map(|column| fit(column, role)).collect();
        let best = fits.iter().flatten().min().copied();
        (0..fits.len()).filter(|&index| best.is_some() && fits[index] == best).collect()
    }

    pub fn first(&self, role: Role) -> Option<usize> {
        self.candidates(role).first().copied()
    }

    /// Asks where there are several.
    pub fn only(&self, role: Role) -> Result<Option<usize>, Question> {
        match self.candidates(role)[..] {
            [] => Ok(None),
            [index] => Ok(Some(index)),
            ref several => Err(Question::Which(
                role,
                several.iter().map(|&index| self.columns[index].examples()).collect(),
            )),
        }
    }

    pub fn meaning(&self, meaning: Meaning) -> Option<usize> {
        self.columns.iter().position(|column| column.meaning() == Some(meaning))
    }

    /// The keys of the columns that a loss, or the user's target, can come from.
    pub fn loss_keys(&self) -> Vec<&str> {
        let roles = [Role::Target, Role::Rate, Role::Sold, Role::Lost];
        roles
            .into_iter()
            .flat_map(|role| self.candidates(role))
            .map(|index| self.columns[index].header.key.as_str())
            .collect()
    }
}

pub fn is_named_a_rate(column: &Column) -> bool {
    match column.header.meaning {
        Some(Meaning::Rate) => !column.header.unit.is_some_and(|unit| unit.is_energy()),
        Some(Meaning::Loss | Meaning::Lost) => column.is_percent(),
        _ => false,
    }
}

fn fit(column: &Column, role: Role) -> Option<Fit> {
    if let Some(chosen) = column.chosen {
        return (chosen == role).then_some(0);
    }
    let (header, meaning) = (&column.header, column.header.meaning?);
    let has_energy_unit = header.unit.is_some_and(|unit| unit.is_energy());
    let is_energy = column.numbers.is_some() && (has_energy_unit || header.unit.is_none());
    let fits = match role {
        Role::Rate => is_named_a_rate(column),
        Role::Lost => {
            is_energy && (meaning == Meaning::Lost || (meaning == Meaning::Loss && has_energy_unit))
        }
        Role::Sold => is_energy && meaning == Meaning::Sold,
        Role::Supplied => is_energy && meaning == Meaning::Supplied,
        Role::Generated => is_energy && meaning == Meaning::Generated,
        Role::Unmetered => is_energy && meaning == Meaning::Unmetered,
        Role::Period => meaning == Meaning::Period,
        Role::Unit => meaning == Meaning::Unit,
        Role::Name => meaning == Meaning::Name,
        Role::Id | Role::Target | Role::Feature | Role::Category | Role::Ignore => false,
    };
    (fits && !header.qualified && !column.is_empty()).then_some(if header.exact { 1 } else { 2 })
}
