//! Files that are stacked, and files that are joined.

use super::{Rows, content, question, read_all, values};
use crate::support::{joined, simulated_rows};
use losslab::table::Table;
use losslab::table::choices::Choices;
use losslab::table::error::{Question, TableError};
use losslab::table::notes::{IdIssue, Note};

fn read_files(files: &[(&str, Rows)]) -> Result<Table, TableError> {
    let texts: Vec<String> = files.iter().map(|file| joined(&file.1, ",")).collect();
    read_all(
        &files.iter().zip(&texts).map(|(file, text)| (file.0, text.as_bytes())).collect::<Vec<_>>(),
        &Choices::default(),
    )
}

fn columns(rows: &[Vec<String>], kept: &[usize]) -> Rows {
    rows.iter().map(|row| kept.iter().map(|&index| row[index].clone()).collect()).collect()
}

fn id_issues(table: &Table) -> Vec<(IdIssue, String)> {
    table
        .reading
        .notes
        .iter()
        .filter_map(|note| {
            if let Note::Ids { issue, ids, .. } = note { Some((*issue, ids.join(" "))) } else { None }
        })
        .collect()
}

#[test]
fn files_with_the_same_columns_are_stacked_whatever_their_order_units_and_zeros() {
    let rows = simulated_rows(60, 1);
    let mut second = columns(&[&rows[..1], &rows[31..]].concat(), &[4, 3, 2, 1, 0]);
    second[0][3] = "LINE LENGTH (km)".into();
    for row in &mut second[1..] {
        (row[3], row[4]) = (
            format!("{:.4}", row[3].parse::<f64>().unwrap() / 1000.0),
            row[4].trim_start_matches('0').into(),
        );
    }
    assert_eq!(
        content(&read_files(&[("east.csv", rows[..31].into()), ("west.csv", second)]).unwrap()),
        values(joined(&rows, ","))
    );
}

#[test]
fn files_of_the_same_areas_take_their_months_from_their_names() {
    let table = read_files(&[
        ("losses_2025-12.csv", simulated_rows(40, 1)),
        ("losses_2025-02.csv", simulated_rows(40, 2)),
    ])
    .unwrap();
    assert_eq!(
        table.rows.history_of(0).into_iter().map(|row| table.rows.period(row).unwrap()).collect::<Vec<_>>(),
        ["2025-02", "2025-12"]
    );
    assert_eq!(id_issues(&table), []);
}

#[test]
fn assets_are_joined_by_id_in_either_order_and_odd_ids_are_reported() {
    let mut rows = simulated_rows(40, 1);
    let (losses, mut assets) = (columns(&rows, &[0, 3, 4]), columns(&rows, &[0, 1, 2]));
    assets[1..].reverse();
    assets[0][0] = "DT code".into();
    assets[1][0] = "00099".into();
    assets.push(vec!["00001".into(), "5".into(), rows[1][2].clone()]);
    (rows[1][1], rows[40][1], rows[40][2]) = Default::default();
    for files in [[("a", losses.clone()), ("b", assets.clone())], [("b", assets), ("a", losses)]] {
        let table = read_files(&files).unwrap();
        assert_eq!(content(&table), values(joined(&rows, ",")));
        assert_eq!(
            id_issues(&table),
            [
                (IdIssue::NotInJoined, "00040".into()),
                (IdIssue::OnlyInJoined, "00099".into()),
                (IdIssue::RepeatedInJoined, "00001".into())
            ]
        );
    }
}

#[test]
fn a_repeated_id_is_kept_and_reported() {
    let mut rows = simulated_rows(40, 1);
    rows.push(rows[5].clone());
    let table = read_files(&[("a", rows)]).unwrap();
    assert_eq!((table.rows.areas[40], id_issues(&table)), (4, vec![(IdIssue::Repeated, "00005".into())]));
}

#[test]
fn files_that_do_not_belong_together_say_why() {
    let rows = simulated_rows(40, 1);
    let mut strangers = columns(&rows, &[0, 1]);
    strangers[1..].iter_mut().for_each(|row| row[0].insert(0, 'X'));
    let mut energies = rows.clone();
    energies[0][4] = "Energy lost (MWh)".into();
    let error = |other: Rows| read_files(&[("a", rows.clone()), ("b", other)]).err().unwrap();
    assert!(matches!(error(strangers), TableError::CannotJoin { other, .. } if other.1[0] == "X00001"));
    assert!(matches!(error(energies), TableError::CannotStack { .. }));
    assert_eq!(error(Vec::new()), TableError::In("b".into(), TableError::Empty.into()));
}

#[test]
fn units_that_each_number_their_own_areas_are_not_periods() {
    let files = [("East.csv", simulated_rows(40, 1)), ("West.csv", simulated_rows(40, 2))];
    let table = read_files(&files).unwrap();
    assert_eq!(
        (table.rows.area_count(), table.rows.ids.get(40), table.rows.periods.is_none()),
        (80, "West / 00001", true)
    );
    let mut one_file: Rows = [&files[0].1[..], &files[1].1[1..]].concat();
    one_file
        .iter_mut()
        .enumerate()
        .for_each(|(row, cells)| cells.push(["Feeder", "East", "West"][row.div_ceil(40)].into()));
    assert_eq!(content(&read_files(&[("a", one_file)]).unwrap()), content(&table));
}

#[test]
fn months_with_no_year_are_put_in_order_or_asked_about() {
    let months = |names: &str| {
        read_files(&names.split(' ').map(|name| (name, simulated_rows(40, 1))).collect::<Vec<_>>())
    };
    assert_eq!(
        months("dec jan nov").unwrap().rows.periods.unwrap().labels.iter().collect::<Vec<_>>(),
        ["11", "12", "01"]
    );
    assert_eq!(question(months("apr aug dec feb jan jul jun mar may nov oct sep")), Question::FirstMonth);
}
