//! How much input is taken. `docs/importing.md` lists these.

/// Bytes of input: a file together with the files that it names.
pub(crate) const MAX_BYTES: usize = 64 << 20;
pub(crate) const TOO_LARGE: &str = "the input is larger than the limit of 64 MB";

/// Segments in all paths together. An arc counts as one.
pub(crate) const MAX_SEGMENTS: usize = 1_000_000;
pub(crate) const TOO_MANY_SEGMENTS: &str = "there are more segments than the limit of 1,000,000";
/// A polyline of this many points is past that limit, so there is no need to read more.
#[cfg(feature = "files")]
pub(crate) const POINTS_TO_REFUSE: usize = MAX_SEGMENTS + 2;

/// Each path costs about a kilobyte and its own bake, however few its segments.
pub(crate) const MAX_PATHS: usize = 100_000;
pub(crate) const TOO_MANY_PATHS: &str = "there are more paths than the limit of 100,000";
#[cfg(feature = "files")]
pub(crate) const MAX_POINTS: usize = 200_000;
#[cfg(feature = "files")]
pub(crate) const TOO_MANY_POINTS: &str = "there are more points than the limit of 200,000";

/// Levels of elements, layers, nodes or brackets below the outermost.
#[cfg(feature = "files")]
pub(crate) const MAX_DEPTH: usize = 256;
#[cfg(feature = "files")]
pub(crate) const TOO_DEEP: &str = "the nesting is deeper than the limit of 256";

/// Properties of all paths and points together, counting every copy that a template or a scene lends.
pub(crate) const MAX_PROPERTY_BYTES: usize = MAX_BYTES;
pub(crate) const TOO_MANY_PROPERTIES: &str =
    "with every copy counted, the properties are larger than the limit of 64 MB";

/// Warnings kept. The rest are only counted.
pub(crate) const MAX_WARNINGS: usize = 100;

/// The largest coordinate that scaling can still rescue. Its square is far from overflowing.
pub(crate) const MAX_MAGNITUDE: f64 = 1e100;
