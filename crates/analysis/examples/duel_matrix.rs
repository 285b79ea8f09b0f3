//! Each way to split three dice against each other way, under a house rule.

use oddsmith_analysis::duel::{self, Rules};
use oddsmith_analysis::{Progress, Result, Side};

fn main() -> Result<()> {
    let rules = Rules::builder().parry_on(3).riposte_on(2).build()?;
    let matrix = duel::exact_matrix(&rules, [3, 3], None, &Progress::none())?;
    for (allocation, row) in matrix.allocations[Side::A].iter().zip(&matrix.odds) {
        let wins: Vec<String> = row.iter().map(|odds| format!("{:.2}", odds.a_wins)).collect();
        println!("{allocation}  {}", wins.join(" "));
    }

    let solution = duel::solve(&rules, [3, 3], &Progress::none())?;
    assert!(solution.exploitability() <= duel::Solution::TOLERANCE);
    for (allocation, share) in solution.plan(Side::A).mix(3, 3) {
        println!("Good players open with {allocation} in {:.0}% of duels.", 100.0 * share);
    }
    Ok(())
}
