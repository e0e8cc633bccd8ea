// What is under the pointer.

import { distance, length, plus } from "../model/points.js";
import { curvesOf, sidesOf } from "../model/shapes.js";
import { canEdit, chosenPath, pathOf, state } from "../state.js";
import { placeOf, shownShape, survey } from "../watch/survey.js";
import { nearestWithin } from "./flatten.js";
import { shownShips } from "./ships.js";
import { toCanvas } from "./view.js";

/** @import { Marker, Path, Point, Side } from "../types.js" */

/**
 * @typedef {{ kind: "handle", path: Path, node: number, side: Side }
 *   | { kind: "node", path: Path, node: number }
 *   | { kind: "marker", marker: Marker }
 *   | { kind: "path", path: Path }
 *   | { kind: "gap", path: Path }} Target
 */

/** How near the pointer must be, in the canvas's pixels. */
const REACH = 8;
/** A marker is a pin, so that its head can be taken even when it stands on a node. */
export const PIN_HEAD = { x: 0, y: -17 };

/** @param {Point} point @returns {Target | undefined} */
export function targetAt(point) {
  const chosen = chosenPath();
  const ofChosen = chosen && (nodeAt(chosen, point) ?? handleAt(chosen, point));
  if (ofChosen) return ofChosen;
  const marker = markerAt(point);
  if (marker) return { kind: "marker", marker };
  const path = pathAt(point)?.path;
  return path ? (nodeAt(path, point) ?? { kind: "path", path }) : gapAt(point);
}

/**
 * A gap in the ground is known by the path on its right, which holds its bridge.
 * @param {Point} point @returns {Target | undefined}
 */
function gapAt(point) {
  const gap = survey().ground?.gaps.find(({ from, to, bridge }) => {
    const curves = bridge.length > 0 ? bridge : [{ p0: from, p1: from, p2: to, p3: to }];
    return nearestWithin(curves, point, (2 * REACH) / state.view.zoom);
  });
  const path = pathOf(gap?.key);
  return path && { kind: "gap", path };
}

/** @param {Point} point */
export const shipAt = (point) => nearest(shownShips(), (ship) => ship.at, point);

/** @param {Path} path @param {Point} point */
export function nearestOn(path, point) {
  return nearestWithin(curvesOf(shownShape(path)), point, Infinity)?.at ?? point;
}

/** @param {Path} path @param {Point} point @returns {(Target & { kind: "node" }) | undefined} */
export function nodeAt(path, point) {
  const node = nearest([...path.shape.nodes.keys()], (it) => path.shape.nodes[it].at, point);
  return node === undefined ? undefined : { kind: "node", path, node };
}

/**
 * The nearest path, and the nearest point on it.
 * @param {Point} point
 * @param {(number | null)[]} [favoured] The keys of paths that win if they are in reach.
 */
export function pathAt(point, favoured = [state.selection.path]) {
  /** @type {{ path: Path, at: Point, gap: number } | undefined} */
  let best;
  for (const path of state.level.paths) {
    const found = nearestWithin(curvesOf(shownShape(path)), point, REACH / state.view.zoom);
    if (found && favoured.includes(path.key)) return { path, ...found };
    if (found && found.gap <= (best?.gap ?? Infinity)) best = { path, ...found };
  }
  return best;
}

/**
 * The handles that are shown: those of the chosen nodes, and those that a neighbour has of its own.
 * @param {Path} path
 */
export function handlesOf(path) {
  if (!canEdit(path)) return [];
  const shape = shownShape(path);
  const chosen = new Set(state.selection.nodes);
  return shape.nodes.flatMap(({ at, kind, ...handles }, node) => {
    /** @param {Side} side */
    const facesChosen = (side) =>
      chosen.has((node + (side === "after" ? 1 : shape.nodes.length - 1)) % shape.nodes.length);
    return sidesOf(shape, node)
      .filter((side) => length(handles[side]) > 0)
      .filter((side) => chosen.has(node) || (kind !== "spline" && facesChosen(side)))
      .map((side) => ({ node, side, from: at, at: plus(at, handles[side]) }));
  });
}

/** @param {Path} path @param {Point} point @returns {Target | undefined} */
function handleAt(path, point) {
  const handle = nearest(handlesOf(path), (it) => it.at, point);
  return handle && { kind: "handle", path, node: handle.node, side: handle.side };
}

/** @param {Point} point */
function markerAt(point) {
  const { markers } = state.level;
  /** @param {Marker} marker */
  const head = (marker) => plus(placeOf(marker), { x: 0, y: PIN_HEAD.y / state.view.zoom });
  return nearest(markers, head, point) ?? nearest(markers, placeOf, point);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Point} where
 * @param {Point} point
 */
function nearest(items, where, point) {
  const gaps = items.map((item) => distance(toCanvas(where(item)), toCanvas(point)));
  const least = gaps.reduce((a, b) => Math.min(a, b), REACH);
  return /** @type {T | undefined} */ (items[gaps.indexOf(least)]);
}
