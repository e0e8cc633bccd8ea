// Changes to a shape. Each gives a new one.

import { ZERO, distance, length, plus, times } from "./points.js";

/** @import { Curve, PathNode, NodeKind, Point, Shape, Side } from "../types.js" */

/** @param {Point} at @param {NodeKind} kind @returns {PathNode} */
export function newNode(at, kind) {
  return { at, before: ZERO, after: ZERO, kind };
}

/**
 * @param {Shape} shape
 * @param {number[]} indices
 * @param {(node: PathNode) => PathNode} change
 * @returns {Shape}
 */
export function withNodes(shape, indices, change) {
  const chosen = new Set(indices);
  return { ...shape, nodes: shape.nodes.map((node, i) => (chosen.has(i) ? change(node) : node)) };
}

/** @param {Shape} shape */
export function allNodes(shape) {
  return [...shape.nodes.keys()];
}

/** @param {Shape} shape @param {number[]} indices @param {Point} by */
export function moved(shape, indices, by) {
  return withNodes(shape, indices, (node) => ({ ...node, at: plus(node.at, by) }));
}

/** @param {Shape} shape @param {number[]} indices @returns {Shape} */
export function withoutNodes(shape, indices) {
  const nodes = shape.nodes.filter((_, index) => !indices.includes(index));
  return { nodes, closed: shape.closed && nodes.length > 2 };
}

/**
 * A closed shape keeps its start.
 * @param {Shape} shape
 * @returns {Shape}
 */
export function reversed({ nodes, closed }) {
  const turned = nodes
    .map((node) => ({ ...node, before: node.after, after: node.before }))
    .reverse();
  return { nodes: closed ? [...turned.slice(-1), ...turned.slice(0, -1)] : turned, closed };
}

/**
 * Closes an open shape, or opens a closed one. Ends that already meet become one node.
 * @param {Shape} shape
 * @returns {Shape}
 */
export function closedOrOpened({ nodes, closed }) {
  const [first, last] = [nodes[0], nodes[nodes.length - 1]];
  const endsMeet = first.at.x === last.at.x && first.at.y === last.at.y;
  if (closed || !endsMeet || nodes.length < 3) return { nodes, closed: !closed };
  /** @type {PathNode} */
  const seam = {
    ...first,
    before: last.before,
    kind: first.kind === "spline" ? "spline" : "corner",
  };
  return { nodes: [seam, ...nodes.slice(1, -1)], closed: true };
}

/**
 * Sets one handle. The other turns to stay in line, unless the node is a corner or `isAlone`.
 * @param {PathNode} node With its spline's handles worked out.
 * @param {Side} side
 * @param {Point} handle
 * @param {boolean} isAlone
 * @returns {PathNode}
 */
export function withHandle(node, side, handle, isAlone) {
  if (isAlone || node.kind === "corner" || length(handle) === 0) {
    return { ...node, [side]: handle, kind: "corner" };
  }
  const other = side === "before" ? "after" : "before";
  const opposite = times(handle, -length(node[other]) / length(handle));
  return { ...node, [side]: handle, [other]: opposite, kind: "smooth" };
}

/**
 * The handles that shape a curve: an open shape's ends have one each.
 * @param {Shape} shape
 * @param {number} index
 */
export function sidesOf({ nodes, closed }, index) {
  /** @type {Side[]} */
  const sides = ["before", "after"];
  return sides.filter((side) => closed || index !== (side === "before" ? 0 : nodes.length - 1));
}

/** @param {Shape} shape @returns {Curve[]} */
export function curvesOf({ nodes, closed }) {
  return (closed ? nodes : nodes.slice(0, -1)).map((from, index) => {
    const to = nodes[(index + 1) % nodes.length];
    return { p0: from.at, p1: plus(from.at, from.after), p2: plus(to.at, to.before), p3: to.at };
  });
}

/**
 * SVG path data, for curves that run end to end.
 * @param {Curve[]} curves
 */
export function pathData(curves) {
  /** @param {Point} point */
  const pair = ({ x, y }) => `${x} ${y}`;
  const commands = curves.map(({ p1, p2, p3 }) => `C ${pair(p1)} ${pair(p2)} ${pair(p3)}`);
  return curves.length > 0 ? `M ${pair(curves[0].p0)} ${commands.join(" ")}` : "";
}

/**
 * A file cannot hold a path that has none.
 * @param {Shape} shape
 */
export function hasLength({ nodes, closed }) {
  const hasHandles = nodes.some(
    (it) => it.kind !== "spline" && length(it.before) + length(it.after) > 0,
  );
  return (
    nodes.some(({ at }) => distance(at, nodes[0].at) > 0) ||
    (hasHandles && (closed || nodes.length > 1))
  );
}
