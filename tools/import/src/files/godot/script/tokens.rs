//! GDScript text, cut into the statements of its outermost level.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A name or a keyword.
    Word(&'a str),
    Number(&'a str),
    /// What is between the quotes, with its escapes.
    Text(&'a str),
    Sign(char),
}

pub(super) struct Statement<'a> {
    pub line: usize,
    pub tokens: Vec<Token<'a>>,
}

/// Those that start on a line with no indent. The others belong to a function or an inner class.
pub(super) fn statements(mut text: &str) -> Vec<Statement<'_>> {
    let (mut statements, mut current) = (Vec::new(), Statement { line: 1, tokens: Vec::new() });
    let (mut line, mut brackets, mut is_indented) = (1, 0_usize, text.starts_with([' ', '\t']));
    while !text.is_empty() {
        let (token, length) = first_token(text);
        let (taken, rest) = text.split_at(length);
        match token {
            Some(Token::Sign('(' | '[' | '{')) => brackets += 1,
            Some(Token::Sign(')' | ']' | '}')) => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        if brackets == 0 && matches!(taken, "\n" | ";") {
            is_indented = if taken == "\n" { rest.starts_with([' ', '\t']) } else { is_indented };
            let tokens = std::mem::take(&mut current.tokens);
            statements.extend((!tokens.is_empty()).then_some(Statement { tokens, ..current }));
        } else if !is_indented {
            current.line = if current.tokens.is_empty() { line } else { current.line };
            current.tokens.extend(token);
        }
        line += taken.matches('\n').count();
        text = rest;
    }
    statements.push(current);
    statements
}

/// The token that some text starts with, and its length. Spaces and comments are no tokens.
fn first_token(text: &str) -> (Option<Token<'_>>, usize) {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    let first = text.chars().next().unwrap_or_default();
    match text.as_bytes() {
        [b'#', ..] => (None, text.find('\n').unwrap_or(text.len())),
        [b'\\', b'\n', ..] => (None, 2),
        [b'\\', b'\r', b'\n', ..] => (None, 3),
        [b'"' | b'\'', ..] => quoted_text(text),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let is_signed = |at: usize| !text.starts_with("0x") && text[..at].ends_with(['e', 'E']);
            let is_in_number = |&(at, it): &(usize, char)| {
                is_in_word(it) || it == '.' || (matches!(it, '+' | '-') && is_signed(at))
            };
            let end =
                text.char_indices().find(|it| !is_in_number(it)).map_or(text.len(), |it| it.0);
            (Some(Token::Number(&text[..end])), end)
        }
        _ if is_in_word(first) => {
            let end = text.find(|it| !is_in_word(it)).unwrap_or(text.len());
            (Some(Token::Word(&text[..end])), end)
        }
        _ => ((!first.is_whitespace()).then_some(Token::Sign(first)), first.len_utf8()),
    }
}

fn quoted_text(text: &str) -> (Option<Token<'_>>, usize) {
    let is_triple = text.starts_with("\"\"\"") || text.starts_with("'''");
    let (quote, inside) = text.split_at(if is_triple { 3 } else { 1 });
    let mut is_escaped = false;
    for (at, next) in inside.char_indices() {
        if !is_escaped && inside[at..].starts_with(quote) {
            return (Some(Token::Text(&inside[..at])), at + 2 * quote.len());
        }
        is_escaped = !is_escaped && next == '\\';
    }
    (None, text.len())
}
