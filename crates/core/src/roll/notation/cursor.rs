//! The text of a roll with case, spaces and typographic signs taken out, and the way back to the
//! original for pointing at a fault.

use std::ops::Range;

use crate::words::grouped;
use crate::{Error, Result, limits};

pub(super) struct Cursor<'a> {
    original: &'a str,
    plain: String,
    /// For each byte of `plain`, the bytes of the original that it came from.
    origins: Vec<Range<usize>>,
    position: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(original: &'a str) -> Result<Self> {
        if let Some((start, _)) = original.char_indices().nth(limits::ROLL_TEXT) {
            let message = format!(
                "the roll is longer than the limit of {} characters",
                grouped(limits::ROLL_TEXT)
            );
            return Err(Error::invalid(message).at(start..original.len()));
        }
        let mut cursor = Self { original, plain: String::new(), origins: Vec::new(), position: 0 };
        for (start, character) in
            original.char_indices().filter(|(_, character)| !character.is_whitespace())
        {
            let origin = start..start + character.len_utf8();
            if let Some(last) = cursor.origins.last()
                && last.end < start
                && character.is_ascii_digit()
                && cursor.plain.ends_with(|last: char| last.is_ascii_digit())
            {
                let error =
                    Error::invalid("there is a space inside a number").at(last.start..origin.end);
                return Err(
                    error.with_hint("put + before a bonus, as in 4k3+5, and a word before its number, as in 4k3 raises 2")
                );
            }
            match character {
                '−' | '–' => cursor.plain.push('-'),
                '×' => cursor.plain.push('*'),
                '≥' => cursor.plain.push_str(">="),
                '≤' => cursor.plain.push_str("<="),
                _ => cursor.plain.push(character.to_ascii_lowercase()),
            }
            cursor.origins.resize(cursor.plain.len(), origin);
        }
        Ok(cursor)
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn rest(&self) -> &str {
        &self.plain[self.position..]
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// Steps over `expected` if it comes next.
    pub(super) fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        if found {
            self.position += expected.len();
        }
        found
    }

    /// Reads a whole number if one comes next.
    pub(super) fn number(&mut self) -> Result<Option<u32>> {
        let start = self.position;
        self.position += self.rest().bytes().take_while(u8::is_ascii_digit).count();
        match self.since(start).parse::<u32>() {
            Ok(number) if i64::from(number) <= limits::TOTAL => Ok(Some(number)),
            _ if start == self.position => Ok(None),
            _ => Err(self.fault(
                start,
                format!("this number is past the limit of {}", grouped(limits::TOTAL)),
            )),
        }
    }

    /// Reads a whole number that may be negative, and must come next.
    pub(super) fn signed(&mut self, example: &str) -> Result<i64> {
        let sign = if self.eat("-") { -1 } else { 1 };
        if sign > 0 {
            self.eat("+");
        }
        let missing = |cursor: &Self| {
            cursor
                .fault_here("a number is missing here")
                .with_hint(format!("write it as in {example}"))
        };
        Ok(sign * i64::from(self.number()?.ok_or_else(|| missing(self))?))
    }

    /// The plain text that has been read since `start`.
    pub(super) fn since(&self, start: usize) -> &str {
        &self.plain[start..self.position]
    }

    /// Where in the original the text read since `start` stands.
    pub(super) fn span(&self, start: usize) -> Range<usize> {
        let end = self.original.len();
        let first = self.origins.get(start).map_or(end..end, Range::clone);
        first.start..if self.position > start {
            self.origins[self.position - 1].end
        } else {
            first.end
        }
    }

    /// An error that points at the text read since `start`.
    pub(super) fn fault(&self, start: usize, message: impl Into<String>) -> Error {
        Error::invalid(message).at(self.span(start))
    }

    /// An error that points at the next character.
    pub(super) fn fault_here(&self, message: impl Into<String>) -> Error {
        self.fault(self.position, message)
    }

    /// The next word as it was typed, and where it stands.
    pub(super) fn typed_word(&self) -> (&'a str, Range<usize>) {
        let start = self.span(self.position).start;
        let rest = &self.original[start..];
        let length = rest
            .find(|character: char| !character.is_alphabetic() && character != '-')
            .unwrap_or(rest.len());
        (&rest[..length], start..start + length)
    }
}
