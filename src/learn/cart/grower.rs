//! Grows a tree depth first. A node is the same range of every feature's sorted list.

use super::{Cart, Fork, Node};
use crate::learn::tree::grower::TreeSettings;
use crate::learn::tree::threshold_between;
use crate::numeric::random::Generator;
use crate::numeric::stats::median;
use rand::seq::SliceRandom;
use std::ops::Range;

/// A gain below this share of the node's score is rounding.
const LEAST_GAIN: f64 = 1e-9;

/// A row's target, and how many times it was drawn.
#[derive(Clone, Copy)]
pub struct Weighted {
    sum: f32,
    weight: f32,
}

impl Weighted {
    pub fn new(target: f32, draws: u32) -> Self {
        Self { sum: target * draws as f32, weight: draws as f32 }
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    value: f32,
    row: u32,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    sum: f64,
    weight: f64,
}

impl Totals {
    #[inline]
    fn with(self, row: Weighted) -> Self {
        Self { sum: self.sum + f64::from(row.sum), weight: self.weight + f64::from(row.weight) }
    }

    #[inline]
    fn without(self, part: Self) -> Self {
        Self { sum: self.sum - part.sum, weight: self.weight - part.weight }
    }
}

struct Pending {
    node: usize,
    places: Range<usize>,
    depth: usize,
    totals: Totals,
}

#[derive(Clone, Copy)]
struct Cut {
    feature: usize,
    left_rows: usize,
    left: Totals,
    score: f64,
}

/// Ignores the settings' limit on leaves. A missing value counts as its feature's median.
pub struct CartGrower<'a> {
    columns: &'a [Vec<f32>],
    settings: TreeSettings,
    medians: Vec<f32>,
    sorted: Vec<Vec<Entry>>,
    /// As `sorted`, but only the drawn rows, and grouped by node.
    lists: Vec<Vec<Entry>>,
    spill: Vec<Entry>,
    goes_left: Vec<bool>,
    /// The leaf value of each row that the last tree was fitted to, and NaN for the others.
    fitted: Vec<f32>,
}

impl<'a> CartGrower<'a> {
    /// Trees are fitted to rows among the first `training_rows`.
    pub fn new(columns: &'a [Vec<f32>], training_rows: usize, settings: TreeSettings) -> Self {
        let sort = |column: &Vec<f32>| {
            let values = column[..training_rows].iter().copied();
            let middle = median(values.clone().filter(|value| !value.is_nan()).map(f64::from)) as f32;
            let entry =
                |(value, row): (f32, u32)| Entry { value: if value.is_nan() { middle } else { value }, row };
            let mut entries: Vec<Entry> = values.zip(0..).map(entry).collect();
            entries.sort_by(|a, b| a.value.total_cmp(&b.value));
            (middle, entries)
        };
        let (medians, sorted): (Vec<f32>, Vec<Vec<Entry>>) = columns.iter().map(sort).unzip();
        let (spill, goes_left) = (vec![Entry::default(); training_rows], vec![false; training_rows]);
        Self {
            columns,
            settings,
            medians,
            lists: sorted.clone(),
            sorted,
            spill,
            goes_left,
            fitted: Vec::new(),
        }
    }

    /// With `drawn`, each split tries only that many features, picked at random.
    pub fn grow(&mut self, rows: &[Weighted], mut drawn: Option<(usize, &mut Generator)>) -> Cart {
        let mut count = 0;
        for (list, sorted) in self.lists.iter_mut().zip(&self.sorted) {
            count = 0;
            for &entry in sorted {
                list[count] = entry;
                count += usize::from(rows[entry.row as usize].weight > 0.0);
            }
        }
        self.fitted = vec![f32::NAN; rows.len()];
        let totals = rows.iter().fold(Totals::default(), |totals, &row| totals.with(row));
        let mut nodes = vec![self.leaf(totals)];
        let mut pending = vec![Pending { node: 0, places: 0..count, depth: 0, totals }];
        let mut features: Vec<usize> = (0..self.columns.len()).collect();
        while let Some(parent) = pending.pop() {
            let cut = self.may_split(parent.places.len(), parent.depth).then(|| {
                let tried = drawn.as_mut().map_or(features.len(), |(tried, random)| {
                    features.shuffle(random);
                    *tried
                });
                self.best_cut(&parent, rows, &features, tried)
            });
            let Some(cut) = cut.flatten() else {
                self.settle(0, parent.places, nodes[parent.node].value);
                continue;
            };
            let middle = parent.places.start + cut.left_rows;
            nodes[parent.node].fork = Some(self.fork(&parent, &cut, nodes.len()));
            let children = [
                (parent.places.start..middle, cut.left),
                (middle..parent.places.end, parent.totals.without(cut.left)),
            ];
            let splits_on = children.iter().any(|(places, _)| self.may_split(places.len(), parent.depth + 1));
            if splits_on {
                self.partition(parent.places, &cut);
            }
            for (places, totals) in children {
                nodes.push(self.leaf(totals));
                let node = nodes.len() - 1;
                if splits_on {
                    pending.push(Pending { node, places, depth: parent.depth + 1, totals });
                } else {
                    self.settle(cut.feature, places, nodes[node].value);
                }
            }
        }
        Cart { nodes }
    }

    /// A row's prediction by `tree`, which is the last one grown.
    pub fn value_of(&self, tree: &Cart, row: usize) -> f32 {
        if self.fitted[row].is_nan() { tree.predict(self.columns, row) } else { self.fitted[row] }
    }

    fn may_split(&self, rows: usize, depth: usize) -> bool {
        depth < self.settings.max_depth && rows >= self.settings.least_rows_to_split() as usize
    }

    fn leaf(&self, totals: Totals) -> Node {
        Node { value: (totals.sum / (totals.weight + self.settings.penalty).max(1.0)) as f32, fork: None }
    }

    fn score(&self, totals: Totals) -> f64 {
        totals.sum * totals.sum / (totals.weight + self.settings.penalty)
    }

    fn settle(&mut self, feature: usize, places: Range<usize>, value: f32) {
        self.lists[feature][places].iter().for_each(|entry| self.fitted[entry.row as usize] = value);
    }

    fn fork(&self, parent: &Pending, cut: &Cut, left: usize) -> Fork {
        let list = &self.lists[cut.feature][parent.places.clone()];
        let threshold = threshold_between(list[cut.left_rows - 1].value, list[cut.left_rows].value);
        Fork {
            feature: cut.feature as u16,
            threshold,
            missing_left: self.medians[cut.feature] <= threshold,
            left: left as u32,
            gain: (cut.score - self.score(parent.totals)) as f32,
        }
    }

    /// Among the first `tried` of `features` that vary in the node.
    fn best_cut(&self, node: &Pending, rows: &[Weighted], features: &[usize], tried: usize) -> Option<Cut> {
        let (least, penalty) = (self.settings.min_leaf_rows as usize, self.settings.penalty);
        let lists = features.iter().map(|&feature| (feature, &self.lists[feature][node.places.clone()]));
        let (mut best, mut bar) = (None, self.score(node.totals) * (1.0 + LEAST_GAIN));
        for (feature, list) in
            lists.filter(|(_, list)| list[0].value < list[list.len() - 1].value).take(tried)
        {
            let mut left = list[..least - 1]
                .iter()
                .fold(Totals::default(), |left, entry| left.with(rows[entry.row as usize]));
            for (left_rows, pair) in (least..).zip(list[least - 1..=list.len() - least].windows(2)) {
                left = left.with(rows[pair[0].row as usize]);
                let right = node.totals.without(left);
                let (left_weight, right_weight) = (left.weight + penalty, right.weight + penalty);
                let score = (left.sum * left.sum * right_weight + right.sum * right.sum * left_weight)
                    / (left_weight * right_weight);
                if (score > bar) & (pair[0].value < pair[1].value) {
                    (best, bar) = (Some(Cut { feature, left_rows, left, score }), score);
                }
            }
        }
        best
    }

    /// Moves the left child's rows to the front of each list, and keeps their order.
    fn partition(&mut self, places: Range<usize>, cut: &Cut) {
        for (place, entry) in self.lists[cut.feature][places.clone()].iter().enumerate() {
            self.goes_left[entry.row as usize] = place < cut.left_rows;
        }
        for (_, list) in self.lists.iter_mut().enumerate().filter(|&(feature, _)| feature != cut.feature) {
            let (list, mut left) = (&mut list[places.clone()], 0);
            // Writing each entry to both sides needs no branch.
            for place in 0..list.len() {
                let entry = list[place];
                (list[left], self.spill[place - left]) = (entry, entry);
                left += usize::from(self.goes_left[entry.row as usize]);
            }
            list[left..].copy_from_slice(&self.spill[..places.len() - left]);
        }
    }
}
