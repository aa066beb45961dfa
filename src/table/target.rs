//! Finds the value to predict: a loss rate in percent, unless the user names another column.

use super::choices::{Choices, Role};
use super::column::{Column, glance};
use super::error::{Question, TableError};
use super::header::Meaning;
use super::notes::Note;
use super::number::tidy;
use super::part::{Part, is_named_a_rate};
use crate::numeric::shared::Shared;
use crate::numeric::stats::median;
use serde::{Deserialize, Serialize};

/// Energies that give a median rate outside this are in different units, or are not what they seem.
const PLAUSIBLE_MEDIAN: std::ops::Range<f64> = -10.0..85.0;
/// In points. Rounding stays within it, and so does a rate printed with no decimals.
const AGREEMENT: f64 = 0.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Target {
    pub name: String,
    /// NaN where missing.
    pub values: Shared<f64>,
    pub is_rate: bool,
    pub supplied: Option<Energy>,
}

/// The energy that entered each row's area.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Energy {
    pub values: Shared<f64>,
    /// If not, the file names no unit.
    pub in_kwh: bool,
}

/// Also returns the role of each column that it used.
pub fn find(
    part: &Part,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Result<(Target, Vec<(usize, Role)>), TableError> {
    let chosen =
        part.columns.iter().position(|column| matches!(column.chosen, Some(Role::Target | Role::Rate)));
    if let Some((_, name)) =
        choices.roles.iter().find(|choice| chosen.is_none() && matches!(choice.0, Role::Target | Role::Rate))
    {
        return Err(Question::Unknown(name.clone()).into());
    }
    let is_rate = |column: &Column| column.chosen == Some(Role::Rate) || is_named_a_rate(column);
    if let Some(index) = chosen.filter(|&index| !is_rate(&part.columns[index])) {
        let (name, values) =
            (part.columns[index].name.clone(), part.columns[index].checked_values(notes)?.into());
        return Ok((Target { name, values, is_rate: false, supplied: None }, vec![(index, Role::Target)]));
    }
    let has_rate = chosen.is_some() || part.first(Role::Rate).is_some();
    // Beside a stated rate the energies are only weights, so a doubt about them need not stop the study.
    let energies = match Energies::of(part, notes) {
        Err(
            TableError::Question(Question::Which(..) | Question::Unmetered(_), _)
            | TableError::ApparentEnergy { .. },
        ) if has_rate => Energies::default(),
        energies => energies?,
    };
    let (computed, mut roles) = (energies.rates(), energies.roles);
    let usual = computed
        .as_ref()
        .map(|rates| median(glance(rates.len()).map(|row| rates[row]).filter(|rate| !rate.is_nan())));
    let plausible = computed.filter(|_| usual.is_some_and(|usual| PLAUSIBLE_MEDIAN.contains(&usual)));
    let stated = match chosen {
        Some(index) => Some(index),
        None if plausible.is_some() && part.candidates(Role::Rate).len() > 1 => None,
        None => part.only(Role::Rate)?,
    };
    let name_of = |place: usize| part.columns[roles[place].0].name.clone();
    let (name, values) = match (stated, plausible, usual) {
        (Some(index), computed, _) => {
            let (column, values) = (&part.columns[index], part.columns[index].checked_values(notes)?);
            computed
                .filter(|_| chosen.is_none())
                .map_or(Ok(()), |computed| check_agreement(column, &computed))?;
            roles.push((index, Role::Rate));
            (column.name.clone(), values.into())
        }
        (None, Some(computed), _) => {
            notes.push(Note::RateFromEnergy { columns: (0..roles.len()).map(name_of).collect() });
            ("Loss rate (%)".into(), computed.into())
        }
        (None, None, Some(median_rate)) if !median_rate.is_nan() => {
            return Err(TableError::UnitsDisagree {
                supplied: name_of(0),
                other: name_of(roles.len() - 1),
                median_rate,
            });
        }
        _ => return Err(without_rate(part)),
    };
    Ok((Target { name, values, is_rate: true, supplied: energies.entering }, roles))
}

fn without_rate(part: &Part) -> TableError {
    let numeric = || {
        part.columns
            .iter()
            .filter(|column| column.numbers.is_some() && !column.is_empty() && !column.is_code())
    };
    let is_unitless = |column: &&Column| {
        column.meaning() == Some(Meaning::Loss) && column.header.unit.is_none() && !column.header.qualified
    };
    match (
        numeric().find(is_unitless),
        numeric().find(|column| column.chosen.is_none() && is_named_a_rate(column)),
    ) {
        _ if numeric().next().is_none() => TableError::NotATable,
        (Some(column), _) => Question::RateOrEnergy(column.examples()).into(),
        (_, Some(column)) => Question::QualifiedRate(column.examples()).into(),
        _ => Question::NoRate.into(),
    }
}

fn check_agreement(stated: &Column, computed: &[f64]) -> Result<(), Question> {
    let pairs = glance(computed.len())
        .map(|row| (stated.values()[row], computed[row]))
        .filter(|(a, b)| !(a + b).is_nan());
    let differing = pairs.clone().filter(|(a, b)| (a - b).abs() > AGREEMENT);
    match 4 * differing.clone().count() > pairs.count() {
        true => {
            Err(Question::RatesDisagree { column: stated.name.clone(), pairs: differing.take(3).collect() })
        }
        false => Ok(()),
    }
}

#[derive(Default)]
struct Energies {
    entering: Option<Energy>,
    lost: Option<Vec<f64>>,
    roles: Vec<(usize, Role)>,
}

impl Energies {
    fn of(part: &Part, notes: &mut Vec<Note>) -> Result<Self, TableError> {
        let (supplied, sold) = (part.only(Role::Supplied)?, part.only(Role::Sold)?);
        let lost = if supplied.is_some() && sold.is_some() { None } else { part.only(Role::Lost)? };
        let generated = if supplied.is_some() { part.only(Role::Generated)? } else { None };
        let unmetered = if sold.is_some() { part.only(Role::Unmetered)? } else { None };
        if let Some(column) =
            unmetered.map(|index| &part.columns[index]).filter(|column| column.chosen.is_none())
        {
            return Err(Question::Unmetered(column.examples()).into());
        }
        let found = [
            (supplied, Role::Supplied),
            (generated, Role::Generated),
            (unmetered, Role::Unmetered),
            (sold, Role::Sold),
            (lost, Role::Lost),
        ];
        let roles: Vec<(usize, Role)> =
            found.into_iter().filter_map(|(index, role)| Some((index?, role))).collect();
        let size = |index: usize| {
            part.columns[index].header.unit.filter(|unit| unit.is_energy()).map(|unit| unit.size)
        };
        let in_unit = |is_apparent| {
            roles
                .iter()
                .map(|&(index, _)| &part.columns[index])
                .find(|column| column.header.unit.is_some_and(|unit| unit.is_apparent() == is_apparent))
        };
        if let (Some(apparent), Some(_)) = (in_unit(true), in_unit(false)) {
            return Err(TableError::ApparentEnergy { column: apparent.name.clone() });
        }
        let is_real = in_unit(true).is_none();
        // A column with no unit is taken to share one with the others.
        let shared = roles.iter().find_map(|&(index, _)| size(index));
        let mut read = |index: Option<usize>| -> Result<Option<Vec<f64>>, TableError> {
            let Some(index) = index else { return Ok(None) };
            let factor = size(index).or(shared).unwrap_or(1.0);
            Ok(Some(part.columns[index].checked_values(notes)?.iter().map(|value| value * factor).collect()))
        };
        let each = |a: &[f64], b: &[f64], combine: fn(f64, f64) -> f64| {
            a.iter().zip(b).map(|(&a, &b)| combine(a, b)).collect::<Vec<_>>()
        };
        // Areas with no rooftop generation or unmetered use usually have an empty cell there.
        let plus = |main: Option<Vec<f64>>, extra: Option<Vec<f64>>| {
            main.map(|main| {
                extra
                    .map(|extra| each(&main, &extra, |a, b| if b.is_nan() { a } else { a + b }))
                    .unwrap_or(main)
            })
        };
        let (sold, lost) = (plus(read(sold)?, read(unmetered)?), read(lost)?);
        let entering = plus(read(supplied)?, read(generated)?)
            .or_else(|| Some(each(sold.as_ref()?, lost.as_ref()?, |a, b| a + b)));
        let lost = lost.or_else(|| Some(each(entering.as_ref()?, sold.as_ref()?, |a, b| a - b)));
        Ok(Self {
            entering: entering
                .map(|values| Energy { values: values.into(), in_kwh: shared.is_some() && is_real }),
            lost,
            roles,
        })
    }

    fn rates(&self) -> Option<Vec<f64>> {
        let rate = |(&entering, &lost): (&f64, &f64)| {
            if entering > 0.0 { tidy(100.0 * lost / entering) } else { f64::NAN }
        };
        Some(self.entering.as_ref()?.values.iter().zip(self.lost.as_ref()?).map(rate).collect())
    }
}
