//! Just enough CSS to tell what is hidden.
//!
//! Editors hide a shape by attribute, by `style`, or by a rule for one class, id or element. Those
//! rules are looked up by name: a selector engine would try each rule on each element.

use std::collections::HashMap;

use roxmltree::Node;

/// `None` is a property that is not set here.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub undisplayed: Option<bool>,
    pub invisible: Option<bool>,
    pub has_transform: bool,
}

impl Style {
    fn set(&mut self, property: &str, value: &str) {
        let value = value.split('!').next().unwrap_or(value).trim();
        let is = |keyword| value.eq_ignore_ascii_case(keyword);
        match property.trim() {
            "display" => self.undisplayed = Some(is("none")),
            "visibility" if !is("inherit") => self.invisible = Some(is("hidden") || is("collapse")),
            "transform" | "transform-box" => self.has_transform |= !is("none") && !is("view-box"),
            _ => {}
        }
    }

    fn parse(declarations: &str) -> Self {
        let mut style = Self::default();
        for (property, value) in declarations.split(';').filter_map(|it| it.split_once(':')) {
            style.set(property, value);
        }
        style
    }

    fn under(self, stronger: Self) -> Self {
        Self {
            undisplayed: stronger.undisplayed.or(self.undisplayed),
            invisible: stronger.invisible.or(self.invisible),
            has_transform: self.has_transform || stronger.has_transform,
        }
    }
}

pub(super) struct StyleSheet {
    /// By selector, each with the position of its last rule.
    rules: HashMap<String, (usize, Style)>,
}

impl StyleSheet {
    pub fn new(root: Node<'_, '_>) -> Self {
        let sheets = root.descendants().filter(|node| super::tag(*node) == "style");
        let texts = sheets.flat_map(|sheet| sheet.children()).filter(Node::is_text);
        let css = without_comments(&texts.filter_map(|node| node.text()).collect::<String>());
        let mut rules = HashMap::<String, (usize, Style)>::new();
        // Blocks still open, as inside `@media`, whose rules do not always apply.
        let mut depth = 0_usize;
        for (position, block) in css.split('}').enumerate() {
            let opened = block.matches('{').count();
            if let (0, 1, Some((selectors, declarations))) = (depth, opened, block.split_once('{'))
            {
                let style = Style::parse(declarations);
                // What comes before a semicolon is a statement such as `@import`.
                for selector in selectors.rsplit(';').next().unwrap_or(selectors).split(',') {
                    let rule = rules.entry(selector.trim().to_owned()).or_default();
                    *rule = (position, rule.1.under(style));
                }
            }
            depth = (depth + opened).saturating_sub(1);
        }
        Self { rules }
    }

    pub fn of(&self, node: Node<'_, '_>) -> Style {
        let attribute = |name| node.attribute(name).unwrap_or_default();
        let mut style = Style::default();
        for property in ["display", "visibility"] {
            if let Some(value) = node.attribute(property) {
                style.set(property, value);
            }
        }
        if !self.rules.is_empty() {
            let rule = |prefix, name: &str| self.rules.get(&format!("{prefix}{name}"));
            let mut classes: Vec<_> =
                attribute("class").split_whitespace().filter_map(|name| rule(".", name)).collect();
            classes.sort_by_key(|(position, _)| position);
            let element = rule("", super::tag(node));
            for (_, rule) in element.into_iter().chain(classes).chain(rule("#", attribute("id"))) {
                style = style.under(*rule);
            }
        }
        style.under(Style::parse(&without_comments(attribute("style"))))
    }
}

fn without_comments(mut css: &str) -> String {
    let mut kept = String::new();
    while let Some((before, comment)) = css.split_once("/*") {
        kept.push_str(before);
        css = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + css
}
