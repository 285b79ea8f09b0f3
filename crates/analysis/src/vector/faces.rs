//! An endless supply of plain dice, for a kernel that only asks whether each reaches a face.
//!
//! A 16-bit draw is a fraction, and its digits in base `sides` are several dice. Multiplying by the
//! sides shifts the next digit to the front, and the front digit reaches a face if the fraction
//! reaches a threshold, so nothing is divided. As in Lemire's method, the dice are fair if the
//! fraction that is left at the end is not too small. A row with such a draw in it is dropped whole.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, u8x64, u16x32};

use super::lanes::{LANES, Lanes};
use super::{Row, WIDTH};

/// Random rows drawn at a time.
const DRAWS: usize = 48;
/// The most outcomes of a draw's dice together. With more, too many rows would be dropped.
const MOST_OUTCOMES: u32 = 400;
const MOST_DICE: u32 = 4;
/// It turns an unsigned comparison into a signed one, which every processor has.
const SIGN: u16 = 1 << 15;

#[repr(align(64))]
struct Rows<const N: usize>([Row; N]);

pub(crate) struct Faces {
    lanes: Lanes,
    sides: u16,
    dice_in_a_draw: usize,
    /// The smallest fraction that may be left after a draw's dice.
    least_left: u16,
    draws: Rows<DRAWS>,
    /// Each row holds 32 dice.
    fractions: Rows<{ DRAWS * MOST_DICE as usize }>,
    /// The rows that have not been used.
    left: usize,
}

/// The least fraction at which a die reaches some face.
#[derive(Clone, Copy)]
pub(crate) struct Threshold<S: Simd>(i16x32<S>);

impl Faces {
    pub(crate) fn new(sides: u16, seed: u64) -> Self {
        let outcomes = |dice: u32| u32::from(sides).pow(dice);
        let dice = (2..=MOST_DICE).rfind(|&dice| outcomes(dice) <= MOST_OUTCOMES).unwrap_or(1);
        let least_left = ((1 << 16) % outcomes(dice)) as u16;
        Self {
            lanes: Lanes::new(seed),
            sides,
            dice_in_a_draw: dice as usize,
            least_left,
            draws: Rows([[0; WIDTH]; _]),
            fractions: Rows([[0; WIDTH]; _]),
            left: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn threshold<S: Simd>(&self, simd: S, face: u32) -> Threshold<S> {
        Threshold(i16x32::splat(
            simd,
            (((face - 1) << 16).div_ceil(self.sides.into()) as u16 ^ SIGN) as i16,
        ))
    }

    /// Rolls 64 dice: -1 for each that misses the threshold's face, and 0 for each that reaches it.
    #[inline(always)]
    pub(crate) fn misses<S: Simd>(&mut self, simd: S, threshold: Threshold<S>) -> i8x64<S> {
        while self.left < 2 {
            self.refill(simd);
        }
        self.left -= 2;
        let rows = &self.fractions.0[self.left..][..2];
        let even = u8x64::load_array_ref(simd, &rows[0])
            .bitcast::<i16x32<S>>()
            .simd_lt(threshold.0)
            .to_vector();
        let odd = u8x64::load_array_ref(simd, &rows[1])
            .bitcast::<i16x32<S>>()
            .simd_lt(threshold.0)
            .to_vector();
        ((even & 0xff) | (odd << 8)).bitcast()
    }

    #[cold]
    #[inline(never)]
    fn refill<S: Simd>(&mut self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || match self.dice_in_a_draw {
                1 => self.fill::<S, 1>(simd),
                2 => self.fill::<S, 2>(simd),
                3 => self.fill::<S, 3>(simd),
                _ => self.fill::<S, 4>(simd),
            },
        );
    }

    #[inline(always)]
    fn fill<S: Simd, const DICE: usize>(&mut self, simd: S) {
        for first in (0..LANES).step_by(S::u64s::LEN) {
            let mut registers = self.lanes.load(simd, first);
            for row in &mut self.draws.0 {
                registers.next_bytes().store_slice(&mut row[8 * first..][..S::u8s::LEN]);
            }
            self.lanes.store(&registers, first);
        }
        let (sides, least_left) =
            (u16x32::splat(simd, self.sides), u16x32::splat(simd, self.least_left));
        let mut filled = 0;
        for draw in &self.draws.0 {
            let mut fractions: u16x32<S> = u8x64::load_array_ref(simd, draw).bitcast();
            for row in &mut self.fractions.0[filled..][..DICE] {
                (fractions ^ SIGN).to_bytes().store_array(row);
                fractions *= sides;
            }
            filled +=
                DICE * usize::from(least_left.saturating_sub(fractions).simd_eq(0).all_true());
        }
        self.left = filled;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same arithmetic on every draw there is, one at a time.
    #[test]
    fn the_draws_that_are_kept_give_every_run_of_faces_equally_often() {
        for sides in 1..=20_u16 {
            let faces = Faces::new(sides, 0);
            let thresholds: Vec<u16> = fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
                (1..=sides).map(|face| faces.threshold(simd, face.into()).0[0] as u16 ^ SIGN).collect()
            });
            let mut counts = std::collections::HashMap::<Vec<usize>, u32>::new();
            for draw in 0..=u16::MAX {
                let mut fractions = std::iter::successors(Some(draw), |fraction| {
                    Some(fraction.wrapping_mul(sides))
                });
                let run = fractions
                    .by_ref()
                    .take(faces.dice_in_a_draw)
                    .map(|fraction| thresholds.partition_point(|&least| least <= fraction))
                    .collect();
                *counts.entry(run).or_default() +=
                    u32::from(fractions.next().unwrap() >= faces.least_left);
            }
            let runs = u32::from(sides).pow(faces.dice_in_a_draw as u32);
            assert!(
                counts.len() == runs as usize
                    && counts.values().all(|&count| count == (1 << 16) / runs),
                "d{sides}"
            );
        }
    }
}
