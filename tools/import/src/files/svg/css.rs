//! CSS text as a tree, less every declaration that has no bearing on a shape.

use std::rc::Rc;

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token,
};

use super::selector::SelectorText;

/// The properties that bear on where a shape is, or on whether it is shown.
const PROPERTIES: &str = "display visibility font-size font transform transform-origin transform-box translate \
    rotate scale offset offset-path zoom all d x y width height cx cy r rx ry";

#[derive(Clone)]
pub(super) struct Declaration {
    pub name: &'static str,
    pub value: Rc<str>,
    pub is_important: bool,
}

pub(super) enum Item {
    Declaration(Declaration),
    /// With its line in the sheet, counted from 0, and what is in its braces.
    Rule {
        prelude: Prelude,
        line: usize,
        items: Vec<Item>,
    },
    /// Any other declaration.
    Ignored,
}

pub(super) enum Prelude {
    Selectors(Vec<SelectorText>),
    Import {
        url: String,
        media: String,
    },
    /// Any other `@name condition`.
    At {
        name: String,
        condition: String,
    },
}

type Parsed<T> = Result<T, ParseError<()>>;

/// As in a browser, what is malformed is passed over.
pub(super) fn sheet(text: &str) -> Vec<Item> {
    StyleSheetParser::new(&mut Parser::new(text), &mut Items).flatten().collect()
}

/// Those of a `style` attribute.
pub(super) fn declarations(text: &str) -> Vec<Declaration> {
    let items = body(&mut Parser::new(text)).into_iter();
    items
        .filter_map(|item| if let Item::Declaration(it) = item { Some(it) } else { None })
        .collect()
}

fn body(input: &mut Parser<'_>) -> Vec<Item> {
    let mut parser = Items;
    RuleBodyParser::new(input, &mut parser)
        .flatten()
        .filter(|it| !matches!(it, Item::Ignored))
        .collect()
}

/// Appends the rest of the input without its comments, and says whether it is `!important`.
fn append_text(input: &mut Parser<'_>, text: &mut String) -> Parsed<bool> {
    loop {
        let start = input.position();
        let closer = match input.next_including_whitespace_and_comments() {
            Err(_) => return Ok(false),
            Ok(Token::Comment(_)) => continue,
            Ok(Token::Delim('!')) => {
                return Ok(input.expect_ident_matching("important").map(|()| true)?);
            }
            // What looked like `name: value` is a nested rule, such as `a:hover { }`.
            Ok(Token::CurlyBracketBlock) => return Err(ParseError::custom(())),
            Ok(Token::Function(_) | Token::ParenthesisBlock) => Some(')'),
            Ok(Token::SquareBracketBlock) => Some(']'),
            Ok(_) => None,
        };
        text.push_str(input.slice_from(start));
        if let Some(closer) = closer {
            input.parse_nested_block(|inside| append_text(inside, text))?;
            text.push(closer);
        }
    }
}

fn condition(input: &mut Parser<'_>) -> Parsed<String> {
    let mut text = String::new();
    append_text(input, &mut text)?;
    Ok(text.trim().to_owned())
}

fn rule(prelude: Prelude, start: &ParserState, items: Vec<Item>) -> Item {
    Item::Rule { prelude, line: start.source_location().line as usize, items }
}

struct Items;

impl<'i> DeclarationParser<'i> for Items {
    type Declaration = Item;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: &ParserState,
    ) -> Parsed<Item> {
        let mut value = String::new();
        let is_important = append_text(input, &mut value)?;
        // Browsers still honour this prefix on transforms.
        let name =
            name.strip_prefix("-webkit-").filter(|it| it.starts_with("transform")).unwrap_or(&name);
        let known = PROPERTIES.split(' ').find(|it| it.eq_ignore_ascii_case(name));
        Ok(known.map_or(Item::Ignored, |name| {
            Item::Declaration(Declaration { name, value: value.trim().into(), is_important })
        }))
    }
}

impl<'i> QualifiedRuleParser<'i> for Items {
    type Prelude = Prelude;
    type QualifiedRule = Item;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<Prelude> {
        let selectors = input.parse_comma_separated(|input| {
            let mut text = String::new();
            append_text(input, &mut text)?;
            Ok(SelectorText::new(text.trim()))
        });
        selectors.map(Prelude::Selectors)
    }

    fn parse_block(
        &mut self,
        prelude: Prelude,
        start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<Item> {
        Ok(rule(prelude, start, body(input)))
    }
}

impl<'i> AtRuleParser<'i> for Items {
    type Prelude = Prelude;
    type AtRule = Item;
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Parsed<Prelude> {
        Ok(match name.to_ascii_lowercase() {
            name if name == "import" => Prelude::Import {
                url: input.expect_url_or_string()?.to_string(),
                media: condition(input)?,
            },
            name => Prelude::At { name, condition: condition(input)? },
        })
    }

    fn rule_without_block(&mut self, prelude: Prelude, start: &ParserState) -> Result<Item, ()> {
        Ok(rule(prelude, start, Vec::new()))
    }

    fn parse_block(
        &mut self,
        prelude: Prelude,
        start: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<Item> {
        Ok(rule(prelude, start, body(input)))
    }
}

impl RuleBodyItemParser<'_, Item, ()> for Items {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
