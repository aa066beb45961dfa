//! Which column is the ID, the rate and a feature.

use crate::support::{assert_near, joined, simulated_rows};
use losslab::table::error::{TableError, TargetDoubt};
use losslab::table::notes::{Note, Unused};
use losslab::table::target::TargetChoice;
use losslab::table::{self, Table};

type Rows = Vec<Vec<String>>;

fn read(rows: &Rows, choice: TargetChoice) -> Result<Table, TableError> {
    table::read(joined(rows, ",").as_bytes(), &choice)
}

/// Adds a column made from each row's number, energy supplied and rate.
fn add(rows: &mut Rows, name: &str, cell: impl Fn(usize, f64, f64) -> String) {
    rows[0].push(name.into());
    for (index, row) in rows.iter_mut().enumerate().skip(1) {
        row.push(cell(index, row[3].parse().unwrap(), row[4].parse().unwrap()));
    }
}

fn left_out(table: &Table) -> Vec<(&str, Unused)> {
    table
        .notes
        .iter()
        .filter_map(|note| {
            if let Note::LeftOut { column, why } = note { Some((column.as_str(), *why)) } else { None }
        })
        .collect()
}

#[test]
fn columns_that_give_the_answer_away_are_left_out_whatever_their_name() {
    let mut rows = simulated_rows(80, 1);
    add(&mut rows, "Billed energy", |index, _, _| (index % 7).to_string());
    add(&mut rows, "Abgabe", |_, supply, rate| format!("{:.3}", supply * (1.0 - rate / 100.0)));
    add(&mut rows, "Efficiency", |_, _, rate| format!("{:.2}", 100.0 - rate));
    add(&mut rows, "Remark", |index, _, _| format!("seen by {index}"));
    add(&mut rows, "Voltage", |_, _, _| "400".into());
    add(&mut rows, "Region", |index, _, _| ["East", "west", "WEST", ""][index % 4].into());
    let table = read(&rows, TargetChoice::Find).unwrap();
    let giveaways = ["Billed energy", "Abgabe", "Efficiency"].map(|name| (name, Unused::GivesAnswerAway));
    assert_eq!(
        left_out(&table),
        [&giveaways[..], &[("Remark", Unused::FreeText), ("Voltage", Unused::Constant)]].concat()
    );
    let levels: Vec<_> = table.features.iter().map(|feature| feature.levels).collect();
    assert_eq!(levels, [None, None, None, Some(2)]);
}

#[test]
fn the_rate_is_worked_out_from_energies_in_different_units() {
    let mut rows = simulated_rows(40, 1);
    let rates = read(&rows, TargetChoice::Find).unwrap().target.values;
    add(
        &mut rows,
        "Rooftop export (kWh)",
        |index, _, _| if index % 2 == 0 { "5000".into() } else { String::new() },
    );
    let entering =
        |index: usize, supply: f64| 1000.0 * supply + if index.is_multiple_of(2) { 5000.0 } else { 0.0 };
    add(&mut rows, "Energy sold (kWh)", |index, supply, rate| {
        format!("{:.4}", entering(index, supply) * (1.0 - rate / 100.0))
    });
    rows[0][4] = "Theoretical loss rate".into();
    let table = read(&rows, TargetChoice::Find).unwrap();
    table.target.values.iter().zip(rates).for_each(|(&found, rate)| assert_near(found, rate, 1e-6));
    assert_eq!(table.target.supplied_kwh.as_ref().unwrap()[1], entering(2, rows[2][3].parse().unwrap()));
    assert_eq!(table.features.len(), 3);
}

#[test]
fn fractions_give_exactly_the_percentages() {
    let mut rows = simulated_rows(40, 1);
    let rates = read(&rows, TargetChoice::Find).unwrap().target.values;
    rows[1..].iter_mut().zip(&rates).for_each(|(row, rate)| row[4] = format!("{:.4}", rate / 100.0));
    for name in ["loss_rate", "Loss %"] {
        rows[0][4] = name.into();
        assert_eq!(read(&rows, TargetChoice::Find).unwrap().target.values, rates);
    }
}

#[test]
fn an_id_is_found_by_its_name_or_its_look_and_is_never_a_feature() {
    type Look = fn(usize) -> String;
    let looks: [(&str, Look); 4] = [
        ("DT code", |index| (index * 7919 % 1000).to_string()),
        ("Kennung", |index| format!("{:05}", index * 7919 % 1000)),
        ("Station", |index| format!("K-{index}")),
        ("Nummer", |index| (1000 + 3 * index).to_string()),
    ];
    for (name, id) in looks {
        let mut rows = simulated_rows(60, 1);
        rows.iter_mut()
            .enumerate()
            .for_each(|(index, row)| row[0] = if index == 0 { name.into() } else { id(index) });
        add(&mut rows, "Area", |index, _, _| ["Urban", "Rural"][index % 2].into());
        let table = read(&rows, TargetChoice::Find).unwrap();
        assert_eq!((table.ids.unwrap().0.as_str(), table.features.len()), (name, 4));
    }
}

#[test]
fn an_unclear_rate_is_asked_for_and_the_answer_is_used() {
    let doubt = |rows: &Rows, choice| match read(rows, choice) {
        Err(TableError::NeedsTarget { doubt, numeric }) if !numeric.contains(&"Area ID".into()) => doubt,
        _ => panic!("no question"),
    };
    let mut rows = simulated_rows(40, 1);
    assert_eq!(doubt(&rows, TargetChoice::Column("x".into())), TargetDoubt::Unknown("x".into()));
    rows[0][4] = "Loss".into();
    assert_eq!(doubt(&rows, TargetChoice::Find), TargetDoubt::RateOrEnergy("Loss".into()));
    rows[0][4] = "Verlust".into();
    assert_eq!(doubt(&rows, TargetChoice::Find), TargetDoubt::NoRate);
    assert!(read(&rows, TargetChoice::Rate("verlust".into())).unwrap().target.is_rate);
    assert!(!read(&rows, TargetChoice::Column("Verlust".into())).unwrap().target.is_rate);
    rows[0][4] = "Loss rate 2024".into();
    add(&mut rows, "Loss rate 2025", |_, _, rate| rate.to_string());
    assert_eq!(doubt(&rows, TargetChoice::Find), TargetDoubt::SeveralRates(rows[0][4..].into()));
}
