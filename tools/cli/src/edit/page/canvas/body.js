// The Body tool, and the body as the library rode it over the ground.

import { ZERO, minus, plus, times } from "../model/points.js";
import { state, update } from "../state.js";
import { currentFrame, showFrame } from "../watch/playback.js";
import { survey } from "../watch/survey.js";
import { COLORS, fill, stroke, traceDots, traceLines } from "./paint.js";

/** @import { Point } from "../types.js" */

/** A throw covers the length of its drag in this many frames. */
const THROW_FRAMES = 8;
/** In the canvas's pixels. */
const RADIUS = 7;

/** Where the body is on the frame on show. */
export const shownBody = () => survey().ground?.ride[currentFrame()];

/** @param {Point} at @returns {import("./pointer.js").Drag} */
export function pressToDrop(at) {
  showFrame(0);
  update({ drop: { at, velocity: ZERO }, loop: null });
  const letGo = () => update({ isPlaying: true });
  return {
    move: (point) => update({ drop: { at, velocity: times(minus(point, at), 1 / THROW_FRAMES) } }),
    drop: letGo,
    click: letGo,
  };
}

/** @param {import("./paint.js").Pen} pen */
export function drawBody(pen) {
  const [ride, body] = [survey().ground?.ride, shownBody()];
  if (!ride || !body) return;
  traceLines(pen, [ride.map(({ at }) => at)]);
  stroke(pen, `${COLORS.ink}44`, 1);
  // The library's body is a point. The ball stands on it.
  const angle = body.heading * 2 * Math.PI;
  const up = times({ x: Math.sin(angle), y: -Math.cos(angle) }, RADIUS / state.view.zoom);
  traceDots(pen, [plus(body.at, up)], RADIUS);
  fill(pen, COLORS.ink);
  stroke(pen, COLORS.void, 1);
}
