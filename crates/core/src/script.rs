//! Dice that show what they are told to.

use crate::{Dice, Error, Result, SeededDice};

/// A list of faces, handed out in order.
///
/// A script that runs out, or whose face does not fit the die, goes on with seeded dice so that the
/// rule can end. [`finish`](Self::finish) then reports the first fault.
///
/// ```
/// use oddsmith_core::{ScriptedDice, roll::Roll};
///
/// let mut dice = ScriptedDice::new([10, 10, 7]);
/// assert_eq!("1k1".parse::<Roll>()?.total(&mut dice), 27);
/// dice.finish()?;
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScriptedDice {
    faces: Vec<i64>,
    asked: usize,
    fault: Option<Error>,
    spare: SeededDice,
}

impl ScriptedDice {
    /// Dice that show these faces.
    pub fn new(faces: impl IntoIterator<Item = i64>) -> Self {
        Self {
            faces: faces.into_iter().collect(),
            asked: 0,
            fault: None,
            spare: SeededDice::new(0),
        }
    }

    /// Checks that the script was exactly what the rules asked for.
    ///
    /// # Errors
    /// If a face was missing, impossible or unused.
    pub fn finish(self) -> Result<()> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        if self.asked < self.faces.len() {
            let message = format!(
                "{} faces were given, but only {} were rolled",
                self.faces.len(),
                self.asked
            );
            return Err(Error::invalid(message)
                .with_hint(format!("remove the last {}", self.faces.len() - self.asked)));
        }
        Ok(())
    }

    fn next(&mut self, fits: impl Fn(i64) -> bool, die: impl Fn() -> String) -> Option<i64> {
        let face = self.faces.get(self.asked).copied();
        self.asked += 1;
        if self.fault.is_none() {
            self.fault = match face {
                Some(face) if fits(face) => return Some(face),
                Some(face) => Some(Error::invalid(format!(
                    "face number {} is {face}, but that die shows {}",
                    self.asked,
                    die()
                ))),
                None => Some(
                    Error::invalid(format!("the faces ran out after {}", self.faces.len()))
                        .with_hint("give one face for each die, and one more after it for each reroll or explosion"),
                ),
            };
        }
        None
    }
}

impl Dice for ScriptedDice {
    fn roll(&mut self, sides: u32) -> u32 {
        let face =
            self.next(|face| (1..=i64::from(sides)).contains(&face), || format!("1 to {sides}"));
        face.map_or_else(|| self.spare.roll(sides), |face| face as u32)
    }

    fn pick(&mut self, faces: &[i64]) -> i64 {
        let face = self.next(|face| faces.contains(&face), || format!("one of {faces:?}"));
        face.unwrap_or_else(|| self.spare.pick(faces))
    }
}
