//! The cells of a table.

use std::sync::Arc;

use oddsmith_analysis::Estimate;
use oddsmith_analysis::internal::possible;

/// What a number means, which decides how it is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A probability or a share. It is exactly 0 or 1 only if the rules make it so.
    Chance,
    /// A probability that the user gave, which is never rounded.
    Given,
    /// One probability less another.
    ChanceChange,
    Number,
    /// One number less another.
    NumberChange,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Empty,
    Text(Arc<str>),
    /// A name that scripts rely on, such as `a_wins`.
    Name(&'static str),
    Whole(i64),
    Truth(bool),
    Real(f64, Unit),
    Figure(Figure),
}

/// One quantity, as each engine that ran has it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub(crate) unit: Unit,
    pub(crate) exact: Option<f64>,
    pub(crate) simulated: Option<Box<Estimate>>,
    /// Whether the rules make it impossible or certain. No number of trials can show that.
    pub(crate) settled: bool,
}

/// What a writer prints in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Empty,
    Text(&'a str),
    Whole(i128),
    Truth(bool),
    Real(f64, Unit),
}

impl Figure {
    pub(crate) fn new(unit: Unit, exact: Option<f64>, simulated: Option<Estimate>) -> Self {
        Self {
            unit,
            exact,
            simulated: simulated.map(Box::new),
            settled: exact == Some(0.0) || exact == Some(1.0),
        }
    }

    /// The exact figure if there is one, and otherwise the simulated one.
    pub(crate) fn best(&self) -> Option<f64> {
        self.exact.or_else(|| self.simulated_part(Estimate::value))
    }

    pub(crate) fn simulated_part(&self, part: impl Fn(&Estimate) -> f64) -> Option<f64> {
        let value = part(self.simulated.as_ref()?);
        Some(if self.unit == Unit::Chance && !self.settled { possible(value) } else { value })
    }

    /// The simulation that [`best`](Self::best) comes from, if it comes from one.
    pub(crate) fn uncertainty(&self) -> Option<&Estimate> {
        self.simulated.as_deref().filter(|_| self.exact.is_none())
    }
}

impl Cell {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string().into())
    }

    pub(crate) fn whole(number: impl Into<i64>) -> Self {
        Self::Whole(number.into())
    }

    pub(crate) fn value(&self) -> Value<'_> {
        match self {
            Self::Empty => Value::Empty,
            Self::Text(text) => Value::Text(text),
            Self::Name(name) => Value::Text(name),
            Self::Whole(number) => Value::Whole((*number).into()),
            Self::Truth(truth) => Value::Truth(*truth),
            Self::Real(number, unit) => Value::Real(*number, *unit),
            Self::Figure(figure) => {
                figure.best().map_or(Value::Empty, |number| Value::Real(number, figure.unit))
            }
        }
    }

    pub(crate) fn number(&self) -> Option<f64> {
        self.value().number()
    }

    pub(crate) fn figure(&self) -> Option<&Figure> {
        if let Self::Figure(figure) = self { Some(figure) } else { None }
    }
}

impl Value<'_> {
    pub(crate) fn number(self) -> Option<f64> {
        match self {
            Self::Whole(number) => Some(number as f64),
            Self::Real(number, _) => Some(number),
            _ => None,
        }
    }
}

impl From<Figure> for Cell {
    fn from(figure: Figure) -> Self {
        Self::Figure(figure)
    }
}

impl From<Option<i64>> for Cell {
    fn from(number: Option<i64>) -> Self {
        number.map_or(Self::Empty, Self::Whole)
    }
}
