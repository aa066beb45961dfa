//! LU factorisation of a sparse matrix of 2×2 blocks whose pattern is symmetric and never changes.
//!
//! Eliminating node k, with later neighbours i and j, is
//!
//! ```text
//! L(i,k) = A(i,k) A(k,k)⁻¹        A(i,j) -= L(i,k) A(k,j)
//! ```
//!
//! [`Pattern::analyse`] orders the nodes and records where each A(i,j) is stored, once. A
//! factorisation then replays that list, with no search and no pivoting between blocks.

use super::block::Block;
use wide::f64x2;

/// Far above any power network of the supported size: 9,241 buses need about 200,000 updates.
const MAX_UPDATES: usize = 20_000_000;

/// Compiles `body` apart for each of the few neighbours that most nodes have, which unrolls its loops.
macro_rules! unrolled {
    ($degree:ident, $body:block) => {
        match $degree {
            $degree @ 1 => $body,
            $degree @ 2 => $body,
            $degree @ 3 => $body,
            $degree @ 4 => $body,
            _ => $body,
        }
    };
}

/// Elimination would fill in too much of the matrix.
#[derive(Debug)]
pub struct TooDense;

/// Nodes are numbered in the order of elimination. Node k's blocks are stored together: its
/// diagonal, its row to the right of that, then its column below.
pub struct Pattern {
    /// Where each node's later neighbours start in `neighbours`, and one entry more.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// The slot that each update goes to, counted from the end of its pivot's blocks.
    targets: Vec<u32>,
}

impl Pattern {
    /// Also returns the new number of each node.
    pub fn analyse(nodes: usize, edges: &[(usize, usize)]) -> Result<(Self, Vec<usize>), TooDense> {
        let position = fill_reducing_positions(nodes, edges).ok_or(TooDense)?;
        let mut later = vec![Vec::new(); nodes];
        for &(a, b) in edges.iter().filter(|(a, b)| a != b) {
            later[position[a].min(position[b])].push(position[a].max(position[b]) as u32);
        }
        let mut pattern = Self { starts: vec![0], neighbours: Vec::new(), targets: Vec::new() };
        let mut updates = 0;
        for node in 0..nodes {
            let mut clique = std::mem::take(&mut later[node]);
            clique.sort_unstable();
            clique.dedup();
            updates += clique.len().pow(2);
            if updates > MAX_UPDATES {
                return Err(TooDense);
            }
            // Elimination joins these neighbours; the first passes the rest on in its turn.
            if let Some((&first, rest)) = clique.split_first() {
                later[first as usize].extend(rest);
            }
            pattern.neighbours.extend(clique);
            pattern.starts.push(pattern.neighbours.len() as u32);
        }
        let mut targets = Vec::with_capacity(updates);
        for node in 0..nodes {
            let (clique, end) = (pattern.later(node), pattern.diagonal(node + 1));
            for &row in clique {
                let slots = clique.iter().map(|&column| pattern.slot(row as usize, column as usize));
                targets.extend(slots.map(|slot| (slot - end) as u32));
            }
        }
        Ok((Self { targets, ..pattern }, position))
    }

    fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn later(&self, node: usize) -> &[u32] {
        &self.neighbours[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// How many blocks a matrix of this pattern stores.
    pub fn slots(&self) -> usize {
        self.diagonal(self.nodes())
    }

    #[inline]
    fn diagonal(&self, node: usize) -> usize {
        node + 2 * self.starts[node] as usize
    }

    #[inline]
    pub fn diagonals(&self) -> impl Iterator<Item = usize> {
        self.spans().map(|(node, start, _)| node + 2 * start)
    }

    /// The slots that only elimination fills, given all the others that are off the diagonal.
    pub fn fill_in(&self, edges: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut is_set = vec![false; self.slots()];
        edges.map(|slot| slot as usize).chain(self.diagonals()).for_each(|slot| is_set[slot] = true);
        (0..self.slots() as u32).filter(|&slot| !is_set[slot as usize]).collect()
    }

    /// Where the block at `row`, `column` is stored. It must be on the diagonal or an edge.
    pub fn slot(&self, row: usize, column: usize) -> usize {
        if row == column {
            return self.diagonal(row);
        }
        let (pivot, other) = (row.min(column), row.max(column) as u32);
        let later = self.later(pivot);
        let offset = later.partition_point(|&neighbour| neighbour < other);
        debug_assert_eq!(later[offset], other);
        self.diagonal(pivot) + 1 + offset + if row < column { 0 } else { later.len() }
    }

    /// Overwrites the matrix with its factors, and a right-hand side with its solution. A singular pivot
    /// leaves values that are not finite. The forward substitution fills the wait for each division.
    #[inline(never)]
    pub fn factorise(&self, blocks: &mut [Block], vector: &mut [f64x2]) {
        let mut targets = self.targets.as_slice();
        for (node, start, degree) in self.spans() {
            unrolled!(degree, {
                let (own, rest) = blocks[node + 2 * start..].split_at_mut(1 + 2 * degree);
                let (inverse, now);
                (inverse, (now, targets)) = (own[0].inverse(), targets.split_at(degree * degree));
                own[0] = inverse;
                let (row, column) = own[1..].split_at_mut(degree);
                let (later, value) = (&self.neighbours[start..][..degree], vector[node]);
                for (place, below) in column.iter_mut().enumerate() {
                    let multiplier = *below * inverse;
                    *below = multiplier;
                    vector[later[place] as usize] -= multiplier * value;
                    for (&right, &target) in row.iter().zip(&now[place * degree..][..degree]) {
                        rest[target as usize] -= multiplier * right;
                    }
                }
            });
        }
        self.substitute_back(blocks, vector);
    }

    /// Each node, where its later neighbours start, and how many they are.
    #[inline]
    fn spans(&self) -> impl DoubleEndedIterator<Item = (usize, usize, usize)> {
        self.starts
            .windows(2)
            .enumerate()
            .map(|(node, bounds)| (node, bounds[0] as usize, (bounds[1] - bounds[0]) as usize))
    }

    /// 1 or −1, for the matrix that these are the factors of.
    pub fn determinant_sign(&self, factors: &[Block]) -> f64 {
        (0..self.nodes()).map(|node| factors[self.diagonal(node)].determinant().signum()).product()
    }

    /// Overwrites the right-hand side with the solution.
    #[inline(never)]
    pub fn solve(&self, factors: &[Block], vector: &mut [f64x2]) {
        for (node, start, degree) in self.spans() {
            unrolled!(degree, {
                let (column, value) = (&factors[node + 2 * start + 1 + degree..][..degree], vector[node]);
                for (&row, &multiplier) in self.neighbours[start..][..degree].iter().zip(column) {
                    vector[row as usize] -= multiplier * value;
                }
            });
        }
        self.substitute_back(factors, vector);
    }

    #[inline(never)]
    fn substitute_back(&self, factors: &[Block], vector: &mut [f64x2]) {
        for (node, start, degree) in self.spans().rev() {
            unrolled!(degree, {
                let (own, mut value) = (&factors[node + 2 * start..][..=degree], vector[node]);
                for (&column, &right) in self.neighbours[start..][..degree].iter().zip(&own[1..]) {
                    value -= right * vector[column as usize];
                }
                vector[node] = own[0] * value;
            });
        }
    }
}

/// Each node's place in the approximate minimum degree order.
fn fill_reducing_positions(nodes: usize, edges: &[(usize, usize)]) -> Option<Vec<usize>> {
    // AMD symmetrises the pattern itself, so one triangle is enough.
    let upper = edges.iter().map(|&(a, b)| (a.max(b), a.min(b)));
    let mut entries: Vec<(usize, usize)> = upper.chain((0..nodes).map(|node| (node, node))).collect();
    entries.sort_unstable();
    entries.dedup();
    let starts: Vec<usize> =
        (0..=nodes).map(|node| entries.partition_point(|entry| entry.0 < node)).collect();
    let rows: Vec<usize> = entries.iter().map(|entry| entry.1).collect();
    amd::order(nodes, &starts, &rows, &amd::Control::default()).ok().map(|(_, position, _)| position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::generator;
    use nalgebra::{DMatrix, DVector};
    use rand::RngExt;

    #[test]
    fn agrees_with_a_dense_solve_on_random_graphs() {
        for seed in 0..60 {
            let mut random = generator(seed);
            let nodes = random.random_range(1..40);
            let edges: Vec<_> = (0..2 * nodes)
                .map(|_| (random.random_range(0..nodes), random.random_range(0..nodes)))
                .collect();
            let (pattern, position) = Pattern::analyse(nodes, &edges).unwrap();
            let mut blocks = vec![Block::default(); pattern.slots()];
            let mut dense = DMatrix::zeros(2 * nodes, 2 * nodes);
            let pairs = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).chain((0..nodes).map(|n| (n, n)));
            for (row, column) in pairs.map(|(a, b)| (position[a], position[b])) {
                let [a, b, c, d]: [f64; 4] = random.random();
                // Large off the block's own diagonal, which scalar elimination would have to pivot for.
                let weight = if row == column { 30.0 } else { 0.0 };
                let values = [a, b + weight, c + weight * (d - 0.5).signum(), d];
                blocks[pattern.slot(row, column)] =
                    Block::new([values[0], values[1]], [values[2], values[3]]);
                dense
                    .view_mut((2 * row, 2 * column), (2, 2))
                    .copy_from(&DMatrix::from_row_slice(2, 2, &values));
            }
            let right = DVector::from_fn(2 * nodes, |_, _| random.random::<f64>());
            let mut vector: Vec<f64x2> =
                right.as_slice().chunks(2).map(|c| f64x2::from_array([c[0], c[1]])).collect();
            let mut again = vector.clone();
            pattern.factorise(&mut blocks, &mut vector);
            pattern.solve(&blocks, &mut again);
            assert_eq!(again, vector);
            let found = DVector::from_iterator(2 * nodes, vector.iter().flat_map(|pair| pair.to_array()));
            assert_eq!(pattern.determinant_sign(&blocks), dense.determinant().signum());
            assert!((found - dense.lu().solve(&right).unwrap()).amax() < 1e-13, "seed {seed}");
        }
    }

    #[test]
    fn a_star_has_no_fill() {
        let edges: Vec<_> = (1..50).map(|leaf| (0, leaf)).collect();
        assert_eq!(Pattern::analyse(50, &edges).unwrap().0.slots(), 50 + 2 * 49);
    }

    #[test]
    fn a_dense_graph_is_refused() {
        let edges: Vec<_> = (0..500).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        assert!(Pattern::analyse(500, &edges).is_err());
    }
}
