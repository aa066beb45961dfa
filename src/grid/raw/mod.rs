//! Reads PSS/E's RAW format, revisions 30 to 35. Fields are counted from 0.

mod converters;
mod equipment;
mod facts;
mod record;
mod sections;
mod transformers;

use super::error::GridError;
use super::formats::Format;
use super::import::{Draft, Imported};
use record::Record;
use sections::File;

/// Whether the text starts with a header, two titles and, soon after, a bus with its name in quotes.
pub fn is_case(text: &str) -> bool {
    let mut lines = sections::lines(text);
    let is_header = |header: Record| {
        header.fields.len() <= 6 && ["0", "1"].contains(&header.text(0)) && header.number(1).is_ok()
    };
    let is_bus = |(line, text): (usize, &str)| {
        let record = Record::split(line, text);
        text.contains('\'') && record.number(0).is_ok() && record.number(2).is_ok()
    };
    lines.next().is_some_and(|(line, text)| is_header(Record::split(line, text)))
        && lines.take(40).any(is_bus)
}

pub fn read(text: &str) -> Result<Imported, GridError> {
    let file = File::split(text)?;
    let mut draft = Draft::new(file.base_mva);
    for add in [equipment::add, transformers::add, converters::add, facts::add] {
        add(&file, &mut draft)?;
    }
    equipment::settle_generators_on_load_buses(&mut draft);
    Ok(draft.finish(Format::Raw { revision: file.revision }))
}
