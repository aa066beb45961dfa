//! Runs a case file's statements. One that could change the network, and is not understood, is refused.

use super::expression::{self, Matrix, Variables};
use super::statements::{CONTINUATION, Statement};
use crate::grid::error::{GridError, LineFault};
use crate::grid::import::{check_size, excerpt};

/// What `idx_bus`, `idx_brch` and `idx_gen` return, as far as a power flow reads: four bus kinds,
/// then each matrix's columns from 1.
const BUS_KINDS: &str = "PQ PV REF NONE";
const BUS_COLUMNS: &str = "BUS_I BUS_TYPE PD QD GS BS BUS_AREA VM VA BASE_KV ZONE VMAX VMIN";
const BRANCH_COLUMNS: &str = "F_BUS T_BUS BR_R BR_X BR_B RATE_A RATE_B RATE_C TAP SHIFT BR_STATUS";
const GENERATOR_COLUMNS: &str = "GEN_BUS PG QG QMAX QMIN VG MBASE GEN_STATUS PMAX PMIN";

/// The fields of the case that a power flow reads.
const FIELDS: [&str; 8] =
    ["baseMVA", "bus", "gen", "branch", "dcline", "steady_load", "generation_growth", "star_bus"];

/// What a case file leaves behind.
pub struct Fields {
    /// By their bare names.
    pub matrices: Variables,
    pub bus_names: Vec<String>,
    /// The lines of the statements that changed a matrix after it was written out.
    pub conversions: Vec<usize>,
}

pub fn run(statements: &[Statement]) -> Result<Fields, GridError> {
    let has_struct = statements.iter().any(|statement| statement.text.starts_with("mpc."));
    let mut script = Script { prefix: if has_struct { "mpc." } else { "" }.into(), ..Script::default() };
    let mut statements = statements.iter();
    let mut open_ifs = 0usize;
    while let Some(statement) = statements.next() {
        let text = statement.text.trim();
        match keyword(text) {
            "function" if script.variables.is_empty() => script.declare(text),
            "clc" | "format" => {}
            "clear" | "close" if script.variables.is_empty() => {}
            "define_constants" => script.define_constants(),
            "if" => match script.scalar(&text["if".len()..]).ok_or_else(|| unsupported(statement))? {
                0.0 => skip_block(&mut statements)?,
                _ => open_ifs += 1,
            },
            "end" | "endif" if open_ifs > 0 => open_ifs -= 1,
            "end" | "endfunction" | "return" => break,
            _ => script.assign(statement)?,
        }
    }
    let Script { mut variables, prefix, bus_names, conversions } = script;
    let field =
        |name: &str| variables.remove(&format!("{prefix}{name}")).map(|matrix| (name.to_owned(), matrix));
    Ok(Fields { matrices: FIELDS.into_iter().filter_map(field).collect(), bus_names, conversions })
}

fn keyword(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

fn unsupported(statement: &Statement) -> GridError {
    LineFault::Unsupported(excerpt(&statement.text)).at(statement.line)
}

/// Passes over the body of an `if` whose condition is false.
fn skip_block<'a>(statements: &mut impl Iterator<Item = &'a Statement>) -> Result<(), GridError> {
    for statement in statements {
        match keyword(statement.text.trim()) {
            "end" | "endif" => break,
            "if" | "else" | "elseif" | "for" | "while" | "switch" | "try" => {
                return Err(unsupported(statement));
            }
            _ => {}
        }
    }
    Ok(())
}

#[derive(Default)]
struct Script {
    variables: Variables,
    /// What stands before a field's name: the struct and a dot, or nothing in version 1.
    prefix: String,
    bus_names: Vec<String>,
    conversions: Vec<usize>,
}

impl Script {
    fn declare(&mut self, header: &str) {
        if let Some((outputs, _)) = header["function".len()..].split_once('=') {
            let output = outputs.trim_matches(|c: char| c.is_whitespace() || "[]".contains(c));
            self.prefix = if output.contains([',', ' ']) { String::new() } else { format!("{output}.") };
        }
    }

    fn define_constants(&mut self) {
        for names in [BUS_KINDS, BUS_COLUMNS, BRANCH_COLUMNS, GENERATOR_COLUMNS] {
            self.variables.extend(numbered(names).map(|(name, value)| (name.to_owned(), value)));
        }
    }

    fn scalar(&self, text: &str) -> Option<f64> {
        expression::evaluate(text, &self.variables)?.as_scalar()
    }

    fn assign(&mut self, statement: &Statement) -> Result<(), GridError> {
        let (left, right) = statement.text.split_once('=').ok_or_else(|| unsupported(statement))?;
        let (left, right) = (left.trim(), right.trim());
        let name = left.split('(').next().unwrap_or_default().trim();
        if let Some(field) = name.strip_prefix(&self.prefix).filter(|_| !self.prefix.is_empty())
            && !FIELDS.contains(&field)
        {
            if field == "bus_name" {
                self.bus_names.clone_from(&statement.strings);
            }
            // Costs and areas do not enter a power flow.
            return Ok(());
        }
        let rows = right.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if name.strip_prefix(&self.prefix) == Some("bus") {
            check_size(
                rows.unwrap_or_default().split([';', '\n']).filter(|row| !row.trim().is_empty()).count(),
            )?;
        }
        let value = match rows {
            Some(rows) => Some(self.literal(rows, statement.line)?),
            None => expression::evaluate(right, &self.variables),
        };
        let done = match value {
            _ if left.starts_with('[') => self.name_indices(left, right),
            Some(value) if name != left => {
                self.conversions.push(statement.line);
                self.overwrite(left, value)
            }
            Some(value) if keyword(name) == name.split('.').next().unwrap_or_default() => {
                self.variables.insert(name.to_owned(), value);
                Some(())
            }
            _ => None,
        };
        done.ok_or_else(|| unsupported(statement))
    }

    /// `[PQ, PV, ...] = idx_bus`, which binds by position.
    fn name_indices(&mut self, names: &str, function: &str) -> Option<()> {
        let lists: &[&str] = match function.trim_end_matches("()") {
            "idx_bus" => &[BUS_KINDS, BUS_COLUMNS],
            "idx_brch" => &[BRANCH_COLUMNS],
            "idx_gen" => &[GENERATOR_COLUMNS],
            _ => return None,
        };
        let values = lists.iter().flat_map(|list| numbered(list)).map(|(_, value)| value);
        self.variables.extend(cells(names.trim_matches(['[', ']'])).map(str::to_owned).zip(values));
        Some(())
    }

    fn overwrite(&mut self, target: &str, value: Matrix) -> Option<()> {
        let (name, selection) = expression::select(target, &self.variables)?;
        let same_shape = (value.columns, value.values.len()) == (selection.columns, selection.elements.len());
        (same_shape || value.as_scalar().is_some()).then_some(())?;
        let name = name.to_owned();
        let matrix = self.variables.get_mut(&name)?;
        for (&element, &value) in selection.elements.iter().zip(value.values.iter().cycle()) {
            matrix.values[element] = value;
        }
        Some(())
    }

    fn literal(&self, rows: &str, mut line: usize) -> Result<Matrix, GridError> {
        let mut matrix = Matrix::default();
        for row in rows.split_inclusive([';', '\n']) {
            let before = matrix.values.len();
            for cell in cells(row) {
                let value = cell.parse().ok().or_else(|| self.scalar(cell));
                matrix.values.push(value.ok_or_else(|| LineFault::BadValue(excerpt(cell)).at(line))?);
            }
            let found = matrix.values.len() - before;
            if found > 0 {
                if before > 0 && found != matrix.columns {
                    return Err(LineFault::RowLength { found, needed: matrix.columns }.at(line));
                }
                matrix.columns = found;
                matrix.lines.push(line);
            }
            line += row.matches(['\n', CONTINUATION]).count();
        }
        Ok(matrix)
    }
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|cell| !cell.is_empty())
}

fn numbered(names: &str) -> impl Iterator<Item = (&str, Matrix)> {
    names.split(' ').zip(1..).map(|(name, number)| (name, Matrix::scalar(f64::from(number))))
}
