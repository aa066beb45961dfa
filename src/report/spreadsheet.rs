//! CSV that a spreadsheet opens as it is meant.

/// Tells a spreadsheet that the text is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn writer() -> csv::Writer<Vec<u8>> {
    csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK))
}

/// An apostrophe keeps a spreadsheet from running text as a formula. One that splits cells at
/// semicolons or tabs would start a cell after each, so those places get one too.
pub fn inert(text: &str) -> String {
    let starts_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let parts = text.split_inclusive([';', '\t', '\r', '\n']);
    parts.flat_map(|part| [if starts_formula(part) { "'" } else { "" }, part]).collect()
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_text_becomes_a_formula() {
        let found = ["=1+1", "@a", "-x", "a;=b", "DT-7"].map(inert);
        assert_eq!(found, ["'=1+1", "'@a", "'-x", "a;'=b", "DT-7"]);
    }
}
