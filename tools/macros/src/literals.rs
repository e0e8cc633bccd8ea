//! The values that arguments are made of.

use curveride::{I16F16, SplineKind};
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

/// What follows a switch: nothing, `= true` or `= false`.
pub(crate) fn switch(input: ParseStream<'_>) -> Result<bool> {
    Ok(input.parse::<Option<Token![=]>>()?.is_none() || input.parse::<LitBool>()?.value)
}

/// A variant of `SplineKind`, in snake case or as the library spells it.
pub(crate) fn spline_kind(input: ParseStream<'_>) -> Result<SplineKind<I16F16>> {
    const KINDS: &str = "expected `uniform`, `centripetal`, `chordal`, `tight(s)`, `b_spline`, \
        `rounded(radius)`, `polyline` or, for ground, `heights`";
    let kind: Ident = input.parse().map_err(|error| Error::new(error.span(), KINDS))?;
    let parameter = || {
        if !input.peek(token::Paren) {
            return Err(Error::new(
                kind.span(),
                format!("this takes a number, as in `{kind}(0.5)`"),
            ));
        }
        let inside;
        parenthesized!(inside in input);
        let (span, value) = (inside.span(), number(&inside)?);
        let fixed = value.is_finite().then(|| I16F16::checked_from_num(value)).flatten();
        fixed.ok_or_else(|| Error::new(span, "this is beyond 32,767"))
    };
    Ok(match kind.to_string().to_lowercase().as_str() {
        "polyline" => SplineKind::Polyline,
        "uniform" => SplineKind::Uniform,
        "centripetal" => SplineKind::Centripetal,
        "chordal" => SplineKind::Chordal,
        "b_spline" | "bspline" => SplineKind::BSpline,
        "tight" => SplineKind::Tight(parameter()?),
        "rounded" => SplineKind::Rounded(parameter()?),
        _ => return Err(Error::new(kind.span(), KINDS)),
    })
}
