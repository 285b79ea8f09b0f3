//! The odds of a roll.
//!
//! ```
//! use oddsmith_analysis::roll::{self, Roll};
//!
//! let roll: Roll = "4k3 raises 1".parse()?;
//! let odds = roll::exact(&roll)?;
//! assert!((odds.at_least(roll.needed(15)) - 0.56876).abs() < 1e-12);
//! assert_eq!(odds.percentile(0.5)?, 21);
//! # Ok::<(), oddsmith_analysis::Error>(())
//! ```

mod distribution;
mod exact;
mod kernel;
mod versus;

pub use distribution::Distribution;
pub(crate) use exact::Weights;
pub use oddsmith_core::roll::*;
use oddsmith_core::{Error, Result};
pub use versus::{Contest, exact_versus, simulate_versus};

use crate::{Sample, Trials};

/// The exact odds of every total.
///
/// # Errors
/// [`ErrorKind::WorkLimit`](crate::ErrorKind::WorkLimit) if that would take more than a few
/// seconds or a few hundred megabytes. The limit is a count, so it is the same on every machine.
pub fn exact(roll: &Roll) -> Result<Distribution> {
    Distribution::of(roll)
}

/// Makes the roll once for each trial.
///
/// One term of up to 10 dice with up to 20 sides, which covers every roll-and-keep pool, runs on
/// the vector kernel. Each roll has a stream of its own, so its result does not depend on what
/// else is simulated.
///
/// # Errors
/// Only if the progress callback cancels.
pub fn simulate(roll: &Roll, trials: &Trials) -> Result<Sample> {
    let trials = trials.clone().stream(roll.read_as());
    match kernel::Recipe::of(roll) {
        Some(recipe) => kernel::simulate(&recipe, &trials),
        None => trials.sample(|dice| roll.total(dice)),
    }
}

pub(crate) fn checked_chance(chance: f64) -> Result<f64> {
    if chance > 0.0 && chance <= 1.0 {
        return Ok(chance);
    }
    Err(Error::invalid("the chance must be above 0 and at most 100%")
        .with_hint("every TN is met at least 0% of the time"))
}
