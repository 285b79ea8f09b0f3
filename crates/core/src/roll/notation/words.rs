//! The words after a roll, and what to say about anything else that is found there.

use super::cursor::Cursor;
use crate::roll::options::Options;
use crate::roll::pool::TenDice;
use crate::words::closest;
use crate::{Error, Result};

const WORDS: [&str; 8] = [
    "emphasis",
    "no-explode",
    "explode-on",
    "keep-low",
    "unskilled",
    "raises",
    "drama",
    "ten-dice",
];

/// The word that comes next, which may have been written with a flag's two dashes.
fn next_word(cursor: &Cursor<'_>) -> Option<&'static str> {
    let rest = cursor.rest().strip_prefix("--").unwrap_or(cursor.rest());
    WORDS.into_iter().find(|word| rest.starts_with(word))
}

pub(super) fn is_next(cursor: &Cursor<'_>) -> bool {
    next_word(cursor).is_some()
}

/// The word that the next letters were probably meant to be.
pub(super) fn misspelt(cursor: &Cursor<'_>) -> Option<&'static str> {
    let (typed, _) = cursor.typed_word();
    let unhyphenated =
        WORDS.into_iter().find(|word| cursor.rest().starts_with(&word.replace('-', "")));
    unhyphenated.or_else(|| closest(typed, WORDS).filter(|_| typed.len() > 3))
}

/// Reads words to the end of the text.
pub(super) fn words(cursor: &mut Cursor<'_>) -> Result<Options> {
    let mut options = Options::new();
    let mut seen = Vec::new();
    while let Some(word) = next_word(cursor) {
        let start = cursor.position();
        cursor.eat("--");
        cursor.eat(word);
        let mut number = |example: u32| {
            cursor.eat("=");
            let number = cursor.number()?;
            number.ok_or_else(|| {
                cursor
                    .fault(start, format!("{word} needs a number"))
                    .with_hint(format!("write it as in \"4k3 {word} {example}\""))
            })
        };
        options = match word {
            "emphasis" => options.emphasis(),
            "no-explode" => options.no_explode(),
            "explode-on" => options.explode_on(number(9)?),
            "keep-low" => options.keep_low(),
            "unskilled" => options.unskilled(),
            "raises" => options.raises(number(1)?),
            "drama" => options.drama(number(1)?),
            _ => {
                cursor.eat("=");
                let rule = TenDice::ALL.into_iter().find(|rule| cursor.eat(rule.name()));
                options.ten_dice(rule.ok_or_else(|| TenDice::unknown().at(cursor.span(start)))?)
            }
        };
        options.check().map_err(|error| error.at(cursor.span(start)))?;
        if seen.contains(&word) {
            return Err(cursor
                .fault(start, format!("{word} is given twice"))
                .with_hint("leave one out"));
        }
        seen.push(word);
    }
    match cursor.rest().chars().next() {
        None => Ok(options),
        Some('+' | '-' | '*' | '/') => Err(cursor
            .fault_here("arithmetic cannot follow a word")
            .with_hint("put the words last, as in \"4k3+5 emphasis\"")),
        Some(_) => Err(unexpected(cursor)),
    }
}

/// The error for whatever comes next, which is no part of a roll.
pub(super) fn unexpected(cursor: &Cursor<'_>) -> Error {
    let (typed, span) = cursor.typed_word();
    let rest = cursor.rest();
    if let Some(word) = misspelt(cursor) {
        return Error::invalid(format!("\"{typed}\" is not a word that a roll can have"))
            .with_hint(format!("did you mean {word}?"))
            .at(span);
    }
    let (message, hint) = match rest.chars().next() {
        Some(sign @ ('>' | '<' | '=')) => {
            let number = rest.trim_start_matches(['>', '<', '=']);
            let number = number.parse::<i64>().unwrap_or(8);
            let comparison = if sign == '=' { "=".to_owned() } else { format!("{sign}=") };
            let hint = format!(
                "to count dice, write cs{comparison}{number} after them, as in 3d10cs{comparison}{number}; to test the total, give a TN, as in --tn {number}"
            );
            ("a comparison counts dice in some tools and tests the total in others".to_owned(), hint)
        }
        Some(')') => ("this bracket was never opened".to_owned(), "remove it, or add a (".to_owned()),
        Some('.' | ',') => ("a roll has whole numbers only, and commas only in max, min and listed faces".to_owned(), "give several rolls one by one; for half, write /2".to_owned()),
        _ if rest.starts_with("vs") || rest.starts_with("tn") => ("a TN cannot be part of the roll here".to_owned(), "ask about a TN with odds, as in: odds 4k3 vs 15".to_owned()),
        _ if typed.to_lowercase().ends_with("advantage") => ("advantage is spelt with a keep".to_owned(), "write 2d20kh1 for advantage, or 2d20kl1 for disadvantage".to_owned()),
        Some('x') => ("x is not part of the notation".to_owned(), "write * to multiply, ! to explode into a new die, or !! to explode into the same die".to_owned()),
        _ if typed.len() > 2 => {
            let error = Error::invalid(format!("\"{typed}\" is not a word that a roll can have")).at(span);
            return error.with_hint(format!("a roll is dice such as 4k3, and then any of {}", WORDS.join(", ")));
        }
        _ => ("this cannot come here".to_owned(), "join the parts of a roll with + - * or /; modifiers such as kh3 go straight after dice such as 4d6".to_owned()),
    };
    cursor.fault_here(message).with_hint(hint)
}
