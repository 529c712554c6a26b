//! Reads formulas as people type them.

use std::str::FromStr;

use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, not, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::token::take_while;
use winnow::{Parser, Result};

use super::formula::Dice;
use super::{DamagePart, Formula, MAX_DICE, MAX_FACES, MAX_FLAT};
use crate::format::input::shorten;

const MAX_LENGTH: usize = 2_000;
const MAX_TERMS: usize = 32;
const MAX_TYPE_LENGTH: usize = 40;
const MAX_NESTING: u32 = 8;

/// Why a formula was refused. Each case carries the text, shortened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("the dice formula is empty; write something like 2d6+3")]
    Empty,
    #[error("\"{0}\" is not a dice formula; write a sum of dice and whole numbers, like 2d6+3 or 1d8[fire]-1")]
    Unreadable(String),
    #[error("\"{0}\" refers to a sheet; write the number in place of the @ reference")]
    Reference(String),
    #[error("\"{0}\" is too long; the limit is 2,000 characters and 32 different terms")]
    TooLong(String),
    #[error("\"{0}\" has too many dice; the limit is 1,000")]
    TooManyDice(String),
    #[error("\"{0}\" has an impossible die; the limit is from 1 to 1,000 faces")]
    Faces(String),
    #[error("\"{0}\" has too large a flat term; the limit is 100,000")]
    Flat(String),
    #[error("\"{0}\" has a bad damage type; write a word such as fire, of up to 40 letters")]
    DamageType(String),
}

/// A `DiceError` that has yet to be given its text.
type Fault = fn(String) -> DiceError;

/// `amount` dice, or a flat amount when there are no `faces`.
struct Term {
    amount: i64,
    faces: Option<i64>,
    kind: Option<String>,
}

impl FromStr for Formula {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Formula, DiceError> {
        read(text).map_err(|fault| fault(shorten(text)))
    }
}

pub(super) fn rolled(parts: &[DamagePart]) -> Result<Formula, DiceError> {
    let mut formula = Formula::default();
    for DamagePart { amount, kind } in parts {
        let term = Term { amount: (*amount).into(), faces: None, kind: None };
        add(&mut formula, &term, &kind.to_lowercase())
            .map_err(|fault| fault(shorten(format!("{amount} {kind}").trim_end())))?;
    }
    Ok(formula)
}

fn read(text: &str) -> Result<Formula, Fault> {
    if text.len() > MAX_LENGTH {
        return Err(DiceError::TooLong);
    }
    let plain = plain(text);
    if plain.trim().is_empty() {
        return Err(|_| DiceError::Empty);
    }
    if plain.contains('@') {
        return Err(DiceError::Reference);
    }
    let mut rest = plain.trim();
    let terms = sum(&mut rest, 0).ok().filter(|_| rest.is_empty()).ok_or(DiceError::Unreadable as Fault)?;
    let mut formula = Formula::default();
    let mut kind = "";
    for term in &terms {
        kind = term.kind.as_deref().unwrap_or(kind);
        add(&mut formula, term, kind)?;
    }
    Ok(formula)
}

/// Adds a term, if the formula stays within the limits.
fn add(formula: &mut Formula, term: &Term, kind: &str) -> Result<(), Fault> {
    let kind = kind.trim();
    if kind.len() > MAX_TYPE_LENGTH || !kind.chars().all(|c| c.is_alphanumeric() || " ,-_/".contains(c)) {
        return Err(DiceError::DamageType);
    }
    match term.faces {
        Some(faces) if !(1..=MAX_FACES.into()).contains(&faces) => return Err(DiceError::Faces),
        Some(_) if term.amount.abs() + i64::from(formula.dice_count()) > MAX_DICE.into() => {
            return Err(DiceError::TooManyDice);
        }
        Some(faces) => formula.add_dice(kind, Dice { count: term.amount as i32, faces: faces as u32 }),
        None => formula.add_flat(kind, term.amount),
    }
    let parts = formula.parts();
    if parts.iter().map(|part| part.flat.abs()).sum::<i64>() > MAX_FLAT.into() {
        return Err(DiceError::Flat);
    }
    if parts.iter().map(|part| part.dice.len() + usize::from(part.flat != 0)).sum::<usize>() > MAX_TERMS {
        return Err(DiceError::TooLong);
    }
    Ok(())
}

/// Lower case, with the dashes and spaces of word processors and PDFs made ordinary.
fn plain(text: &str) -> String {
    let ordinary = |c: char| match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}' => Some('-'),
        '\u{ff0b}' => Some('+'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    text.to_lowercase().chars().filter_map(ordinary).collect::<String>().replace(" plus ", "+").replace(" damage", "")
}

fn sum(input: &mut &str, depth: u32) -> Result<Vec<Term>, EmptyError> {
    let mut terms: Vec<Term> = Vec::new();
    loop {
        let signs = take_while(0.., ['+', '-', ' ']).parse_next(input)?;
        if !terms.is_empty() && signs.trim().is_empty() {
            return Ok(terms);
        }
        let mut first = terms.len();
        let sign = if signs.matches('-').count() % 2 == 0 { 1 } else { -1 };
        terms.extend(operand(input, depth)?.into_iter().map(|term| Term { amount: sign * term.amount, ..term }));

        let mut kind = opt(preceded(space0, delimited('[', take_while(0.., |c| c != ']'), ']'))).parse_next(input)?;
        if kind.is_none() {
            kind = opt(type_word).parse_next(input)?;
            // In "2d6+3 fire" the dice are fire too.
            if kind.is_some() && terms[first].faces.is_none() {
                first = terms[..first].iter().rposition(|term| term.faces.is_some()).unwrap_or(first);
            }
        }
        for term in terms[first..].iter_mut().take_while(|term| term.kind.is_none()) {
            term.kind = kind.map(str::to_owned);
        }
    }
}

fn operand(input: &mut &str, depth: u32) -> Result<Vec<Term>, EmptyError> {
    let count = opt(number).parse_next(input)?;
    let faces = opt(preceded((space0, 'd', space0), alt((number, '%'.value(100))))).parse_next(input)?;
    if faces.is_some() {
        return Ok(vec![Term { amount: count.unwrap_or(1), faces, kind: None }]);
    }
    if depth == MAX_NESTING || opt((space0, '(')).parse_next(input)?.is_none() {
        return count.map(|amount| vec![Term { amount, faces: None, kind: None }]).ok_or(EmptyError);
    }
    let terms = sum(input, depth + 1)?;
    ')'.parse_next(input)?;
    // A stat block prints the average first, as in "5 (1d6+2)". Any other number there would be a product.
    let mean: f64 = terms.iter().map(|term| term.amount as f64 * (term.faces.unwrap_or(1) + 1) as f64 / 2.0).sum();
    if count.is_some_and(|average| (average as f64 - mean).abs() > 0.5) { Err(EmptyError) } else { Ok(terms) }
}

/// A number too large to hold is simply past every limit.
fn number(input: &mut &str) -> Result<i64, EmptyError> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(u32::MAX).into()).parse_next(input)
}

/// The "fire" of "2d6 fire". Shorter words are dice modifiers such as "kh", which are refused.
fn type_word<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let gap = repeat(1.., ' ').map(|()| ());
    delimited(gap, take_while(3.., char::is_alphabetic), not(digit1)).parse_next(input)
}
