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

/// The type in Godot 3's `export(int, 0, 9)` or `export(Array, float)`.
pub(super) fn hinted_type<'a>(statement: &[Token<'a>]) -> Vec<&'a str> {
    match statement {
        [Token::Word("export"), Token::Sign('('), hint @ ..] => {
            words(hint.split(|it| *it == Token::Sign(')')).next().unwrap_or(hint))
        }
        _ => Vec::new(),
    }
}

fn words<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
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
