// The Draw, Ground and Marker tools.

import { COMMANDS, perform } from "../editing/commands.js";
import { commit } from "../editing/history.js";
import { changeShape, settleMarkers } from "../editing/nodes.js";
import { inTurn } from "../editing/queue.js";
import { useTool } from "../editing/tools.js";
import { freeName, withNewMarker, withNewPath } from "../model/levels.js";
import { minus, times } from "../model/points.js";
import { newNode, withNodes } from "../model/shapes.js";
import { canEdit, chosenPath, ofMarker, ofPath, state, update } from "../state.js";
import { freePathName } from "../watch/survey.js";
import { nodeAt, pathAt } from "./picking.js";
import { snapped } from "./view.js";

/** @import { Path, PathNode, Point } from "../types.js" */
/** @import { Drag } from "./pointer.js" */

/** @param {Point} point @param {MouseEvent} event @param {unknown} gesture @returns {Drag} */
export function pressToDraw(point, event, gesture) {
  const path = chosenPath();
  const at = snapped(point, event);
  const end = path && (endAt(path, point) ?? endAt(path, at));
  if (path && end) return pressEnd(path, end);

  const node = newNode(at, event.altKey ? "corner" : "spline");
  if (path && state.drawing) extend(path, node, gesture);
  else startPath(node, gesture);
  return pullHandles(node.at);
}

/**
 * Which end of an open path is under the pointer.
 * @param {Path} path
 * @param {Point} point
 */
export function endAt(path, point) {
  if (path.shape.closed || !canEdit(path)) return undefined;
  const node = nodeAt(path, point)?.node;
  return node === path.shape.nodes.length - 1 ? "end" : node === 0 ? "start" : undefined;
}

/**
 * A press on an end goes on from there. While drawing, it finishes the path or closes it.
 * @param {Path} path
 * @param {"start" | "end"} end
 * @returns {Drag}
 */
function pressEnd(path, end) {
  const count = path.shape.nodes.length;
  if (!state.drawing) {
    update({ drawing: end, selection: ofPath(path.key, [end === "end" ? count - 1 : 0]) });
  } else if (end !== state.drawing && count > 1) {
    perform(COMMANDS.close);
  } else if (count > 1) {
    useTool("select");
  }
  return {};
}

/** @param {PathNode} node @param {unknown} gesture */
function startPath(node, gesture) {
  const isGround = state.tool === "ground";
  const name = isGround ? state.settings.groundName : freePathName("path-1");
  const shape = { nodes: [node], closed: false };
  const [level, key] = withNewPath(state.level, { name, shape, properties: [], then: null });
  commit(level, { selection: ofPath(key, [0]), gesture });
  update({ drawing: "end" });
}

/** @param {Path} path @param {PathNode} node @param {unknown} gesture */
function extend({ key, shape }, node, gesture) {
  const nodes = state.drawing === "end" ? [...shape.nodes, node] : [node, ...shape.nodes];
  const selection = ofPath(key, [nodes.indexOf(node)]);
  changeShape(key, { ...shape, nodes }, { selection, gesture });
}

/**
 * Dragging from a node that was just laid gives it handles of its own.
 * @param {Point} at
 * @returns {Drag}
 */
function pullHandles(at) {
  return {
    move(point, event, gesture) {
      const path = chosenPath();
      if (!path) return;
      const after = times(minus(snapped(point, event, 1), at), state.drawing === "start" ? -1 : 1);
      /** @type {PathNode} */
      const node = { at, before: times(after, -1), after, kind: "smooth" };
      const shape = withNodes(path.shape, state.selection.nodes, () => node);
      changeShape(path.key, shape, { gesture });
    },
    click: () => inTurn(settleMarkers),
    drop: () => inTurn(settleMarkers),
  };
}

/** @param {Point} point @param {MouseEvent} event @returns {Drag} */
export function pressToMark(point, event) {
  const name = freeName("marker-1", state.level.markers);
  const content = { name, ...markerPlace(point, event, []), properties: [], was: null };
  const [level, key] = withNewMarker(state.level, content);
  commit(level, { selection: ofMarker(key) });
  useTool("select");
  const askForName = () => perform(COMMANDS.rename);
  return { click: askForName, drop: askForName };
}

/**
 * A marker clings to a path that is near, in preference to the tile grid.
 * @param {Point} point
 * @param {MouseEvent} event
 * @param {number[]} paths Those that it belongs to so far.
 */
export function markerPlace(point, event, paths) {
  const near = pathAt(point, paths.length > 0 ? paths : undefined);
  const clings = near && !event.ctrlKey && !event.metaKey;
  return {
    at: clings ? snapped(near.at, event, 1) : snapped(point, event),
    paths: near && !paths.includes(near.path.key) ? [near.path.key] : paths,
  };
}
