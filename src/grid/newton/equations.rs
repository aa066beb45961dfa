//! The power flow's mismatches and their Jacobian. A complex number is a SIMD pair here.
//!
//! With S(i,k) = V(i) conj(Y(i,k) V(k)) = a + jb, bus i injects S(i) = Σ S(i,k). In the unknowns
//! (dθ, dV/V) of bus k, the Jacobian's block for (P, Q) of bus i is
//!
//! ```text
//! [  b  a ]     and, where k = i, also    [ -Q(i)  P(i) ]
//! [ -a  b ]                               [  P(i)  Q(i) ]
//! ```
//!
//! A fixed angle or voltage gets an identity row in place of its P or Q equation, so the pattern
//! is the same whatever is fixed.

use super::{ROUNDING, Solver, held_row, pair};
use crate::grid::network::{Control, Coupling};
use crate::grid::point::{Parameter, Point};
use crate::numeric::block::Block;
use num_complex::Complex64;
use wide::f64x2;

/// What it takes to build a node's two rows, given which of its P and Q equations hold.
struct Rows {
    /// 1 or 0 for each.
    holds: f64x2,
    /// With the signs of a block off the diagonal.
    factors: Block,
    identity: Block,
}

impl Rows {
    const fn new(p: f64, q: f64) -> Self {
        let (factors, identity) = (Block::new([p, p], [-q, q]), Block::new([1.0 - p, 0.0], [0.0, 1.0 - q]));
        Self { holds: f64x2::from_array([p, q]), factors, identity }
    }
}

/// By a bit for each equation. A browser loads these faster than it builds SIMD constants.
static ROWS: [Rows; 4] = [Rows::new(0.0, 0.0), Rows::new(1.0, 0.0), Rows::new(0.0, 1.0), Rows::new(1.0, 1.0)];
const BOTH: usize = 0b11;

#[inline]
fn equation_bits(control: Control) -> usize {
    match control {
        Control::Slack => 0,
        Control::Voltage => 1,
        _ => BOTH,
    }
}

impl Solver<'_> {
    /// Which of a node's P and Q equations hold: 1 or 0.
    pub(super) fn equations(&self, node: usize) -> f64x2 {
        ROWS[equation_bits(self.controls[node])].holds
    }

    /// Fills F, and perhaps J'. Returns the largest mismatch, or infinity if one is not finite.
    #[inline(never)]
    pub(super) fn evaluate<const JACOBIAN: bool>(&mut self, point: &Point, held: Parameter) -> f64 {
        self.update_phasors(point);
        if JACOBIAN {
            self.factors = None;
            let jacobian = &mut self.jacobian[..];
            self.network.fill_in.iter().for_each(|&slot| jacobian[slot as usize] = Block::default());
        }
        let (network, count) = (self.network, self.network.nodes.len());
        let (held_node, held_row) = held_row(held).unwrap_or((count, 0));
        let (phasors, controls, jacobian) =
            (&self.phasors[..count], &self.controls[..count], &mut self.jacobian[..]);
        let (injections, mismatches) = (&mut self.injections[..count], &mut self.change[..count]);
        let (mut largest, mut total) = (f64x2::ZERO, f64x2::ZERO);
        for (index, (node, couplings, diagonal)) in (0..count).zip(network.rows()) {
            let (bits, phasor) = (equation_bits(controls[index]), phasors[index]);
            let rows = &ROWS[if index == held_node { bits & !(1 << held_row) } else { bits } & BOTH];
            let own = pair(node.self_admittance.conj()) * phasor.norm_sqr();
            let mut injection = own;
            for coupling in couplings {
                let power = coupled_power(phasor, coupling, phasors[coupling.other as usize]);
                injection += power;
                if JACOBIAN {
                    jacobian[coupling.slot as usize] = coupling_block(power, rows);
                }
            }
            if JACOBIAN {
                jacobian[diagonal] = diagonal_block(own, injection, rows);
            }
            injections[index] = Complex64::new(injection.to_array()[0], injection.to_array()[1]);
            let mismatch = (pair(node.scheduled_injection(controls[index], point.lambda)) - injection)
                * ROWS[bits].holds;
            mismatches[index] = mismatch;
            largest = largest.fast_max(mismatch.abs() - (own.abs() + swapped(own.abs())) * ROUNDING);
            total += mismatch;
        }
        let [p, q] = largest.to_array();
        if total.is_finite().all() { p.max(q) } else { f64::INFINITY }
    }

    fn update_phasors(&mut self, point: &Point) {
        let of_two = |[a, b]: [f64x2; 2]| -> [Complex64; 2] {
            let ([a, b], (sin, cos)) = (
                [a.to_array(), b.to_array()],
                f64x2::from_array([a.to_array()[0], b.to_array()[0]]).sin_cos(),
            );
            let ([sin_a, sin_b], [cos_a, cos_b]) = (sin.to_array(), cos.to_array());
            [Complex64::new(cos_a * a[1], sin_a * a[1]), Complex64::new(cos_b * b[1], sin_b * b[1])]
        };
        let ((twos, odd), (buses, odd_bus)) = (self.phasors.as_chunks_mut(), point.buses.as_chunks());
        twos.iter_mut().zip(buses).for_each(|(phasors, &buses)| *phasors = of_two(buses));
        odd.iter_mut().zip(odd_bus).for_each(|(phasor, &bus)| *phasor = of_two([bus; 2])[0]);
    }

    /// S(i,i).
    pub(super) fn own_power(&self, node: usize) -> Complex64 {
        self.network.nodes[node].self_admittance.conj() * self.phasors[node].norm_sqr()
    }

    /// A node's two rows of the Jacobian, with nothing fixed, times a change in (dθ, dV/V).
    pub(super) fn injection_change(&self, node: usize, change: impl Fn(usize) -> f64x2) -> f64x2 {
        let own = diagonal_block(pair(self.own_power(node)), pair(self.injections[node]), &ROWS[BOTH])
            * change(node);
        self.network.couplings(node).iter().fold(own, |sum, coupling| {
            let other = coupling.other as usize;
            sum + coupling_block(
                coupled_power(self.phasors[node], coupling, self.phasors[other]),
                &ROWS[BOTH],
            ) * change(other)
        })
    }
}

/// S(i,k), from V(i) and V(k).
#[inline]
fn coupled_power(own: Complex64, coupling: &Coupling, other: Complex64) -> f64x2 {
    let current = coupling.admittance[0] * pair(other) + coupling.admittance[1] * swapped(pair(other));
    current * f64x2::from_array([own.re, -own.re]) + swapped(current) * own.im
}

#[inline]
fn swapped(pair: f64x2) -> f64x2 {
    f64x2::from_array([pair.to_array()[1], pair.to_array()[0]])
}

#[inline]
fn coupling_block(power: f64x2, rows: &Rows) -> Block {
    Block([swapped(power) * rows.factors.0[0], power * rows.factors.0[1]])
}

#[inline]
fn diagonal_block(own: f64x2, injection: f64x2, Rows { factors, identity, .. }: &Rows) -> Block {
    let ([sum_p, sum_q], [rest_p, rest_q]) = ((own + injection).to_array(), (own - injection).to_array());
    let Block([top, bottom]) = Block::new([rest_q, sum_p], [rest_p, sum_q]);
    Block([top * factors.0[0] + identity.0[0], bottom * factors.0[1] + identity.0[1]])
}
