//! The cascade: which CSS declarations reach an element.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, Selector, SelectorToken, SelectorTokenizer};

use super::css;
use crate::diagnostic::quoted;
use crate::findings::Findings;
use crate::source::Source;

/// The properties that bear on where a shape is, or on whether it is shown.
const PROPERTIES: [&str; 21] = [
    "display",
    "visibility",
    "font-size",
    "font",
    "transform",
    "transform-origin",
    "transform-box",
    "translate",
    "rotate",
    "scale",
    "offset-path",
    "d",
    "x",
    "y",
    "width",
    "height",
    "cx",
    "cy",
    "r",
    "rx",
    "ry",
];
/// `simplecss` has no `:root`, so that is rewritten as a test for this attribute, which weighs the same.
const ROOT: &str = "curveride-root";
/// Matching recurses once for each part of a selector.
const MAX_SELECTOR_TOKENS: usize = 64;

#[derive(Clone)]
struct Declaration {
    name: &'static str,
    value: Rc<str>,
    is_important: bool,
}

fn declarations(block: &str) -> Vec<Declaration> {
    let known = css::declarations(block).filter_map(|it| {
        let name = PROPERTIES.into_iter().find(|name| name.eq_ignore_ascii_case(it.name))?;
        Some(Declaration { name, value: it.value.into(), is_important: it.is_important })
    });
    known.collect()
}

/// The declarations that reach one element, strongest first.
#[derive(Default)]
pub(super) struct Style(Vec<Declaration>);

impl Style {
    /// Strongest first. A browser takes the first that is valid.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.all().filter(move |it| it.0 == name).map(|it| it.1)
    }

    pub fn all(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|it| (it.name, &*it.value))
    }
}

/// The text of each `style` element that applies to a screen, with its offset in the file.
pub(super) fn sheets(root: Node<'_, '_>) -> Vec<(usize, String)> {
    let elements = root.descendants().filter(|node| super::tag(*node) == "style");
    let sheets = elements
        .filter(|node| is_screen(node.attribute("media").unwrap_or_default()))
        .map(|node| {
            let text: String =
                node.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
            (
                node.range().start,
                css::without_comments(&text).replace(":root", &format!("[{ROOT}]")),
            )
        });
    sheets.collect()
}

fn is_screen(media: &str) -> bool {
    media.split(',').any(|it| ["", "all", "screen", "only screen"].contains(&it.trim()))
}

/// Something that an element must have for a selector to match it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject<'a> {
    Any,
    Tag(&'a str),
    Class(&'a str),
    Id(&'a str),
}

struct Rule<'a> {
    selector: Selector<'a>,
    declarations: Rc<[Declaration]>,
}

#[derive(Default)]
pub(super) struct StyleSheet<'a> {
    /// In the order of the file.
    rules: Vec<Rule<'a>>,
    /// Positions in `rules`, so that each rule is tried only on elements that it may match.
    by_subject: HashMap<Subject<'a>, Vec<usize>>,
    /// Steps of matching and bytes of values so far. The walk refuses a file for which this grows too large.
    work: Cell<usize>,
}

/// More work than this is refused. It takes a second or two.
const MAX_WORK: usize = 1 << 28;
/// What trying one test on one element counts for, besides the bytes that it reads.
const WORK_PER_STEP: usize = 4;
/// What a declaration that reaches an element counts for, besides its value.
const WORK_PER_DECLARATION: usize = 32;

impl<'a> StyleSheet<'a> {
    pub fn new(source: &Source, sheets: &'a [(usize, String)], findings: &mut Findings) -> Self {
        let mut sheet = Self::default();
        for (offset, text) in sheets {
            let mut skip = |prelude: &str, block: &str| {
                let moves = |it: &Declaration| !it.name.starts_with("font");
                if declarations(block).iter().any(moves) {
                    let cause = || {
                        format!(
                            "skipped the CSS rule for {}, which is not supported",
                            quoted(prelude)
                        )
                    };
                    findings.warn(|| source.says_at(*offset, cause()));
                }
            };
            for (prelude, block) in css::rules(text) {
                match prelude.strip_prefix("@media").map(str::trim) {
                    Some(media) if is_screen(media) => {
                        css::rules(block)
                            .for_each(|(selectors, block)| sheet.add(selectors, block, &mut skip));
                    }
                    Some("print") => {}
                    None if !prelude.starts_with('@') => sheet.add(prelude, block, &mut skip),
                    None if prelude.contains("keyframes") => {}
                    _ => css::rules(block).for_each(|(_, block)| skip(prelude, block)),
                }
            }
        }
        sheet
    }

    fn add(&mut self, selectors: &'a str, block: &str, skip: &mut impl FnMut(&str, &str)) {
        let declarations: Rc<[_]> = declarations(block).into();
        if declarations.is_empty() {
            return;
        }
        let mut unsupported = None;
        for text in css::split(selectors, b',').map(str::trim) {
            match subject(text).and_then(|subject| Some((subject, Selector::parse(text)?))) {
                Some((subject, selector)) => {
                    self.by_subject.entry(subject).or_default().push(self.rules.len());
                    self.rules.push(Rule { selector, declarations: Rc::clone(&declarations) });
                }
                None => unsupported = Some(text),
            }
        }
        if let Some(text) = unsupported {
            skip(text, block);
        }
    }

    /// `None` once the file has taken too much work.
    pub fn of(&self, node: Node<'_, '_>) -> Option<Style> {
        let attribute = |name| node.attribute(name).unwrap_or_default();
        let classes = attribute("class").split_whitespace().map(Subject::Class);
        let subjects =
            [Subject::Any, Subject::Tag(node.tag_name().name()), Subject::Id(attribute("id"))];
        let element = Element { node, sheet: self };
        let mut matching = Vec::new();
        for subject in subjects.into_iter().chain(classes).take_while(|_| !self.rules.is_empty()) {
            for &position in self.by_subject.get(&subject).into_iter().flatten() {
                let Rule { selector, declarations } = &self.rules[position];
                self.spend(0)?;
                if selector.matches(&element) {
                    declarations
                        .iter()
                        .try_for_each(|it| self.spend(it.value.len() + WORK_PER_DECLARATION))?;
                    matching.push((selector.specificity(), position));
                }
            }
        }
        matching.sort_unstable();
        let from_rules =
            matching.iter().flat_map(|&(_, position)| self.rules[position].declarations.iter());
        let mut all: Vec<_> = from_rules.cloned().collect();
        all.extend(declarations(&css::without_comments(attribute("style"))));
        all.sort_by_key(|it| it.is_important);
        all.reverse();
        self.spend(0).map(|()| Style(all))
    }

    /// Counts one step that reads some bytes. `None` if that is too much.
    fn spend(&self, bytes: usize) -> Option<()> {
        self.work.set(self.work.get().saturating_add(WORK_PER_STEP + bytes));
        (self.work.get() <= MAX_WORK).then_some(())
    }
}

/// The most telling test in a selector's last part. `None` if the selector is malformed or too long.
fn subject(selector: &str) -> Option<Subject<'_>> {
    let mut tokens = SelectorTokenizer::from(selector);
    let mut subject = Subject::Any;
    for token in tokens.by_ref().take(MAX_SELECTOR_TOKENS) {
        subject = match (token.ok()?, subject) {
            (
                SelectorToken::DescendantCombinator
                | SelectorToken::ChildCombinator
                | SelectorToken::AdjacentCombinator,
                _,
            ) => Subject::Any,
            (SelectorToken::IdSelector(id), _) => Subject::Id(id),
            (_, Subject::Id(_)) => subject,
            (SelectorToken::ClassSelector(class), _) => Subject::Class(class),
            (SelectorToken::TypeSelector(tag), _) => Subject::Tag(tag),
            _ => subject,
        };
    }
    tokens.next().is_none().then_some(subject)
}

/// Once the work is spent it has no relatives, which ends any search.
struct Element<'a, 'input> {
    node: Node<'a, 'input>,
    sheet: &'a StyleSheet<'a>,
}

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.sheet.spend(0)?;
        Some(Self { node: self.node.parent_element()?, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let mut siblings =
            self.node.prev_siblings().skip(1).take_while(|_| self.sheet.spend(0).is_some());
        Some(Self { node: siblings.find(Node::is_element)?, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        let Some(value) = self.node.attribute(name) else {
            return name == ROOT && self.node.parent_element().is_none();
        };
        self.sheet.spend(value.len()).is_some() && operator.matches(value)
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
