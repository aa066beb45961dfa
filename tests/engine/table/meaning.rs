//! Which column is the ID, the rate and a feature.

use super::{add, left_out, question, read, read_all, read_rows};
use crate::support::{assert_near, joined, simulated_rows};
use losslab::table::choices::{Choices, RateScale, Role};
use losslab::table::error::{Question, TableError};
use losslab::table::notes::Unused;

#[test]
fn columns_that_give_the_answer_away_are_left_out_whatever_their_name() {
    let mut rows = simulated_rows(80, 1);
    add(&mut rows, "Billed energy", |index, _, _| (index % 7).to_string());
    add(&mut rows, "Abgabe", |_, supply, rate| format!("{:.3}", supply * (1.0 - rate / 100.0)));
    add(&mut rows, "Wirkungsgrad", |_, _, rate| format!("{:.2}", 100.0 - rate));
    add(&mut rows, "Stufe", |_, _, rate| if rate > 6.0 { "hoch" } else { "gut" }.into());
    add(&mut rows, "Alarm", |_, _, rate| if rate > 7.0 { "1" } else { "" }.into());
    add(&mut rows, "Last month (%)", |index, _, rate| (rate + (index % 3) as f64).to_string());
    add(&mut rows, "Inspector", |index, _, _| format!("seen by {index}"));
    add(&mut rows, "Voltage", |_, _, _| "400".into());
    add(&mut rows, "Terrain", |index, _, _| ["Flat", "hill", "HILL.", ""][index % 4].into());
    let table = read_rows(&rows, &[]).unwrap();
    let giveaways = rows[0][5..11].iter().map(|name| (name.as_str(), Unused::GivesAnswerAway));
    assert_eq!(
        left_out(&table),
        giveaways
            .skip(1)
            .chain([("Inspector", Unused::FreeText), ("Voltage", Unused::Constant)])
            .collect::<Vec<_>>()
    );
    let terrain = table.features.iter().find_map(|feature| feature.info.levels.as_ref()).unwrap();
    assert_eq!(terrain.iter().collect::<Vec<_>>(), ["hill", "Flat"]);
    assert!(table.features.iter().all(|feature| feature.info.name != "Billed energy"));
}

#[test]
fn two_kinds_of_area_with_far_apart_rates_are_no_giveaway() {
    let mut rows = simulated_rows(80, 1);
    rows[1..30].iter_mut().for_each(|row| row[4].insert(0, '3'));
    add(&mut rows, "Kind", |index, _, _| if index < 30 { "rural" } else { "urban" }.into());
    assert_eq!(left_out(&read_rows(&rows, &[]).unwrap()), []);
}

#[test]
fn the_rate_is_worked_out_from_energies_in_different_units() {
    let mut rows = simulated_rows(40, 1);
    let rates = read_rows(&rows, &[]).unwrap().target.values;
    add(&mut rows, "Rooftop export (kWh)", |index, _, _| {
        if index % 2 == 0 { (index * 100).to_string() } else { String::new() }
    });
    let entering = |index: usize, supply: f64| {
        1000.0 * supply + if index.is_multiple_of(2) { 100.0 * index as f64 } else { 0.0 }
    };
    add(&mut rows, "Energy sold (kWh)", |index, supply, rate| {
        format!("{:.4}", entering(index, supply) * (1.0 - rate / 100.0))
    });
    rows[0][4] = "Theoretical loss rate".into();
    let table = read_rows(&rows, &[]).unwrap();
    table.target.values.iter().zip(&rates).for_each(|(&found, &rate)| assert_near(found, rate, 1e-6));
    assert_eq!(table.target.supplied.unwrap().values[1], entering(2, rows[2][3].parse().unwrap()));
    assert_eq!(table.features.len(), 4);
    rows[0][6] = "Energy sold".into();
    assert!(matches!(read_rows(&rows, &[]), Err(TableError::UnitsDisagree { .. })));
}

#[test]
fn the_usual_names_of_the_energies_are_known_in_three_languages() {
    let headers = [
        "DT code,Division,Month,Input Energy (MU),Billed Energy (MU)",
        "台区编号,供电所,统计月份,供入电量,供出电量",
        "TRAFO,REGIONAL,MES,ENERGIA INJETADA,ENERGIA FATURADA",
        "transformer,sub-division,date,total_energy_supplied_kwh,total_energy_sold_kwh",
    ];
    for header in headers {
        let table = read(format!("{header}\n01,East,2025-01,200,190\n02,West,2025-01,400,360\n")).unwrap();
        let roles: Vec<Role> =
            table.reading.columns.iter().map(|column| column.role.unwrap().unwrap()).collect();
        assert_eq!(
            (roles, table.target.values.to_vec()),
            (vec![Role::Id, Role::Unit, Role::Period, Role::Supplied, Role::Sold], vec![5.0, 10.0]),
            "{header}"
        );
    }
}

#[test]
fn fractions_give_exactly_the_percentages() {
    let mut rows = simulated_rows(40, 1);
    let rates = read_rows(&rows, &[]).unwrap().target.values;
    rows[1..].iter_mut().zip(&rates).for_each(|(row, rate)| row[4] = format!("{:.4}", rate / 100.0));
    for (name, first) in [
        ("loss_rate", rows[1][4].clone()),
        ("Loss %", rows[1][4].clone()),
        ("Loss %", format!("{}%", rates[0])),
    ] {
        (rows[0][4], rows[1][4]) = (name.into(), first);
        assert_eq!(read_rows(&rows, &[]).unwrap().target.values, rates);
    }
}

#[test]
fn rates_below_one_under_a_percent_header_are_asked_about() {
    let text = "ID,Length,Loss (%)\na,1,0.45\nb,2,0.52\n";
    assert!(matches!(question(read(text)), Question::Scale(found) if found.cells == ["0.45", "0.52"]));
    let rate = |rates| {
        read_all(&[("", text.as_bytes())], &Choices { rates: Some(rates), ..Choices::default() })
            .unwrap()
            .target
            .values[0]
    };
    assert_eq!([RateScale::Percent, RateScale::Fraction].map(rate), [0.45, 45.0]);
}

#[test]
fn an_id_is_found_by_its_name_or_its_look_and_is_never_a_feature() {
    type Look = fn(usize) -> String;
    let looks: [(&str, Look); 5] = [
        ("DT code", |index| (index * 7919 % 1000).to_string()),
        ("Kennung", |index| format!("{:05}", index * 7919 % 1000)),
        ("Station", |index| format!("K-{index}")),
        ("Nummer", |index| (1000 + 3 * index).to_string()),
        ("Ort", |index| (50_000 + index * 7919 % 1000).to_string()),
    ];
    for (name, id) in looks {
        let mut rows = simulated_rows(120, 1);
        rows.iter_mut()
            .enumerate()
            .for_each(|(index, row)| row[0] = if index == 0 { name.into() } else { id(index) });
        add(&mut rows, "Area", |index, _, _| ["Urban", "Rural"][index % 2].into());
        add(&mut rows, "Feeder", |index, _, _| format!("F{}", index % 25));
        add(&mut rows, "No.", |index, _, _| index.to_string());
        let table = read_rows(&rows, &[]).unwrap();
        assert_eq!((table.rows.id_column.unwrap().as_str(), table.features.len()), (name, 5));
    }
    let mut rows = simulated_rows(60, 1);
    add(&mut rows, "Meter ID", |index, _, _| format!("M{index}"));
    rows[2][0] = rows[1][0].clone();
    assert_eq!(read_rows(&rows, &[]).unwrap().rows.id_column.unwrap(), "Area ID");
}

#[test]
fn an_unclear_rate_is_asked_for_and_the_answer_is_used() {
    let mut rows = simulated_rows(40, 1);
    assert_eq!(question(read_rows(&rows, &[(Role::Target, "x")])), Question::Unknown("x".into()));
    let mut asked = |name: &str| {
        rows[0][4] = name.into();
        question(read_rows(&rows, &[]))
    };
    assert!(matches!(asked("Loss"), Question::RateOrEnergy(_)));
    for name in ["Loss rate (target)", "理论线损率", "No-load loss %", "Technical loss (%)"] {
        assert!(matches!(asked(name), Question::QualifiedRate(found) if found.column == name));
    }
    assert_eq!([asked("Billing efficiency (%)"), asked("Verlust")], [Question::NoRate, Question::NoRate]);
    assert_eq!(
        [Role::Rate, Role::Target].map(|role| read_rows(&rows, &[(role, "verlust")]).unwrap().target.is_rate),
        [true, false]
    );
    rows[0][4] = "Loss rate 2024".into();
    add(&mut rows, "Loss rate 2025", |_, _, rate| rate.to_string());
    assert!(
        matches!(question(read_rows(&rows, &[])), Question::Which(Role::Rate, found) if found.len() == 2)
    );
}

#[test]
fn a_rate_that_the_energies_contradict_is_asked_about() {
    let mut rows = simulated_rows(40, 1);
    add(&mut rows, "Energy sold (MWh)", |_, supply, _| format!("{:.4}", 0.8 * supply));
    assert!(matches!(question(read_rows(&rows, &[])), Question::RatesDisagree { .. }));
    assert_eq!(read_rows(&rows, &[(Role::Ignore, "Line loss rate (%)")]).unwrap().target.values[0], 20.0);
    assert_eq!(
        read_rows(&rows, &[(Role::Rate, "Line loss rate (%)")]).unwrap().target.values[0],
        rows[1][4].parse::<f64>().unwrap()
    );
}

#[test]
fn a_chosen_role_overrides_the_reader() {
    let mut rows = simulated_rows(40, 1);
    add(&mut rows, "Status", |index, _, _| (index % 3).to_string());
    add(&mut rows, "Commissioned", |index, _, _| format!("{}-07-01", 1980 + index % 20));
    let table = read_rows(&rows, &[(Role::Category, "status"), (Role::Ignore, "Load rate (%)")]).unwrap();
    let feature = |name: &str| table.features.iter().find(|feature| feature.info.name == name);
    assert!(feature("Status").unwrap().info.levels.is_some() && feature("Load rate (%)").is_none());
    assert_eq!(feature("Commissioned").unwrap().values[0], 1981.5);
    assert!(read(joined(&rows, ",")).unwrap().features.iter().all(|feature| feature.info.name != "Status"));
}

#[test]
fn a_percentage_that_is_a_part_of_the_rate_is_left_out_whatever_its_name() {
    let mut rows = simulated_rows(200, 1);
    add(&mut rows, "Diebstahl (%)", |index, _, _| if index % 15 == 0 { "8" } else { "0.1" }.into());
    add(&mut rows, "Industry (%)", |index, _, _| (index * 7 % 5).to_string());
    rows.iter_mut()
        .step_by(15)
        .skip(1)
        .for_each(|row| row[4] = (row[4].parse::<f64>().unwrap() + 8.0).to_string());
    assert_eq!(left_out(&read_rows(&rows, &[]).unwrap()), [("Diebstahl (%)", Unused::GivesAnswerAway)]);
}

#[test]
fn each_further_energy_is_added_left_out_or_asked_about() {
    let with = |supplied: &str, extra: &str| {
        vec![
            ["ID", supplied, "Sold (kWh)", extra].map(String::from).into(),
            ["a", "1000", "900", "50"].map(String::from).into(),
            ["b", "2000", "1800", "100"].map(String::from).into(),
        ]
    };
    let rate = |extra: &str, roles: &[(Role, &str)]| {
        read_rows(&with("Supplied (kWh)", extra), roles).unwrap().target.values[0]
    };
    for name in ["Energia Injetada GD (kWh)", "Solar generation (kWh)"] {
        assert_near(rate(name, &[]), 150.0 / 10.5, 1e-9);
    }
    assert_eq!(
        [rate("其中:光伏上网电量", &[]), rate("Unmetered", &[(Role::Unmetered, "Unmetered")])],
        [10.0, 5.0]
    );
    assert!(matches!(question(read_rows(&with("Supplied (kWh)", "Unmetered"), &[])), Question::Unmetered(_)));
    assert!(matches!(
        read_rows(&with("Input Energy (kVAh)", "x"), &[]),
        Err(TableError::ApparentEnergy { .. })
    ));
}

#[test]
fn scaled_units_are_converted_and_rounded_ids_are_refused() {
    let table = read("ID,Supplied (mil kWh),线损率(‰)\na,2,45\nb,3,50\n").unwrap();
    assert_eq!((table.target.values[0], table.target.supplied.unwrap().values[0]), (4.5, 2000.0));
    assert!(matches!(
        read("Area ID,x,Loss rate\n1.10000E+15,1,4\n1.10001E+15,2,5\n"),
        Err(TableError::RoundedIds { .. })
    ));
}
