//! A game's own rule, played on seeded dice and tested on scripted ones.

use oddsmith_analysis::roll::Roll;
use oddsmith_analysis::{Dice, Result, SeededDice};

struct Swordsman {
    attack: Roll,
    damage: Roll,
}

impl Swordsman {
    fn new() -> Result<Self> {
        Ok(Self { attack: "4k2".parse()?, damage: "3k2".parse()? })
    }

    /// The flesh wounds that one attack deals. It takes any dice, which is what makes it testable.
    fn strike(&self, tn: i64, dice: &mut impl Dice) -> i64 {
        if self.attack.total(dice) >= self.attack.needed(tn) { self.damage.total(dice) } else { 0 }
    }
}

fn main() -> Result<()> {
    println!("{} flesh wounds", Swordsman::new()?.strike(15, &mut SeededDice::new(7)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use oddsmith_analysis::ScriptedDice;

    use super::*;

    #[test]
    fn a_hit_rolls_damage_and_a_ten_explodes() -> Result<()> {
        let mut dice = ScriptedDice::new([9, 6, 2, 1, 10, 4, 5, 3]);
        assert_eq!(Swordsman::new()?.strike(15, &mut dice), 19);
        // This fails if a face was missing, impossible or left over.
        dice.finish()
    }

    #[test]
    fn a_miss_rolls_no_damage() -> Result<()> {
        let mut dice = ScriptedDice::new([9, 5, 2, 1]);
        assert_eq!(Swordsman::new()?.strike(15, &mut dice), 0);
        dice.finish()
    }
}
