//! Rolling one term. This is the oracle that both engines are tested against.

use smallvec::SmallVec;

use super::term::{Action, Die, End, Keep, Modifier, Term};
use crate::Dice;

/// Pools up to this size stay on the stack.
const HANDFUL: usize = 16;

/// Something that happened to the die at an index, for whoever wants to show it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    /// The next die came onto the table.
    Rolled(i64),
    /// It was rolled again, or raised or lowered, and now shows this.
    Changed(usize, i64),
    /// This face was added to it.
    Added(usize, i64),
    /// It brought a new die.
    Exploded(usize),
    /// It was counted, or not.
    Counted(usize, bool),
    Dropped(usize),
}

/// The total of a term.
///
/// Each die is finished before the next is rolled, as far as the modifiers allow: only a keep
/// needs all the dice on the table.
#[inline]
pub(super) fn roll(
    term: &Term,
    dice: &mut (impl Dice + ?Sized),
    tell: &mut impl FnMut(Event),
) -> i64 {
    let mut tray = Tray { die: &term.die, dice, tell, held: SmallVec::new(), rolled: 0 };
    for _ in 0..term.count {
        let die = tray.new_die();
        tray.finish(die, &term.modifiers);
    }
    for (position, modifier) in term.modifiers.iter().enumerate() {
        let Modifier::Keep(keep) = modifier else { continue };
        tray.keep(*keep);
        if let later @ [Modifier::Each(..), ..] = &term.modifiers[position + 1..] {
            for die in std::mem::take(&mut tray.held) {
                tray.finish(die, later);
            }
        }
    }
    tray.held.iter().map(|die| die.value).sum()
}

#[derive(Clone, Copy)]
struct Held {
    value: i64,
    /// Its place in the order in which dice came onto the table.
    index: usize,
}

struct Tray<'a, D: ?Sized, T> {
    die: &'a Die,
    dice: &'a mut D,
    tell: &'a mut T,
    held: SmallVec<[Held; HANDFUL]>,
    rolled: usize,
}

impl<D: Dice + ?Sized, T: FnMut(Event)> Tray<'_, D, T> {
    #[inline]
    fn new_die(&mut self) -> Held {
        let value = self.die.roll(self.dice);
        (self.tell)(Event::Rolled(value));
        self.rolled += 1;
        Held { value, index: self.rolled - 1 }
    }

    /// Takes one die through the modifiers up to the next keep, and holds it.
    #[inline(always)]
    fn finish(&mut self, mut die: Held, modifiers: &[Modifier]) {
        for (position, modifier) in modifiers.iter().enumerate() {
            let &Modifier::Each(condition, action) = modifier else { break };
            let matches = |value| condition.is_met_by(value);
            match action {
                Action::Count => {
                    (self.tell)(Event::Counted(die.index, matches(die.value)));
                    die.value = i64::from(matches(die.value));
                }
                _ if !matches(die.value) => {}
                Action::Become(value) => self.change(&mut die, value),
                Action::RerollOnce => self.reroll(&mut die),
                Action::Reroll => {
                    while matches(die.value) {
                        self.reroll(&mut die);
                    }
                }
                Action::Compound => while matches(self.add_to(&mut die)) {},
                Action::Explode => return self.explode(die, matches, &modifiers[position + 1..]),
            }
        }
        self.held.push(die);
    }

    fn change(&mut self, die: &mut Held, value: i64) {
        (self.tell)(Event::Changed(die.index, value));
        die.value = value;
    }

    #[inline]
    fn reroll(&mut self, die: &mut Held) {
        let face = self.die.roll(self.dice);
        self.change(die, face);
    }

    /// Rolls the die again, adds the face to it, and returns that face.
    #[inline]
    fn add_to(&mut self, die: &mut Held) -> i64 {
        let face = self.die.roll(self.dice);
        (self.tell)(Event::Added(die.index, face));
        die.value += face;
        face
    }

    fn explode(&mut self, mut die: Held, matches: impl Fn(i64) -> bool, later: &[Modifier]) {
        while matches(die.value) {
            (self.tell)(Event::Exploded(die.index));
            let next = self.new_die();
            self.finish(die, later);
            die = next;
        }
        self.finish(die, later);
    }

    /// Discards all but the best dice. Of equal dice the earlier is kept, and the order is unchanged.
    #[inline]
    fn keep(&mut self, keep: Keep) {
        let held = &mut self.held[..];
        let survivors = keep.survivors(held.len() as u64) as usize;
        // The best die has the lowest rank, and no two ranks are equal.
        let sign = if keep.end == End::High { -1 } else { 1 };
        let rank = |die: &Held| {
            (die.value * sign).saturating_mul(1 << 24).saturating_add(die.index as i64)
        };
        let first_dropped = nth_lowest(held.iter().map(rank), survivors);

        let mut kept = 0;
        for position in 0..held.len() {
            let die = held[position];
            let survives = rank(&die) < first_dropped;
            if !survives {
                (self.tell)(Event::Dropped(die.index));
            }
            held[kept] = die;
            kept += usize::from(survives);
        }
        self.held.truncate(kept);
    }
}

/// The rank that has `n` ranks below it, or `i64::MAX` if there are too few.
#[inline]
fn nth_lowest(ranks: impl ExactSizeIterator<Item = i64>, n: usize) -> i64 {
    if n >= ranks.len() {
        return i64::MAX;
    }
    if ranks.len() > HANDFUL {
        return *ranks.collect::<Vec<_>>().select_nth_unstable(n).1;
    }
    // An insertion with no branch on the dice, which a processor cannot guess.
    let mut lowest = [i64::MAX; HANDFUL];
    for mut rank in ranks {
        for held in &mut lowest[..=n] {
            (*held, rank) = (rank.min(*held), rank.max(*held));
        }
    }
    lowest[n]
}
