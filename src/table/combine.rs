//! Makes one table of several sheets and files: those with a loss are stacked, the others joined by ID.

use super::choices::{Choices, EVERY_SHEET, Role};
use super::column::{Column, glance};
use super::error::{Question, TableError};
use super::header::{Meaning, Quantity};
use super::months::{PERIOD, month_in};
use super::notes::{IdIssue, Note};
use super::part::Part;
use super::texts::{NONE, Texts, key};
use super::{LEAST_AREAS, MAX_COLUMNS, MAX_ROWS, identity, period};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

pub fn combine(mut parts: Vec<Part>, choices: &Choices, notes: &mut Vec<Note>) -> Result<Part, TableError> {
    if parts.len() == 1 {
        notes.extend(identity::qualify(&mut parts[0]));
        return Ok(parts.remove(0));
    }
    identity::restore_zeros(&mut parts);
    let (mut mains, mut others): (Vec<Part>, Vec<Part>) =
        parts.into_iter().partition(|part| !part.loss_keys().is_empty());
    if mains.is_empty() {
        // With nothing to go by, the longest is the table, together with any that has its columns.
        let longest = others.iter().rev().max_by_key(|part| part.rows()).map(keys).unwrap_or_default();
        (mains, others) = others.into_iter().partition(|part| keys(part) == longest);
    }
    let mut table = stack(choose_sheets(mains, choices, notes)?, notes)?;
    notes.extend(identity::qualify(&mut table));
    for mut other in others {
        identity::qualify(&mut other);
        match join(&mut table, &other, choices, notes) {
            Err(TableError::CannotJoin { .. }) if other.sheet.is_some() && other.file == table.file => {
                notes.push(Note::UnusedSheet { part: other.name() })
            }
            outcome => outcome?,
        }
    }
    if table.columns.len() > MAX_COLUMNS {
        Err(TableError::TooManyColumns(table.columns.len()))
    } else {
        Ok(table)
    }
}

fn keys(part: &Part) -> std::collections::BTreeSet<String> {
    part.columns.iter().map(|column| column.header.key.clone()).collect()
}

fn ids(part: &Part) -> Option<&Column> {
    identity::find(part).map(|index| &part.columns[index])
}

/// Whether most of some part's areas are in an earlier one too.
fn repeat_areas<'a>(parts: impl IntoIterator<Item = &'a Part>) -> bool {
    let mut seen = HashSet::new();
    parts
        .into_iter()
        .filter_map(ids)
        .any(|ids| 2 * ids.labels().filter(|id| !seen.insert(key(id))).count() > ids.levels().count())
}

/// Whether equal IDs in the first two parts are other areas: in other units, or with other assets.
fn only_share_ids(parts: &[Part]) -> bool {
    let [first, second, ..] = parts else { return false };
    let (Some(first_ids), Some(second_ids)) = (ids(first), ids(second)) else { return false };
    let rows: HashMap<Cow<str>, u32> =
        first_ids.labels().map(key).zip(first_ids.levels().first_rows.iter().copied()).collect();
    let pairs: Vec<(usize, usize)> = glance(second.rows())
        .filter_map(|row| Some((*rows.get(&key(second_ids.cells.get(row)))? as usize, row)))
        .collect();
    let lasts = |column: &&Column| {
        matches!(
            column.header.meaning,
            Some(
                Meaning::Unit
                    | Meaning::Asset(
                        Quantity::Length | Quantity::Radius | Quantity::Section | Quantity::Capacity
                    )
            )
        )
    };
    let differs = |column: &Column| {
        let twin = second
            .columns
            .iter()
            .find(|other| other.header.key == column.header.key && other.header.unit == column.header.unit)?;
        let is_equal = |&&(a, b): &&(usize, usize)| {
            key(column.cells.get(a)) == key(twin.cells.get(b))
                || column.values().get(a).is_some_and(|value| twin.values().get(b) == Some(value))
        };
        Some(2 * pairs.iter().filter(is_equal).count() < pairs.len())
    };
    let verdicts: Vec<bool> = first.columns.iter().filter(lasts).filter_map(differs).collect();
    2 * verdicts.iter().filter(|&&differs| differs).count() > verdicts.len()
}

fn own_name(part: &Part, parts: &[Part]) -> String {
    let shares_file = parts.iter().filter(|other| other.file == part.file).count() > 1;
    part.sheet
        .clone()
        .filter(|_| shares_file)
        .unwrap_or_else(|| part.file.rsplit_once('.').map_or(&part.file[..], |(stem, _)| stem).into())
}

/// A workbook's sheets are stacked where they are its regions or its months. A short summary is left out.
fn choose_sheets(
    mut mains: Vec<Part>,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Result<Vec<Part>, Question> {
    let mut kept = Vec::new();
    while let Some(file) = mains.first().map(|part| part.file.clone()) {
        let sheets: Vec<Part> = mains.extract_if(.., |part| part.file == file).collect();
        let is_chosen = |part: &Part| {
            choices.sheet.is_some()
                && part.sheet.as_ref().map(|name| key(name)) == choices.sheet.as_ref().map(|name| key(name))
        };
        let (has_chosen, longest) =
            (sheets.iter().any(is_chosen), sheets.iter().max_by_key(|part| part.rows()).map(keys));
        let is_wanted = |part: &Part| {
            if has_chosen {
                is_chosen(part)
            } else {
                part.rows() >= LEAST_AREAS || Some(keys(part)) == longest
            }
        };
        let (wanted, unused): (Vec<Part>, Vec<Part>) = sheets.into_iter().partition(is_wanted);
        let are_alike = wanted.iter().all(|part| keys(part) == keys(&wanted[0]));
        let are_dated = wanted.iter().all(|part| {
            period::named_column(part).is_some()
                || part.sheet.as_deref().and_then(month_in).is_some_and(|found| found.2 || found.1.is_empty())
        });
        let are_stackable = wanted[0].sheet.is_none()
            || choices.sheet.as_deref() == Some(EVERY_SHEET)
            || (are_alike && (are_dated || !repeat_areas(&wanted) || only_share_ids(&wanted)));
        if !are_stackable {
            return Err(Question::Sheet(
                wanted.iter().map(|part| (part.sheet.clone().unwrap_or_default(), part.rows())).collect(),
                are_alike,
            ));
        }
        notes.extend(unused.iter().map(|part| Note::UnusedSheet { part: part.name() }));
        kept.extend(wanted);
    }
    Ok(kept)
}

fn stack(mut parts: Vec<Part>, notes: &mut Vec<Note>) -> Result<Part, TableError> {
    if parts.len() == 1 {
        return Ok(parts.remove(0));
    }
    let id_key = |part: &Part| ids(part).map(|ids| ids.header.key.clone());
    let is_alike = |part: &Part| {
        id_key(part) == id_key(&parts[0])
            && (keys(part) == keys(&parts[0])
                || part.loss_keys().iter().any(|key| parts[0].loss_keys().contains(key)))
    };
    if let Some(other) = parts.iter().find(|part| !is_alike(part)) {
        return Err(TableError::CannotStack { first: parts[0].name(), second: other.name() });
    }
    if parts.iter().map(Part::rows).sum::<usize>() > MAX_ROWS {
        return Err(TableError::TooManyRows);
    }
    let mut columns: Vec<Column> = Vec::new();
    for column in parts.iter().flat_map(|part| &part.columns) {
        let is_same =
            |other: &&Column| other.header.key == column.header.key && is_convertible(column, other);
        if !columns.iter().any(|other| is_same(&other)) {
            columns.push(
                column.stack(
                    &parts
                        .iter()
                        .map(|part| (part.columns.iter().find(is_same), part.rows()))
                        .collect::<Vec<_>>(),
                ),
            );
        }
    }
    let names: Vec<String> = parts.iter().map(|part| own_name(part, &parts)).collect();
    let months: Option<Vec<String>> = names
        .iter()
        .map(|name| month_in(name).filter(|found| found.2).map(|found| found.0.label()))
        .collect();
    let of_parts = |name: &str, labels: &[String]| {
        let cells: Texts = parts
            .iter()
            .zip(labels)
            .flat_map(|(part, label)| std::iter::repeat_n(label, part.rows()))
            .collect();
        Column::new(name.into(), None, cells, None)
    };
    // Parts with the same IDs are either units that each number their own areas, or periods.
    if repeat_areas(&parts) && months.is_none() && only_share_ids(&parts) {
        columns.extend(parts[0].first(Role::Unit).is_none().then(|| of_parts("Unit", &names)));
    } else if repeat_areas(&parts)
        && parts.iter().all(|part| period::column(part, identity::find(part)).is_none())
    {
        let labels = months.unwrap_or(names);
        columns.push(of_parts(PERIOD, &labels));
        notes.push(Note::PartsAsPeriods { labels });
    }
    notes.push(Note::Stacked { parts: parts.iter().map(Part::name).collect() });
    Ok(Part { columns, ..parts.remove(0) })
}

/// "Loss (%)" and "Loss (kWh)" are two columns; "Supplied (kWh)" and "Supplied (MWh)" are one.
fn is_convertible(a: &Column, b: &Column) -> bool {
    a.header.unit.zip(b.header.unit).is_none_or(|(a, b)| a.factor_to(b).is_some())
}

/// By ID, and by period too where both have one.
fn join(table: &mut Part, other: &Part, choices: &Choices, notes: &mut Vec<Note>) -> Result<(), TableError> {
    let described =
        |part: &Part| (part.name(), ids(part).map(|ids| ids.examples().cells).unwrap_or_default());
    let refusal = || TableError::CannotJoin { main: described(table), other: described(other) };
    let (own_id, other_id) = identity::find(table).zip(identity::find(other)).ok_or_else(refusal)?;
    let (own_ids, other_ids) = (&table.columns[own_id], &other.columns[other_id]);
    let by_period = period::named_column(table)
        .zip(period::named_column(other))
        .filter(|_| !identity::tells_rows_apart(other_ids, None));
    let periods = match by_period {
        Some((own, theirs)) => Some([
            period::read(table, own, Some(own_id), choices)?,
            period::read(other, theirs, Some(other_id), choices)?,
        ]),
        None => None,
    };
    let period = |side: usize, row: usize| periods.as_ref().and_then(|periods| periods[side].get(row));
    let (mut rows, mut repeats) = (HashMap::<(Cow<str>, Option<&str>), u32>::new(), Vec::new());
    for (row, id) in other_ids.cells.iter().enumerate().filter(|(_, id)| !id.is_empty()) {
        let first = *rows.entry((key(id), period(1, row))).or_insert(row as u32);
        repeats.extend((first as usize != row).then_some((first as usize, row)));
    }
    let sources: Vec<u32> = own_ids
        .cells
        .iter()
        .enumerate()
        .map(|(row, id)| rows.get(&(key(id), period(0, row))).copied().unwrap_or(NONE))
        .collect();
    let mut is_used = vec![false; other.rows()];
    sources.iter().filter(|&&source| source != NONE).for_each(|&source| is_used[source as usize] = true);
    repeats.iter().for_each(|&(first, row)| is_used[row] = is_used[first]);
    let matched = sources.iter().filter(|&&source| source != NONE).count();
    // A sheet that nobody asked to join must be about the same areas.
    if matched == 0 || (other.file == table.file && 2 * matched < sources.len()) {
        return Err(refusal());
    }
    let part = other.name();
    notes.push(Note::Joined { part: part.clone(), matched });
    notes.extend(Note::ids(
        IdIssue::NotInJoined,
        &part,
        own_ids.cells.iter().zip(&sources).filter(|pair| *pair.1 == NONE).map(|pair| pair.0),
    ));
    notes.extend(Note::ids(
        IdIssue::OnlyInJoined,
        &part,
        other_ids.cells.iter().zip(is_used).filter(|pair| !pair.1).map(|pair| pair.0),
    ));
    notes.extend(Note::ids(
        IdIssue::RepeatedInJoined,
        &part,
        repeats.iter().map(|&(_, row)| other_ids.cells.get(row)),
    ));
    let left_out = [Some(other_id), by_period.map(|pair| pair.1)];
    for (_, column) in other.columns.iter().enumerate().filter(|(index, _)| !left_out.contains(&Some(*index)))
    {
        let differs =
            |&&(first, row): &&(usize, usize)| key(column.cells.get(first)) != key(column.cells.get(row));
        let disputed: HashSet<u32> = repeats.iter().filter(differs).map(|pair| pair.0 as u32).collect();
        let mut joined = column.gather(
            &sources
                .iter()
                .map(|&source| if disputed.contains(&source) { NONE } else { source })
                .collect::<Vec<_>>(),
        );
        let twin = table.columns.iter().find(|own| own.header.key == joined.header.key && !own.is_empty());
        if twin.is_some() || joined.header.meaning == Some(Meaning::Period) {
            // The table's own column keeps its role.
            joined.name = format!("{} ({})", joined.name, other.sheet.as_ref().unwrap_or(&other.file));
            joined.chosen = choices.role_of(&joined.name).or(Some(Role::Ignore));
        }
        table.columns.push(joined);
    }
    Ok(())
}
