//! The yardsticks: the plain loops that anyone would write, with `random_range` for each die.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Some dice of one kind, of which the highest are kept.
#[derive(Clone, Copy, Debug)]
pub struct PlainRoll {
    /// Dice rolled, 10 at most.
    pub rolled: usize,
    /// Dice kept.
    pub kept: usize,
    /// Sides of each die.
    pub sides: u32,
    /// The lowest face that explodes.
    pub explode_on: u32,
    /// Whether a first 1 is rolled again.
    pub emphasis: bool,
    /// Drama Dice.
    pub drama: u32,
}

impl PlainRoll {
    /// `XkY`.
    pub const fn pool(rolled: usize, kept: usize) -> Self {
        Self { rolled, kept, sides: 10, explode_on: 10, emphasis: false, drama: 0 }
    }

    /// How often each total comes up. It is inlined so that the caller's constants fold into it, as
    /// they would in a loop written for one roll.
    #[inline(always)]
    pub fn histogram(self, trials: u64) -> Vec<u64> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut die = |sides: u32, explode_on: u32, emphasis: bool| {
            let mut face = rng.random_range(1..=sides);
            if emphasis && face == 1 {
                face = rng.random_range(1..=sides);
            }
            let mut value = face;
            while face >= explode_on {
                face = rng.random_range(1..=sides);
                value += face;
            }
            value
        };
        let mut counts = vec![0; 1024];
        for _ in 0..trials {
            let mut dice = [0; 10];
            let dice = &mut dice[..self.rolled];
            dice.fill_with(|| die(self.sides, self.explode_on, self.emphasis));
            dice.sort_unstable();
            let drama: u32 = (0..self.drama).map(|_| die(10, 10, false)).sum();
            let total = dice[self.rolled - self.kept..].iter().sum::<u32>() + drama;
            counts[(total as usize).min(1023)] += 1;
        }
        counts
    }
}
