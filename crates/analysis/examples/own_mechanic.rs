//! A mechanic that the notation cannot spell, on the trial runner.

use oddsmith_analysis::{Dice, Result, Trials};

/// Roll d6s and add them until you have 12 or more. A 1 loses everything.
fn push_your_luck(dice: &mut impl Dice) -> i64 {
    let mut total = 0;
    while total < 12 {
        match dice.roll(6) {
            1 => return 0,
            face => total += i64::from(face),
        }
    }
    total
}

fn main() -> Result<()> {
    // It runs on all cores, and the seed fixes the result however many there are.
    let sample = Trials::new(1_000_000)?.seed(7).sample(push_your_luck)?;
    println!("Bust: {:.3}", sample.exactly(0));
    println!("Mean: {:.2}", sample.mean());
    assert_eq!(sample.at_least(18).value(), 0.0);
    Ok(())
}
