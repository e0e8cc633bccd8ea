// Edits to the chosen path's shape.

import { withShape, withoutPath } from "../model/levels.js";
import { ZERO } from "../model/points.js";
import { allNodes, moved, withNodes, withoutNodes } from "../model/shapes.js";
import { call } from "../server.js";
import { NOTHING, canEdit, chosenPath, ofPath, state, update } from "../state.js";
import { commit } from "./history.js";

/** @import { NodeKind, Path, Point, Shape } from "../types.js" */

/**
 * Gives a path a new shape, and takes its markers along.
 * @param {Path} path
 * @param {Shape} shape
 * @param {Parameters<typeof commit>[1]} [options]
 */
export async function reshape(path, shape, options) {
  commit(withShape(state.level, path.key, shape), options);
  await carryMarkers(path.key, path.shape, shape);
}

/**
 * Moves the markers that were on a shape onto its successor, as part of the last edit.
 * @param {number} key
 * @param {Shape} from
 * @param {Shape} to
 */
export async function carryMarkers(key, from, to) {
  const { markers, paths } = state.level;
  if (markers.length === 0 || from === to) return;
  const others = paths.filter((path) => path.key !== key).map((path) => path.shape);
  const places = await call("carry", { from, to, others, markers: markers.map((it) => it.at) });
  const carried = markers.map((marker, index) => {
    const at = places[index];
    const hasMoved = Math.hypot(at.x - marker.at.x, at.y - marker.at.y) > 1e-6;
    return hasMoved && canEdit(marker) ? { ...marker, at } : marker;
  });
  if (state.level.markers === markers && carried.some((it, index) => it !== markers[index])) {
    update({ level: { ...state.level, markers: carried } });
  }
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
  return reshape(path, moved(path.shape, targets(path), by), { gesture: state.selection });
}

/** @param {Path} path @param {NodeKind} kind */
export async function setKind(path, kind) {
  const nodes = targets(path);
  const shape =
    kind === "smooth"
      ? await call("smooth", { shape: path.shape, nodes })
      : withNodes(path.shape, nodes, ({ at }) => ({ at, before: ZERO, after: ZERO, kind }));
  if (chosenPath() === path) await reshape(path, shape);
}

/** @param {Path} path @param {Point} near */
export async function insertNode(path, near) {
  const { shape, node } = await call("insert", { shape: path.shape, near });
  if (chosenPath() !== path) return;
  commit(withShape(state.level, path.key, shape), { selection: ofPath(path.key, [node]) });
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
  await reshape(path, shape, { selection: ofPath(path.key, [neighbour]) });
}

/** @param {Path} path */
export function deletePath(path) {
  commit(withoutPath(state.level, path.key), { selection: NOTHING });
  update({ drawing: null });
}
