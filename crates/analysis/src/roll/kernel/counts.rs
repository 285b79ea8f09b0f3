//! Counting totals two at a time, which halves the one step that vectors cannot do.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32};

use super::recipe::TOO_HIGH;
use crate::sample::Histogram;
use crate::vector::Row;

/// The distance between the counters of neighbouring second totals. At 256 they would crowd into a
/// few sets of the cache.
const STRIDE: usize = TOO_HIGH as usize;

/// How often each pair of neighbouring totals came up. A chunk has too few trials to overflow it.
pub(super) struct PairCounts {
    pairs: Box<[u32; 1 << 16]>,
    /// The last total of a block with an odd number of trials.
    singles: Vec<u8>,
    highest: u8,
}

impl PairCounts {
    pub(super) fn new() -> Self {
        let pairs = vec![0; 1 << 16].try_into().expect("the length is the array's");
        Self { pairs, singles: Vec::new(), highest: 0 }
    }

    /// Counts the first `trials` totals, none above `highest`, and leaves `totals` scrambled.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, simd: S, totals: &mut [Row], trials: usize, highest: u8) {
        self.highest = self.highest.max(highest);
        if trials % 2 == 1 {
            self.singles.push(totals.as_flattened()[trials - 1]);
        }
        for row in &mut *totals {
            let pairs: u16x32<S> = u8x64::load_array_ref(simd, row).bitcast();
            (pairs - (pairs >> 8) * (256 - STRIDE as u16)).to_bytes().store_array(row);
        }
        let pairs = &mut *self.pairs;
        let (eights, rest) = totals.as_flattened()[..trials].as_chunks::<2>().0.as_chunks::<8>();
        let mut count = |pair: &[u8; 2]| pairs[usize::from(u16::from_ne_bytes(*pair))] += 1;
        eights.iter().for_each(|eight| eight.iter().for_each(&mut count));
        rest.iter().for_each(count);
    }

    pub(super) fn drain_into(&mut self, histogram: &mut Histogram, offset: i64) {
        let used = usize::from(std::mem::take(&mut self.highest)) + 1;
        let mut counts = [0_u32; STRIDE];
        for (second, row) in self.pairs.chunks_exact_mut(STRIDE).take(used).enumerate() {
            let row = &mut row[..used];
            counts[second] += row.iter().sum::<u32>();
            counts.iter_mut().zip(row).for_each(|(count, pairs)| *count += std::mem::take(pairs));
        }
        self.singles.drain(..).for_each(|total| counts[usize::from(total)] += 1);
        (offset..)
            .zip(&counts[..used])
            .for_each(|(total, &count)| histogram.add(total, count.into()));
    }
}
