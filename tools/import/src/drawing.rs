//! The paths and points of one input.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use curveride::SplineKind;
use kurbo::{Affine, Rect};

use crate::choice::NameIndex;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::findings::{Findings, Label};
use crate::limits::{MAX_BYTES, TOO_LARGE};
use crate::markers::PointIndex;
use crate::options::Options;
use crate::outline::Outline;
use crate::path::Path;
use crate::path_data;
use crate::point::Point;
use crate::source::Source;

/// Every path and point of a file, of path data or of a list of waypoints.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(crate) paths: Vec<Path>,
    points: Arc<PointIndex>,
    warnings: Vec<Diagnostic>,
    files: Vec<PathBuf>,
    #[cfg(feature = "files")]
    pub(crate) page: Option<crate::findings::SvgPage>,
    pub(crate) whole: Place,
    pub(crate) index: OnceLock<NameIndex>,
}

impl Drawing {
    /// Reads an SVG drawing, a Tiled map or template, an LDtk project, or a Godot scene or resource.
    ///
    /// The content tells which it is. The only other files read are those that it depends on, such as
    /// templates, level files and instanced scenes. [`files`](Self::files) lists them.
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
        let findings = crate::files::read(source, &mut loader, options)?;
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
        let points = points.iter().chain(way_back).map(|&[x, y]| kurbo::Point::new(x, y));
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
        let mut to_final = Affine::IDENTITY;
        if let Some(size) = options.fit {
            to_final = fit(&mut paths, size, |path| path.outline.bounds());
            // A spline may bulge beyond its points. Rounded corners never do, and keep their radius.
            if !matches!(options.smooth, None | Some(SplineKind::Rounded(_))) {
                to_final = fit(&mut paths, size, |path| path.shape().bounds()) * to_final;
            }
        }
        to_final = Affine::scale(options.scale) * to_final;
        for point in &mut findings.points {
            point.position = to_final * point.position;
            if !Outline::new(point.position).is_computable() {
                return Err(point.error("cannot be scaled so far"));
            }
        }
        let [magnification, ..] = to_final.as_coeffs();
        let points = Arc::new(PointIndex::new(findings.points, options.reach * magnification));
        for path in &mut paths {
            path.points = Arc::clone(&points);
            path.outline.transform(Affine::scale(options.scale));
            if !path.outline.is_computable() {
                return Err(path.error("cannot be scaled so far"));
            }
        }
        Ok(Self {
            paths,
            points,
            warnings,
            files: Vec::new(),
            #[cfg(feature = "files")]
            page: findings.page,
            whole,
            index: OnceLock::new(),
        })
    }

    /// The paths in the order of the input. Those of no length are left out.
    pub fn paths(&self) -> &[Path] {
        &self.paths
    }

    /// The points in the order of the input, markers among them.
    pub fn points(&self) -> &[Point] {
        &self.points.points
    }

    /// What was skipped or cut short. After 100 warnings, one more counts the rest.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file that was read, for a build script to watch.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

/// Gives the map that it applied.
fn fit(paths: &mut [Path], [width, height]: [f64; 2], bounds_of: fn(&Path) -> Rect) -> Affine {
    let Some(bounds) = paths.iter().map(bounds_of).reduce(|all, one| all.union(one)) else {
        return Affine::IDENTITY;
    };
    let scale = (width / bounds.width()).min(height / bounds.height());
    if !scale.is_finite() {
        return Affine::IDENTITY;
    }
    let map = Affine::translate((width / 2.0, height / 2.0))
        * Affine::scale(scale)
        * Affine::translate(-bounds.center().to_vec2());
    for path in paths {
        path.outline.transform(map);
    }
    map
}
