//! The paths of one input, and choosing among them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use curveride::SplineKind;
use kurbo::{Affine, Point, Rect};

use crate::diagnostic::{Diagnostic, Place, Result, quoted};
use crate::findings::{Findings, Label, Name};
use crate::limits::{MAX_BYTES, TOO_LARGE};
use crate::options::Options;
use crate::outline::Outline;
use crate::path::Path;
use crate::path_data;
use crate::source::Source;

/// The most paths that a message lists.
const MAX_CHOICES: usize = 50;

/// Every path of a file, of path data or of a list of waypoints.
#[derive(Clone, Debug)]
pub struct Drawing {
    paths: Vec<Path>,
    warnings: Vec<Diagnostic>,
    files: Vec<PathBuf>,
    whole: Place,
    index: OnceLock<Index>,
}

/// For each name, the positions of the paths that answer to it.
type Index = HashMap<Name, Vec<usize>>;

impl Drawing {
    /// Reads an SVG drawing, a Tiled map or template, or a Godot scene or resource.
    ///
    /// The content tells which it is. The only other files read are the Tiled templates and the
    /// `Curve2D` resources that it names.
    ///
    /// # Errors
    /// If the file cannot be read, is malformed or is beyond the limits, or an option is invalid.
    #[cfg(feature = "files")]
    pub fn open(file: impl AsRef<std::path::Path>, options: &Options) -> Result<Self> {
        let mut loader = crate::files::Loader::default();
        Self::from_file(&loader.open(file.as_ref())?, loader, options)
    }

    /// Like [`open`](Self::open) for a file in memory. Any file that it names gets a warning and
    /// is not read.
    ///
    /// ```
    /// use curveride_import::{Drawing, Options};
    ///
    /// let svg = br#"<svg><path id="dive" d="M 0 0 V 90" transform="translate(8)"/></svg>"#;
    /// assert_eq!(Drawing::from_bytes(svg, &Options::new())?.named("dive")?.end(), [8.0, 90.0]);
    /// # Ok::<(), curveride_import::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// As for `open`.
    #[cfg(feature = "files")]
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Self> {
        let mut loader = crate::files::Loader::default();
        Self::from_file(&loader.decode(bytes, Place::default())?, loader, options)
    }

    #[cfg(feature = "files")]
    fn from_file(
        source: &Source,
        mut loader: crate::files::Loader,
        options: &Options,
    ) -> Result<Self> {
        let findings = crate::files::read(source, &mut loader, options.user_units)?;
        Ok(Self { files: loader.files, ..Self::new(findings, source.whole.clone(), options)? })
    }

    /// Reads SVG path data. Each subpath is a path. Data that goes wrong after its first segment is
    /// kept up to there, with a warning.
    ///
    /// # Errors
    /// If the data goes wrong sooner or is beyond the limits, or an option is invalid.
    pub fn from_path_data(data: &str, options: &Options) -> Result<Self> {
        if data.len() > MAX_BYTES {
            return Err(Place::default().says(TOO_LARGE));
        }
        let text = data.trim_start_matches('\u{feff}').to_owned();
        Self::new(path_data::read(&Source::new(text, Place::default()))?, Place::default(), options)
    }

    /// One path of straight lines through points, or the spline that [`Options::smooth`] asks for.
    ///
    /// # Errors
    /// If a point is not finite, there are too many, or an option is invalid.
    pub fn from_waypoints(points: &[[f64; 2]], closed: bool, options: &Options) -> Result<Self> {
        // Stating the way back keeps a last point that repeats the first as a waypoint of its own.
        let way_back = points.first().filter(|_| closed);
        let points = points.iter().chain(way_back).map(|&[x, y]| Point::new(x, y));
        let outline = Outline::polyline(points, closed);
        if !outline.is_computable() {
            return Err(Place::default().says("a waypoint is not a number, or is far too large"));
        }
        let mut findings = Findings::default();
        findings.add(Label::default(), outline)?;
        Self::new(findings, Place::default(), options)
    }

    fn new(mut findings: Findings, whole: Place, options: &Options) -> Result<Self> {
        options.check()?;
        let warnings = findings.take_warnings(&whole);
        let mut paths: Vec<_> = (findings.shapes.into_iter().zip(1..))
            .map(|((label, outline), number)| Path::new(number, label, outline, *options))
            .collect();
        if let Some(size) = options.fit {
            fit(&mut paths, size, |path| path.outline.bounds());
            // A spline may bulge beyond its points. Rounded corners never do, and keep their radius.
            if !matches!(options.smooth, None | Some(SplineKind::Rounded(_))) {
                fit(&mut paths, size, |path| path.shape().bounds());
            }
        }
        for path in &mut paths {
            path.outline.transform(Affine::scale(options.scale));
            if !path.outline.is_computable() {
                return Err(path.says("cannot be scaled so far"));
            }
        }
        Ok(Self { paths, warnings, files: Vec::new(), whole, index: OnceLock::new() })
    }

    /// The paths in the order of the input. Those of no length are left out.
    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    /// What was skipped or cut short. After 100 warnings, one more counts the rest.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file that was read, for a build script to watch.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The path with an Inkscape label, an SVG id, a Tiled name, or a Godot node's name or path.
    ///
    /// If no path has the name itself, it may be that of the nearest `use`, group or layer.
    ///
    /// # Errors
    /// If no path or several have the name. The error lists the choices.
    pub fn named(&self, name: &str) -> Result<&Path> {
        match self.indices_named(name) {
            &[index] => Ok(&self.paths[index]),
            [] => Err(self.not_found(&format!("no path is named {}", quoted(name)))),
            found => {
                let (count, name) = (found.len(), quoted(name));
                let choices = list(found.iter().map(|&index| &self.paths[index]));
                Err(self
                    .whole
                    .says(format!("{count} paths are named {name}; choose by number:{choices}")))
            }
        }
    }

    /// Every path that has a name, as [`named`](Self::named) understands it.
    pub fn all_named(&self, name: &str) -> impl Iterator<Item = &Path> + use<'_> {
        self.indices_named(name).iter().map(|&index| &self.paths[index])
    }

    /// A name for which [`named`](Self::named) gives this path, if there is one. Unlike a number,
    /// it still holds when other paths are added.
    pub fn unique_name<'a>(&self, path: &'a Path) -> Option<&'a str> {
        let Label { name, alias, group, .. } = &path.label;
        let mut names = [name, alias, group].into_iter().filter_map(Option::as_deref);
        names.find(|name| self.indices_named(name) == [path.number() - 1])
    }

    fn indices_named(&self, name: &str) -> &[usize] {
        let index = self.index.get_or_init(|| {
            let [mut own, mut groups] = [Index::new(), Index::new()];
            for (index, Path { label, .. }) in self.paths.iter().enumerate() {
                let alias = label.alias.as_ref().filter(|_| label.alias != label.name);
                for name in label.name.iter().chain(alias) {
                    own.entry(name.clone()).or_default().push(index);
                }
                if let Some(group) = &label.group {
                    groups.entry(group.clone()).or_default().push(index);
                }
            }
            groups.extend(own);
            groups
        });
        index.get(name).map_or(&[], Vec::as_slice)
    }

    /// The path at a position in [`paths`](Self::paths), counted from 1.
    ///
    /// # Errors
    /// If there is none. The error lists the choices.
    pub fn numbered(&self, number: usize) -> Result<&Path> {
        let path = number.checked_sub(1).and_then(|index| self.paths.get(index));
        path.ok_or_else(|| self.not_found(&format!("there is no path number {number}")))
    }

    /// The one path that there is.
    ///
    /// # Errors
    /// If there are none or several. The error lists the choices.
    pub fn only(&self) -> Result<&Path> {
        match &self.paths[..] {
            [path] => Ok(path),
            [] => Err(self.not_found("there is nothing to follow")),
            paths => {
                Err(self
                    .not_found(&format!("there are {} paths, so one must be chosen", paths.len())))
            }
        }
    }

    fn not_found(&self, cause: &str) -> Diagnostic {
        self.whole.says(match self.paths[..] {
            [] => format!("{cause}: no path of any length was found"),
            _ => format!("{cause}; the choices are:{}", list(self.paths.iter())),
        })
    }
}

fn list<'a>(paths: impl ExactSizeIterator<Item = &'a Path>) -> String {
    let left_out = paths.len().saturating_sub(MAX_CHOICES);
    let lines = paths.take(MAX_CHOICES).map(|path| {
        let Label { name, alias, group, hidden, .. } = &path.label;
        let part = |before, name: &Option<_>| {
            name.as_deref().map_or(String::new(), |name| format!("{before}{}", quoted(name)))
        };
        format!(
            "\n  {}  {}{}{}{}",
            path.number(),
            name.as_deref().map_or("(no name)".to_owned(), quoted),
            if alias == name { String::new() } else { part(" or ", alias) },
            part(" in ", group),
            if *hidden { ", hidden" } else { "" }
        )
    });
    lines.chain((left_out > 0).then(|| format!("\n  and {left_out} more"))).collect()
}

fn fit(paths: &mut [Path], [width, height]: [f64; 2], bounds_of: fn(&Path) -> Rect) {
    let Some(bounds) = paths.iter().map(bounds_of).reduce(|all, one| all.union(one)) else {
        return;
    };
    let scale = (width / bounds.width()).min(height / bounds.height());
    if !scale.is_finite() {
        return;
    }
    let map = Affine::translate((width / 2.0, height / 2.0))
        * Affine::scale(scale)
        * Affine::translate(-bounds.center().to_vec2());
    for path in paths {
        path.outline.transform(map);
    }
}
