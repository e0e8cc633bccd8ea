// Ships, at the poses that the library gave for the frame on show.

import { state } from "../state.js";
import { currentFrame } from "../watch/playback.js";
import { flyingPaths, posesOf, surveyOf } from "../watch/surveys.js";
import { COLORS, colorOf, fill, stroke } from "./paint.js";
import { toCanvas } from "./view.js";

/** @import { Frame } from "../types.js" */

/** A pixel in a position's bits, and a whole turn in a heading's. */
const UNIT = 65536;
/** Ships shrink below this zoom, to no less than this share of their size. */
const [FULL_SIZE_ZOOM, SMALLEST] = [2, 0.6];
/** Facing +x, in the canvas's pixels. */
const HULL = [
  [11, 0],
  [-8, 7.5],
  [-4, 0],
  [-8, -7.5],
];

/**
 * What was last drawn for each path. It stands in for poses that are on their way, so nothing blinks.
 * @type {Map<number, Frame>}
 */
let shown = new Map();

/** @param {import("./paint.js").Pen} pen */
export function drawShips(pen) {
  const paths = flyingPaths().filter((path) => surveyOf(path)?.figures);
  shown = new Map(
    paths.map((it) => [it.key, posesOf(it, currentFrame()) ?? shown.get(it.key) ?? []]),
  );
  const size = Math.max(SMALLEST, Math.min(state.view.zoom / FULL_SIZE_ZOOM, 1));
  for (const path of paths) {
    shown.get(path.key)?.forEach((pose, ship) => {
      if (!pose) return;
      const { x, y } = toCanvas({ x: pose[0] / UNIT, y: pose[1] / UNIT });
      pen.save();
      pen.translate(x, y);
      pen.rotate((pose[2] / UNIT) * 2 * Math.PI);
      pen.scale(size, size);
      pen.beginPath();
      for (const [along, across] of HULL) pen.lineTo(along, across);
      pen.closePath();
      const [color, isMirrored] = [colorOf(path, false), ship >= state.wave.count];
      stroke(pen, isMirrored ? color : COLORS.void, 3);
      fill(pen, isMirrored ? COLORS.screen : color);
      pen.restore();
    });
  }
}
