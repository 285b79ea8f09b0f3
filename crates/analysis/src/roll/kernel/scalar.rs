//! The scalar path: it unpacks a block's random stream into faces and hands them to `core`.
//!
//! It shares no arithmetic with the vector path, has no buffer to fill and no byte to overflow.

use oddsmith_core::ScriptedDice;
use oddsmith_core::rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::recipe::{DRAMA_DIE, Recipe};
use crate::sample::Histogram;
use crate::vector::WIDTH;
use crate::vector::lanes::{LANES, Lanes};
use crate::vector::waves::{SmallDie, TRIPLE};

/// Counts one block, and returns the generators as it leaves them.
pub(super) fn block(
    recipe: &Recipe<'_>,
    lanes: &Lanes,
    trials: usize,
    histogram: &mut Histogram,
) -> Lanes {
    let mut generators = lanes.generators();
    let columns = trials.next_multiple_of(WIDTH);

    let mut pool = batch(&mut generators, recipe.die, columns * recipe.dice);
    if let Some((low, high)) = recipe.rerolled {
        let rerolled: Vec<_> =
            pool.iter_mut().filter(|ranks| (low..=high).contains(&ranks[0])).collect();
        let fresh = batch(&mut generators, recipe.die, rerolled.len());
        rerolled.into_iter().zip(fresh).for_each(|(ranks, fresh)| ranks.extend(fresh));
    }
    let drama = batch(&mut generators, DRAMA_DIE, columns * recipe.drama);

    for trial in 0..trials {
        let places = |dice: usize| {
            (0..dice).map(move |die| (trial / WIDTH * dice + die) * WIDTH + trial % WIDTH)
        };
        let pool = places(recipe.dice)
            .flat_map(|place| &pool[place])
            .map(|&rank| recipe.faces[usize::from(rank) - 1]);
        let drama =
            places(recipe.drama).flat_map(|place| &drama[place]).map(|&face| i64::from(face));
        let mut dice = ScriptedDice::new(pool.chain(drama));
        histogram.add(recipe.roll.total(&mut dice), 1);
        debug_assert_eq!(dice.finish(), Ok(()));
    }
    Lanes::from_generators(&generators)
}

/// The ranks that each of `count` dice shows, explosions included.
fn batch(
    generators: &mut [Xoshiro256PlusPlus; LANES],
    die: SmallDie,
    count: usize,
) -> Vec<Vec<u8>> {
    let mut dice = vec![Vec::new(); count];
    let mut unsettled: Vec<usize> = (0..count).collect();
    while !unsettled.is_empty() {
        let draws: Vec<u8> =
            (0..unsettled.len().div_ceil(TRIPLE)).flat_map(|_| triple(generators)).collect();
        let mut draws = draws.into_iter();
        unsettled.retain(|&index| match draws.next() {
            Some(draw) if draw < die.accepted() => {
                dice[index].push(die.sides - draw % die.sides);
                draw % die.sides < die.exploding
            }
            _ => true,
        });
    }
    dice
}

fn triple(generators: &mut [Xoshiro256PlusPlus; LANES]) -> [u8; TRIPLE] {
    let mut row = || generators.each_mut().map(|generator| generator.next_u64().to_le_bytes());
    let (a, b) = (row(), row());
    std::array::from_fn(|place| {
        let (a, b) = (a.as_flattened()[place % WIDTH], b.as_flattened()[place % WIDTH]);
        [a % 32, b % 32, a / 32 + b / 32 % 4 * 8][place / WIDTH]
    })
}
