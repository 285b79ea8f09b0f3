//! Dealing a dense run of bytes out to the marked columns of a row, in order.

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask8x32, mask8x64, u8x16, u8x32, u8x64};

use super::{Row, WIDTH};

/// The three give the same result. Each is fastest on some processors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// AVX-512 has an instruction for it.
    #[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), allow(dead_code))]
    Expand,
    /// A running count of the marks tells a byte shuffle where to look.
    Shuffle,
    /// SSE2 has no byte shuffle, so the marks are visited one by one.
    Scan,
}

impl Method {
    #[inline(always)]
    pub(crate) fn best<S: Simd>(simd: S) -> Self {
        match simd.level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => Self::Expand,
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => Self::Scan,
            level if Level::is_fallback(level) => Self::Scan,
            _ => Self::Shuffle,
        }
    }
}

/// Stores `base` in `row`, with the next bytes of `source` added to its marked columns. Sums stop
/// at 255. `source` holds at least a row, and loses the bytes that were dealt.
#[inline(always)]
pub(crate) fn add<S: Simd>(
    simd: S,
    method: Method,
    row: &mut Row,
    base: u8x64<S>,
    marks: mask8x64<S>,
    source: &mut &[u8],
) {
    let next: &Row = source.first_chunk().expect("a spare row follows every wave");
    let dealt = match method {
        Method::Expand => {
            base.saturating_add(u8x64::load_array_ref(simd, next).expand(marks)).store_array(row);
            marks.to_bitmask().count_ones() as usize
        }
        Method::Shuffle => {
            let (low, high) = simd.split_mask8x64(marks);
            let mut dealt = 0;
            let (low, high) =
                (shuffled(simd, low, next, &mut dealt), shuffled(simd, high, next, &mut dealt));
            base.saturating_add(low.combine(high)).store_array(row);
            dealt
        }
        Method::Scan => {
            base.store_array(row);
            let (mut left, mut dealt) = (marks.to_bitmask(), 0);
            while left != 0 {
                let column = &mut row[left.trailing_zeros() as usize];
                *column = column.saturating_add(next[dealt % WIDTH]);
                dealt += 1;
                left &= left - 1;
            }
            dealt
        }
    };
    *source = &source[dealt..];
}

/// Half a row. A shuffle cannot cross 16 bytes, so each 16 columns get their own window on `next`.
#[inline(always)]
fn shuffled<S: Simd>(simd: S, marks: mask8x32<S>, next: &Row, dealt: &mut usize) -> u8x32<S> {
    let bits = marks.to_bitmask() as u32;
    let first = u8x16::from_slice(simd, &next[*dealt..][..16]);
    let second =
        u8x16::from_slice(simd, &next[*dealt + (bits as u16).count_ones() as usize..][..16]);
    *dealt += bits.count_ones() as usize;

    // A mark is -1, so this ends as minus the marks so far, and its complement is the index.
    let (marks, zero) = (marks.to_vector().cast_unsigned(), u8x32::splat(simd, 0));
    let mut count = marks;
    count += zero.slide_within_blocks::<15>(count);
    count += zero.slide_within_blocks::<14>(count);
    count += zero.slide_within_blocks::<12>(count);
    count += zero.slide_within_blocks::<8>(count);
    first.combine(second).swizzle_dyn_within_blocks(!count & marks) & marks
}
