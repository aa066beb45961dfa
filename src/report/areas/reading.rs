//! How the table was read, in words.

use crate::report::format::{ABSENT, count, counted, fixed, list, quoted, significant};
use crate::study::areas::result::AreaResult;
use crate::table::choices::Role;
use crate::table::notes::{IdIssue, Note, OddRow, Unused};
use crate::table::profile::{ColumnProfile, Kind};

/// A note names this many IDs. The results file has more.
const NAMED_IDS: usize = 12;

pub fn role_name(role: Role) -> &'static str {
    match role {
        Role::Id => "Area ID",
        Role::Name => "Area name",
        Role::Period => "Period",
        Role::Unit => "Unit",
        Role::Rate => "Loss rate",
        Role::Target => "Value to predict",
        Role::Supplied => "Energy supplied",
        Role::Generated => "Energy generated",
        Role::Sold => "Energy sold",
        Role::Unmetered => "Unmetered energy",
        Role::Lost => "Energy lost",
        Role::Feature => "Feature",
        Role::Category => "Category",
        Role::Ignore => "Left out",
    }
}

pub fn why_unused(why: Unused) -> &'static str {
    match why {
        Unused::GivesAnswerAway => "it would give the answer away",
        Unused::Identifier => "it names or counts rows",
        Unused::FreeText => "it is text with too many different values",
        Unused::Constant => "it does not vary",
        Unused::Empty => "it is empty",
        Unused::Chosen => "it is set to be",
    }
}

pub fn why_skipped(why: OddRow) -> &'static str {
    match why {
        OddRow::Title => "A title or a note",
        OddRow::Total => "A total",
        OddRow::RepeatedHeader => "The header again",
        OddRow::Remark => "A remark",
        OddRow::OtherTable => "Part of another table",
    }
}

pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => "Number",
        Kind::Text => "Text",
        Kind::Date => "Date",
    }
}

pub fn values(column: &ColumnProfile) -> String {
    let plain = |value: f64| if value.fract() == 0.0 { fixed(value, 0) } else { significant(value) };
    match (column.extremes, column.different) {
        (Some((least, most)), _) => format!("{} to {}", plain(least), plain(most)),
        (None, 0) => ABSENT.into(),
        (None, different) if different <= column.examples.len() => column.examples.join(", "),
        (None, different) => format!(
            "{}, … ({} values)",
            column.examples[..2.min(column.examples.len())].join(", "),
            count(different)
        ),
    }
}

/// The two choices that everything else rests on.
pub fn outline(result: &AreaResult) -> String {
    let id =
        result.rows.id_column.as_ref().map_or("No column is an ID, so rows are numbered".into(), |name| {
            format!("The ID is {}", quoted(name))
        });
    let from_energy = result
        .reading
        .notes
        .iter()
        .find_map(|note| if let Note::RateFromEnergy { columns } = note { Some(columns) } else { None });
    let target = match (from_energy, &result.assessment) {
        (Some(columns), _) => {
            format!("the loss rate is worked out from {}", list(columns.iter().map(quoted), "and"))
        }
        (None, Some(_)) => format!("the loss rate is {}", quoted(&result.target_name)),
        (None, None) => format!("the value to predict is {}", quoted(&result.target_name)),
    };
    format!("{id}, and {target}.")
}

/// What is left out, converted or unmatched.
pub fn notes(result: &AreaResult) -> Vec<String> {
    let reasons =
        [Unused::GivesAnswerAway, Unused::Identifier, Unused::FreeText, Unused::Constant, Unused::Empty];
    let left_out = reasons.into_iter().filter_map(|why| {
        let is_so = |column: &&ColumnProfile| {
            column.role == Some(Err(why))
                || (why == Unused::GivesAnswerAway
                    && matches!(column.role, Some(Ok(Role::Sold | Role::Unmetered | Role::Lost))))
        };
        let names: Vec<String> =
            result.reading.columns.iter().filter(is_so).map(|column| quoted(&column.name)).collect();
        (!names.is_empty()).then(|| {
            format!("Left out of the features, since {}: {}.", why_unused(why), some_of(&names, names.len()))
        })
    });
    let unknown = result.assessment.iter().filter_map(|found| {
        Note::ids(IdIssue::OnlyInJoined, "the findings", found.lists.unknown_ids.iter().map(String::as_str))
    });
    let others = result.reading.notes.iter().cloned().chain(unknown).filter_map(|found| note(&found));
    let no_unit = (result.supplied.is_some() && !result.is_in_kwh())
        .then(|| "The energy has no unit in its header, so it is given in the file’s own units.".into());
    others.chain(left_out).chain(no_unit).collect()
}

/// Whether rows may be missing from the study, or counted twice.
pub fn has_id_issues(result: &AreaResult) -> bool {
    result.reading.notes.iter().any(|note| matches!(note, Note::Ids { .. }))
        || result.assessment.as_ref().is_some_and(|found| !found.lists.unknown_ids.is_empty())
}

fn some_of(names: &[String], total: usize) -> String {
    let more = (total > NAMED_IDS).then(|| format!("{} more", count(total - NAMED_IDS)));
    list(names.iter().take(NAMED_IDS).cloned().chain(more), "and")
}

fn note(note: &Note) -> Option<String> {
    Some(match note {
        Note::RateFromEnergy { .. } => return None,
        Note::Unreadable { column, count, first } => format!(
            "In {}, took {} with no number as missing, such as {} on line {}.",
            quoted(column),
            counted(*count, "cell"),
            quoted(&first.text),
            first.line
        ),
        Note::Zeros { column, count } => format!(
            "In {}, took {} as missing, since no area has none.",
            quoted(column),
            counted(*count, "zero")
        ),
        Note::Fractions { column } => {
            format!("{} holds fractions, so 0.045 was read as 4.5\u{a0}%.", quoted(column))
        }
        Note::FilledDown { column } => {
            format!("{} has merged cells, so an empty one took the value above it.", quoted(column))
        }
        Note::Months { count } => {
            format!("The columns for {} became a row for each.", counted(*count, "month"))
        }
        Note::Stacked { parts } => {
            format!("Stacked {}.", some_of(&parts.iter().map(quoted).collect::<Vec<_>>(), parts.len()))
        }
        Note::Qualified { scope } => {
            format!("The IDs start again for each {}, so that is now a part of them.", quoted(scope))
        }
        Note::PartsAsPeriods { labels } => format!(
            "The files or sheets are of the same areas, so each is a period: {}.",
            some_of(labels, labels.len())
        ),
        Note::Joined { part, matched } => {
            format!("Joined {} by ID to {}.", quoted(part), counted(*matched, "row"))
        }
        Note::UnusedSheet { part } => format!("Did not use the sheet {}.", quoted(part)),
        Note::NoSuchColumn { column } => {
            format!("The address gives a role to {}, which this table does not have.", quoted(column))
        }
        Note::Ids { issue, part, count, ids } => {
            let (found, part) = (counted(*count, "ID"), quoted(part));
            let issue = match issue {
                IdIssue::Repeated => format!(
                    "{found} duplicated, in more than one row for the same period, with every row kept"
                ),
                IdIssue::RepeatedInJoined => {
                    format!("{found} duplicated in {part}, where values that differ count as missing")
                }
                IdIssue::NotInJoined => format!(
                    "{found} unmatched, with no row in {part}, whose columns count as missing for them"
                ),
                IdIssue::OnlyInJoined => format!("{found} unmatched, only in {part}"),
                IdIssue::UnknownFinding => format!(
                    "{found} in {part} with a finding that is neither “Cleared”, “Theft found” nor “Meter fault”, and so is not used"
                ),
            };
            format!("{issue}: {}.", some_of(ids, *count))
        }
    })
}
