//! One round of 64 duels at once. A comparison gives -1 where it holds, so adding one spends a die there.

use fearless_simd::i8x64;
use fearless_simd::prelude::*;
use oddsmith_core::Side;
use oddsmith_core::duel::Duel;

use crate::vector::faces::{Faces, Threshold};

/// A duel's rules and plans, spread over the columns once.
pub(super) struct Rounds<S: Simd> {
    simd: S,
    plans: [Splits<S>; 2],
    thrust: Threshold<S>,
    parry: Threshold<S>,
    riposte: Threshold<S>,
    one_threat: bool,
    pooled_parries: bool,
    yield_behind: Option<i8>,
}

/// A fixed plan as the shrinking of its first allocation, and the exceptions to that.
struct Splits<S: Simd> {
    start: i8x64<S>,
    /// With fewer dice than this, the side is out.
    fewest: i8x64<S>,
    thrusts: i8x64<S>,
    parries: i8x64<S>,
    /// The dice held, and their thrusts and parries.
    exceptions: Vec<[i8; 3]>,
    /// The most thrusts, parries and ripostes that it ever has.
    most: [u32; 3],
}

/// One side of the rounds.
struct Guard<S: Simd> {
    thrusts: i8x64<S>,
    parries: i8x64<S>,
    ripostes: i8x64<S>,
    threats: i8x64<S>,
    wounds: i8x64<S>,
}

/// SSE2 has only the unsigned one, and no count here is negative.
#[inline(always)]
fn min<S: Simd>(a: i8x64<S>, b: i8x64<S>) -> i8x64<S> {
    a.cast_unsigned().min(b.cast_unsigned()).cast_signed()
}

impl<S: Simd> Splits<S> {
    #[inline(always)]
    fn new(simd: S, duel: &Duel, side: Side) -> Self {
        let start = duel.start()[side];
        let all = || (1..=start).rev().map(|dice| duel.plan(side).mix(dice, 1)[0].0);
        let splits: Vec<[i8; 3]> = all()
            .map(|split| [split.dice(), split.thrusts(), split.parries()].map(|dice| dice as i8))
            .collect();
        let [_, thrusts, parries] = splits[0];
        let shrunk = |dice: i8| [dice, thrusts.min(dice), parries.min(dice - thrusts.min(dice))];
        Self {
            start: i8x64::splat(simd, start as i8),
            fewest: i8x64::splat(
                simd,
                1 + duel.rules().yield_at().map_or(0, |lost| start.saturating_sub(lost)) as i8,
            ),
            thrusts: i8x64::splat(simd, thrusts),
            parries: i8x64::splat(simd, parries),
            exceptions: splits.into_iter().filter(|&split| split != shrunk(split[0])).collect(),
            most: all().fold([0; 3], |[t, p, r], split| {
                [t.max(split.thrusts()), p.max(split.parries()), r.max(split.ripostes())]
            }),
        }
    }

    #[inline(always)]
    fn guard(&self, simd: S, held: i8x64<S>) -> Guard<S> {
        let mut thrusts = min(held, self.thrusts);
        let mut parries = min(held - thrusts, self.parries);
        for &[dice, own_thrusts, own_parries] in &self.exceptions {
            let applies = held.simd_eq(dice);
            thrusts = applies.select(i8x64::splat(simd, own_thrusts), thrusts);
            parries = applies.select(i8x64::splat(simd, own_parries), parries);
        }
        let zero = i8x64::splat(simd, 0);
        Guard { thrusts, parries, ripostes: held - thrusts - parries, threats: zero, wounds: zero }
    }
}

impl<S: Simd> Rounds<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, duel: &Duel, faces: &Faces) -> Self {
        let rules = duel.rules();
        Self {
            simd,
            plans: [Splits::new(simd, duel, Side::A), Splits::new(simd, duel, Side::B)],
            thrust: faces.threshold(simd, rules.thrust_on()),
            parry: faces.threshold(simd, rules.parry_on()),
            riposte: faces.threshold(simd, rules.riposte_on()),
            one_threat: rules.one_threat(),
            pooled_parries: rules.pooled_parries(),
            yield_behind: rules.yield_behind().map(|dice| dice as i8),
        }
    }

    #[inline(always)]
    pub(super) fn start(&self) -> [i8x64<S>; 2] {
        [self.plans[0].start, self.plans[1].start]
    }

    #[inline(always)]
    pub(super) fn wounds(&self, held: [i8x64<S>; 2], faces: &mut Faces) -> [i8x64<S>; 2] {
        let [plan_a, plan_b] = &self.plans;
        let (mut a, mut b) = (plan_a.guard(self.simd, held[0]), plan_b.guard(self.simd, held[1]));
        b.threats = self.thrust(plan_a, a.thrusts, faces);
        a.threats = self.thrust(plan_b, b.thrusts, faces);
        while self.parry(plan_b, &mut b, &mut a.threats, faces)
            | self.parry(plan_a, &mut a, &mut b.threats, faces)
        {}
        [a.wounds + a.threats, b.wounds + b.threats]
    }

    /// The threats that these thrusts make.
    #[inline(always)]
    fn thrust(&self, plan: &Splits<S>, mut thrusts: i8x64<S>, faces: &mut Faces) -> i8x64<S> {
        let mut threats = i8x64::splat(self.simd, 0);
        for _ in 0..plan.most[0] {
            threats -= thrusts.simd_gt(0).to_vector() & !faces.misses(self.simd, self.thrust);
            thrusts -= 1;
        }
        if self.one_threat { min(threats, i8x64::splat(self.simd, 1)) } else { threats }
    }

    /// Rolls one parry, and its riposte, wherever there is a threat and a die to meet it. It says
    /// whether there was anywhere.
    #[inline(always)]
    fn parry(
        &self,
        plan: &Splits<S>,
        guard: &mut Guard<S>,
        replies: &mut i8x64<S>,
        faces: &mut Faces,
    ) -> bool {
        if plan.most[1] == 0 {
            return false;
        }
        let tries = min(guard.threats, guard.parries).simd_gt(0);
        if !tries.any_true() {
            return false;
        }
        let tries = tries.to_vector();
        let parried = tries & !faces.misses(self.simd, self.parry);
        guard.parries += tries;
        if self.pooled_parries {
            // A pooled parry that fails leaves the threat for the next one.
            guard.threats += parried;
        } else {
            guard.threats += tries;
            guard.wounds -= tries ^ parried;
        }
        if plan.most[2] > 0 {
            let ripostes = parried & guard.ripostes.simd_gt(0).to_vector();
            guard.ripostes += ripostes;
            *replies -= ripostes & !faces.misses(self.simd, self.riposte);
        }
        true
    }

    /// The number of each duel's end, which is 0 while it goes on.
    #[inline(always)]
    pub(super) fn ends(&self, [a, b]: [i8x64<S>; 2], wounds: [i8x64<S>; 2]) -> i8x64<S> {
        let (fate_a, fate_b) = (
            self.fate(&self.plans[0], a, b, wounds[0]),
            self.fate(&self.plans[1], b, a, wounds[1]),
        );
        fate_a + fate_a + fate_a + fate_b
    }

    /// 0 for standing, 1 for yielded and 2 for dead.
    #[inline(always)]
    fn fate(
        &self,
        plan: &Splits<S>,
        left: i8x64<S>,
        others: i8x64<S>,
        wounds: i8x64<S>,
    ) -> i8x64<S> {
        let mut out = left.simd_lt(plan.fewest).to_vector();
        if let Some(gap) = self.yield_behind {
            out |= (wounds.simd_gt(0) & (others - left).simd_gt(gap - 1)).to_vector();
        }
        -(out + left.simd_eq(0).to_vector())
    }
}
