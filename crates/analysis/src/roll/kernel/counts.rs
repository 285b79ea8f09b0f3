//! Counting totals two at a time, which halves the one step that vectors cannot do.

use crate::sample::Histogram;

const TOTALS: usize = 256;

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

    /// Counts `totals`, of which none is above `highest`.
    pub(super) fn add(&mut self, totals: &[u8], highest: u8) {
        self.highest = self.highest.max(highest);
        let (pairs, single) = totals.as_chunks::<2>();
        self.singles.extend(single);
        let counters = &mut *self.pairs;
        let mut count = |pair: &[u8; 2]| counters[usize::from(u16::from_le_bytes(*pair))] += 1;
        let (eights, rest) = pairs.as_chunks::<8>();
        eights.iter().for_each(|eight| eight.iter().for_each(&mut count));
        rest.iter().for_each(count);
    }

    pub(super) fn drain_into(&mut self, histogram: &mut Histogram, offset: i64) {
        let used = usize::from(std::mem::take(&mut self.highest)) + 1;
        let mut counts = [0_u32; TOTALS];
        for (second, row) in self.pairs.chunks_exact_mut(TOTALS).take(used).enumerate() {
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
