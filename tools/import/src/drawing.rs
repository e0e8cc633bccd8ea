//! The paths and points of one input.

use std::path::PathBuf;
use std::sync::Arc;

use curveride::SplineKind;
use kurbo::{Affine, Rect};

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::findings::Findings;
use crate::index::NameIndex;
use crate::label::Label;
use crate::limits::{MAX_BYTES, TOO_LARGE};
use crate::markers::Owners;
use crate::options::Options;
use crate::outline::Outline;
use crate::path::Path;
use crate::path_data;
use crate::point::Point;
use crate::source::Source;

/// Every path and point of a file, of path data or of a list of waypoints.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The `listed` paths, and then the shapes that are paths only when they are chosen.
    pub(crate) shapes: Vec<Path>,
    listed: usize,
    points: Arc<[Point]>,
    pub(crate) owners: Owners,
    to_final: Affine,
    warnings: Vec<Diagnostic>,
    pub(crate) misplaced_timing: Vec<Diagnostic>,
    pub(crate) lost_waves: Vec<Diagnostic>,
    files: Vec<PathBuf>,
    #[cfg(feature = "files")]
    pub(crate) page: Option<crate::findings::SvgPage>,
    pub(crate) whole: Place,
    pub(crate) index: NameIndex,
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
    pub(crate) fn from_file(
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
        let mut shapes = std::mem::take(&mut findings.shapes);
        shapes.sort_by_key(|(label, _)| label.on_request.is_some());
        let listed = shapes.partition_point(|(label, _)| label.on_request.is_none());
        let mut shapes: Vec<_> = (shapes.into_iter().zip(1..))
            .map(|((label, outline), number)| Path::new(number, label, outline, *options))
            .collect();
        let to_final = place(&mut shapes, listed, options)?;
        for point in &mut findings.points {
            point.position = to_final * point.position;
            if !Outline::new(point.position).is_computable() {
                return Err(point.error("cannot be scaled so far"));
            }
        }
        let points: Arc<[Point]> = std::mem::take(&mut findings.points).into();
        let index = NameIndex::new(&shapes);
        let owners = Owners::new(&shapes, listed, &index, &points, &findings.nests)?;
        for &tie in &owners.ties {
            findings.warn(|| owners.tie(&points[tie], &shapes[..listed]));
        }
        for (point, paths) in owners.of_point.iter().enumerate() {
            paths.iter().for_each(|&path| shapes[path].marker_points.push(point));
        }
        shapes.iter_mut().for_each(|path| path.points = Arc::clone(&points));
        Ok(Self {
            shapes,
            listed,
            points,
            owners,
            to_final,
            warnings: findings.take_warnings(&whole),
            misplaced_timing: findings.misplaced_timing,
            lost_waves: findings.lost_waves,
            files: Vec::new(),
            #[cfg(feature = "files")]
            page: findings.page,
            whole,
            index,
        })
    }

    /// The paths in the order of the input. Those of no length are left out. So are a marker's
    /// circle, a Godot `Line2D` and an LDtk field of one point, which [`named`](Self::named) finds.
    pub fn paths(&self) -> &[Path] {
        &self.shapes[..self.listed]
    }

    /// Where a place of the input is, after any origin, fit and scale.
    pub fn drawn_to_final(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let point = self.to_final * kurbo::Point::new(x, y);
        [point.x, point.y]
    }

    /// The points in the order of the input, markers among them.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// What was skipped, cut short or guessed. After 100 warnings, one more counts the rest.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file that was read, for a build script to watch.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

/// Applies the origin, the fit and the scale, and gives the map that they make.
fn place(shapes: &mut [Path], listed: usize, options: &Options) -> Result<Affine> {
    let [x, y] = options.origin;
    let mut to_final = Affine::translate((-x, -y));
    shapes.iter_mut().for_each(|path| path.outline.transform(to_final));
    if let Some(size) = options.fit {
        let fitted = if listed == 0 { shapes.len() } else { listed };
        // One path in an unknown place would move all the others.
        shapes[..fitted].iter().try_for_each(Path::check_place)?;
        to_final = fit(shapes, fitted, size, |path| path.outline.bounds()) * to_final;
        // A spline may bulge beyond its points. Rounded corners never do, and keep their radius.
        if !matches!(options.smooth, None | Some(SplineKind::Rounded(_))) {
            to_final = fit(shapes, fitted, size, |path| path.shape().bounds()) * to_final;
        }
    }
    to_final = Affine::scale(options.scale) * to_final;
    for path in shapes {
        path.outline.transform(Affine::scale(options.scale));
        [path.drawn_pixel, ..] = to_final.as_coeffs();
        if !path.outline.is_computable() {
            return Err(path.error("cannot be scaled so far"));
        }
    }
    Ok(to_final)
}

/// Moves all the paths so that the first `fitted` fill a box. Gives the map that it applied.
fn fit(
    paths: &mut [Path],
    fitted: usize,
    [width, height]: [f64; 2],
    bounds_of: fn(&Path) -> Rect,
) -> Affine {
    let Some(bounds) = paths[..fitted].iter().map(bounds_of).reduce(|all, one| all.union(one))
    else {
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
