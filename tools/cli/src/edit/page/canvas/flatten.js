// Curves as short lines. This is only for aiming the pointer and the camera: no figure comes from it.

import { distance, minus, plus, times } from "../model/points.js";

/** @import { Curve, Point } from "../types.js" */

const STEPS = 32;

/** @param {Curve} curve @param {number} steps @returns {Point[]} */
export function pointsAlong({ p0, p1, p2, p3 }, steps) {
  return Array.from({ length: steps + 1 }, (_, step) => {
    const [t, u] = [step / steps, 1 - step / steps];
    const [a, b, c, d] = [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
    return {
      x: a * p0.x + b * p1.x + c * p2.x + d * p3.x,
      y: a * p0.y + b * p1.y + c * p2.y + d * p3.y,
    };
  });
}

/**
 * The nearest point of some curves, if one is within reach.
 * @param {Curve[]} curves
 * @param {Point} point
 * @param {number} reach
 */
export function nearestWithin(curves, point, reach) {
  /** @type {{ at: Point, gap: number } | undefined} */
  let best;
  for (const curve of curves.filter((curve) => mayReach(curve, point, reach))) {
    const corners = pointsAlong(curve, STEPS);
    for (let step = 0; step < STEPS; step++) {
      const at = nearestOnLine(corners[step], corners[step + 1], point);
      const gap = distance(at, point);
      if (gap <= (best?.gap ?? reach)) best = { at, gap };
    }
  }
  return best;
}

/**
 * A curve lies inside the box round its four points.
 * @param {Curve} curve @param {Point} point @param {number} reach
 */
function mayReach({ p0, p1, p2, p3 }, { x, y }, reach) {
  return (
    x >= Math.min(p0.x, p1.x, p2.x, p3.x) - reach &&
    x <= Math.max(p0.x, p1.x, p2.x, p3.x) + reach &&
    y >= Math.min(p0.y, p1.y, p2.y, p3.y) - reach &&
    y <= Math.max(p0.y, p1.y, p2.y, p3.y) + reach
  );
}

/** @param {Point} from @param {Point} to @param {Point} point */
function nearestOnLine(from, to, point) {
  const [line, offset] = [minus(to, from), minus(point, from)];
  const share = (line.x * offset.x + line.y * offset.y) / (line.x ** 2 + line.y ** 2 || 1);
  return plus(from, times(line, Math.max(0, Math.min(share, 1))));
}
