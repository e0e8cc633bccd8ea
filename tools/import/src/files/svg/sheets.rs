//! The rules of a drawing's style sheets, its own and those in other files, in a browser's order.

use std::path::PathBuf;
use std::rc::Rc;

use percent_encoding::percent_decode_str;
use roxmltree::{Document, Node};

use super::css::{self, Declaration, Item, Prelude};
use super::elements::tag;
use super::selector::SelectorText;
use crate::diagnostic::{Place, Result, quoted};
use crate::files::loader::{Loader, folder_of};
use crate::files::xml::OwnAttributes;
use crate::findings::Findings;
use crate::source::Source;

const XHTML: &str = "http://www.w3.org/1999/xhtml";
/// Files opened as style sheets. One may import another many times.
const MAX_FILES: usize = 64;
/// The rules inside these apply, but by conditions or in an order that is not worked out.
const GROUPING_RULES: [&str; 5] = ["media", "supports", "container", "layer", "scope"];

pub(super) struct Rule {
    pub selectors: Rc<[SelectorText]>,
    pub declarations: Vec<Declaration>,
    pub place: Place,
    pub within: Within,
}

/// What is around a rule and is not understood.
#[derive(Clone, Default)]
pub(super) struct Within {
    /// Such as `@media (min-width: 9px)`.
    pub condition: Option<Rc<str>>,
    pub is_nested: bool,
}

impl Within {
    /// `None` for what a screen never shows.
    fn media(&self, queries: &str) -> Option<Self> {
        let list = queries.to_ascii_lowercase();
        let mut list = list.split(',').map(|it| it.trim().trim_start_matches("only "));
        if list.clone().any(|it| ["", "all", "screen"].contains(&it)) {
            return Some(self.clone());
        }
        list.any(|it| !it.starts_with("print")).then(|| self.under("media", queries))
    }

    fn under(&self, name: &str, condition: &str) -> Self {
        Self { condition: Some(format!("@{name} {condition}").into()), ..*self }
    }
}

pub(super) fn rules(
    source: &Source,
    document: &Document<'_>,
    loader: &mut Loader,
    findings: &mut Findings,
) -> Result<Vec<Rule>> {
    let mut reader = Reader { rules: Vec::new(), open: Vec::new(), opened: 0, loader, findings };
    for node in document.descendants() {
        if let Some(instruction) = node.pi().filter(|it| it.target == "xml-stylesheet") {
            // Its content is written as attributes are.
            let element = format!("<link {}/>", instruction.value.unwrap_or_default());
            if let Ok(link) = Document::parse(&element) {
                reader.element(source, node.range().start, link.root_element())?;
            }
        } else if tag(node) == "style"
            || (node.has_tag_name((XHTML, "link")) && node.own("rel") == Some("stylesheet"))
        {
            reader.element(source, node.range().start, node)?;
        }
    }
    Ok(reader.rules)
}

struct Reader<'a> {
    rules: Vec<Rule>,
    /// The files that are being read. A browser passes over one that imports itself.
    open: Vec<PathBuf>,
    opened: usize,
    loader: &'a mut Loader,
    findings: &'a mut Findings,
}

/// A sheet's file, and where in it the sheet starts.
type Origin<'a> = (&'a Source, &'a Place);

impl Reader<'_> {
    /// A `style` or a `link`.
    fn element(&mut self, source: &Source, offset: usize, node: Node<'_, '_>) -> Result<()> {
        let applies = matches!(node.own("type"), None | Some("" | "text/css"))
            && node.own("alternate") != Some("yes");
        let within = Within::default().media(node.own("media").unwrap_or_default());
        let Some(within) = within.filter(|_| applies) else { return Ok(()) };
        if let Some(url) = node.own("href") {
            return self.file(url, (source, &source.line_of(offset)), &within);
        }
        let start = source.line_of(node.first_child().map_or(offset, |it| it.range().start));
        let text: String =
            node.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
        self.items(css::sheet(&text), None, (source, &start), &within)
    }

    fn file(&mut self, url: &str, (source, place): Origin<'_>, within: &Within) -> Result<()> {
        let sheet = match self.open(url, source) {
            Ok(Some(sheet)) => sheet,
            Ok(None) => return Ok(()),
            Err(cause) => {
                self.findings.warn(|| {
                    place.says(format!("skipped the style sheet {}: {cause}", quoted(url)))
                });
                return Ok(());
            }
        };
        self.opened += 1;
        if self.opened > MAX_FILES {
            return Err(place.says("there are more style sheets than the limit of 64"));
        }
        self.items(css::sheet(&sheet.text), None, (&sheet, &sheet.line_of(0)), within)?;
        self.open.pop();
        Ok(())
    }

    /// `None` if it is open already.
    fn open(&mut self, url: &str, source: &Source) -> std::result::Result<Option<Source>, String> {
        let name = url.split(['?', '#']).next().unwrap_or_default();
        if name.contains(':') || name.starts_with('/') {
            return Err("only one with a relative name is read".to_owned());
        }
        let folder = folder_of(source).map_err(|error| error.to_string())?;
        let file = folder.join(&*percent_decode_str(name).decode_utf8_lossy());
        let key = file.canonicalize().unwrap_or_default();
        if self.open.contains(&key) {
            return Ok(None);
        }
        let sheet = self.loader.open_named(&file).map_err(|error| error.to_string())?;
        self.open.push(key);
        Ok(Some(sheet))
    }

    /// The parser's limit on nesting bounds this recursion.
    fn items(
        &mut self,
        items: Vec<Item>,
        selectors: Option<&Rc<[SelectorText]>>,
        (source, start): Origin<'_>,
        within: &Within,
    ) -> Result<()> {
        for item in items {
            let Item::Rule { prelude, line, items } = item else { continue };
            let place = Place { line: start.line.map(|first| first + line), ..start.clone() };
            let (selectors, within) = match prelude {
                Prelude::Selectors(own) => (
                    Some(own.into()),
                    Some(Within { is_nested: selectors.is_some(), ..within.clone() }),
                ),
                Prelude::At { name, condition } if name == "media" => {
                    (selectors.cloned(), within.media(&condition))
                }
                Prelude::At { name, condition } => (
                    selectors.cloned(),
                    GROUPING_RULES.contains(&&*name).then(|| within.under(&name, &condition)),
                ),
                Prelude::Import { url, media } => {
                    within
                        .media(&media)
                        .map_or(Ok(()), |it| self.file(&url, (source, &place), &it))?;
                    continue;
                }
            };
            let Some(within) = within else { continue };
            let declarations = items.iter().filter_map(|it| {
                if let Item::Declaration(it) = it { Some(it.clone()) } else { None }
            });
            let declarations: Vec<_> = declarations.collect();
            if let Some(selectors) = selectors.clone().filter(|_| !declarations.is_empty()) {
                self.rules.push(Rule { selectors, declarations, place, within: within.clone() });
            }
            self.items(items, selectors.as_ref(), (source, start), &within)?;
        }
        Ok(())
    }
}
