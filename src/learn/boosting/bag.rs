//! The random share of the rows that one tree is fitted to, as a bit for each row.

use crate::learn::tree::binning::BLOCK_ROWS;
use crate::numeric::random::Generator;
use rand::Rng;

/// The share is rounded to this many binary digits.
const SUBSAMPLE_BITS: u32 = 8;

/// Sets the bit of each of the first `rows` rows with probability `share`.
pub fn draw_bag(bag: &mut [u64], rows: usize, share: f64, random: &mut Generator) {
    let digits = (share * f64::from(1 << SUBSAMPLE_BITS)).round() as u32;
    // From the last binary digit to the first: `or` averages the probability with 1, `and` with 0.
    let mix =
        |word: u64, digit: u32, coin: u64| if digits >> digit & 1 == 1 { word | coin } else { word & coin };
    for word in bag.iter_mut() {
        let start = if digits >> SUBSAMPLE_BITS == 0 { 0 } else { u64::MAX };
        *word = (digits.trailing_zeros()..SUBSAMPLE_BITS)
            .fold(start, |word, digit| mix(word, digit, random.next_u64()));
    }
    let padding = bag.len() * BLOCK_ROWS - rows;
    if let Some(last) = bag.last_mut() {
        *last &= u64::MAX >> padding;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::generator;

    #[test]
    fn a_bag_holds_its_share_of_the_rows_and_no_others() {
        let mut bag = vec![0; 1563];
        for share in [0.5, 0.8, 0.1, 1.0] {
            draw_bag(&mut bag, 100_001, share, &mut generator(1));
            let drawn: u32 = bag.iter().map(|word| word.count_ones()).sum();
            assert!((f64::from(drawn) / 100_001.0 - share).abs() < 0.006, "{drawn} for {share}");
            assert_eq!(bag[1562] >> 33, 0);
        }
    }
}
