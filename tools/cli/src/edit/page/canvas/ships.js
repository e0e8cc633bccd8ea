// Ships, at the poses that the library gave for the frame on show.

import { pathOf, state } from "../state.js";
import { currentFrame } from "../watch/playback.js";
import { shipsOn } from "../watch/poses.js";
import { surveyOf } from "../watch/survey.js";
import { COLORS, colorOf, fill, ring, stroke, traceDots } from "./paint.js";
import { toCanvas } from "./view.js";

/** @import { Pen } from "./paint.js" */
/** @typedef {NonNullable<ReturnType<typeof shipsOn>>[number]} Ship */

/** Ships shrink below this zoom, to no less than this share of their size. */
const [FULL_SIZE_ZOOM, SMALLEST] = [2.5, 0.6];
/** Facing +x, in the canvas's pixels. */
const HULL = [
  [11, 0],
  [-8, 7.5],
  [-4, 0],
  [-8, -7.5],
];

/**
 * What was last drawn. It stands in for poses that are on their way, so nothing blinks.
 * @type {Ship[]}
 */
let shown = [];

export const shownShips = () => shown;

export function chosenShip() {
  const { path, rank, isTwin } = state.ship ?? {};
  return shown.find((it) => it.path === path && it.rank === rank && it.isTwin === isTwin);
}

/**
 * Whether the stage launches it. Any other is only there to show its path.
 * @param {Ship} ship
 */
export function isOfWave(ship) {
  const path = pathOf(ship.path);
  return Boolean(path && surveyOf(path)?.flight?.wave);
}

/** @param {Pen} pen */
export function drawShips(pen) {
  shown = shipsOn(currentFrame()) ?? shown;
  for (const key of new Set(shown.map((ship) => ship.path))) {
    const [path, ships] = [pathOf(key), shown.filter((ship) => ship.path === key)];
    if (!path) continue;
    pen.beginPath();
    for (const ship of ships) traceHull(pen, ship);
    const isSolid = isOfWave(ships[0]);
    fill(pen, isSolid ? colorOf(path) : COLORS.screen);
    stroke(pen, isSolid ? COLORS.void : colorOf(path), 1);
  }
  traceDots(
    pen,
    shown.filter((ship) => ship.markers.length > 0).map(({ at }) => at),
    13,
  );
  stroke(pen, COLORS.marker, 2);
  const chosen = chosenShip();
  if (chosen) ring(pen, chosen.at, 15);
}

/** @param {Pen} pen @param {Ship} ship */
function traceHull(pen, { at, turns }) {
  const size = Math.max(SMALLEST, Math.min(state.view.zoom / FULL_SIZE_ZOOM, 1));
  const { x, y } = toCanvas(at);
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of(turns * 2 * Math.PI) * size);
  HULL.forEach(([along, across], index) => {
    const [cornerX, cornerY] = [x + along * cos - across * sin, y + along * sin + across * cos];
    if (index === 0) pen.moveTo(cornerX, cornerY);
    else pen.lineTo(cornerX, cornerY);
  });
  pen.closePath();
}
