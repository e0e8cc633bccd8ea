// Changes to a level. Each gives a new one.

import { withValues } from "./properties.js";

/** @import { Item, Level, Marker, Path, Shape } from "../types.js" */

/**
 * For a change that leaves the curve where it was, so that its markers stay too.
 * @param {Level} level @param {number} key @param {Shape} shape @returns {Level}
 */
export function withSameCurve(level, key, shape) {
  return { ...level, paths: level.paths.map((it) => (it.key === key ? { ...it, shape } : it)) };
}

/**
 * The path's markers note the shape that they were on, from which the server carries them over.
 * One that it shares with another path cannot go with both, so this path gets a copy.
 * @param {Level} level @param {number} key @param {Shape} shape
 * @param {Marker[]} markers Those that are on the path.
 * @returns {Level}
 */
export function withShape(level, key, shape, markers) {
  const was = level.paths.find((it) => it.key === key)?.shape ?? null;
  let changed = withSameCurve(level, key, shape);
  for (const marker of markers.filter((it) => !it.was && !it.locked)) {
    const others = marker.paths.filter((it) => it !== key);
    changed = withMarker(changed, marker.key, others.length > 0 ? { paths: others } : { was });
    if (others.length > 0) [changed] = withNewMarker(changed, { ...marker, paths: [key], was });
  }
  return changed;
}

/** @param {Level} level @param {number} key */
export function markersOf(level, key) {
  return level.markers.filter((marker) => marker.paths.includes(key));
}

/**
 * The other subpaths of a path's element change with it.
 * @param {Level} level
 * @param {Item} item
 * @param {Partial<Pick<Path, "name" | "routeName" | "properties" | "then">>} changes
 * @returns {Level}
 */
export function relabelled(level, item, changes) {
  if (!("shape" in item)) return withMarker(level, item.key, changes);
  /** @param {Path} it */
  const shares = (it) =>
    it.key === item.key || (it.element !== null && it.element === item.element);
  return { ...level, paths: level.paths.map((it) => (shares(it) ? { ...it, ...changes } : it)) };
}

/**
 * The item as it is in another version of the level.
 * @param {Level} level @param {Item} item @returns {Item | undefined}
 */
export function itemIn(level, item) {
  return ("shape" in item ? level.paths : level.markers).find(({ key }) => key === item.key);
}

/**
 * Nothing refers to the path afterwards.
 * @param {Level} level @param {number} key @returns {Level}
 */
export function withoutPath(level, key) {
  const paths = level.paths
    .filter((path) => path.key !== key)
    .map((path) =>
      path.then === key
        ? { ...path, then: null, properties: withValues(path.properties, { then: "" }) }
        : path,
    );
  const markers = level.markers.map((it) =>
    it.paths.includes(key) ? { ...it, paths: it.paths.filter((it) => it !== key), was: null } : it,
  );
  return { ...level, paths, markers };
}

/**
 * @param {Level} level
 * @param {Pick<Path, "name" | "shape" | "properties" | "then">} content
 * @returns {[Level, number]} The level, and the new path's key.
 */
export function withNewPath(level, { name, shape, properties, then }) {
  const key = freeKey(level.paths);
  const unsaved = { origin: null, element: null, hidden: false, locked: null, caution: null };
  const path = { key, name, shape, properties, then, ...unsaved };
  return [{ ...level, paths: [...level.paths, path] }, key];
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
 * @param {Pick<Marker, "name" | "at" | "properties" | "paths" | "was">} content
 * @returns {[Level, number]} The level, and the new marker's key.
 */
export function withNewMarker(level, content) {
  const key = freeKey(level.markers);
  const marker = { ...content, key, origin: null, locked: null };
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
