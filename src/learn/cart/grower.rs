//! Grows a tree depth first. A node is the same range of every feature's sorted list.

use super::scan::{self, Cut, Entry, Weighted};
use super::{Cart, Fork, Node};
use crate::learn::tree::grower::TreeSettings;
use crate::learn::tree::threshold_between;
use crate::numeric::random::Generator;
use crate::numeric::stats::median;
use rand::seq::SliceRandom;
use std::ops::Range;

/// A gain below this share of the node's score is rounding.
const LEAST_GAIN: f64 = 1e-9;

struct Pending {
    node: usize,
    places: Range<usize>,
    depth: usize,
    totals: Weighted,
}

/// Ignores the settings' limit on leaves. A missing value counts as its feature's median.
pub struct CartGrower<'a> {
    columns: &'a [Vec<f32>],
    settings: TreeSettings,
    medians: Vec<f32>,
    sorted: Vec<Vec<Entry>>,
    /// As `sorted`, but only the drawn rows, and grouped by node. A split copies its node's from one
    /// set of lists to the other, so each set serves every other depth.
    lists: [Vec<Vec<Entry>>; 2],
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
        let goes_left = vec![false; training_rows];
        Self {
            columns,
            settings,
            medians,
            lists: [sorted.clone(), sorted.clone()],
            sorted,
            goes_left,
            fitted: Vec::new(),
        }
    }

    /// With `drawn`, each split tries only that many features, picked at random.
    pub fn grow(&mut self, rows: &[Weighted], mut drawn: Option<(usize, &mut Generator)>) -> Cart {
        let mut count = 0;
        for (list, sorted) in self.lists[0].iter_mut().zip(&self.sorted) {
            count = 0;
            for &entry in sorted {
                list[count] = entry;
                count += usize::from(rows[entry.row as usize].weight() > 0.0);
            }
        }
        self.fitted = vec![f32::NAN; rows.len()];
        let totals = rows.iter().fold(Weighted::default(), |totals, &row| totals.with(row));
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
                self.settle(0, parent.depth, parent.places, nodes[parent.node].value);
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
                self.partition(&parent, &cut);
            }
            for (places, totals) in children {
                nodes.push(self.leaf(totals));
                let node = nodes.len() - 1;
                if splits_on {
                    pending.push(Pending { node, places, depth: parent.depth + 1, totals });
                } else {
                    self.settle(cut.feature, parent.depth, places, nodes[node].value);
                }
            }
        }
        Cart { nodes }
    }

    /// Adds `weight` times each row's prediction to its score. `tree` is the last one grown.
    pub fn add_last(&self, tree: &Cart, scores: &mut [f32], weight: f32) {
        for (score, &value) in scores.iter_mut().zip(&self.fitted) {
            *score += if value.is_nan() { 0.0 } else { weight * value };
        }
        tree.add_to(
            scores,
            (0..self.fitted.len()).filter(|&row| self.fitted[row].is_nan()),
            self.columns,
            weight,
        );
    }

    fn may_split(&self, rows: usize, depth: usize) -> bool {
        depth < self.settings.max_depth && rows >= self.settings.least_rows_to_split() as usize
    }

    fn leaf(&self, totals: Weighted) -> Node {
        Node { value: (totals.sum() / (totals.weight() + self.settings.penalty).max(1.0)) as f32, fork: None }
    }

    fn score(&self, totals: Weighted) -> f64 {
        totals.sum() * totals.sum() / (totals.weight() + self.settings.penalty)
    }

    fn settle(&mut self, feature: usize, depth: usize, places: Range<usize>, value: f32) {
        self.lists[depth % 2][feature][places]
            .iter()
            .for_each(|entry| self.fitted[entry.row as usize] = value);
    }

    fn fork(&self, parent: &Pending, cut: &Cut, left: usize) -> Fork {
        let list = &self.lists[parent.depth % 2][cut.feature][parent.places.clone()];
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
        let lists = features
            .iter()
            .map(|&feature| (feature, &self.lists[node.depth % 2][feature][node.places.clone()]));
        let varied = lists.filter(|(_, list)| list[0].value < list[list.len() - 1].value).take(tried);
        scan::best_cut(
            varied,
            rows,
            node.totals,
            self.score(node.totals) * (1.0 + LEAST_GAIN),
            &self.settings,
        )
    }

    /// Gives the left child's rows the front of each list, and keeps their order.
    #[inline(never)]
    fn partition(&mut self, node: &Pending, cut: &Cut) {
        let [even, odd] = &mut self.lists;
        let (from, to) = if node.depth.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let goes_left = &mut self.goes_left[..];
        for (place, entry) in from[cut.feature][node.places.clone()].iter().enumerate() {
            goes_left[entry.row as usize] = place < cut.left_rows;
        }
        for (from, to) in from.iter().zip(to) {
            let (to, mut left, mut right) = (&mut to[node.places.clone()], 0, cut.left_rows);
            let mut take = |entry: Entry| {
                let is_left = goes_left[entry.row as usize];
                to[std::hint::select_unpredictable(is_left, left, right)] = entry;
                (left, right) = (left + usize::from(is_left), right + usize::from(!is_left));
            };
            from[node.places.clone()].iter().for_each(|&entry| take(entry));
        }
    }
}
