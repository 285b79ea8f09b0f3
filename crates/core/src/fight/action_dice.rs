//! The d10s that say when in a round a fighter acts.

use crate::Dice;

/// A count for each face, four bits to a face, so that the lowest and highest need no sorting.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ActionDice(u64);

impl ActionDice {
    /// `count` is at most 10.
    #[inline]
    pub(super) fn roll(count: u32, dice: &mut (impl Dice + ?Sized)) -> Self {
        Self((0..count).map(|_| 1 << (4 * dice.roll(10))).sum())
    }

    #[inline]
    pub(super) fn lowest(self) -> Option<u32> {
        (self.0 != 0).then(|| self.0.trailing_zeros() / 4)
    }

    #[inline]
    pub(super) fn without_lowest(self) -> Option<Self> {
        Some(Self(self.0 - (1 << (4 * self.lowest()?))))
    }

    pub(super) fn without_highest(self) -> Option<Self> {
        Some(Self(self.0 - (1 << (self.0.checked_ilog2()? / 4 * 4))))
    }

    /// The faces, rising.
    pub(super) fn faces(self) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self), |dice| dice.without_lowest()).filter_map(Self::lowest)
    }
}
