use crate::support::assert_near;
use losslab::learn::features::Feature;
use losslab::learn::trend::{Evaluation, Trend};
use losslab::numeric::random::generator;
use rand::RngExt;

/// Fits 2 ln a − ln b + (1 for level 1), where b is within a tenth of a, with a few gross errors.
fn evaluate(a: f32, b: f32, level: f32) -> (f64, f64) {
    let (mut random, mut columns, mut target) = (generator(1), [vec![], vec![], vec![]], vec![]);
    for row in 0..4000 {
        let a = random.random_range(0.0..4.0f32).exp();
        let values = [a, a * random.random_range(-0.1..0.1f32).exp(), (row % 2) as f32];
        columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
        let error = random.random_range(-0.05..0.05) + if row % 31 == 0 { 20.0 } else { 0.0 };
        target.push(f64::from(2.0 * a.ln() - values[1].ln() + values[2]) + error);
    }
    let features = columns
        .into_iter()
        .zip([None, None, Some(2)])
        .map(|(values, levels)| Feature { values: values.into(), levels });
    let features: Vec<Feature> = features.collect();
    let trend = Trend::fit(&features.iter().collect::<Vec<_>>(), &(0..4000).collect::<Vec<_>>(), &target);
    let Evaluation { values, doubts } = trend.evaluate(&mut [vec![a], vec![b], vec![level]], 1);
    (values[0], doubts[0])
}

#[test]
fn recovers_a_power_law_and_an_offset_despite_outliers() {
    assert_near(evaluate(30.0, 30.0, 0.0).0, 30f64.ln(), 0.02);
    assert_near(evaluate(2.0, 2.0, 1.0).0, 2f64.ln() + 1.0, 0.02);
}

#[test]
fn infers_a_missing_feature_from_the_others_and_doubts_it() {
    let (value, doubt) = evaluate(f32::NAN, 40.0, 0.0);
    assert_near(value, 40f64.ln(), 0.03);
    // A slope of 2 on a uniform error of ±0.1.
    assert_near(doubt, 4.0 * 0.2f64.powi(2) / 12.0, 0.004);
    assert_eq!(evaluate(40.0, 40.0, 0.0).1, 0.0);
}

#[test]
fn levels_off_far_outside_the_data() {
    assert_eq!(evaluate(1e6, 50.0, 0.0), evaluate(1e30, 50.0, 0.0));
    assert!(evaluate(0.0, -5.0, f32::NAN).0.is_finite());
}
