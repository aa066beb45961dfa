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
        Role::Id => tr!("Area ID"),
        Role::Name => tr!("Area name"),
        Role::Period => tr!("Period"),
        Role::Unit => tr!("Unit"),
        Role::Rate => tr!("Loss rate"),
        Role::Target => tr!("Value to predict"),
        Role::Supplied => tr!("Energy supplied"),
        Role::Generated => tr!("Energy generated"),
        Role::Sold => tr!("Energy sold"),
        Role::Unmetered => tr!("Unmetered energy"),
        Role::Lost => tr!("Energy lost"),
        Role::Feature => tr!("Feature"),
        Role::Category => tr!("Category"),
        Role::Ignore => tr!("Left out"),
    }
}

pub fn why_unused(why: Unused) -> &'static str {
    match why {
        Unused::GivesAnswerAway => tr!("it would give the answer away"),
        Unused::Identifier => tr!("it names or counts rows"),
        Unused::FreeText => tr!("it is text with too many different values"),
        Unused::Constant => tr!("it does not vary"),
        Unused::Empty => tr!("it is empty"),
        Unused::Chosen => tr!("it is set to be"),
    }
}

pub fn why_skipped(why: OddRow) -> &'static str {
    match why {
        OddRow::Title => tr!("A title or a note"),
        OddRow::Total => tr!("A total"),
        OddRow::RepeatedHeader => tr!("The header again"),
        OddRow::Remark => tr!("A remark"),
        OddRow::OtherTable => tr!("Part of another table"),
    }
}

pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => tr!("Number"),
        Kind::Text => tr!("Text"),
        Kind::Date => tr!("Date"),
    }
}

pub fn values(column: &ColumnProfile) -> String {
    let plain = |value: f64| if value.fract() == 0.0 { fixed(value, 0) } else { significant(value) };
    match (column.extremes, column.different) {
        (Some((least, most)), _) => trf!("{} to {}", plain(least), plain(most)),
        (None, 0) => ABSENT.into(),
        (None, different) if different <= column.examples.len() => column.examples.join(", "),
        (None, different) => trf!(
            "{}, … ({} values)",
            column.examples[..2.min(column.examples.len())].join(", "),
            count(different)
        ),
    }
}

/// The two choices that everything else rests on.
pub fn outline(result: &AreaResult) -> String {
    let id = result
        .rows
        .id_column
        .as_ref()
        .map_or(tr!("No column is an ID, so rows are numbered").into(), |name| {
            trf!("The ID is {}", quoted(name))
        });
    let from_energy = result
        .reading
        .notes
        .iter()
        .find_map(|note| if let Note::RateFromEnergy { columns } = note { Some(columns) } else { None });
    let target = match (from_energy, &result.assessment) {
        (Some(columns), _) => {
            trf!("the loss rate is worked out from {}", list(columns.iter().map(quoted), tr!("and")))
        }
        (None, Some(_)) => trf!("the loss rate is {}", quoted(&result.target_name)),
        (None, None) => trf!("the value to predict is {}", quoted(&result.target_name)),
    };
    trf!("{id}, and {target}.")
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
            trf!("Left out of the features, since {}: {}.", why_unused(why), some_of(&names, names.len()))
        })
    });
    let unknown = result.assessment.iter().filter_map(|found| {
        Note::ids(
            IdIssue::OnlyInJoined,
            tr!("the findings"),
            found.lists.unknown_ids.iter().map(String::as_str),
        )
    });
    let others = result.reading.notes.iter().cloned().chain(unknown).filter_map(|found| note(&found));
    let no_unit = (result.supplied.is_some() && !result.is_in_kwh())
        .then(|| tr!("The energy has no unit in its header, so it is given in the file’s own units.").into());
    others.chain(left_out).chain(no_unit).collect()
}

/// Whether rows may be missing from the study, or counted twice.
pub fn has_id_issues(result: &AreaResult) -> bool {
    result.reading.notes.iter().any(|note| matches!(note, Note::Ids { .. }))
        || result.assessment.as_ref().is_some_and(|found| !found.lists.unknown_ids.is_empty())
}

fn some_of(names: &[String], total: usize) -> String {
    let more = (total > NAMED_IDS).then(|| trf!("{} more", count(total - NAMED_IDS)));
    list(names.iter().take(NAMED_IDS).cloned().chain(more), tr!("and"))
}

fn note(note: &Note) -> Option<String> {
    Some(match note {
        Note::RateFromEnergy { .. } => return None,
        Note::Unreadable { column, count, first } => trf!(
            "In {}, took {} with no number as missing, such as {} on line {}.",
            quoted(column),
            counted(*count, tr!("cell")),
            quoted(&first.text),
            first.line
        ),
        Note::Zeros { column, count } => trf!(
            "In {}, took {} as missing, since no area has none.",
            quoted(column),
            counted(*count, tr!("zero"))
        ),
        Note::Fractions { column } => {
            trf!("{} holds fractions, so 0.045 was read as 4.5\u{a0}%.", quoted(column))
        }
        Note::FilledDown { column } => {
            trf!("{} has merged cells, so an empty one took the value above it.", quoted(column))
        }
        Note::Months { count } => {
            trf!("The columns for {} became a row for each.", counted(*count, tr!("month")))
        }
        Note::Stacked { parts } => {
            trf!("Stacked {}.", some_of(&parts.iter().map(quoted).collect::<Vec<_>>(), parts.len()))
        }
        Note::Qualified { scope } => {
            trf!("The IDs start again for each {}, so that is now a part of them.", quoted(scope))
        }
        Note::PartsAsPeriods { labels } => trf!(
            "The files or sheets are of the same areas, so each is a period: {}.",
            some_of(labels, labels.len())
        ),
        Note::Joined { part, matched } => {
            trf!("Joined {} by ID to {}.", quoted(part), counted(*matched, tr!("row")))
        }
        Note::UnusedSheet { part } => trf!("Did not use the sheet {}.", quoted(part)),
        Note::NoSuchColumn { column } => {
            trf!("The address gives a role to {}, which this table does not have.", quoted(column))
        }
        Note::Ids { issue, part, count, ids } => {
            let (found, part) = (counted(*count, tr!("ID")), quoted(part));
            let issue = match issue {
                IdIssue::Repeated => {
                    trf!("{found} duplicated, in more than one row for the same period, with every row kept")
                }
                IdIssue::RepeatedInJoined => {
                    trf!("{found} duplicated in {part}, where values that differ count as missing")
                }
                IdIssue::NotInJoined => {
                    trf!("{found} unmatched, with no row in {part}, whose columns count as missing for them")
                }
                IdIssue::OnlyInJoined => trf!("{found} unmatched, only in {part}"),
                IdIssue::UnknownFinding => trf!(
                    "{found} in {part} with a finding that is neither “Cleared”, “Theft found” nor “Meter fault”, and so is not used"
                ),
            };
            trf!("{issue}: {}.", some_of(ids, *count))
        }
    })
}
