// The Select tool: what a press chooses, and what the drag that follows moves.

import { commit } from "../editing/history.js";
import { changeShape, insertNode, setKind, settleMarkers } from "../editing/nodes.js";
import { inTurn } from "../editing/queue.js";
import { withMarker } from "../model/levels.js";
import { boxOf, minus, plus } from "../model/points.js";
import { allNodes, moved, withHandle, withNodes } from "../model/shapes.js";
import { byId } from "../panels/dom.js";
import { NOTHING, canEdit, chosenPath, ofMarker, ofPath, state, update } from "../state.js";
import { placeOf, shownShape } from "../watch/survey.js";
import { markerPlace } from "./drawing.js";
import { shipAt, targetAt } from "./picking.js";
import { snapped } from "./view.js";

/** @import { Marker, Path, Point, Shape, Side } from "../types.js" */
/** @import { Target } from "./picking.js" */
/** @import { Drag } from "./pointer.js" */

/** @param {Point} point @param {MouseEvent} event @returns {Drag} */
export function pressToSelect(point, event) {
  const [target, ship] = [targetAt(point), shipAt(point)];
  const drag = pressTarget(target, point, event);
  if (!ship || (target && target.kind !== "path")) return drag;
  // A drag still takes the path that is under the ship.
  const { path, rank, isTwin } = ship;
  return {
    ...drag,
    click: () => update({ ship: { path, rank, isTwin }, selection: ofPath(path) }),
  };
}

/** @param {Target | undefined} target @param {Point} point @param {MouseEvent} event @returns {Drag} */
function pressTarget(target, point, event) {
  switch (target?.kind) {
    case "handle":
      return dragHandle(target.path, target.node, target.side);
    case "node":
      return pressNode(target.path, target.node, point, event);
    case "marker":
      update({ selection: ofMarker(target.marker.key) });
      return canEdit(target.marker) ? dragMarker(target.marker, point) : {};
    case "path":
      update({ selection: ofPath(target.path.key) });
      return dragNodes(target.path, allNodes(target.path.shape), 0, point);
    case "gap":
      update({ selection: ofPath(target.path.key) });
      return { click: () => queueMicrotask(() => byId("path-bridge", HTMLElement).focus()) };
    default:
      return dragMarquee(point, event.shiftKey);
  }
}

/**
 * On a path it inserts a node. On a node it makes a corner, or undoes one.
 * @param {Point} point
 */
export function doubleClickToSelect(point) {
  const target = targetAt(point);
  if (target?.kind === "path" && canEdit(target.path)) inTurn(() => insertNode(target.path, point));
  if (target?.kind === "node" && canEdit(target.path)) {
    const isCorner = target.path.shape.nodes[target.node].kind === "corner";
    inTurn(() => setKind(target.path, isCorner ? "spline" : "corner"));
  }
}

/** @param {Path} path @param {number} node @param {Point} point @param {MouseEvent} event @returns {Drag} */
function pressNode(path, node, point, event) {
  const held = state.selection.path === path.key ? state.selection.nodes : [];
  const wasHeld = held.includes(node);
  const nodes = wasHeld ? held : event.shiftKey ? [...held, node] : [node];
  update({ selection: ofPath(path.key, nodes) });
  const afterClick = !event.shiftKey ? [node] : nodes.filter((it) => !wasHeld || it !== node);
  return {
    ...dragNodes(path, nodes, node, point),
    click: () => update({ selection: ofPath(path.key, afterClick) }),
  };
}

/**
 * @param {Path} path
 * @param {number[]} nodes
 * @param {number} leader The node that lands on the grid.
 * @param {Point} start
 */
function dragNodes(path, nodes, leader, start) {
  const from = path.shape.nodes[leader].at;
  return dragShape(path, (point, event) => {
    const by = minus(snapped(plus(from, minus(point, start)), event), from);
    const alongOneAxis = Math.abs(by.x) > Math.abs(by.y) ? { x: by.x, y: 0 } : { x: 0, y: by.y };
    return moved(path.shape, nodes, event.shiftKey ? alongOneAxis : by);
  });
}

/** @param {Path} path @param {number} index @param {Side} side */
function dragHandle(path, index, side) {
  const node = shownShape(path).nodes[index];
  return dragShape(path, (point, event) => {
    const handle = minus(snapped(point, event, 1), node.at);
    return withNodes(path.shape, [index], () => withHandle(node, side, handle, event.altKey));
  });
}

/** @param {Path} path @param {(point: Point, event: MouseEvent) => Shape} shapeAt @returns {Drag} */
function dragShape(path, shapeAt) {
  if (!canEdit(path)) return {};
  return {
    move(point, event, gesture) {
      changeShape(path.key, shapeAt(point, event), { gesture });
    },
    drop: () => inTurn(settleMarkers),
  };
}

/**
 * It keeps its path unless it is taken off that and put on another.
 * @param {Marker} marker @param {Point} start @returns {Drag}
 */
function dragMarker(marker, start) {
  const from = placeOf(marker);
  return {
    move(point, event, gesture) {
      const place = markerPlace(plus(from, minus(point, start)), event, marker.paths);
      commit(withMarker(state.level, marker.key, { ...place, was: null }), { gesture });
    },
  };
}

/**
 * Chooses the nodes in a box: those of the chosen path, or else of the first path with any there.
 * @param {Point} start
 * @param {boolean} isAdding
 * @returns {Drag}
 */
function dragMarquee(start, isAdding) {
  const chosen = chosenPath();
  const held = isAdding ? state.selection.nodes : [];
  return {
    move(point) {
      const [low, high] = boxOf([start, point]);
      /** @param {Point} at */
      const isInBox = ({ x, y }) => x >= low.x && x <= high.x && y >= low.y && y <= high.y;
      /** @param {Path} path */
      const caught = ({ shape }) => allNodes(shape).filter((it) => isInBox(shape.nodes[it].at));
      const path = chosen ?? state.level.paths.find((it) => caught(it).length > 0);
      const selection = path ? ofPath(path.key, [...new Set([...held, ...caught(path)])]) : NOTHING;
      update({ marquee: [low, high], selection });
    },
    click: () => update({ selection: NOTHING, ship: null }),
  };
}
