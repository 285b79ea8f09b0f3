//! The arithmetic of a roll.

use std::ops::Range;

use super::pool::Pool;
use super::term::Term;

/// Arithmetic over leaves that roll dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr<Leaf> {
    /// A constant.
    Number(i64),
    /// Some dice.
    Dice(Leaf),
    /// Added and subtracted parts.
    Sum(Vec<(Sign, Self)>),
    /// Two factors.
    Product(Box<[Self; 2]>),
    /// A dividend and a divisor, with where the divisor was written. It rounds down.
    Quotient(Box<[Self; 2]>, Spot),
    /// The highest of one or more.
    Max(Vec<Self>),
    /// The lowest of one or more.
    Min(Vec<Self>),
}

/// Whether a part of a sum is added or subtracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// Added.
    Plus = 1,
    /// Subtracted.
    Minus = -1,
}

/// A place in the text. Where a thing was written makes no difference to what it is.
#[derive(Clone, Debug, Eq)]
pub struct Spot(pub(super) Range<usize>);

impl PartialEq for Spot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Dice as they were written. A pool is always a direct, added part of a [`Expr::Sum`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Written {
    Pool(Pool),
    Term(Term),
}

/// Division that rounds down, whatever the signs. `divisor` is not 0.
pub fn floor_div(dividend: i64, divisor: i64) -> i64 {
    let inexact = dividend.wrapping_rem(divisor) != 0;
    dividend.saturating_div(divisor) - i64::from(inexact && (dividend < 0) != (divisor < 0))
}

impl<Leaf> Expr<Leaf> {
    /// The value, with the leaves rolled from left to right. It saturates, since no explosion is
    /// too deep to happen.
    #[inline]
    pub(super) fn evaluate(&self, roll: &mut impl FnMut(&Leaf) -> i64) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Dice(leaf) => roll(leaf),
            _ => self.combine(roll),
        }
    }

    /// The recursive half of `evaluate`, apart so that the other half can be inlined.
    fn combine(&self, roll: &mut impl FnMut(&Leaf) -> i64) -> i64 {
        let mut value = |expr: &Self| expr.evaluate(roll);
        match self {
            Self::Number(_) | Self::Dice(_) => value(self),
            Self::Sum(parts) => parts.iter().fold(0, |sum, (sign, part)| {
                sum.saturating_add(value(part).saturating_mul(*sign as i64))
            }),
            Self::Product(pair) => value(&pair[0]).saturating_mul(value(&pair[1])),
            Self::Quotient(pair, _) => floor_div(value(&pair[0]), value(&pair[1])),
            Self::Max(parts) => parts.iter().map(value).fold(i64::MIN, i64::max),
            Self::Min(parts) => parts.iter().map(value).fold(i64::MAX, i64::min),
        }
    }

    /// The leaves, from left to right.
    pub fn leaves(&self) -> Vec<&Leaf> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Dice(leaf) => vec![leaf],
            Self::Sum(parts) => parts.iter().flat_map(|(_, part)| part.leaves()).collect(),
            Self::Product(pair) | Self::Quotient(pair, _) => {
                pair.iter().flat_map(Self::leaves).collect()
            }
            Self::Max(parts) | Self::Min(parts) => parts.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// The same arithmetic with each leaf replaced, and each sum rebuilt by `sum`.
    pub(super) fn map<New>(
        &self,
        leaf: &mut impl FnMut(&Leaf) -> Expr<New>,
        sum: &impl Fn(Vec<(Sign, Expr<New>)>) -> Expr<New>,
    ) -> Expr<New> {
        match self {
            Self::Number(number) => Expr::Number(*number),
            Self::Dice(dice) => leaf(dice),
            Self::Sum(parts) => {
                sum(parts.iter().map(|(sign, part)| (*sign, part.map(leaf, sum))).collect())
            }
            Self::Product(pair) => {
                Expr::Product(Box::new(pair.each_ref().map(|part| part.map(leaf, sum))))
            }
            Self::Quotient(pair, spot) => Expr::Quotient(
                Box::new(pair.each_ref().map(|part| part.map(leaf, sum))),
                spot.clone(),
            ),
            Self::Max(parts) => Expr::Max(parts.iter().map(|part| part.map(leaf, sum)).collect()),
            Self::Min(parts) => Expr::Min(parts.iter().map(|part| part.map(leaf, sum)).collect()),
        }
    }
}

impl Expr<Written> {
    pub(super) fn pools(&self) -> impl Iterator<Item = Pool> {
        self.leaves().into_iter().filter_map(|leaf| match leaf {
            Written::Pool(pool) => Some(*pool),
            Written::Term(_) => None,
        })
    }

    pub(super) fn has_pool(&self) -> bool {
        self.pools().next().is_some()
    }
}
