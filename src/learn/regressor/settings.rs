//! What can be set of the boosted model, and what is chosen from the table's size where it is not.

use crate::learn::boosting::{BoostSettings, Loss};
use crate::learn::tree::grower::TreeSettings;
use serde::{Deserialize, Serialize};

/// Up to this many groups, averaging several members pays; past it, larger trees do.
const SMALL_TABLE_ROWS: usize = 10_000;
/// The same, for the rows of a table with several to a group.
const SMALL_PANEL_ROWS: usize = 25_000;
/// In robust standard deviations.
const HUBER_WIDTH: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegressorSettings {
    /// Whether trees start from a robust linear trend, or from the mean.
    pub trend: bool,
    pub huber: bool,
    pub exact: bool,
    pub early_stop: bool,
    pub trees: Option<usize>,
    pub learning_rate: Option<f64>,
    pub subsample: Option<f64>,
    pub depth: Option<usize>,
    pub leaves: Option<usize>,
    pub min_leaf: Option<usize>,
    pub min_split: usize,
    pub penalty: f64,
    pub rule: RangeRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RangeRule {
    /// From the model's errors on inner folds.
    Calibrated,
    /// A fixed share of the true value.
    Relative,
}

pub(super) struct Plan {
    pub inner_folds: u8,
    /// How many of the inner folds are held out in turn. With none, one member trains on every row.
    pub held_out: u8,
    pub boosting: BoostSettings,
}

impl RegressorSettings {
    pub fn tree_settings(&self, rows: usize) -> TreeSettings {
        self.plan(rows, rows).boosting.tree
    }

    pub(super) fn plan(&self, rows: usize, groups: usize) -> Plan {
        fn by_size<T>(is_small: bool, small: T, large: T) -> T {
            if is_small { small } else { large }
        }
        // An area's months are much alike, so a leaf needs as many areas as it would need rows.
        let (rows_per_group, is_small) =
            (rows / groups.max(1), groups <= SMALL_TABLE_ROWS && rows <= SMALL_PANEL_ROWS);
        let is_plain = is_small && rows_per_group < 2;
        let boosting = BoostSettings {
            max_trees: self.trees.unwrap_or(by_size(is_small, 400, 200)),
            learning_rate: self.learning_rate.unwrap_or(by_size(is_plain, 0.1, 0.2)) as f32,
            subsample: self.subsample.unwrap_or(by_size(is_plain, 0.75, 0.5)),
            exact: self.exact,
            max_bins: by_size(is_small, 63, 127),
            loss: if self.huber { Loss::Huber(HUBER_WIDTH) } else { Loss::Squared },
            patience: by_size(is_plain, 25, 15),
            tree: TreeSettings {
                max_leaves: self.leaves.unwrap_or(by_size(is_small, by_size(is_plain, 20, 10), 31)),
                max_depth: self.depth.unwrap_or(by_size(is_small, 8, 10)),
                min_leaf_rows: self.min_leaf.unwrap_or(rows_per_group * by_size(is_small, 5, 20)) as u32,
                min_split_rows: self.min_split as u32,
                penalty: self.penalty * rows_per_group as f64,
            },
        };
        let holds_out = self.early_stop || self.rule == RangeRule::Calibrated;
        Plan {
            inner_folds: by_size(is_small, 5, 10),
            held_out: if holds_out { by_size(is_small, 5, 1) } else { 0 },
            boosting,
        }
    }
}
