//! Splits MATLAB source into statements, without comments and with strings set aside.

use crate::grid::error::{GridError, LineFault};

/// Stands for the line break after `...`: a space to MATLAB, but still a line to count.
pub const CONTINUATION: char = '\x0c';

pub struct Statement {
    pub line: usize,
    /// Line breaks inside brackets are kept, since they end a matrix's rows.
    pub text: String,
    /// The contents of its strings, for each of which `text` has one quotation mark.
    pub strings: Vec<String>,
}

pub fn split(source: &str) -> Result<Vec<Statement>, GridError> {
    let mut splitter = Splitter::default();
    let mut block_comments = 0usize;
    for (index, line) in source.lines().enumerate() {
        match line.trim() {
            "%{" => block_comments += 1,
            "%}" => block_comments = block_comments.saturating_sub(1),
            _ => {}
        }
        splitter.read_line(index + 1, if block_comments > 0 { "" } else { line });
    }
    if splitter.depth > 0 {
        return Err(LineFault::Unclosed.at(splitter.line));
    }
    splitter.finish_statement();
    Ok(splitter.statements)
}

#[derive(Default)]
struct Splitter {
    statements: Vec<Statement>,
    text: String,
    strings: Vec<String>,
    line: usize,
    depth: usize,
}

impl Splitter {
    fn read_line(&mut self, number: usize, line: &str) {
        // Most of a large case is rows of plain numbers.
        if self.depth > 0
            && line.bytes().all(|byte| byte.is_ascii_digit() || b" \t.-;e".contains(&byte))
            && !line.contains("...")
        {
            self.text.push_str(line);
            return self.text.push('\n');
        }
        let mut quote = None;
        for (at, character) in line.char_indices() {
            if self.text.is_empty() {
                self.line = number;
            }
            match character {
                _ if quote == Some(character) => quote = None,
                _ if quote.is_some() => {
                    self.strings.last_mut().into_iter().for_each(|text| text.push(character))
                }
                '%' => break,
                '.' if line[at..].starts_with("...") => return self.text.push(CONTINUATION),
                // Straight after a value, an apostrophe transposes it.
                '\'' if line[..at].ends_with(|c: char| c.is_alphanumeric() || ")]}".contains(c)) => {
                    self.text.push(character);
                }
                '\'' | '"' => {
                    quote = Some(character);
                    // A doubled mark stands for itself.
                    match self.strings.last_mut().filter(|_| line[..at].ends_with(character)) {
                        Some(text) => text.push(character),
                        None => {
                            self.text.push('"');
                            self.strings.push(String::new());
                        }
                    }
                }
                ';' | ',' if self.depth == 0 => self.finish_statement(),
                _ if character.is_whitespace() && self.text.is_empty() => {}
                _ => {
                    self.depth += usize::from("([{".contains(character));
                    self.depth = self.depth.saturating_sub(usize::from(")]}".contains(character)));
                    self.text.push(character);
                }
            }
        }
        if self.depth == 0 { self.finish_statement() } else { self.text.push('\n') }
    }

    fn finish_statement(&mut self) {
        let (text, strings) = (std::mem::take(&mut self.text), std::mem::take(&mut self.strings));
        if !text.trim().is_empty() {
            self.statements.push(Statement { line: self.line, text, strings });
        }
    }
}
