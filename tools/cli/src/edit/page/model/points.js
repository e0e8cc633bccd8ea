// Arithmetic on points.

/** @import { Point } from "../types.js" */

/** @type {Point} */
export const ZERO = { x: 0, y: 0 };

/** @param {Point} a @param {Point} b */
export const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

/** @param {Point} a @param {Point} b */
export const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });

/** @param {Point} a @param {number} factor */
export const times = (a, factor) => ({ x: a.x * factor, y: a.y * factor });

/** @param {Point} a */
export const length = (a) => Math.hypot(a.x, a.y);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => length(minus(a, b));

/** @param {Point} a @param {number} step */
export const roundedTo = (a, step) => ({
  x: Math.round(a.x / step) * step,
  y: Math.round(a.y / step) * step,
});

/**
 * The top left and bottom right of the box round some points.
 * @param {Point[]} points
 * @returns {[Point, Point]}
 */
export function boxOf(points) {
  /** @param {(a: number, b: number) => number} pick */
  const corner = (pick) => points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }));
  return [corner(Math.min), corner(Math.max)];
}
