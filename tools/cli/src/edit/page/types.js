// The data that the page and the server share. `level.rs` and `watch/` are the other side.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ p0: Point, p1: Point, p2: Point, p3: Point }} Curve */

/** @typedef {"spline" | "smooth" | "corner"} NodeKind */
/** @typedef {"before" | "after"} Side */

/**
 * Handles are relative to `at`. Those of a spline node are worked out by the server.
 * @typedef {{ at: Point, before: Point, after: Point, kind: NodeKind }} PathNode
 */

/** @typedef {{ nodes: PathNode[], closed: boolean }} Shape */

/**
 * `meaning` is the stage's or the ground's own spelling of its name, if it is one of theirs.
 * @typedef {{ name: string, value: string, meaning: string | null }} Property
 */

/**
 * @typedef {object} Path
 * @property {number} key What the page knows it by.
 * @property {number | null} origin What the server knows it by, unless it is new.
 * @property {number | null} element Subpaths of one SVG element share a name and properties.
 * @property {string} name
 * @property {Shape} shape
 * @property {Property[]} properties
 * @property {number | null} then The key of the path that follows it. The server writes the name.
 * @property {string} [routeName] What it was called before it was made ground.
 * @property {boolean} hidden
 * @property {string | null} locked Why it cannot be edited.
 * @property {string | null} caution What else an edit would change.
 */

/**
 * @typedef {object} Marker
 * @property {number} key
 * @property {number | null} origin
 * @property {string} name
 * @property {Point} at
 * @property {Property[]} properties
 * @property {number[]} paths The keys of the paths that it belongs to. The server writes the names.
 * @property {Shape | null} was Its path's shape when it was put at `at`, if that has changed since.
 * @property {string | null} locked
 */

/** @typedef {Path | Marker} Item */

/**
 * No part of a level is ever changed in place, so `===` tells whether it has been edited.
 * @typedef {{ paths: Path[], markers: Marker[], screen: Size }} Level
 */

/**
 * @typedef {object} OpenedFile
 * @property {string} revision
 * @property {string} name
 * @property {string} location Where it is on disk.
 * @property {string | null} source Its bytes, a character each, in case the server lets them go.
 * @property {boolean} isNew
 * @property {boolean} isReadOnly
 * @property {string | null} watchOnly Why it cannot be edited.
 * @property {number | null} firstChoice The origin of the path to choose at the start.
 */

/** @typedef {{ reason: string, curve: Curve | null }} Fault */

/**
 * A flight's first trip, in frames from when its ship appears.
 * @typedef {object} Flight
 * @property {number} frames
 * @property {boolean} isEndless
 * @property {{ from: number, to: number, isWait: boolean }[]} legs
 * @property {{ name: string, frame: number }[]} markers
 * @property {{ key: number, offset: Point }[]} sections Each lap of each path, and how far it is moved.
 * @property {{ start: number, ships: number, spacing: number } | null} wave
 */

/**
 * What the importer makes of a path.
 * @typedef {object} PathSurvey
 * @property {number} key
 * @property {number | null} number As `curveride info` gives it, unless the path has no length.
 * @property {string} name It is given one if a marker or a `then` needs that.
 * @property {Shape | null} shape With its spline's handles worked out, if it has been reshaped.
 * @property {boolean} isGround
 * @property {Fault | null} fault Why it cannot be baked.
 * @property {{ length: number, pieces: number, bytes: number } | null} figures
 * @property {string | null} mistake What is wrong with its timing.
 * @property {Flight | null} flight
 * @property {number} lastFrame How long it takes to watch its ships, or 0 if it has none on show.
 */

/** @typedef {{ key: number, at: Point, paths: number[], reason: string | null }} MarkerSurvey */
/** @typedef {{ name: string, isMarker: boolean, at: Point, distance: number, frame: number | null }} Stop */

/**
 * @typedef {object} Details
 * @property {number} key
 * @property {Stop[]} stops Its waypoints and markers, in order.
 * @property {Point[]} dots Where its first ship is on each frame of a trip.
 * @property {{ rust: string, c: string }} lines
 */

/**
 * @typedef {object} Ground
 * @property {Point[][]} triangles
 * @property {{ key: number, from: Point, to: Point, bridge: Curve[] }[]} gaps Each is left of a path.
 * @property {Point[][]} solidSides Short lines into the solid side of each loop or overhang.
 * @property {(Fault & { key: number | null })[]} faults
 * @property {number} pieces
 * @property {number} bytes
 * @property {{ at: Point, heading: number, speed: number, isFlying: boolean }[]} ride The body, frame by frame.
 */

/** @typedef {{ at: Point, velocity: Point }} Drop */

/**
 * @typedef {object} Facts
 * @property {PathSurvey[]} paths
 * @property {MarkerSurvey[]} markers
 * @property {Details | null} details Of the chosen path.
 * @property {Ground | null} ground
 * @property {number | null} peak The most ships alive at once, unless the stage has a mistake.
 * @property {string[]} mistakes Those of the stage that are no one path's.
 * @property {string[]} warnings
 */

/**
 * The key of the path that launched it, its place in its wave, whether it is a twin, the bits of
 * its x, y and heading, whether it has finished, and the markers that it has just reached.
 * @typedef {[number, number, boolean, number, number, number, boolean, string[]]} Ship
 */

/** @typedef {{ first: number, frames: Ship[][] }} Window */

export {};
