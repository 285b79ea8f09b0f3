//! The chance of each TN for one roll, from both engines.

use oddsmith_analysis::roll::{self, Roll};
use oddsmith_analysis::{Result, Trials};

fn main() -> Result<()> {
    let roll: Roll = "7k3 emphasis".parse()?;
    let exact = roll::exact(&roll)?;
    let sample = roll::simulate(&roll, &Trials::new(10_000_000)?.seed(7))?;

    println!("{roll} averages {:.2}", exact.mean());
    for tn in (15..=50).step_by(5) {
        let (chance, estimate) = (exact.at_least(tn), sample.at_least(tn));
        assert!(estimate.agrees_with(chance));
        println!("TN {tn}: {chance:.4}, simulated {estimate:.4}");
    }
    Ok(())
}
