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
/** @typedef {{ name: string, value: string }} Property */

/**
 * @typedef {object} Path
 * @property {number} key What the page knows it by.
 * @property {number | null} origin What the server knows it by, unless it is new.
 * @property {number | null} element Subpaths of one SVG element share a name and properties.
 * @property {string} name
 * @property {Shape} shape
 * @property {Property[]} properties
 * @property {boolean} hidden
 * @property {string | null} locked Why it cannot be edited.
 * @property {string | null} caution What else an edit would change.
 */

/** @typedef {{ key: number, origin: number | null, name: string, at: Point, locked: string | null }} Marker */

/**
 * No part of a level is ever changed in place, so `===` tells whether it has been edited.
 * @typedef {{ paths: Path[], markers: Marker[], screen: Size }} Level
 */

/**
 * @typedef {object} OpenedFile
 * @property {string} revision
 * @property {string} name
 * @property {boolean} isNew
 * @property {boolean} isReadOnly
 * @property {string | null} watchOnly Why it cannot be edited.
 * @property {string[]} warnings
 * @property {number | null} firstChoice The origin of the path to choose at the start.
 */

/** @typedef {{ speed: number, mode: string, count: number, spacing: number, mirror: string }} Wave */

/**
 * The bits of each ship's x, y and heading, or null for one that is still waiting.
 * @typedef {([number, number, number] | null)[]} Frame
 */

/** @typedef {{ reason: string, curve: Curve | null }} Fault */
/** @typedef {{ at: Point, distance: number, frame: number }} Stop */

/**
 * What the library makes of a path.
 * @typedef {object} Survey
 * @property {Shape} shape
 * @property {Fault | null} fault
 * @property {{ length: number, frames: number, duration: number, pieces: number, bytes: number } | null} figures
 * @property {{ waypoints: Stop[], markers: (Stop | null)[], dots: Point[] } | null} details
 * @property {Frame[][]} windows
 */

/** @typedef {{ bridges: Curve[], triangles: Point[][], faults: Fault[], pieces: number, bytes: number }} Ground */

export {};
