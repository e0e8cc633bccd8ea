//! The value of a constant expression. `None` is one that is not understood.

use super::builtins;
use super::tokens::Token;
use crate::diagnostic::Place;
use crate::files::godot::syntax::unescaped;
use crate::files::text::finite_number;
use crate::properties::{Properties, Property, Value};

/// Brackets and signs within each other.
const MAX_NESTING: usize = 32;
/// Constants that are made of constants could double at each line.
const MAX_BYTES: usize = 16 << 10;

/// What an expression can name. An enum, and a script with its constants, is a map.
pub(super) trait Scope {
    fn named(&mut self, name: &str) -> Option<Value>;
    fn preloaded(&mut self, file: &str) -> Option<Value>;
    fn is_enum(&self, name: &str) -> bool;
    fn is_godot_3(&self) -> bool;
}

pub(super) struct Expression<'a, 'text> {
    pub tokens: &'a [Token<'text>],
    pub place: &'a Place,
    pub scope: &'a mut dyn Scope,
}

impl<'text> Expression<'_, 'text> {
    pub fn eat(&mut self, sign: char) -> bool {
        let is_next = self.tokens.first() == Some(&Token::Sign(sign));
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    pub fn word(&mut self) -> Option<&'text str> {
        let &[Token::Word(word), ..] = self.tokens else { return None };
        self.tokens = &self.tokens[1..];
        Some(word)
    }

    /// All up to the end of the statement, or to a variable's setter.
    pub fn whole(&mut self) -> Option<Value> {
        let value = self.value(0)?;
        matches!(self.tokens, [] | [Token::Sign(':') | Token::Word("setget"), ..]).then_some(value)
    }

    pub fn value(&mut self, depth: usize) -> Option<Value> {
        let value = self.operations(0, depth)?;
        if let &[Token::Word("as"), Token::Word(kind), ..] = self.tokens {
            self.tokens = &self.tokens[2..];
            return Some(builtins::converted(value, kind));
        }
        Some(value)
    }

    /// Operands with operators between them that bind at least as tightly as `weakest`.
    fn operations(&mut self, weakest: u8, depth: usize) -> Option<Value> {
        let mut left = self.operand(depth)?;
        loop {
            let (sign, strength, length) = match *self.tokens {
                [Token::Sign(sign @ '|'), ..] => (sign, 0, 1),
                [Token::Sign(sign @ '&'), ..] => (sign, 1, 1),
                [Token::Sign(sign @ ('<' | '>')), Token::Sign(again), ..] if again == sign => {
                    (sign, 2, 2)
                }
                [Token::Sign(sign @ ('+' | '-')), ..] => (sign, 3, 1),
                [Token::Sign(sign @ ('*' | '/' | '%')), ..] => (sign, 4, 1),
                _ => return Some(left),
            };
            if strength < weakest {
                return Some(left);
            }
            self.tokens = &self.tokens[length..];
            left = operation(left, sign, self.operations(strength + 1, depth + 1)?)?;
        }
    }

    fn operand(&mut self, depth: usize) -> Option<Value> {
        let (&first, rest) = self.tokens.split_first().filter(|_| depth <= MAX_NESTING)?;
        self.tokens = rest;
        let depth = depth + 1;
        match (first, rest) {
            (Token::Number(text), _) => number(text),
            (Token::Text(text), _) => Some(Value::Text(unescaped(text))),
            (Token::Word(word), _) => self.named(word, depth),
            (Token::Sign('&'), [Token::Text(_), ..]) | (Token::Sign('+'), _) => self.operand(depth),
            (Token::Sign('^' | '@'), [Token::Text(_), ..]) => {
                Some(builtins::converted(self.operand(depth)?, "NodePath"))
            }
            (Token::Sign('-'), _) => operation(Value::Int(0), '-', self.operand(depth)?),
            (Token::Sign('('), _) => self.value(depth).filter(|_| self.eat(')')),
            (Token::Sign('['), _) => self.list(']', |this| this.item(depth)).map(Value::List),
            (Token::Sign('{'), _) => {
                let members = self.list('}', |this| this.member(depth))?;
                Some(Value::Map(Properties::new(members)))
            }
            (Token::Sign(_), _) => None,
        }
    }

    /// A call, or a constant such as `SPEED`, `Trip.LOOP` or `Vector2.UP`.
    fn named(&mut self, word: &str, depth: usize) -> Option<Value> {
        let mut value = if self.eat('(') {
            match (word, &self.list(')', |this| this.item(depth))?[..]) {
                ("preload" | "load", [Value::Text(file)]) => self.scope.preloaded(file)?,
                (_, arguments) => builtins::call(word, arguments, self.scope.is_godot_3())?,
            }
        } else if let &[Token::Sign('.'), Token::Word(member), ..] = self.tokens
            && let Some(value) = builtins::member(word, member)
        {
            self.tokens = &self.tokens[2..];
            value
        } else {
            builtins::constant(word).or_else(|| self.scope.named(word))?
        };
        while self.eat('.') {
            let Value::Map(members) = value else { return None };
            value = members.get(self.word()?)?.value.clone();
        }
        Some(value)
    }

    fn item(&mut self, depth: usize) -> Option<Value> {
        self.value(depth).filter(|value| value.bytes() <= MAX_BYTES)
    }

    /// `"key": value`, or `key = value`.
    fn member(&mut self, depth: usize) -> Option<Property> {
        let key = match self.tokens {
            [Token::Word(_), Token::Sign('='), ..] => self.word()?.to_owned(),
            _ => match self.item(depth)? {
                Value::Text(text) => text,
                other => other.to_string(),
            },
        };
        let value = (self.eat(':') || self.eat('=')).then(|| self.item(depth))??;
        Some(Property::new(&key, value, self.place.clone()))
    }

    /// Items with commas between them, up to a closing bracket.
    fn list<T>(
        &mut self,
        closer: char,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.eat(',') {
                return self.eat(closer).then_some(items);
            }
        }
        Some(items)
    }
}

fn number(text: &str) -> Option<Value> {
    let text = text.replace('_', "");
    let whole = match text.split_at_checked(2) {
        Some(("0x", digits)) => i64::from_str_radix(digits, 16),
        Some(("0b", digits)) => i64::from_str_radix(digits, 2),
        _ => text.parse(),
    };
    whole.ok().map(Value::Int).or_else(|| finite_number(&text).map(Value::Float))
}

fn operation(left: Value, sign: char, right: Value) -> Option<Value> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(Value::Int(match sign {
            '+' => left.checked_add(right)?,
            '-' => left.checked_sub(right)?,
            '*' => left.checked_mul(right)?,
            '/' => left.checked_div(right)?,
            '%' => left.checked_rem(right)?,
            '<' => left.checked_shl(right.try_into().ok()?)?,
            '>' => left.checked_shr(right.try_into().ok()?)?,
            '&' => left & right,
            _ => left | right,
        })),
        (Value::Text(left), Value::Text(right)) => (sign == '+'
            && left.len() + right.len() <= MAX_BYTES)
            .then(|| Value::Text(left + &right)),
        (left, right) => {
            let (left, right) = (builtins::real(&left)?, builtins::real(&right)?);
            let result = match sign {
                '+' => left + right,
                '-' => left - right,
                '*' => left * right,
                '/' => left / right,
                _ => return None,
            };
            result.is_finite().then_some(Value::Float(result))
        }
    }
}
