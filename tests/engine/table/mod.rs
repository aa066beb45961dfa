mod containers;
mod layouts;
mod meaning;
mod several;
mod styles;

use crate::support::joined;
use losslab::table::choices::{Choices, Role};
use losslab::table::error::{Question, TableError};
use losslab::table::notes::Unused;
use losslab::table::{self, Table};

type Rows = Vec<Vec<String>>;

fn read_all(files: &[(&str, &[u8])], choices: &Choices) -> Result<Table, TableError> {
    table::read(files, choices, &|_| {})
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Table, TableError> {
    read_all(&[("file", bytes.as_ref())], &Choices::default())
}

fn read_rows(rows: &Rows, roles: &[(Role, &str)]) -> Result<Table, TableError> {
    let roles = roles.iter().map(|&(role, name)| (role, name.into())).collect();
    read_all(&[("file", joined(rows, ",").as_bytes())], &Choices { roles, ..Choices::default() })
}

/// All that a study depends on, in a form in which NaN equals NaN.
fn content(table: &Table) -> String {
    let features: Vec<_> =
        table.features.iter().filter(|feature| feature.varies()).map(|feature| &feature.values).collect();
    format!(
        "{:?}",
        (&table.rows.ids, &table.rows.periods, &table.target.values, &table.target.supplied, features)
    )
}

fn values(bytes: impl AsRef<[u8]>) -> String {
    content(&read(bytes).unwrap())
}

fn question(outcome: Result<Table, TableError>) -> Question {
    match outcome {
        Err(TableError::Question(question, _)) => question,
        other => panic!("no question, but {:?}", other.err()),
    }
}

fn left_out(table: &Table) -> Vec<(&str, Unused)> {
    table
        .reading
        .columns
        .iter()
        .filter_map(|column| Some((column.name.as_str(), column.role?.err()?)))
        .collect()
}

/// Adds a column made from each row's number, energy supplied and rate.
fn add(rows: &mut Rows, name: &str, cell: impl Fn(usize, f64, f64) -> String) {
    rows[0].push(name.into());
    for (index, row) in rows.iter_mut().enumerate().skip(1) {
        row.push(cell(index, row[3].parse().unwrap(), row[4].parse().unwrap()));
    }
}
