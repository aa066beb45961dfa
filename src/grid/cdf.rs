//! Reads the IEEE Common Data Format of 1973, whose values stand in fixed columns.

use super::case::{Branch, Bus, BusKind, Generator, USUAL_BAND, band_or_usual, positive};
use super::error::{GridError, LineFault};
use super::formats::Format;
use super::import::steps::StepKind;
use super::import::{Draft, Imported, check_size, checked, fortran_number, whole};
use std::ops::RangeInclusive;

const BUS_HEADING: &str = "BUS DATA FOLLOW";
const BRANCH_HEADING: &str = "BRANCH DATA FOLLOW";
/// The columns between fields, counted from 1. Text in one means that a line has slipped.
const TITLE_GAPS: [usize; 2] = [31, 38];
const BUS_GAPS: [usize; 5] = [5, 24, 27, 76, 84];
const BRANCH_GAPS: [usize; 4] = [5, 10, 18, 76];

fn starts_with(line: &str, heading: &str) -> bool {
    line.trim_start().get(..heading.len()).is_some_and(|start| start.eq_ignore_ascii_case(heading))
}

pub fn is_case(text: &str) -> bool {
    text.lines().take(20).any(|line| starts_with(line, BUS_HEADING))
}

pub fn read(text: &str) -> Result<Imported, GridError> {
    let lines: Vec<(usize, &str)> =
        (1..).zip(text.lines()).filter(|line| !line.1.trim().is_empty()).collect();
    let (heading, buses) = section(&lines, BUS_HEADING)?;
    let title = Card::new(lines[heading.saturating_sub(1)], &TITLE_GAPS)?;
    // The year stands next to the base, and would pass for it in a title that has slipped.
    let is_base = |base: f64| base > 0.0 && !(1900.0..2100.0).contains(&base);
    let base_mva = checked(title.number(32..=37)?, title.line, is_base)?;
    check_size(buses.len())?;
    let mut draft = Draft::new(base_mva);
    for &line in buses {
        add_bus(&Card::new(line, &BUS_GAPS)?, &mut draft)?;
    }
    for &line in section(&lines, BRANCH_HEADING)?.1 {
        add_branch(&Card::new(line, &BRANCH_GAPS)?, &mut draft)?;
    }
    Ok(draft.finish(Format::Cdf))
}

type Line<'a> = (usize, &'a str);

/// The index of a section's heading, and its lines.
fn section<'a>(lines: &'a [Line<'a>], heading: &str) -> Result<(usize, &'a [Line<'a>]), GridError> {
    let cut_short = || LineFault::CutShort.at(lines.last().map_or(1, |line| line.0));
    let start = lines.iter().position(|line| starts_with(line.1, heading));
    let start =
        start.ok_or_else(|| if heading == BUS_HEADING { GridError::UnknownFormat } else { cut_short() })?;
    let count =
        lines[start + 1..].iter().position(|line| starts_with(line.1, "-999")).ok_or_else(cut_short)?;
    Ok((start, &lines[start + 1..][..count]))
}

struct Card {
    line: usize,
    characters: Vec<char>,
}

impl Card {
    fn new((line, text): Line, gaps: &[usize]) -> Result<Self, GridError> {
        let card = Self { line, characters: text.chars().collect() };
        let has_slipped = gaps.iter().any(|&gap| !card.text(gap..=gap).is_empty());
        if has_slipped { Err(LineFault::OutOfColumns.at(line)) } else { Ok(card) }
    }

    fn text(&self, columns: RangeInclusive<usize>) -> String {
        let part: String = self.characters.iter().take(*columns.end()).skip(columns.start() - 1).collect();
        part.trim().into()
    }

    /// A blank field is zero.
    fn number(&self, columns: RangeInclusive<usize>) -> Result<f64, GridError> {
        match self.text(columns) {
            text if text.is_empty() => Ok(0.0),
            text if text.contains(char::is_whitespace) => Err(LineFault::OutOfColumns.at(self.line)),
            text => fortran_number(&text, self.line),
        }
    }

    fn whole(&self, columns: RangeInclusive<usize>, range: RangeInclusive<u32>) -> Result<u32, GridError> {
        whole(self.number(columns)?, self.line, range)
    }
}

fn add_bus(card: &Card, draft: &mut Draft) -> Result<(), GridError> {
    let (number, code) = (card.whole(1..=4, 1..=9999)?, card.whole(25..=26, 0..=3)?);
    let (most, least, base_mva) = (card.number(91..=98)?, card.number(99..=106)?, draft.case.base_mva);
    let kind = [BusKind::Load, BusKind::Load, BusKind::Generator, BusKind::Slack][code as usize];
    let bus = Bus {
        number,
        name: card.text(6..=17),
        kind,
        voltage: card.number(28..=33)?,
        angle_degrees: card.number(34..=40)?,
        p_load: card.number(41..=49)?,
        q_load: card.number(50..=59)?,
        base_kv: card.number(77..=83)?,
        g_shunt: card.number(107..=114)? * base_mva,
        b_shunt: card.number(115..=122)? * base_mva,
        // On a bus of type 1, the two limits are voltages.
        band: if code == 1 { band_or_usual(least, most) } else { USUAL_BAND },
        ..Bus::default()
    };
    let bus = draft.add_bus(bus, card.line)?;
    let (p, q) = (card.number(60..=67)?, card.number(68..=75)?);
    if kind == BusKind::Load && (p, q) == (0.0, 0.0) {
        return Ok(());
    }
    let (q_min, q_max) = match kind {
        BusKind::Load => (q, q),
        _ if (least, most) != (0.0, 0.0) => (checked(least, card.line, |least| least <= most)?, most),
        _ => (f64::NEG_INFINITY, f64::INFINITY),
    };
    if kind == BusKind::Generator && q_max.is_infinite() {
        draft.steps.note(StepKind::NoReactiveLimits, card.line);
    }
    let is_remote = kind != BusKind::Load && ![0.0, number.into()].contains(&card.number(124..=127)?);
    if is_remote {
        draft.steps.note(StepKind::RemoteControl, card.line);
    }
    let set_voltage =
        positive(card.number(85..=90)?).filter(|_| !is_remote).unwrap_or(draft.saved_voltage(bus));
    let generator =
        Generator { bus, p, q, q_max, q_min, set_voltage, in_service: true, ..Generator::default() };
    draft.case.generators.push(generator);
    Ok(())
}

fn add_branch(card: &Card, draft: &mut Draft) -> Result<(), GridError> {
    let end = |columns| draft.bus_index(card.whole(columns, 1..=9999)?, card.line);
    let code = card.whole(19..=19, 0..=4)?;
    let ratio = checked(card.number(77..=82)?, card.line, |ratio| ratio >= 0.0)?;
    let branch = Branch {
        from: end(1..=4)?,
        to: end(6..=9)?,
        circuit: card.text(17..=17).replace('0', ""),
        resistance: card.number(20..=29)?,
        reactance: card.number(30..=40)?,
        charging: card.number(41..=50)?,
        rating: positive(card.number(51..=55)?),
        tap: positive(ratio).or((code > 0).then_some(1.0)),
        shift_degrees: card.number(84..=90)?,
        in_service: true,
        ..Branch::default()
    };
    draft.case.branches.push(branch);
    match code {
        2 | 3 => draft.steps.note(StepKind::FrozenTap, card.line),
        4 => draft.steps.note(StepKind::FrozenPhaseShifter, card.line),
        _ => {}
    }
    Ok(())
}
