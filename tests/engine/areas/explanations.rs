//! Reasons, similar areas and what-ifs.

use super::{run, run_rows};
use crate::support::{assert_near, simulated_rows};
use losslab::report::areas::page::similar_rows;
use losslab::run::Task;
use losslab::study::areas::inspect::{Inspect, Inspection};
use losslab::study::areas::result::AreaResult;
use losslab::study::areas::verdict::Verdict;
use losslab::table::header::Quantity;

fn inspect(result: &AreaResult, row: usize) -> Inspection {
    Inspect::new(result, row).run(&result.kept.as_ref().unwrap().areas.unpack().unwrap()).unwrap()
}

#[test]
fn the_reasons_add_up_to_the_expectation_in_a_narrow_and_a_wide_table() {
    for noise_columns in [0, 30] {
        let mut rows = simulated_rows(400, 1);
        (rows[1][1], rows[2][2]) = ("3990".into(), String::new());
        for (index, row) in rows.iter_mut().enumerate() {
            row.extend((0..noise_columns).map(|column| {
                if index == 0 { format!("x{column}") } else { (index * index % (31 + column)).to_string() }
            }));
        }
        let result = run_rows("#/areas", &rows);
        for row in 0..3 {
            let reasons = inspect(&result, row).reasons.unwrap();
            assert_near(
                reasons.base + reasons.effects.iter().map(|effect| effect.1).sum::<f64>(),
                result.forecasts[row].expected,
                1e-9,
            );
            assert_eq!(reasons.effects.len(), if noise_columns == 0 { 3 } else { 8 });
        }
        let longest = inspect(&result, 0);
        assert!(
            longest.features[0].0.name == "Line length (m)" && longest.reasons.unwrap().effects[0].1 > 1.0
        );
    }
}

#[test]
fn a_what_if_never_raises_the_loss_nor_lowers_it_by_more_than_i_squared_r() {
    let (result, mut outside) = (run("#/areas?sample=city", &[]).unwrap(), [0, 0]);
    for row in (0..1434).step_by(41) {
        let (inspection, now) = (inspect(&result, row), result.forecasts[row].expected);
        for lever in &inspection.levers {
            assert!(
                lever.steps[0].expected <= now + 1e-9
                    && lever.steps.is_sorted_by(|a, b| a.expected >= b.expected)
            );
            for step in &lever.steps {
                let ratio = f64::from(step.value / lever.now);
                let least = match lever.info.quantity.unwrap() {
                    Quantity::Length => ratio,
                    Quantity::Section => 1.0 / ratio,
                    _ => 1.0 / (ratio * ratio),
                };
                assert!(step.expected >= 0.9999 * least * now);
                // The sample's thickest conductor is 240 mm².
                assert!(
                    step.leaves_the_data
                        || lever.info.quantity != Some(Quantity::Section)
                        || step.value <= 240.0
                );
                outside[usize::from(step.leaves_the_data)] += 1;
            }
        }
        let halved = inspection.levers.iter().find(|lever| lever.info.quantity == Some(Quantity::Length));
        assert!(halved.is_none_or(|lever| lever.steps[4].expected < 0.97 * now));
        let similar = similar_rows(&result, &inspection);
        assert!(
            similar.len() == 5
                && similar.iter().all(|&other| other != row
                    && matches!(result.verdict(other), Some(Verdict::Qualified | Verdict::HeavyLoss)))
        );
    }
    assert!(outside[0] > outside[1] && outside[1] > 0, "{outside:?}");
}
