//! An endless supply of rows of plain faces.

use fearless_simd::Simd;

use super::lanes::Lanes;
use super::waves::{Batch, SmallDie};
use super::{Row, WIDTH};
use crate::trials::Chunk;

pub(crate) struct Faces {
    lanes: Lanes,
    batch: Batch,
    /// The rows of a batch, and how many of them are used up.
    rows: usize,
    used: usize,
}

impl Faces {
    pub(crate) fn new(sides: u8, chunk: Chunk) -> Self {
        // A short chunk would waste most of a full batch.
        let rows = chunk.trials.clamp(48, 240) as usize;
        Self {
            lanes: Lanes::new(chunk.seed),
            batch: Batch::new(SmallDie { sides, exploding: 0 }, rows * WIDTH),
            rows,
            used: rows,
        }
    }

    #[inline(always)]
    pub(crate) fn next_row<S: Simd>(&mut self, simd: S) -> &Row {
        if self.used == self.rows {
            self.refill(simd);
        }
        self.used += 1;
        self.batch.row(self.used - 1)
    }

    #[cold]
    #[inline(never)]
    fn refill<S: Simd>(&mut self, simd: S) {
        // Only rejected draws can fill the buffer, and they say nothing of the faces, so trying again is fair.
        simd.vectorize(
            #[inline(always)]
            || while self.batch.roll(simd, &mut self.lanes, self.rows * WIDTH).is_err() {},
        );
        self.used = 0;
    }
}
