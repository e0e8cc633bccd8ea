// Changes to a level. Each gives a new one.

/** @import { Level, Marker, Path, Point, Shape } from "../types.js" */

/** @param {Level} level @param {number} key @param {Shape} shape @returns {Level} */
export function withShape(level, key, shape) {
  return { ...level, paths: level.paths.map((it) => (it.key === key ? { ...it, shape } : it)) };
}

/**
 * The other subpaths of its element change with it.
 * @param {Level} level
 * @param {Path} path
 * @param {Partial<Pick<Path, "name" | "properties">>} changes
 * @returns {Level}
 */
export function relabelled(level, path, changes) {
  /** @param {Path} it */
  const shares = (it) =>
    it.key === path.key || (it.element !== null && it.element === path.element);
  return { ...level, paths: level.paths.map((it) => (shares(it) ? { ...it, ...changes } : it)) };
}

/** @param {Level} level @param {number} key @returns {Level} */
export function withoutPath(level, key) {
  return { ...level, paths: level.paths.filter((path) => path.key !== key) };
}

/**
 * @param {Level} level
 * @param {Pick<Path, "name" | "shape" | "properties">} content
 * @returns {[Level, number]} The level, and the new path's key.
 */
export function withNewPath(level, { name, shape, properties }) {
  const key = freeKey(level.paths);
  const unsaved = { origin: null, element: null, hidden: false, locked: null, caution: null };
  return [{ ...level, paths: [...level.paths, { key, name, shape, properties, ...unsaved }] }, key];
}

/** @param {Level} level @param {number} key @param {Partial<Marker>} changes @returns {Level} */
export function withMarker(level, key, changes) {
  const markers = level.markers.map((it) => (it.key === key ? { ...it, ...changes } : it));
  return { ...level, markers };
}

/** @param {Level} level @param {number} key @returns {Level} */
export function withoutMarker(level, key) {
  return { ...level, markers: level.markers.filter((marker) => marker.key !== key) };
}

/**
 * @param {Level} level
 * @param {string} name
 * @param {Point} at
 * @returns {[Level, number]} The level, and the new marker's key.
 */
export function withNewMarker(level, name, at) {
  const key = freeKey(level.markers);
  const marker = { key, origin: null, name, at, locked: null };
  return [{ ...level, markers: [...level.markers, marker] }, key];
}

/**
 * The name itself if it is free, and otherwise `name-2`, `name-3` and so on.
 * @param {string} name
 * @param {{ name: string }[]} others
 */
export function freeName(name, others) {
  const taken = new Set(others.map((other) => other.name));
  const stem = name.replace(/-\d+$/, "");
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${stem}-${number}`;
  return free;
}

/** @param {{ key: number }[]} items */
function freeKey(items) {
  return items.reduce((free, item) => Math.max(free, item.key + 1), 0);
}
