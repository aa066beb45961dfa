//! Months, the lists, the crews' findings and the workbook.

use super::{file_of, monthly_rows, run, run_rows};
use crate::support::{assert_near, job, joined, list, number, shared, simulated_rows};
use calamine::{Data, Reader};
use futures::executor::block_on;
use losslab::report::export::Export;
use losslab::run::{Packed, RunError, Runner, Serial, Stage, Task};
use losslab::study::job::StudyResult;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// A theft from May, an early reading, a theft throughout, a rate that is absurd from September, one
/// high December, a late reading, and a theft that ends.
fn faults(area: u32, month: u32) -> f64 {
    match (area, month) {
        (1, 5..) | (2, 6) | (5, 12) | (6, 4) | (7, 3..=6) => 6.0,
        (2, 7) | (6, 3) => -6.0,
        (3, _) => 9.0,
        (4, 9..) => 60.0,
        _ => 0.0,
    }
}

/// Each entry's ID, reason and first period, by ID.
fn entries(file: &Value, name: &str) -> Vec<String> {
    let mut found: Vec<String> = list(&file[name])
        .iter()
        .map(|entry| ["id", "reason", "since"].map(|key| entry[key].as_str().unwrap_or("")).join(" "))
        .collect();
    found.sort();
    found
}

#[test]
fn a_lasting_rise_is_told_from_an_early_reading() {
    let rows = monthly_rows(1..=12, faults);
    let result = run_rows("#/areas", &rows);
    let file = file_of(&result);
    assert_eq!(
        entries(&file, "crew_list"),
        ["0001 lasting_rise 2025-05", "0003 steady_excess 2025-01", "0004 lasting_rise 2025-09"]
    );
    assert_eq!(
        entries(&file, "desk_list")[..3],
        ["0002 early_reading 2025-06", "0004 too_large 2025-09", "0006 early_reading 2025-03"]
    );
    assert!(entries(&file, "watch_list").contains(&"0005 undecided 2025-12".into()));
    let excess = (4..12).map(|row| {
        (number(&file["rows"][row]["measured"]) - number(&file["rows"][row]["expected"])) / 100.0
            * rows[row + 1][3].parse::<f64>().unwrap()
    });
    assert_near(
        number(&list(&file["crew_list"]).iter().find(|entry| entry["id"] == "0001").unwrap()["excess_kwh"]),
        excess.sum(),
        1e-6,
    );
    assert!(result.fold_of_row.chunks(12).all(|folds| folds.iter().all(|&fold| fold == folds[0])));
    assert!(
        list(&file["reinforce_list"]).len() > 10
            && list(&file["reinforce_list"]).is_sorted_by_key(|entry| -number(&entry["excess_kwh"]) as i64)
    );
}

#[test]
fn a_new_theft_a_gap_in_one_and_a_shift_of_a_whole_unit_each_get_their_due() {
    let crew = |months, fault: fn(u32, u32) -> f64| {
        entries(&file_of(&run_rows("#/areas", &monthly_rows(months, fault))), "crew_list")
    };
    assert!(
        crew(1..=2, |area, month| 7.0 * f64::from(area == 9 && month == 2))
            .contains(&"0009 above_range 2025-02".into())
    );
    assert_eq!(
        crew(1..=12, |area, month| 20.0 * f64::from(area == 9 && month >= 5 && month != 11)),
        ["0009 lasting_rise 2025-05"]
    );
    assert_eq!(
        crew(1..=12, |area, month| 25.0 * f64::from(area == 9 && month == 12)),
        ["0009 above_range 2025-12"]
    );
    assert_eq!(crew(1..=12, |area, month| 2.5 * f64::from(area % 2 == 0 && month >= 11)), [""; 0]);
}

#[test]
fn a_finding_that_is_not_known_word_for_word_changes_nothing() {
    let rows = monthly_rows(1..=1, |area, _| 12.0 * f64::from(area <= 3));
    let findings = "Area ID,Finding\n1,Theft not found\n2,Nothing checked - gate locked\n3,\"Theft suspected, no access\"\n";
    let file = file_of(
        &run("#/areas", &[("t", joined(&rows, ",").as_bytes()), ("f", findings.as_bytes())]).unwrap(),
    );
    assert_eq!(entries(&file, "visited_list"), ["0001 cleared 2025-01"]);
    assert_eq!(file["id_issues"][0]["ids"], serde_json::json!(["2", "3"]));
}

#[test]
fn a_group_s_rate_is_its_lost_energy_over_its_supplied_energy() {
    let rows = monthly_rows(1..=3, faults);
    let file = file_of(&run_rows("#/areas", &rows));
    let rate = |column: usize, label: &Value| {
        let sum = |energy: usize| {
            rows[1..]
                .iter()
                .filter(|row| *label == row[column])
                .map(|row| row[energy].parse::<f64>().unwrap())
                .sum::<f64>()
        };
        100.0 * (1.0 - sum(4) / sum(3))
    };
    assert_eq!((list(&file["units"]).len(), list(&file["trend"]).len()), (2, 3));
    list(&file["units"])
        .iter()
        .for_each(|unit| assert_near(number(&unit["rate"]), rate(1, &unit["name"]), 1e-8));
    list(&file["trend"])
        .iter()
        .for_each(|month| assert_near(number(&month["rate"]), rate(2, &month["period"]), 1e-8));
}

#[test]
fn the_shared_months_give_a_list_that_is_mostly_theft_and_holds_most_thefts() {
    let [Some(monthly), Some(assets), Some(truth)] =
        ["monthly", "assets", "monthly.truth"].map(|name| shared(&format!("areas/{name}.csv")))
    else {
        return;
    };
    let (truth, file) =
        (String::from_utf8(truth).unwrap(), file_of(&run("#/", &[("m", &monthly), ("a", &assets)]).unwrap()));
    let thefts = truth
        .lines()
        .rev()
        .map(|line| line.split(',').collect::<Vec<_>>())
        .filter(|cells| cells[3] == "theft");
    let starts: BTreeMap<&str, &str> = thefts.map(|cells| (cells[0], cells[1])).collect();
    let crew = list(&file["crew_list"]);
    let found: Vec<bool> =
        crew.iter().filter_map(|entry| Some(entry["since"] == *starts.get(entry["id"].as_str()?)?)).collect();
    let on_time = found.iter().filter(|&&is_right| is_right).count();
    eprintln!(
        "{} thefts of {} on a list of {}, {on_time} with the right month",
        found.len(),
        starts.len(),
        crew.len()
    );
    assert!(
        10 * found.len() >= 9 * starts.len()
            && 100 * found.len() >= 85 * crew.len()
            && 10 * on_time >= 9 * found.len()
    );
}

#[test]
fn a_region_where_heavy_loss_is_the_norm_is_studied() {
    for is_heavy in [|_| true, |area: u32| area % 2 == 1 && area < 100] {
        let mut rows =
            monthly_rows(1..=1, |area, _| if is_heavy(area) { 35.0 + f64::from(area % 17) } else { 0.0 });
        rows.iter_mut()
            .zip(0..)
            .skip(1)
            .filter(|pair| is_heavy(pair.1))
            .for_each(|(row, _)| row[1] = "Hills".into());
        assert!(
            list(&file_of(&run_rows("#/areas", &rows))["rows"])
                .iter()
                .all(|row| row["verdict"] != "abnormal")
        );
    }
}

#[test]
fn thefts_in_a_sixth_of_the_areas_do_not_widen_the_ranges() {
    let widths = [0.0, 7.0].map(|stolen| {
        let mut rows = simulated_rows(1200, 6);
        rows[1..]
            .iter_mut()
            .step_by(6)
            .for_each(|row| row[4] = (row[4].parse::<f64>().unwrap() + stolen).to_string());
        let result = run_rows("#/areas", &rows);
        result.forecasts.iter().map(|forecast| forecast.sd).sum::<f64>()
    });
    assert!(widths[1] < 1.1 * widths[0], "{widths:?}");
}

/// Runs in turn, and notes each stage that has work.
#[derive(Default)]
struct Watched(RefCell<Vec<Stage>>);

impl Runner for Watched {
    async fn map<T: Task>(
        &self,
        stage: Stage,
        input: &Packed<T::Input>,
        tasks: Vec<T>,
    ) -> Result<Vec<T::Output>, RunError> {
        self.0.borrow_mut().push(stage);
        Serial.map(stage, input, tasks).await
    }
}

#[test]
fn a_setting_of_the_verdicts_trains_nothing_and_gives_what_a_fresh_run_does() {
    let sample = |settings: &str| job(&format!("#/areas?sample=city&{settings}"), &[]).unwrap();
    let first = block_on(sample("").run(&Serial)).unwrap();
    for (settings, trains) in
        [("width=3.5&qualified=6&top=4&price=0.1&abnormal=41", false), ("abnormal=12", true)]
    {
        let runner = Watched::default();
        let StudyResult::Areas(again) =
            block_on(sample(settings).run_after(&runner, &sample(""), &first)).unwrap()
        else {
            panic!()
        };
        assert_eq!(runner.0.borrow().contains(&Stage::CrossValidate), trains);
        assert_eq!(file_of(&again), file_of(&run(&format!("#/areas?sample=city&{settings}"), &[]).unwrap()));
    }
}

#[test]
fn the_top_visits_are_counted_for_each_unit() {
    let rows = monthly_rows(1..=1, |area, _| if area <= 10 { 12.0 } else { 0.0 });
    let [all, top] =
        ["#/areas", "#/areas?top=2"].map(|address| file_of(&run_rows(address, &rows))["crew_list"].clone());
    let first_two = |unit: &str| {
        list(&all)
            .iter()
            .filter(|entry| entry["unit"] == unit)
            .take(2)
            .all(|entry| list(&top).contains(entry))
    };
    assert!(list(&all).len() >= 10 && list(&top).len() == 4 && first_two("East") && first_two("West"));
}

/// The workbook of that table as a crew returns it, with a finding for each area on the visit list.
fn with_findings(rows: &[Vec<String>], finding: impl Fn(&str) -> &'static str) -> String {
    let bytes = Export::Workbook.run(&StudyResult::Areas(run_rows("#/areas", rows))).unwrap().to_vec();
    let sheet = calamine::Xlsx::new(std::io::Cursor::new(bytes)).unwrap().worksheet_range("Visit").unwrap();
    let mut cells: Vec<Vec<String>> =
        sheet.rows().map(|row| row.iter().map(Data::to_string).collect()).collect();
    cells[1..].iter_mut().for_each(|row| *row.last_mut().unwrap() = finding(&row[0]).into());
    joined(&cells, ";")
}

#[test]
fn a_cleared_area_returns_only_if_its_loss_rises_again() {
    // Areas 1 to 4 rise in May. Then 1 stays as it is, 2 rises again, 3 is mended and 4 is not.
    let fault = |area, month| match (area, month) {
        (2, 10..) => 14.0,
        (3, 9..) => 0.0,
        (1..=4, 5..) => 7.0,
        _ => 0.0,
    };
    let findings =
        with_findings(&monthly_rows(1..=8, fault), |id| if id <= "0002" { "cleared" } else { "Theft found" });
    let after = |months| {
        file_of(
            &run(
                "#/areas",
                &[
                    ("visits.csv", findings.as_bytes()),
                    ("table.csv", joined(&monthly_rows(months, fault), ",").as_bytes()),
                ],
            )
            .unwrap(),
        )
    };
    assert_eq!(
        (entries(&after(1..=8), "crew_list").len(), entries(&after(1..=8), "visited_list").len()),
        (0, 4)
    );
    assert_eq!(
        entries(&after(1..=12), "crew_list"),
        ["0002 rose_after_visit 2025-10", "0004 rose_after_visit 2025-09"]
    );
    let one_month = entries(&after(12..=12), "crew_list");
    assert_eq!(one_month[..2], ["0002 rose_after_visit 2025-12", "0004 rose_after_visit 2025-12"]);
}
