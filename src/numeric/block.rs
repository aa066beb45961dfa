//! A 2×2 matrix, with each row in one SIMD register.

use std::ops::{Mul, SubAssign};
use wide::f64x2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Block(pub [f64x2; 2]);

impl Block {
    #[inline]
    pub const fn new(top: [f64; 2], bottom: [f64; 2]) -> Self {
        Self([f64x2::from_array(top), f64x2::from_array(bottom)])
    }

    #[inline]
    pub fn determinant(self) -> f64 {
        let [[a, b], [c, d]] = self.0.map(f64x2::to_array);
        a * d - b * c
    }

    /// Not finite where the block is singular.
    #[inline]
    pub fn inverse(self) -> Self {
        let [[a, b], [c, d]] = self.0.map(f64x2::to_array);
        let scale = 1.0 / self.determinant();
        Self([f64x2::from_array([d, -b]) * scale, f64x2::from_array([-c, a]) * scale])
    }
}

impl Mul for Block {
    type Output = Self;

    #[inline]
    fn mul(self, right: Self) -> Self {
        let [[a, b], [c, d]] = [self.0[0].to_array(), self.0[1].to_array()];
        Self([right.0[0] * a + right.0[1] * b, right.0[0] * c + right.0[1] * d])
    }
}

impl Mul<f64x2> for Block {
    type Output = f64x2;

    #[inline]
    fn mul(self, vector: f64x2) -> f64x2 {
        let [[a, b], [c, d]] = [(self.0[0] * vector).to_array(), (self.0[1] * vector).to_array()];
        f64x2::from_array([a, c]) + f64x2::from_array([b, d])
    }
}

impl SubAssign for Block {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.0[0] -= other.0[0];
        self.0[1] -= other.0[1];
    }
}
