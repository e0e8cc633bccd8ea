//! What the statements of a script declare.

use super::builtins;
use super::expression::Expression;
use super::tokens::Token;
use crate::properties::{Properties, Property, Value};

/// What follows `extends`: the name of a class, or of a file.
pub(super) fn base<'a>(statement: &[Token<'a>]) -> Option<Token<'a>> {
    let [Token::Word("extends" | "class_name") | Token::Sign('@'), ..] = statement else {
        return None;
    };
    match *after(statement, "extends")? {
        [base] | [base, Token::Word("class_name"), ..] => Some(base),
        _ => None,
    }
}

pub(super) fn after<'a, 'text>(
    statement: &'a [Token<'text>],
    keyword: &str,
) -> Option<&'a [Token<'text>]> {
    let at = statement.iter().position(|token| *token == Token::Word(keyword))?;
    Some(&statement[at + 1..])
}

/// Whether it starts with Godot 3's `export`, or has an annotation such as `@export_range`.
pub(super) fn exports(statement: &[Token<'_>]) -> bool {
    let is_heading =
        |word: &str| matches!(word, "export_group" | "export_subgroup" | "export_category");
    let is_export = |pair: &[Token<'_>]| matches!(*pair, [Token::Sign('@'), Token::Word(word)] if word.starts_with("export") && !is_heading(word));
    matches!(
        statement,
        [Token::Word("export"), ..] | [Token::Word("onready"), Token::Word("export"), ..]
    ) || statement.windows(2).any(is_export)
}

/// What is between the brackets of `@export_enum(…)`, or of Godot 3's `export(int, 0, 9)`.
pub(super) fn hint<'a, 'text>(statement: &'a [Token<'text>]) -> Option<&'a [Token<'text>]> {
    let rest = match statement {
        [Token::Word("export"), rest @ ..] => rest,
        _ => after(statement, "export_enum")?,
    };
    rest.strip_prefix(&[Token::Sign('(')])?.split(|it| *it == Token::Sign(')')).next()
}

pub(super) fn words<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    tokens
        .iter()
        .filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None })
        .collect()
}

/// What a variable or a constant starts as.
pub(super) enum Initial {
    Value(Value),
    /// A node or a resource, which is no property until a scene gives it one.
    Object,
    NotUnderstood,
}

impl<'text> Expression<'_, 'text> {
    /// What follows a name: `: Type = value`, either part of which may be missing.
    pub fn initial(&mut self, hinted_type: Vec<&'text str>) -> Initial {
        let is_end = |it: &Token<'_>| matches!(it, Token::Sign('=' | ':') | Token::Word("setget"));
        let length =
            if self.eat(':') { self.tokens.iter().take_while(|it| !is_end(it)).count() } else { 0 };
        let (written, rest) = self.tokens.split_at(length);
        // Such as `Array`, `float`, or `Flight`, `Trip`.
        let kind = if written.is_empty() { hinted_type } else { words(written) };
        self.tokens = rest;
        if !self.eat('=') {
            let empty = kind.first().and_then(|it| builtins::empty(it));
            return empty
                .or_else(|| self.is_enum(&kind).then_some(Value::Int(0)))
                .map_or(Initial::Object, Initial::Value);
        }
        let makes_object = matches!(
            self.tokens,
            [Token::Word("preload" | "load"), _, _, _]
                | [.., Token::Sign('.'), Token::Word("new"), _, _]
        );
        let element = kind.iter().find(|it| **it != "Array").copied().unwrap_or_default();
        match self.whole() {
            Some(value) => Initial::Value(builtins::converted(value, element)),
            None if makes_object => Initial::Object,
            None => Initial::NotUnderstood,
        }
    }

    /// The members of the enum that a variable's hint lists, or that its hint, type or default names.
    pub fn choices(&mut self, hint: &[Token<'text>]) -> Option<Properties> {
        let (mut listed, mut number) = (Vec::new(), -1_i64);
        for token in hint {
            let Token::Text(text) = *token else { continue };
            let (name, given) = text.split_once(':').unwrap_or((text, ""));
            number = given.trim().parse().unwrap_or(number.saturating_add(1));
            listed.push(Property::new(name, Value::Int(number), self.place.clone()));
        }
        if !listed.is_empty() {
            return Some(Properties::new(listed));
        }
        let tokens = self.tokens;
        let parts = tokens.split(|it| matches!(it, Token::Sign(':' | '=')));
        std::iter::once(hint).chain(parts).find_map(|part| self.enum_in(part))
    }

    /// The enum of `Trip`, `Trip.LOOP` or `Flight.Trip`.
    fn enum_in(&mut self, tokens: &[Token<'_>]) -> Option<Properties> {
        let words = words(tokens);
        let (first, inner) = words.split_first().filter(|it| builtins::empty(it.0).is_none())?;
        let Value::Map(mut members) = self.scope.named(first)? else { return None };
        for name in inner {
            let Some(Value::Map(next)) = members.get(name).map(Property::value) else { break };
            members = next.clone();
        }
        Some(members)
    }

    /// A type inside another, such as `Tween.EaseType`, can be exported only if it is an enum.
    fn is_enum(&self, kind: &[&str]) -> bool {
        kind.len() > 1 || kind.first().is_some_and(|name| self.scope.is_enum(name))
    }

    /// The members between an enum's braces.
    pub fn variants(&mut self) -> Option<Properties> {
        let (mut variants, mut next) = (Vec::<Property>::new(), 0);
        self.eat('{').then_some(())?;
        while let Some(name) = self.word() {
            if self.eat('=') {
                let Value::Int(value) = self.value(0)? else { return None };
                next = value;
            }
            variants.push(Property::new(name, Value::Int(next), self.place.clone()));
            next = next.checked_add(1)?;
            self.eat(',');
        }
        self.eat('}').then(|| Properties::new(variants))
    }
}
