//! The vector duel kernel: one duel to a byte column, and always 64 columns.
//!
//! A column whose duel ends starts the next one, in column order. Every duel that was started is
//! fought to its end, or short duels would be counted too often.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, u8x64};
use oddsmith_core::duel::{Duel, Rules};
use oddsmith_core::{Result, Side, limits};

use super::odds::UNDECIDED;
use super::simulation::{Lengths, endless};
use crate::Trials;
use crate::trials::Chunk;
use crate::vector::WIDTH;
use crate::vector::faces::Faces;
use crate::vector::waves::SmallDie;

/// Large enough that the idle columns at its end cost about 1%.
const CHUNK: u64 = 1 << 15;

pub(super) fn serves(duel: &Duel) -> bool {
    duel.rules().sides() <= SmallDie::MOST_SIDES
        && Side::BOTH.iter().all(|&side| duel.plan(side).is_fixed())
}

pub(super) fn simulate(duel: &Duel, limit: Option<u32>, trials: &Trials) -> Result<Lengths> {
    let states = (1..=duel.start()[0]).flat_map(|a| (1..=duel.start()[1]).map(move |b| [a, b]));
    let can_stall = states.into_iter().any(|held| duel.is_stalemate(held));
    let kernel =
        Kernel { duel, limit, can_stall, plans: Side::BOTH.map(|side| Splits::of(duel, side)) };
    trials.in_chunks(CHUNK, Lengths::default, |lengths, chunk| {
        if duel.is_stalemate(duel.start()) {
            lengths.add(0, UNDECIDED);
            return Ok(());
        }
        dispatch!(trials.simd.level, simd => kernel.run(simd, chunk, lengths))
    })
}

/// A fixed plan as the shrinking of its first allocation, and the exceptions to that.
struct Splits {
    start: u8,
    /// With this many dice or fewer, the side is out.
    out_at: u8,
    first: [u8; 2],
    /// The dice held, and their thrusts and parries.
    exceptions: Vec<(u8, [u8; 2])>,
    /// The most thrusts, parries and ripostes that it ever has.
    most: [u32; 3],
}

impl Splits {
    fn of(duel: &Duel, side: Side) -> Self {
        let start = duel.start()[side];
        let all = || (1..=start).map(|dice| duel.plan(side).mix(dice, 1)[0].0);
        let splits: Vec<(u8, [u8; 2])> = all()
            .map(|split| (split.dice() as u8, [split.thrusts() as u8, split.parries() as u8]))
            .collect();
        let first = splits[splits.len() - 1].1;
        let shrunk = |dice: u8| [first[0].min(dice), first[1].min(dice.saturating_sub(first[0]))];
        Self {
            start: start as u8,
            out_at: duel.rules().yield_at().map_or(0, |lost| start.saturating_sub(lost)) as u8,
            first,
            exceptions: splits.into_iter().filter(|&(dice, split)| split != shrunk(dice)).collect(),
            most: all().fold([0; 3], |[t, p, r], split| {
                [t.max(split.thrusts()), p.max(split.parries()), r.max(split.ripostes())]
            }),
        }
    }

    #[inline(always)]
    fn guard<S: Simd>(&self, simd: S, held: i8x64<S>) -> Guard<S> {
        let mut thrusts = held.cast_unsigned().min(self.first[0]).cast_signed();
        let mut parries = (held - thrusts).cast_unsigned().min(self.first[1]).cast_signed();
        for &(dice, split) in &self.exceptions {
            let applies = held.simd_eq(dice as i8);
            thrusts = applies.select(i8x64::splat(simd, split[0] as i8), thrusts);
            parries = applies.select(i8x64::splat(simd, split[1] as i8), parries);
        }
        let zero = i8x64::splat(simd, 0);
        Guard { thrusts, parries, ripostes: held - thrusts - parries, threats: zero, wounds: zero }
    }
}

/// One side of 64 rounds. A comparison gives -1 where it holds, so adding one spends a die there.
struct Guard<S: Simd> {
    thrusts: i8x64<S>,
    parries: i8x64<S>,
    ripostes: i8x64<S>,
    threats: i8x64<S>,
    wounds: i8x64<S>,
}

struct Kernel<'a> {
    duel: &'a Duel,
    limit: Option<u32>,
    can_stall: bool,
    plans: [Splits; 2],
}

impl Kernel<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, chunk: Chunk, lengths: &mut Lengths) -> Result<()> {
        let rules = self.duel.rules();
        let mut faces = Faces::new(rules.sides() as u8, chunk);
        let mut columns = Columns::new(chunk.trials, self.limit.unwrap_or(limits::DUEL_ROUNDS));
        let start = [
            i8x64::splat(simd, self.plans[0].start as i8),
            i8x64::splat(simd, self.plans[1].start as i8),
        ];
        let [mut a, mut b] = start;
        while columns.busy != 0 {
            let [wounds_a, wounds_b] = self.round(simd, rules, [a, b], &mut faces);
            a = a.cast_unsigned().saturating_sub(wounds_a.cast_unsigned()).cast_signed();
            b = b.cast_unsigned().saturating_sub(wounds_b.cast_unsigned()).cast_signed();
            let (fate_a, fate_b) = (
                fate(rules, &self.plans[0], a, b, wounds_a),
                fate(rules, &self.plans[1], b, a, wounds_b),
            );
            let ends = fate_a + fate_a + fate_a + fate_b;

            let mut over = ends.simd_gt(0);
            columns.round += 1;
            if self.can_stall || columns.round >= columns.deadline {
                let hurt = (wounds_a | wounds_b).simd_gt(0).to_bitmask();
                let undecided = self.undecided(
                    &mut columns,
                    over.to_bitmask(),
                    hurt,
                    [a.to_array(), b.to_array()],
                )?;
                over |= SimdMask::from_bitmask(simd, undecided);
            }
            columns.finish(over.to_bitmask(), ends.cast_unsigned().as_array(), lengths);
            (a, b) = (over.select(start[0], a), over.select(start[1], b));
        }
        Ok(())
    }

    /// The columns that are not `over`, but have stalled or run out of rounds.
    fn undecided(
        &self,
        columns: &mut Columns,
        over: u64,
        hurt: u64,
        held: [[i8; WIDTH]; 2],
    ) -> Result<u64> {
        let is_stalled = |column: &usize| {
            self.duel.is_stalemate(held.each_ref().map(|held| held[*column] as u32))
        };
        let stalled =
            bits(hurt & !over).filter(is_stalled).fold(0, |stalled, column| stalled | 1 << column);
        let late = columns.late() & !over & !stalled;
        if late != 0 && self.limit.is_none() { Err(endless()) } else { Ok(stalled | late) }
    }

    #[inline(always)]
    fn round<S: Simd>(
        &self,
        simd: S,
        rules: &Rules,
        held: [i8x64<S>; 2],
        faces: &mut Faces,
    ) -> [i8x64<S>; 2] {
        let [plan_a, plan_b] = &self.plans;
        let (mut a, mut b) = (plan_a.guard(simd, held[0]), plan_b.guard(simd, held[1]));
        b.threats = thrust(simd, rules, plan_a, a.thrusts, faces);
        a.threats = thrust(simd, rules, plan_b, b.thrusts, faces);
        while parry(simd, rules, plan_b, &mut b, &mut a.threats, faces)
            | parry(simd, rules, plan_a, &mut a, &mut b.threats, faces)
        {}
        [a.wounds + a.threats, b.wounds + b.threats]
    }
}

#[inline(always)]
fn works<S: Simd>(simd: S, face: u32, faces: &mut Faces) -> i8x64<S> {
    u8x64::load_array_ref(simd, faces.next_row(simd))
        .cast_signed()
        .simd_gt(face as i8 - 1)
        .to_vector()
}

/// The threats that these thrusts make.
#[inline(always)]
fn thrust<S: Simd>(
    simd: S,
    rules: &Rules,
    plan: &Splits,
    mut thrusts: i8x64<S>,
    faces: &mut Faces,
) -> i8x64<S> {
    let mut threats = i8x64::splat(simd, 0);
    for _ in 0..plan.most[0] {
        threats -= thrusts.simd_gt(0).to_vector() & works(simd, rules.thrust_on(), faces);
        thrusts -= 1;
    }
    if rules.one_threat() { threats.cast_unsigned().min(1).cast_signed() } else { threats }
}

/// Rolls one parry, and its riposte, wherever there is a threat and a die to meet it. It says
/// whether there was anywhere.
#[inline(always)]
fn parry<S: Simd>(
    simd: S,
    rules: &Rules,
    plan: &Splits,
    guard: &mut Guard<S>,
    replies: &mut i8x64<S>,
    faces: &mut Faces,
) -> bool {
    if plan.most[1] == 0 {
        return false;
    }
    let tries =
        guard.threats.cast_unsigned().min(guard.parries.cast_unsigned()).cast_signed().simd_gt(0);
    if !tries.any_true() {
        return false;
    }
    let tries = tries.to_vector();
    let parried = tries & works(simd, rules.parry_on(), faces);
    guard.parries += tries;
    if rules.pooled_parries() {
        // A pooled parry that fails leaves the threat for the next one.
        guard.threats += parried;
    } else {
        guard.threats += tries;
        guard.wounds -= tries ^ parried;
    }
    if plan.most[2] > 0 {
        let ripostes = parried & guard.ripostes.simd_gt(0).to_vector();
        guard.ripostes += ripostes;
        *replies -= ripostes & works(simd, rules.riposte_on(), faces);
    }
    true
}

/// 0 for standing, 1 for yielded and 2 for dead.
#[inline(always)]
fn fate<S: Simd>(
    rules: &Rules,
    plan: &Splits,
    left: i8x64<S>,
    others: i8x64<S>,
    wounds: i8x64<S>,
) -> i8x64<S> {
    let mut out = left.simd_lt(plan.out_at as i8 + 1);
    if let Some(gap) = rules.yield_behind() {
        out |= wounds.simd_gt(0) & (others - left).simd_gt(gap as i8 - 1);
    }
    -(out.to_vector() + left.simd_eq(0).to_vector())
}

/// Which columns hold a duel that counts, and since when.
struct Columns {
    busy: u64,
    waiting: u64,
    round: u32,
    started: [u32; WIDTH],
    limit: u32,
    /// No duel runs out of rounds before this round.
    deadline: u32,
}

impl Columns {
    fn new(duels: u64, limit: u32) -> Self {
        let busy = duels.min(WIDTH as u64);
        Self {
            busy: u64::MAX >> (WIDTH as u64 - busy),
            waiting: duels - busy,
            round: 0,
            started: [0; WIDTH],
            limit,
            deadline: limit,
        }
    }

    fn late(&mut self) -> u64 {
        if self.round < self.deadline {
            return 0;
        }
        let due = |column: usize| self.started[column] + self.limit;
        self.deadline = bits(self.busy)
            .map(due)
            .filter(|&due| due > self.round)
            .min()
            .unwrap_or(self.round + self.limit);
        bits(self.busy)
            .filter(|&column| due(column) <= self.round)
            .fold(0, |late, column| late | 1 << column)
    }

    #[inline(always)]
    fn finish(&mut self, over: u64, ends: &[u8; WIDTH], lengths: &mut Lengths) {
        let (over, round) = (over & self.busy, self.round);
        for column in bits(over) {
            lengths.add(
                round - std::mem::replace(&mut self.started[column], round),
                ends[column].into(),
            );
        }
        let refilled = self.waiting.min(over.count_ones().into());
        self.waiting -= refilled;
        if self.waiting == 0 {
            bits(over).skip(refilled as usize).for_each(|column| self.busy &= !(1 << column));
        }
    }
}

#[inline(always)]
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize % WIDTH)?;
        mask &= mask - 1;
        Some(bit)
    })
}
