// Edits to the chosen path's shape.

import {
  markersOf,
  withMarker,
  withSameCurve,
  withShape,
  withoutMarker,
  withoutPath,
} from "../model/levels.js";
import { ZERO } from "../model/points.js";
import { allNodes, moved, withNodes, withoutNodes } from "../model/shapes.js";
import { call } from "../server.js";
import { NOTHING, chosenPath, ofPath, pathOf, state, update } from "../state.js";
import { isStray, ownersOf } from "../watch/survey.js";
import { commit, continues } from "./history.js";

/** @import { Level, NodeKind, Path, Point, Shape } from "../types.js" */

/**
 * Gives a path a new shape, and takes its markers along. `settleMarkers` is to follow.
 * @param {number} key
 * @param {Shape} shape
 * @param {Parameters<typeof commit>[1]} [options]
 */
export function changeShape(key, shape, options) {
  const level = continues(options?.gesture) ? state.level : withLooseMarkersTaken(state.level, key);
  const markers = markersOf(level, key).filter((it) => !isStray(it));
  commit(withShape(level, key, shape, markers), options);
}

/** @type {(...edit: Parameters<typeof changeShape>) => Promise<void>} */
export function reshape(...edit) {
  changeShape(...edit);
  return settleMarkers();
}

/**
 * A marker that was on no path is on the one that an earlier edit left beside it.
 * @param {Level} level @param {number} key
 */
function withLooseMarkersTaken(level, key) {
  return level.markers
    .filter((it) => it.paths.length === 0 && ownersOf(it).some((path) => path.key === key))
    .reduce((level, it) => withMarker(level, it.key, { paths: [key] }), level);
}

/**
 * Puts each marker whose path has changed at its new place, as part of the last edit. The level
 * means the same before and after, but the next edit can then be carried on its own.
 */
export async function settleMarkers() {
  const loose = state.level.markers.flatMap((marker) => {
    const shape = pathOf(marker.paths[0])?.shape;
    return marker.was && shape ? [{ marker, shape }] : [];
  });
  if (loose.length === 0) return;
  const places = await call("carry", loose);
  let { level } = state;
  loose.forEach(({ marker, shape }, index) => {
    if (!level.markers.includes(marker)) return;
    const was = pathOf(marker.paths[0])?.shape === shape ? null : shape;
    level = withMarker(level, marker.key, { at: places[index], was });
  });
  update({ level, saved: state.saved === state.level ? level : state.saved });
}

/**
 * The chosen nodes, or all of them if none is chosen.
 * @param {Path} path
 */
function targets(path) {
  return state.selection.nodes.length > 0 ? state.selection.nodes : allNodes(path.shape);
}

/** @param {Path} path @param {Point} by */
export function nudgeNodes(path, by) {
  return reshape(path.key, moved(path.shape, targets(path), by), { gesture: state.selection });
}

/** @param {Path} path @param {NodeKind} kind */
export async function setKind(path, kind) {
  const nodes = targets(path);
  const shape =
    kind === "smooth"
      ? await call("smooth", { shape: path.shape, nodes })
      : withNodes(path.shape, nodes, ({ at }) => ({ at, before: ZERO, after: ZERO, kind }));
  if (chosenPath() === path) await reshape(path.key, shape);
}

/** @param {Path} path @param {Point} near */
export async function insertNode(path, near) {
  const { shape, node } = await call("insert", { shape: path.shape, near });
  if (chosenPath() !== path) return;
  commit(withSameCurve(state.level, path.key, shape), { selection: ofPath(path.key, [node]) });
}

/**
 * A path that is left with one node goes too, unless it is still being drawn.
 * @param {Path} path
 */
export async function deleteNodes(path) {
  const shape = withoutNodes(path.shape, targets(path));
  if (shape.nodes.length < (state.drawing ? 1 : 2)) return deletePath(path);
  // Choosing a neighbour keeps a second press from taking the whole path.
  const neighbour = Math.max(Math.min(...state.selection.nodes) - 1, 0);
  await reshape(path.key, shape, { selection: ofPath(path.key, [neighbour]) });
}

/**
 * The markers that are on it alone go too.
 * @param {Path} path
 */
export function deletePath(path) {
  const level = markersOf(state.level, path.key)
    .filter((it) => it.paths.length === 1 && !it.locked && !isStray(it))
    .reduce((level, { key }) => withoutMarker(level, key), state.level);
  commit(withoutPath(level, path.key), { selection: NOTHING });
  update({ drawing: null });
}
