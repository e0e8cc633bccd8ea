//! A scene with every scene that it instances or inherits, each read once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::project::Project;
use super::scene::{self, Entry, Link};
use crate::diagnostic::{Result, quoted};
use crate::files::loader::Loader;
use crate::findings::Findings;
use crate::limits::MAX_BYTES;
use crate::source::Source;

/// Nodes, with every instance expanded.
pub(super) const MAX_NODES: usize = 1_000_000;
/// Bytes of those nodes' names and paths.
pub(super) const MAX_NAME_BYTES: usize = 4 * MAX_BYTES;
pub(super) const TOO_MANY_NODES: &str = "once instances are expanded, the scene is larger than the limit of 1,000,000 nodes, or 256 MB of their names";
/// Scenes within scenes.
const MAX_NESTING: usize = 64;
/// Godot imports these as 3D scenes, which hold no paths.
const MODELS: [&str; 6] = [".glb", ".gltf", ".blend", ".fbx", ".dae", ".obj"];

#[derive(Default)]
pub(super) struct Scene {
    /// Each with the scene that it instances, if that could be read.
    pub entries: Vec<(Rc<Entry>, Option<Rc<Scene>>)>,
    /// These three count what is instanced too.
    nodes: usize,
    name_bytes: usize,
    nesting: usize,
}

enum State {
    Reading,
    Read(Option<Rc<Scene>>),
}

pub(super) struct Library<'a> {
    scenes: HashMap<PathBuf, State>,
    loader: &'a mut Loader,
    project: &'a mut Project,
    findings: &'a mut Findings,
}

impl<'a> Library<'a> {
    pub fn new(
        opened: &Source,
        loader: &'a mut Loader,
        project: &'a mut Project,
        findings: &'a mut Findings,
    ) -> Self {
        let file = opened.whole.file.as_ref().and_then(|file| file.canonicalize().ok());
        let scenes = file.into_iter().map(|file| (file, State::Reading)).collect();
        Self { scenes, loader, project, findings }
    }

    /// Opens what some entries instance. It counts the nodes without making them, so a refusal is quick.
    pub fn link(&mut self, entries: &[Rc<Entry>], depth: usize) -> Result<Scene> {
        let mut scene = Scene::default();
        let mut opened = HashMap::new();
        for entry in entries {
            let mut inner = None;
            if let Some(link) = &entry.instance {
                inner = match opened.get(&Rc::as_ptr(link)) {
                    Some(known) => Option::clone(known),
                    None => self.open(link, depth + 1)?,
                };
                opened.insert(Rc::as_ptr(link), inner.clone());
            }
            scene.nodes += 1;
            scene.name_bytes += entry.name.len() + entry.parent.as_ref().map_or(0, String::len);
            if let Some(inner) = &inner {
                scene.nodes += inner.nodes;
                scene.name_bytes += inner.name_bytes;
                scene.nesting = scene.nesting.max(inner.nesting + 1);
            }
            if scene.nodes > MAX_NODES || scene.name_bytes > MAX_NAME_BYTES {
                return Err(entry.place.says(TOO_MANY_NODES));
            }
            if scene.nesting > MAX_NESTING {
                return Err(entry.place.says(TOO_NESTED));
            }
            scene.entries.push((Rc::clone(entry), inner));
        }
        Ok(scene)
    }

    fn open(&mut self, link: &Link, depth: usize) -> Result<Option<Rc<Scene>>> {
        if MODELS.iter().any(|extension| link.written.ends_with(extension)) {
            return Ok(None);
        }
        if depth > MAX_NESTING {
            return Err(link.place.says(TOO_NESTED));
        }
        let file = link.file.as_ref().map_or(link.written.as_ref(), PathBuf::as_path);
        let key = file
            .canonicalize()
            .ok()
            .filter(|_| link.file.is_ok())
            .unwrap_or_else(|| file.to_owned());
        match self.scenes.get(&key) {
            Some(State::Read(scene)) => return Ok(scene.clone()),
            Some(State::Reading) => {
                return Err(link
                    .place
                    .says(format!("the scene {} contains itself", quoted(&link.written))));
            }
            None => self.scenes.insert(key.clone(), State::Reading),
        };
        let scene = match self.entries(link) {
            Ok(entries) => Some(Rc::new(self.link(&entries, depth)?)),
            Err(error) => {
                self.findings.warn(|| {
                    link.place.says(format!("skipped the scene {}: {error}", quoted(&link.written)))
                });
                None
            }
        };
        self.scenes.insert(key, State::Read(scene.clone()));
        Ok(scene)
    }

    fn entries(&mut self, link: &Link) -> Result<Vec<Rc<Entry>>> {
        let source = self.loader.open_named(&link.file.clone()?)?;
        Ok(scene::read(&source, self.loader, self.project, self.findings)?
            .into_iter()
            .map(Rc::new)
            .collect())
    }
}

const TOO_NESTED: &str = "scenes are instanced within each other deeper than the limit of 64";
