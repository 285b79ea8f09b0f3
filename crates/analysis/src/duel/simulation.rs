//! Simulated duels.

use oddsmith_core::duel::{Duel, Ending, Fate};
use oddsmith_core::internal::grouped;
use oddsmith_core::{Error, ErrorKind, Result, Side, limits};

use super::odds::{ENDS, Odds, UNDECIDED, end};
use super::{checked_rounds, kernel};
use crate::estimate::Moments;
use crate::trials::Tally;
use crate::{Estimate, Trials};

/// Fights the duel once for each trial, with no limit on rounds.
///
/// Two fixed plans with dice of up to 20 sides run on the vector kernel. Each pairing has a stream
/// of its own.
///
/// # Errors
/// [`ErrorKind::Endless`] if a duel that could still be decided passes [`limits::DUEL_ROUNDS`], since
/// leaving it out would skew the result. Also if the progress callback cancels.
pub fn simulate(duel: &Duel, trials: &Trials) -> Result<Odds<Estimate>> {
    let lengths = lengths(duel, None, trials)?;
    Ok(lengths.odds_within(&[limits::DUEL_ROUNDS], trials)[0])
}

/// The simulated odds under each limit on rounds, all from the same duels.
///
/// # Errors
/// If a limit is 0 or past [`limits::DUEL_ROUNDS`], or the progress callback cancels.
pub fn simulate_within(
    duel: &Duel,
    limits: &[u32],
    trials: &Trials,
) -> Result<Vec<Odds<Estimate>>> {
    Ok(lengths(duel, Some(checked_rounds(limits)?.max(1)), trials)?.odds_within(limits, trials))
}

fn lengths(duel: &Duel, limit: Option<u32>, trials: &Trials) -> Result<Lengths> {
    let trials =
        trials.clone().stream(&format!("{} against {}", duel.plan(Side::A), duel.plan(Side::B)));
    if kernel::serves(duel) {
        return kernel::simulate(duel, limit, &trials);
    }
    trials.each(Lengths::default, |lengths, dice| {
        let ending = duel.tell_within(limit.unwrap_or(limits::DUEL_ROUNDS), dice, |_| {});
        lengths.add(ending.rounds, end(ending.fates));
        if limit.is_none() { check_ended(duel, ending) } else { Ok(()) }
    })
}

pub(super) fn check_ended(duel: &Duel, ending: Ending) -> Result<()> {
    if ending.fates == [Fate::Standing; 2] && !duel.is_stalemate(ending.dice) {
        Err(endless())
    } else {
        Ok(())
    }
}

pub(super) fn endless() -> Error {
    Error::new(
        ErrorKind::Endless,
        format!(
            "a simulated duel went on past the limit of {} rounds",
            grouped(limits::DUEL_ROUNDS)
        ),
    )
}

/// For each length of duel, how many ended in each way.
#[derive(Default)]
pub(super) struct Lengths(Vec<[u64; ENDS]>);

impl Lengths {
    #[inline]
    pub(super) fn add(&mut self, rounds: u32, end: usize) {
        if rounds as usize >= self.0.len() {
            self.0.resize(rounds as usize + 1, [0; ENDS]);
        }
        self.0[rounds as usize][end] += 1;
    }

    fn odds_within(&self, limits: &[u32], trials: &Trials) -> Vec<Odds<Estimate>> {
        let (mut ends, mut lengths) = ([0; ENDS], Moments::default());
        let so_far = (0..).zip(&self.0).map(|(rounds, counts)| {
            ends.iter_mut().zip(counts).for_each(|(all, count)| *all += count);
            lengths.add(rounds, counts[UNDECIDED + 1..].iter().sum());
            ends[UNDECIDED] = trials.count - lengths.count();
            (ends, lengths)
        });
        let so_far: Vec<_> = so_far.collect();
        let odds = |&limit: &u32| {
            let (ends, lengths) = so_far[(limit as usize).min(so_far.len() - 1)];
            let hits = |counted: [bool; ENDS]| {
                ends.iter()
                    .zip(counted)
                    .filter(|(_, counted)| *counted)
                    .map(|(count, _)| count)
                    .sum()
            };
            Odds::from_ends(
                |counted| trials.share(hits(counted)),
                lengths.mean(limit.into(), trials),
            )
        };
        limits.iter().map(odds).collect()
    }
}

impl Tally for Lengths {
    fn merge(&mut self, other: Self) {
        self.0.resize(self.0.len().max(other.0.len()), [0; ENDS]);
        self.0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
            .for_each(|(count, more)| *count += more);
    }
}
