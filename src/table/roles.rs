//! Gives each column of the combined table its role.

use super::choices::{Choices, Role};
use super::error::TableError;
use super::header::Meaning;
use super::notes::{IdIssue, Note, Unused};
use super::part::Part;
use super::texts::{NONE, SharedTexts, Texts};
use super::{Labelled, Reading, RowLabels, Table, features, identity, leaks, period, profile, target};
use crate::numeric::shared::Shared;

pub fn assign(part: &Part, choices: &Choices, mut reading: Reading) -> Result<Table, TableError> {
    let notes = &mut reading.notes;
    let (target, mut roles) = target::find(part, choices, notes)?;
    let id = identity::find(part).filter(|&id| roles.iter().all(|taken| taken.0 != id));
    // To another target, a month is a feature like any other.
    let period =
        period::column(part, id).filter(|&index| target.is_rate || part.columns[index].chosen.is_some());
    let year = part.meaning(Meaning::Year).filter(|_| period.is_some());
    let name = part.first(Role::Name).filter(|&index| Some(index) != id);
    // Of several levels of management, the first in the file is the league table's.
    let unit = part.candidates(Role::Unit).into_iter().find(|&index| {
        Some(index) != id
            && (part.columns[index].levels().count() > 1 || part.columns[index].chosen.is_some())
    });
    let found = [
        (id, Role::Id),
        (period, Role::Period),
        (year, Role::Period),
        (name, Role::Name),
        (unit, Role::Unit),
    ];
    roles.extend(found.into_iter().filter_map(|(index, role)| Some((index?, role))));
    let (mut features, area_count) =
        (Vec::new(), id.map_or(part.rows(), |index| part.columns[index].levels().count()));
    for (index, column) in part.columns.iter().enumerate() {
        let role = roles.iter().find(|role| role.0 == index).map(|role| role.1);
        let feature = match (role, column.chosen) {
            (Some(role), _) if !matches!(role, Role::Supplied | Role::Generated | Role::Unit) => {
                Err(Unused::GivesAnswerAway)
            }
            (None, Some(Role::Ignore)) => Err(Unused::Chosen),
            (None, _) if column.is_empty() => Err(Unused::Empty),
            (None, Some(Role::Sold | Role::Lost)) if target.is_rate => Err(Unused::GivesAnswerAway),
            (None, None) if target.is_rate && leaks::gives_away(column, part, &target.values) => {
                Err(Unused::GivesAnswerAway)
            }
            _ => features::of(column, role == Some(Role::Supplied), area_count, choices, notes)?,
        };
        let as_feature = match &feature {
            Ok(feature) if !feature.varies() => Err(Unused::Constant),
            Ok(feature) => Ok(if feature.info.levels.is_some() { Role::Category } else { Role::Feature }),
            Err(why) => Err(*why),
        };
        if as_feature != Err(Unused::Empty) || !column.name.starts_with("Column ") {
            reading.columns.push(profile::of(column, Some(role.map_or(as_feature, Ok))));
        }
        features.extend(feature);
    }
    // By content, so that neither the order of the columns nor their language changes a result.
    features.sort_by(|a, b| {
        a.values.iter().map(|value| value.to_bits()).cmp(b.values.iter().map(|value| value.to_bits()))
    });
    let unknown = choices
        .roles
        .iter()
        .filter(|(_, name)| !part.columns.iter().any(|column| Choices::is_same_name(name, &column.name)));
    notes.extend(unknown.map(|(_, name)| Note::NoSuchColumn { column: name.clone() }));
    id.map_or(Ok(()), |index| identity::check_digits(&part.columns[index]))?;
    let periods = period.map(|index| period::read(part, index, id, choices)).transpose()?;
    let labelled = |index: usize| Labelled {
        labels: part.columns[index].labels().collect(),
        of_row: part.columns[index].levels().of_row[..].into(),
    };
    let (ids, areas) = ids_and_areas(part, id);
    let keyed = identity::keyed_rows(&areas, periods.as_ref().map(|periods| &periods.of_row[..]));
    let repeated = keyed.windows(2).filter(|pair| (pair[0].0, pair[0].1) == (pair[1].0, pair[1].1));
    notes.extend(Note::ids(IdIssue::Repeated, &part.file, repeated.map(|pair| ids.get(pair[0].2 as usize))));
    let id_column = id.map(|index| part.columns[index].name.clone());
    let rows = RowLabels {
        id_column,
        ids,
        areas,
        names: name.map(|index| (&part.columns[index].cells).into()),
        periods,
        units: unit.map(labelled),
    };
    Ok(Table { rows, target, features, findings: Vec::new(), reading })
}

/// A row with no ID is an area of its own.
fn ids_and_areas(part: &Part, id: Option<usize>) -> (SharedTexts, Shared<u32>) {
    let Some(column) = id.map(|index| &part.columns[index]) else {
        return (
            (&(1..=part.rows()).map(|row| row.to_string()).collect::<Texts>()).into(),
            (0..part.rows() as u32).collect(),
        );
    };
    let mut spare = column.levels().count() as u32..;
    let areas = column
        .levels()
        .of_row
        .iter()
        .filter_map(|&level| if level == NONE { spare.next() } else { Some(level) });
    ((&column.cells).into(), areas.collect())
}
