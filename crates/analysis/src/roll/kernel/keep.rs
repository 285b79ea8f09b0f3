//! From settled dice to totals.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::recipe::Recipe;
use crate::vector::Row;

/// Fills each row of `totals` from the next `recipe.dice` rows of `pool`. Sums stop at 255.
#[inline(always)]
pub(super) fn sum<S: Simd>(simd: S, recipe: &Recipe<'_>, pool: &mut [Row], totals: &mut [Row]) {
    match (recipe.dropped_high, recipe.dropped_low, &recipe.worth) {
        (0, dropped, None) if dropped < recipe.dice => {
            one_sided::<S, true>(simd, recipe.dice, dropped, pool, totals);
        }
        (dropped, 0, None) if dropped < recipe.dice => {
            one_sided::<S, false>(simd, recipe.dice, dropped, pool, totals);
        }
        _ => simd.vectorize(
            #[inline(always)]
            || any(simd, recipe, pool, totals),
        ),
    }
}

/// Holds whichever of the kept and the dropped dice are fewer, so five registers are enough.
#[inline(always)]
fn one_sided<S: Simd, const HIGH: bool>(
    simd: S,
    dice: usize,
    dropped: usize,
    pool: &[Row],
    totals: &mut [Row],
) {
    macro_rules! hold {
        ($count:literal, $kept:literal) => {
            simd.vectorize(
                #[inline(always)]
                || holding::<S, $count, $kept, HIGH>(simd, dice, pool, totals),
            )
        };
    }
    match (dice - dropped, dropped) {
        (_, 0) => hold!(0, false),
        (1, _) => hold!(1, true),
        (_, 1) => hold!(1, false),
        (2, _) => hold!(2, true),
        (_, 2) => hold!(2, false),
        (3, _) => hold!(3, true),
        (_, 3) => hold!(3, false),
        (4, _) => hold!(4, true),
        (_, 4) => hold!(4, false),
        _ => hold!(5, true),
    }
}

/// Inserts each die among the `HELD` best so far, if those are the `KEPT` ones, or else the worst.
#[inline(always)]
fn holding<S: Simd, const HELD: usize, const KEPT: bool, const HIGH: bool>(
    simd: S,
    dice: usize,
    mut pool: &[Row],
    totals: &mut [Row],
) {
    for total in totals {
        let rows = pool.split_off(..dice).expect("the pool has the dice of every total");
        let (first, rest) = rows.split_at(HELD);
        let mut held = [u8x64::splat(simd, 0); HELD];
        for (filled, row) in first.iter().enumerate() {
            held[filled] =
                insert(&mut held[..filled], u8x64::load_array_ref(simd, row), KEPT == HIGH);
        }
        let mut sum = u8x64::splat(simd, 0);
        for row in rest {
            let pushed_out = insert(&mut held, u8x64::load_array_ref(simd, row), KEPT == HIGH);
            if !KEPT {
                sum = sum.saturating_add(pushed_out);
            }
        }
        if KEPT {
            for die in held {
                sum = sum.saturating_add(die);
            }
        }
        sum.store_array(total);
    }
}

/// Leaves the `highest` or lowest dice in `held`, and returns the one that is left over.
#[inline(always)]
fn insert<S: Simd>(held: &mut [u8x64<S>], mut die: u8x64<S>, highest: bool) -> u8x64<S> {
    for held in held {
        let (low, high) = (held.min(die), held.max(die));
        (*held, die) = if highest { (high, low) } else { (low, high) };
    }
    die
}

/// Drops one die at a time, from either end, and looks up what the rest are worth.
#[inline(always)]
fn any<S: Simd>(simd: S, recipe: &Recipe<'_>, pool: &mut [Row], totals: &mut [Row]) {
    for (total, rows) in totals.iter_mut().zip(pool.chunks_exact_mut(recipe.dice)) {
        let dropped = recipe.dice - recipe.kept();
        for pass in 0..dropped {
            let mut extreme = [u8x64::load_array_ref(simd, &rows[pass])];
            for row in &mut rows[pass + 1..] {
                insert(&mut extreme, u8x64::load_array_ref(simd, row), pass < recipe.dropped_high)
                    .store_array(row);
            }
        }
        let mut sum = u8x64::splat(simd, 0);
        for row in &rows[dropped..] {
            let rank = u8x64::load_array_ref(simd, row);
            match &recipe.worth {
                None => sum = sum.saturating_add(rank),
                Some(steps) => {
                    for &(from, more) in steps {
                        sum +=
                            rank.cast_signed().simd_gt(from as i8 - 1).to_vector().cast_unsigned()
                                & more;
                    }
                }
            }
        }
        sum.store_array(total);
    }
}
