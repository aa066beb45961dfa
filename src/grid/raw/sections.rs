//! Splits a RAW file into its sections, whose order depends on the revision.

use super::record::Record;
use crate::grid::error::{Equipment, GridError, LineFault};
use crate::grid::import::{check_size, checked};
use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::RangeInclusive;

pub const REVISIONS: RangeInclusive<u32> = 30..=35;
/// A multi-terminal link may have 20 buses and 20 lines.
const MOST_DC_PARTS: u32 = 50;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Bus,
    Load,
    FixedShunt,
    Generator,
    Line,
    Switch,
    Transformer,
    Area,
    TwoTerminalDc,
    VscDc,
    Correction,
    MultiTerminalDc,
    /// Line groups, zones, transfers and owners, none of which enters a power flow.
    Bookkeeping,
    Facts,
    SwitchedShunt,
    UserModel,
    InductionMachine,
    Substation,
}

/// Each section with the revisions that have it in this place.
const ORDER: [(Section, RangeInclusive<u32>); 22] = [
    (Section::Bus, REVISIONS),
    (Section::Load, REVISIONS),
    (Section::FixedShunt, 31..=35),
    (Section::Generator, REVISIONS),
    (Section::Line, REVISIONS),
    (Section::Switch, 34..=35),
    (Section::Transformer, REVISIONS),
    (Section::Area, REVISIONS),
    (Section::TwoTerminalDc, REVISIONS),
    (Section::VscDc, REVISIONS),
    (Section::SwitchedShunt, 30..=30),
    (Section::Correction, REVISIONS),
    (Section::MultiTerminalDc, REVISIONS),
    (Section::Bookkeeping, REVISIONS),
    (Section::Bookkeeping, REVISIONS),
    (Section::Bookkeeping, REVISIONS),
    (Section::Bookkeeping, REVISIONS),
    (Section::Facts, REVISIONS),
    (Section::SwitchedShunt, 31..=35),
    (Section::UserModel, 32..=35),
    (Section::InductionMachine, 33..=35),
    (Section::Substation, 34..=35),
];

/// The records of one device.
pub type Entry<'a> = Vec<Record<'a>>;

pub struct File<'a> {
    pub revision: u32,
    pub base_mva: f64,
    sections: BTreeMap<Section, Vec<Entry<'a>>>,
}

/// With their numbers, from the header on, and without the lines that name columns.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered = (1..).zip(text.lines());
    numbered.filter(|line| !line.1.trim_start().starts_with("@!")).skip_while(|line| line.1.trim().is_empty())
}

impl<'a> File<'a> {
    pub fn split(text: &'a str) -> Result<Self, GridError> {
        let mut lines = lines(text);
        let (line, first) = lines.next().ok_or(GridError::UnknownFormat)?;
        let header = Record::split(line, first);
        if header.code(0, 0, 0..=1)? == 1 {
            return Err(LineFault::Equipment(Equipment::ChangeCase).at(line));
        }
        let base_mva = checked(header.number_or(1, 100.0)?, line, |base| base > 0.0)?;
        // Two lines of title follow the header.
        let records = lines.skip(2).map(|(line, text)| Record::split(line, text)).peekable();
        let mut reader = Reader { records, last_line: text.lines().count() };
        let revision = match header.count(2)? {
            0 => unstated_revision(first, reader.peek()),
            stated => stated,
        };
        if !REVISIONS.contains(&revision) {
            return Err(LineFault::Revision(revision).at(line));
        }
        if revision >= 34 {
            reader.skip_solver_settings();
        }
        let mut sections = BTreeMap::new();
        for (section, _) in ORDER.into_iter().filter(|(_, revisions)| revisions.contains(&revision)) {
            sections.insert(section, reader.section(section, revision)?);
            check_size(sections[&Section::Bus].len())?;
        }
        Ok(Self { revision, base_mva, sections })
    }

    pub fn entries(&self, section: Section) -> &[Entry<'a>] {
        self.sections.get(&section).map_or(&[], Vec::as_slice)
    }

    /// Of a section whose devices take a line each.
    pub fn records(&self, section: Section) -> impl Iterator<Item = &Record<'a>> {
        self.entries(section).iter().map(|entry| &entry[0])
    }
}

/// Up to revision 30, only the header's comment names it, as in `PSS/E-30.0`. Failing that, the
/// first bus tells: up to there it had eleven values.
fn unstated_revision(header: &str, first_bus: Option<&Record>) -> u32 {
    let after_name = header.split_once("PSS").map_or("", |parts| parts.1);
    let digits = after_name.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    let named = digits.and_then(|digits| digits.parse().ok()).filter(|revision| (20..40).contains(revision));
    named.unwrap_or(if first_bus.is_some_and(|bus| (10..=11).contains(&bus.fields.len())) { 30 } else { 33 })
}

struct Reader<I: Iterator> {
    records: Peekable<I>,
    last_line: usize,
}

impl<'a, I: Iterator<Item = Record<'a>>> Reader<I> {
    /// The next record that is not blank.
    fn peek(&mut self) -> Option<&Record<'a>> {
        while self.records.next_if(|record| record.fields.is_empty()).is_some() {}
        self.records.peek()
    }

    fn next(&mut self) -> Result<Record<'a>, GridError> {
        self.records.next().ok_or(LineFault::CutShort.at(self.last_line))
    }

    fn skip_solver_settings(&mut self) {
        while self.peek().is_some_and(|record| record.text(0).starts_with(char::is_alphabetic)) {
            self.records.next();
        }
        if self.peek().is_some_and(ends_section) {
            self.records.next();
        }
    }

    fn section(&mut self, section: Section, revision: u32) -> Result<Vec<Entry<'a>>, GridError> {
        let mut entries = Vec::new();
        loop {
            match self.peek() {
                // Many programs stop before the sections that revision 32 and later added.
                None if section >= Section::UserModel && entries.is_empty() => return Ok(entries),
                Some(record) if record.fields.len() == 1 && record.text(0).eq_ignore_ascii_case("Q") => {
                    return Ok(entries);
                }
                _ => {}
            }
            let first = self.next()?;
            match section {
                _ if ends_section(&first) => return Ok(entries),
                Section::UserModel => return Err(LineFault::Equipment(Equipment::UserModel).at(first.line)),
                Section::Substation => return Ok(vec![vec![first]]),
                _ => entries.push(self.entry(first, section, revision)?),
            }
        }
    }

    fn entry(&mut self, first: Record<'a>, section: Section, revision: u32) -> Result<Entry<'a>, GridError> {
        let more = match section {
            Section::Transformer => 3 + u32::from(first.count(2)? != 0),
            Section::TwoTerminalDc | Section::VscDc => 2,
            Section::MultiTerminalDc => {
                (1..=3).map(|field| first.code(field, 0, 0..=MOST_DC_PARTS)).sum::<Result<_, _>>()?
            }
            _ => 0,
        };
        let mut entry = vec![first];
        for _ in 0..more {
            entry.push(self.next()?);
        }
        // From revision 34, a table has six points to a line, and ends with a point of zeros.
        let goes_on = |record: &Record| {
            let last_point = record.fields.iter().rev().take(3);
            record.fields.len() >= 18 && last_point.into_iter().any(|field| field.parse() != Ok(0.0))
        };
        while section == Section::Correction && revision >= 34 && entry.last().is_some_and(goes_on) {
            entry.push(self.next()?);
        }
        Ok(entry)
    }
}

fn ends_section(record: &Record) -> bool {
    record.text(0) == "0"
}
