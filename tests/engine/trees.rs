use crate::support::{assert_near, seeded};
use losslab::learn::boosting::{BoostSettings, Boosted, Loss};
use losslab::learn::tree::binning::{Binned, Binner};
use losslab::learn::tree::grower::{Grower, TreeSettings};
use losslab::learn::tree::routing::Leaves;
use losslab::numeric::random::generator;
use losslab::numeric::stats::mean;
use proptest::prelude::*;
use rand::RngExt;

/// Grows a tree from lists of rows, by trying every split. Returns each leaf's rows and value.
fn naive_tree(
    data: &Binned,
    gradients: &[i32],
    rows: Vec<usize>,
    settings: TreeSettings,
) -> Vec<(Vec<usize>, f64)> {
    let sum = |rows: &[usize]| rows.iter().map(|&row| f64::from(gradients[row])).sum::<f64>();
    let score = |rows: &[usize]| sum(rows).powi(2) / (rows.len() as f64 + settings.penalty);
    let mut leaves = vec![(rows, 0)];
    while leaves.len() < settings.max_leaves {
        let mut best = None;
        for (index, (rows, depth)) in
            leaves.iter().enumerate().filter(|(_, leaf)| leaf.1 < settings.max_depth)
        {
            for (column, &bins) in data.columns.iter().zip(&data.bin_counts) {
                for (last, missing_left) in
                    (1..bins).flat_map(|last| [(last as u8, true), (last as u8, false)])
                {
                    let goes_left = |bin: u8| if bin == 0 { missing_left } else { bin <= last };
                    let sides: (Vec<_>, Vec<_>) =
                        rows.iter().partition(|&&row| goes_left(column.as_flattened()[row]));
                    let gain = score(&sides.0) + score(&sides.1) - score(rows);
                    let allowed = sides.0.len().min(sides.1.len()) >= settings.min_leaf_rows as usize;
                    if allowed && gain > best.as_ref().map_or(0.0, |&(gain, _, _, _)| gain) {
                        best = Some((gain, index, depth + 1, sides));
                    }
                }
            }
        }
        let Some((_, index, depth, (left, right))) = best else { break };
        leaves[index] = (left, depth);
        leaves.push((right, depth));
    }
    leaves
        .into_iter()
        .map(|(rows, _)| (sum(&rows) / (rows.len() as f64 + settings.penalty), rows))
        .map(|(value, rows)| (rows, value))
        .collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_grower_agrees_with_an_exhaustive_search(
        seed: u64, rows in 20..400usize, features in 1..11usize, max_bins in prop::sample::select(vec![2, 9, 255]),
        max_leaves in 2..9usize, max_depth in 1..6usize, min_leaf_rows in 1..9u32, penalty in 0.0..3.0,
    ) {
        let mut random = generator(seed);
        let mut cell = |_| if random.random_bool(0.1) { f32::NAN } else { random.random() };
        let columns: Vec<Vec<f32>> = (0..features).map(|_| (0..rows).map(&mut cell).collect()).collect();
        let data = Binner::fit(columns.iter().map(Vec::as_slice), max_bins).bin(&columns, rows);
        let gradients: Vec<i32> = (0..rows).map(|_| random.random_range(-500_000..500_000)).collect();
        let in_bag: Vec<usize> = (0..rows).filter(|_| random.random_bool(0.7)).collect();
        let mut bag = vec![0u64; rows.div_ceil(64)];
        in_bag.iter().for_each(|row| bag[row / 64] |= 1 << (row % 64));

        let settings = TreeSettings { max_leaves, max_depth, min_leaf_rows, min_split_rows: 2, penalty };
        let mut grower = Grower::new(&data, settings);
        // The first tree leaves used buffers behind.
        grower.grow(&vec![7; rows], 1.0, &bag);
        let tree = grower.grow(&gradients, 1.0, &bag);
        let naive = naive_tree(&data, &gradients, in_bag, settings);
        prop_assert_eq!(tree.values.len(), naive.len());
        for (rows, value) in naive {
            for row in rows {
                assert_near(tree.values[usize::from(grower.leaves.of_rows()[row])].into(), value, 0.1);
            }
        }
        let mut routed = Leaves::new(&data);
        tree.route(&data, &mut routed);
        prop_assert_eq!(routed.of_rows(), grower.leaves.of_rows());
    }
}

const SETTINGS: BoostSettings = BoostSettings {
    max_trees: 300,
    learning_rate: 0.1,
    subsample: 1.0,
    max_bins: 255,
    loss: Loss::Squared,
    patience: 20,
    exact: false,
    tree: TreeSettings { max_leaves: 2, max_depth: 1, min_leaf_rows: 1, min_split_rows: 2, penalty: 0.0 },
};

/// Two groups of rows, whose targets are 0 and 10.
fn step(rows: usize) -> ([Vec<f32>; 1], Vec<f32>) {
    let column: Vec<f32> = (0..rows).map(|row| (row % 2) as f32).collect();
    let target = column.iter().map(|x| 10.0 * x).collect();
    ([column], target)
}

#[test]
fn each_tree_removes_the_learning_rate_of_the_residual() {
    let (columns, target) = step(100);
    let model = Boosted::fit(&columns, &target, 100, &BoostSettings { max_trees: 7, ..SETTINGS }, 1);
    assert_near(model.predict(&columns, 100)[1].into(), 10.0 - 5.0 * 0.9f64.powi(7), 1e-4);
}

#[test]
fn huber_loss_resists_outliers_that_move_squared_loss() {
    let (columns, mut target) = step(1000);
    let mut random = generator(1);
    target.iter_mut().for_each(|value| *value += random.random_range(-0.5..0.5));
    target.iter_mut().step_by(40).for_each(|value| *value += 100.0);
    let at_zero = |loss| {
        Boosted::fit(&columns, &target, 1000, &BoostSettings { loss, subsample: 0.5, ..SETTINGS }, 1)
            .predict(&columns, 1000)[0]
    };
    assert!(at_zero(Loss::Squared) > 4.0);
    assert!(at_zero(Loss::Huber(1.5)).abs() < 0.15);
}

#[test]
fn stopping_rows_end_the_fit_and_are_not_trained_on() {
    let (columns, mut target) = step(200);
    // The stopping rows are best fitted half way: after 7 trees, since 0.9⁷ is nearest to a half.
    target[100..].iter_mut().for_each(|value| *value = 2.5 + *value / 2.0);
    let model = Boosted::fit(&columns, &target, 100, &SETTINGS, 1);
    assert_eq!(model.tree_count(), 7);
    assert_near(mean(model.predict(&columns, 200).into_iter().map(f64::from)), 5.0, 1e-5);
}
