//! Grows a tree leaf by leaf, always taking the split with the greatest gain.

use super::binning::{BLOCK_ROWS, Binned};
use super::histogram::{Histogram, Tally};
use super::routing::{Leaves, RowList};
use super::splitting::{self, Candidate};
use super::{MAX_LEAVES, Split, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TreeSettings {
    pub max_leaves: usize,
    pub max_depth: usize,
    /// At least 1.
    pub min_leaf_rows: u32,
    pub min_split_rows: u32,
    /// Shrinks a leaf's value as if it had this many more rows with no gradient.
    pub penalty: f64,
}

impl TreeSettings {
    pub fn least_rows_to_split(&self) -> u32 {
        self.min_split_rows.max(2 * self.min_leaf_rows)
    }
}

struct Leaf {
    tally: Tally,
    depth: usize,
    /// Its best split, and the histogram that gave it.
    open: Option<(Candidate, Histogram)>,
}

/// Keeps its buffers from one tree to the next.
pub struct Grower<'a> {
    data: &'a Binned,
    settings: TreeSettings,
    /// The leaf of every row in the last tree grown, whether it was trained on or not.
    pub leaves: Leaves,
    members: Vec<u64>,
    rows: RowList,
    spare_histograms: Vec<Histogram>,
}

impl<'a> Grower<'a> {
    pub fn new(data: &'a Binned, settings: TreeSettings) -> Self {
        Self {
            data,
            settings: TreeSettings { max_leaves: settings.max_leaves.min(MAX_LEAVES), ..settings },
            leaves: Leaves::new(data),
            members: vec![0; data.rows.div_ceil(BLOCK_ROWS)],
            rows: RowList::new(data),
            spare_histograms: Vec::new(),
        }
    }

    /// Fits the rows whose bit is set in `bag`. A gradient of 1 stands for a value of `unit`.
    pub fn grow(&mut self, gradients: &[i32], unit: f64, bag: &[u64]) -> Tree {
        self.leaves.reset();
        self.members.fill(u64::MAX);
        let histogram = self.histogram_of_members(gradients, bag);
        let bins = histogram.features(self.data).next().unwrap_or_default();
        let mut root =
            Leaf { tally: bins.iter().fold(Tally::default(), |sum, &bin| sum + bin), depth: 0, open: None };
        self.open(&mut root, histogram);
        let (mut leaves, mut splits) = (vec![root], Vec::new());
        while leaves.len() < self.settings.max_leaves
            && let Some((index, candidate, histogram)) = take_best(&mut leaves)
        {
            let split = Split { leaf: index as u8, rule: candidate.rule, gain: candidate.gain * unit * unit };
            let (tally, depth) = (leaves[index].tally, leaves[index].depth + 1);
            leaves[index] = Leaf { tally: candidate.left, depth, open: None };
            leaves.push(Leaf { tally: tally - candidate.left, depth, open: None });
            self.route_and_open(&mut leaves, &split, histogram, gradients, bag);
            splits.push(split);
        }
        let value =
            |leaf: &Leaf| leaf.tally.sum() / (f64::from(leaf.tally.count()) + self.settings.penalty).max(1.0);
        let values = leaves.iter().map(|leaf| (unit * value(leaf)) as f32).collect();
        self.spare_histograms.extend(leaves.into_iter().filter_map(|leaf| Some(leaf.open?.1)));
        Tree { splits, values }
    }

    /// Only the smaller child's rows are read: the larger one's histogram is what is left of the parent's.
    fn route_and_open(
        &mut self,
        leaves: &mut [Leaf],
        split: &Split,
        mut parent: Histogram,
        gradients: &[i32],
        bag: &[u64],
    ) {
        let (left, right) = (usize::from(split.leaf), leaves.len() - 1);
        let (smaller, larger) = if leaves[left].tally.count() < leaves[right].tally.count() {
            (left, right)
        } else {
            (right, left)
        };
        if leaves.len() == self.settings.max_leaves || !self.may_split(&leaves[larger]) {
            self.leaves.split(self.data, split, right as u8);
            self.spare_histograms.push(parent);
            return;
        }
        self.leaves.split_and_mark(self.data, split, right as u8, smaller as u8, &mut self.members);
        let histogram = self.histogram_of_members(gradients, bag);
        parent.subtract(self.data, &histogram);
        self.open(&mut leaves[smaller], histogram);
        self.open(&mut leaves[larger], parent);
    }

    fn histogram_of_members(&mut self, gradients: &[i32], bag: &[u64]) -> Histogram {
        let mut histogram = self.spare_histograms.pop().unwrap_or_else(|| Histogram::new(self.data));
        let rows = self.rows.of(self.members.iter().zip(bag).map(|(members, bag)| members & bag));
        histogram.build(self.data, gradients, rows);
        histogram
    }

    fn may_split(&self, leaf: &Leaf) -> bool {
        leaf.depth < self.settings.max_depth && leaf.tally.count() >= self.settings.least_rows_to_split()
    }

    fn open(&mut self, leaf: &mut Leaf, histogram: Histogram) {
        let search = || splitting::best(histogram.features(self.data), leaf.tally, &self.settings);
        match self.may_split(leaf).then(search).flatten() {
            Some(candidate) => leaf.open = Some((candidate, histogram)),
            None => self.spare_histograms.push(histogram),
        }
    }
}

fn take_best(leaves: &mut [Leaf]) -> Option<(usize, Candidate, Histogram)> {
    let gains =
        leaves.iter().enumerate().filter_map(|(index, leaf)| Some((index, leaf.open.as_ref()?.0.gain)));
    let (index, _) = gains.max_by(|a, b| a.1.total_cmp(&b.1))?;
    leaves[index].open.take().map(|(candidate, histogram)| (index, candidate, histogram))
}
