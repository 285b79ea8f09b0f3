//! A fighter's rolls, made ready once so that a fight only has to roll them.

use super::fighter::{Fighter, Rank, Score};
use super::rules::{Rules, WoundCheck};
use crate::Result;
use crate::drama::drama_die;
use crate::roll::{Options, Pool, Roll};

/// A fighter with every roll prepared.
#[derive(Clone, Debug)]
pub struct Kit {
    pub(super) fighter: Fighter,
    /// While whole, and once crippled.
    pub(super) skills: [Skills; 2],
    pub(super) shot: Option<Roll>,
    pub(super) wound_check: Roll,
    pub(super) drama_die: Roll,
    /// The dramatic wounds that put the fighter out.
    pub(super) out_at: u32,
}

/// The rolls that stop exploding for the crippled.
#[derive(Clone, Debug)]
pub(super) struct Skills {
    pub(super) attack: Roll,
    pub(super) defence: Roll,
    /// The highest attack that is worth an active defence.
    pub(super) parries_up_to: i64,
    pub(super) damage: Roll,
}

impl Kit {
    /// `highest_met` gives the highest total that a roll meets with a chance above 0.
    ///
    /// # Errors
    /// If a weapon is past the limits on a roll, or `highest_met` fails.
    pub fn new(
        rules: &Rules,
        fighter: &Fighter,
        highest_met: impl Fn(&Roll, f64) -> Result<i64>,
    ) -> Result<Self> {
        let score = |score| fighter.score(score);
        let pool = |rolled, kept, options| Roll::from_pool(Pool::new(rolled, kept)?, options);
        let skills = |options: Options| {
            let defence =
                pool(score(Score::Wits) + score(Score::Defence), score(Score::Wits), options)?;
            let trained = if score(Score::Attack) == 0 { options.unskilled() } else { options };
            Ok(Skills {
                attack: pool(
                    score(Score::Finesse) + score(Score::Attack),
                    score(Score::Finesse),
                    trained,
                )?,
                parries_up_to: match score(Score::Defence) {
                    0 => i64::MIN,
                    _ if fighter.parry_at == 0.0 => i64::MAX,
                    _ => highest_met(&defence, fighter.parry_at)?,
                },
                defence,
                damage: pool(fighter.weapon.0 + score(Score::Brawn), fighter.weapon.1, options)?,
            })
        };
        let toughness = score(if rules.wound_check() == WoundCheck::Brawn {
            Score::Brawn
        } else {
            Score::Resolve
        });
        Ok(Self {
            fighter: *fighter,
            skills: [skills(Options::new())?, skills(Options::new().no_explode())?],
            shot: fighter
                .firearm
                .map(|firearm| Roll::from_pool(firearm, Options::new()))
                .transpose()?,
            wound_check: pool(toughness, toughness, Options::new())?,
            drama_die: drama_die(),
            out_at: score(Score::Resolve) * if fighter.rank == Rank::Hero { 2 } else { 1 },
        })
    }

    /// The fighter.
    pub fn fighter(&self) -> &Fighter {
        &self.fighter
    }

    /// The TN to hit this fighter.
    pub(super) fn tn_to_hit(&self) -> i64 {
        5 + 5 * i64::from(self.fighter.score(Score::Defence))
    }

    /// Whether even the weakest hit is worth an active defence.
    pub fn ever_parries(&self) -> bool {
        self.skills[0].parries_up_to >= self.tn_to_hit()
    }
}
