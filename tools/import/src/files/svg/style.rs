//! The cascade: which CSS declarations reach an element.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use roxmltree::Node;
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::css::{self, Declaration};
use super::selector::{ROOT, SelectorText, Test};
use super::sheets::Rule;
use crate::diagnostic::{Diagnostic, Place, Result, quoted};
use crate::files::xml::OwnAttributes;

/// The declarations that reach one element.
#[derive(Default)]
pub(super) struct Style {
    /// Strongest first.
    sure: Vec<Declaration>,
    /// The properties that a rule which is not understood may set, each with that rule.
    unsure: Vec<(&'static str, Rc<(Place, String)>)>,
}

impl Style {
    /// Strongest first. A browser takes the first that is valid.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.all().filter(move |it| it.0 == name).map(|it| it.1)
    }

    pub fn all(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.sure.iter().map(|it| (it.name, &*it.value))
    }

    /// Why one of some properties may have a value that is not among [`all`](Self::all).
    pub fn doubt(&self, is_wanted: impl Fn(&str) -> bool) -> Option<Diagnostic> {
        let (name, rule) = self.unsure.iter().find(|it| is_wanted(it.0))?;
        Some(rule.0.says(format!("{} may set its `{name}`, and is not supported", rule.1)))
    }
}

/// One selector of a rule.
struct Entry<'a> {
    /// `None` if it is not understood. Then it may match any element that passes its subject's test.
    selector: Option<Selector<'a>>,
    declarations: &'a [Declaration],
    /// The rule's place and description, if it may or may not apply.
    unsure: Option<Rc<(Place, String)>>,
}

#[derive(Default)]
pub(super) struct StyleSheet<'a> {
    /// In the order of the file.
    entries: Vec<Entry<'a>>,
    /// Positions in `entries`, so that each is tried only on elements that it may match.
    by_subject: HashMap<(Test, &'a str), Vec<usize>>,
    /// Steps of matching and bytes of values so far. The walk refuses a file for which this grows too large.
    work: Cell<usize>,
}

/// More work than this is refused. It takes a second or two.
const MAX_WORK: usize = 1 << 28;
/// What trying one test on one element counts for, besides the bytes that it reads.
const WORK_PER_STEP: usize = 4;
/// What a declaration that reaches an element counts for, besides its value.
const WORK_PER_DECLARATION: usize = 32;
/// What keeping a selector counts for: about its bytes in memory.
const WORK_PER_SELECTOR: usize = 256;
pub(super) const TOO_MUCH: &str =
    "too many CSS rules apply to too many elements; save the file with inline styles";

impl<'a> StyleSheet<'a> {
    pub fn new(rules: &'a [Rule]) -> Result<Self> {
        let mut sheet = Self::default();
        for rule in rules {
            for text in rule.selectors.iter().filter(|it| !it.never_matches) {
                // Each `@media` inside a rule repeats that rule's selectors.
                sheet
                    .spend(text.text.len() + WORK_PER_SELECTOR)
                    .ok_or_else(|| rule.place.says(TOO_MUCH))?;
                sheet.add(rule, text);
            }
        }
        Ok(sheet)
    }

    fn add(&mut self, rule: &'a Rule, text: &'a SelectorText) {
        let selector = (text.is_plain && !rule.within.is_nested)
            .then(|| Selector::parse(&text.text))
            .flatten();
        let unsure = match (&selector, &rule.within.condition) {
            (None, _) if rule.within.is_nested => {
                Some(format!("the nested CSS rule for {}", quoted(&text.text)))
            }
            (None, _) => Some(format!("the CSS selector {}", quoted(&text.text))),
            (_, condition) => condition.as_ref().map(|it| format!("the CSS under {}", quoted(it))),
        };
        let unsure = unsure.map(|what| Rc::new((rule.place.clone(), what)));
        self.by_subject
            .entry((text.subject.0, &text.subject.1))
            .or_default()
            .push(self.entries.len());
        self.entries.push(Entry { selector, declarations: &rule.declarations, unsure });
    }

    /// `None` once the file has taken [too much](TOO_MUCH) work.
    pub fn of(&self, node: Node<'_, '_>) -> Option<Style> {
        let attribute = |name| node.own(name).unwrap_or_default();
        let classes = attribute("class").split_whitespace().map(|class| (Test::Class, class));
        let subjects =
            [(Test::Any, ""), (Test::Tag, node.tag_name().name()), (Test::Id, attribute("id"))];
        let element = Element { node, sheet: self };
        let (mut matching, mut style) = (Vec::new(), Style::default());
        for subject in subjects.into_iter().chain(classes).take_while(|_| !self.entries.is_empty())
        {
            for &position in self.by_subject.get(&subject).into_iter().flatten() {
                let Entry { selector, declarations, unsure } = &self.entries[position];
                self.spend(0)?;
                if selector.as_ref().is_none_or(|it| it.matches(&element)) {
                    declarations
                        .iter()
                        .try_for_each(|it| self.spend(it.value.len() + WORK_PER_DECLARATION))?;
                    match unsure {
                        Some(rule) => style
                            .unsure
                            .extend(declarations.iter().map(|it| (it.name, Rc::clone(rule)))),
                        None => {
                            matching.push((selector.as_ref().map(Selector::specificity), position))
                        }
                    }
                }
            }
        }
        matching.sort_unstable();
        let from_rules =
            matching.iter().flat_map(|&(_, position)| self.entries[position].declarations);
        style.sure = from_rules.cloned().chain(css::declarations(attribute("style"))).collect();
        style.sure.sort_by_key(|it| it.is_important);
        style.sure.reverse();
        self.spend(0).map(|()| style)
    }

    /// Counts one step that reads some bytes. `None` if that is too much.
    fn spend(&self, bytes: usize) -> Option<()> {
        self.work.set(self.work.get().saturating_add(WORK_PER_STEP + bytes));
        (self.work.get() <= MAX_WORK).then_some(())
    }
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
        let Some(value) = self.node.own(name) else {
            return name == ROOT && self.node.parent_element().is_none();
        };
        self.sheet.spend(value.len()).is_some() && operator.matches(value)
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
