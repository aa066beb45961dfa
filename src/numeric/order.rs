//! A stable sort that is compiled once. The standard one is compiled anew at each call, for 5 kB of
//! download, so the page's own code uses this.

use std::cmp::Ordering;

/// The numbers below `count`, in the order of what they stand for.
#[inline(never)]
pub fn order_by(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

pub fn sorted_by<T>(items: Vec<T>, compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let order = order_by(items.len(), &|a, b| compare(&items[a], &items[b]));
    arranged(items, order)
}

pub fn sorted_by_key<T, K: Ord>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let keys: Vec<K> = items.iter().map(key).collect();
    let order = order_by(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    arranged(items, order)
}

fn arranged<T>(items: Vec<T>, order: Vec<usize>) -> Vec<T> {
    let mut left: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|place| left[place].take()).collect()
}
