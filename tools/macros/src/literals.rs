//! The values that arguments are made of.

use curveride::{I16F16, SplineKind};
use curveride_import::Smoothing;
use syn::parse::ParseStream;
use syn::{Error, Ident, Lit, LitBool, Result, Token, bracketed, parenthesized, token};

/// A literal with a sign, or a ratio of two such as `1 / 16`.
pub(crate) fn number(input: ParseStream<'_>) -> Result<f64> {
    let literal = |input: ParseStream<'_>| {
        let span = input.span();
        match input.parse() {
            Ok(Lit::Int(whole)) => whole.base10_parse::<f64>(),
            Ok(Lit::Float(fraction)) => fraction.base10_parse(),
            _ => Err(Error::new(span, "expected a number, written out")),
        }
    };
    let value = literal(input)?;
    Ok(if input.parse::<Option<Token![/]>>()?.is_some() { value / literal(input)? } else { value })
}

/// `(x, y)` or `[x, y]`.
pub(crate) fn pair(input: ParseStream<'_>) -> Result<[f64; 2]> {
    let (span, inside);
    span = input.span();
    if input.peek(token::Paren) {
        parenthesized!(inside in input);
    } else if input.peek(token::Bracket) {
        bracketed!(inside in input);
    } else {
        return Err(input.error("expected two numbers, as in `(240, 160)`"));
    }
    let numbers: Vec<_> = inside.parse_terminated(number, Token![,])?.into_iter().collect();
    numbers.try_into().map_err(|_| Error::new(span, "expected two numbers, as in `(240, 160)`"))
}

pub(crate) fn points(input: ParseStream<'_>) -> Result<Vec<[f64; 2]>> {
    let inside;
    bracketed!(inside in input);
    Ok(inside.parse_terminated(pair, Token![,])?.into_iter().collect())
}

/// The `=` after an option's name.
pub(crate) fn equals(key: &Ident, input: ParseStream<'_>) -> Result<()> {
    let missing = |_| Error::new(key.span(), format!("expected `{key} = ...`"));
    input.parse::<Token![=]>().map(drop).map_err(missing)
}

/// What follows a switch: nothing, `= true` or `= false`.
pub(crate) fn switch(input: ParseStream<'_>) -> Result<bool> {
    Ok(input.parse::<Option<Token![=]>>()?.is_none() || input.parse::<LitBool>()?.value)
}

/// A word such as `centripetal`, or one with a number such as `rounded(8)`.
pub(crate) fn spline_kind(input: ParseStream<'_>) -> Result<SplineKind<I16F16>> {
    let span = input.span();
    let mut text = input.parse::<Ident>().map(|word| word.to_string()).unwrap_or_default();
    if input.peek(token::Paren) {
        let inside;
        parenthesized!(inside in input);
        text += &format!("({})", number(&inside)?);
    }
    text.parse::<Smoothing>().map(|it| it.kind).map_err(|cause| Error::new(span, cause))
}
