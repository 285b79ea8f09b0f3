//! What tabletop dice really do, from two independent witnesses: an exact engine, and a
//! simulation that rolls every die.

pub mod drama;
pub mod duel;
mod estimate;
pub mod fight;
mod game;
mod progress;
pub mod roll;
mod sample;
mod trials;
mod vector;

pub use estimate::Estimate;
pub use oddsmith_core::{
    Dice, Error, ErrorKind, RandomDice, Result, ScriptedDice, SeededDice, Side, limits, rand,
};
pub use progress::Progress;
pub use sample::Sample;
pub use trials::Trials;
pub use vector::SimdLevel;

/// What the command line shares with this crate. It is not public API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use oddsmith_core::internal::{Condition, closest, grouped, within};

    pub use crate::estimate::possible;
    pub use crate::trials::z_for;
}
