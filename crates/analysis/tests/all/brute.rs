//! The brute-force twin: it plays a rule once for every way that its dice can fall.

use std::collections::BTreeMap;

use oddsmith_analysis::{Dice, SeededDice};

/// Dice that count through every sequence of faces, like an odometer.
pub(crate) struct EveryFace {
    /// Each face so far, with the sides of its die.
    path: Vec<(u32, u32)>,
    rolled: usize,
    chance: f64,
    floor: f64,
    spare: SeededDice,
}

impl Dice for EveryFace {
    fn roll(&mut self, sides: u32) -> u32 {
        if self.chance < self.floor {
            return self.spare.roll(sides);
        }
        if self.rolled == self.path.len() {
            self.path.push((1, sides));
        }
        self.rolled += 1;
        self.chance /= f64::from(sides);
        self.path[self.rolled - 1].0
    }
}

/// The chance of each outcome, and the mass of the paths that were rarer than `floor` and so not followed.
pub(crate) fn outcomes<T: Ord>(
    floor: f64,
    play: impl Fn(&mut EveryFace) -> T,
) -> (BTreeMap<T, f64>, f64) {
    let mut dice =
        EveryFace { path: Vec::new(), rolled: 0, chance: 1.0, floor, spare: SeededDice::new(1) };
    let (mut outcomes, mut lost) = (BTreeMap::new(), 0.0);
    loop {
        (dice.rolled, dice.chance) = (0, 1.0);
        let outcome = play(&mut dice);
        *if dice.chance < floor { &mut lost } else { outcomes.entry(outcome).or_default() } +=
            dice.chance;
        while dice.path.pop_if(|(face, sides)| face == sides).is_some() {}
        match dice.path.last_mut() {
            Some((face, _)) => *face += 1,
            None => return (outcomes, lost),
        }
    }
}
