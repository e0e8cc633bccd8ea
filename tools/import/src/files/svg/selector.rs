//! What can be told of a CSS selector before it is matched. `simplecss` matches those of CSS 2.1.

use cssparser::{Parser, Token};

/// `simplecss` has no `:root`, so that is rewritten as a test for this attribute, which weighs the same.
pub(super) const ROOT: &str = "curveride-root";
/// Matching recurses once for each part of a selector.
const MAX_TOKENS: usize = 128;
/// Nothing is in these states in a drawing that is just looked at.
const STATES: [&str; 8] =
    ["hover", "active", "focus", "focus-within", "focus-visible", "visited", "target", "checked"];

/// From the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub(super) enum Test {
    Any,
    Tag,
    Class,
    Id,
}

pub(super) struct SelectorText {
    pub text: String,
    /// A test that an element must pass for it to match, however little else is understood.
    pub subject: (Test, String),
    /// Whether it is within CSS 2.1, and has no escapes.
    pub is_plain: bool,
    /// Whether it needs a pointer, or is for a pseudo-element.
    pub never_matches: bool,
}

impl SelectorText {
    pub fn new(text: &str) -> Self {
        let any = || (Test::Any, String::new());
        let mut selector = Self {
            text: text.replace(":root", &format!("[{ROOT}]")),
            subject: any(),
            is_plain: !text.contains('\\'),
            never_matches: false,
        };
        let (mut input, mut previous, mut count) = (Parser::new(text), None, 0);
        while let Ok(token) = input.next_including_whitespace() {
            count += 1;
            match (&previous, token) {
                (Some(Token::Colon), Token::Colon) => selector.never_matches = true,
                (Some(Token::Colon), Token::Ident(class)) => {
                    selector.never_matches |= STATES.contains(&&**class);
                    selector.is_plain &= matches!(&**class, "root" | "first-child");
                }
                (Some(Token::Delim('.')), Token::Ident(class)) => {
                    selector.require(Test::Class, class)
                }
                (_, Token::Ident(tag)) => selector.require(Test::Tag, tag),
                (_, Token::IDHash(id)) => selector.require(Test::Id, id),
                (_, Token::WhiteSpace(_) | Token::Delim('>' | '+')) => selector.subject = any(),
                (_, Token::Delim('~' | '|')) => {
                    (selector.subject, selector.is_plain) = (any(), false)
                }
                (_, Token::Colon | Token::Delim('.' | '*') | Token::SquareBracketBlock) => {}
                _ => selector.is_plain = false,
            }
            previous = Some(token.clone());
        }
        selector.is_plain &= (1..=MAX_TOKENS).contains(&count);
        selector
    }

    fn require(&mut self, test: Test, name: &str) {
        if test >= self.subject.0 {
            self.subject = (test, name.to_owned());
        }
    }
}
