// What stays still while a path is dragged, and so is seldom drawn.

import { curvesOf } from "../model/shapes.js";
import { state } from "../state.js";
import { shownShape, survey } from "../watch/survey.js";
import { COLORS, colorOf, fill, label, stroke, traceCurves, traceLines } from "./paint.js";
import { canvasSize, toCanvas, toLevel } from "./view.js";

/** @import { Pen } from "./paint.js" */

/** Grid lines that would be closer than this, in the canvas's pixels, are left out. */
const CLOSEST_LINES = 9;
const CORNER = { x: 0, y: 0 };

const otherPaths = () => state.level.paths.filter((path) => path.key !== state.selection.path);

export const sceneryInputs = () => [
  ...[canvasSize(), devicePixelRatio, state.view, state.settings, state.backdrop],
  ...[state.level.screen, state.selection.path, survey().ground],
  ...otherPaths().flatMap((path) => [path.hidden, colorOf(path), shownShape(path)]),
];

/** @param {Pen} pen */
export function drawScenery(pen) {
  drawScreen(pen);
  drawGround(pen);
  const strength = state.selection.path === null ? 0.8 : 0.45;
  for (const path of otherPaths()) {
    pen.globalAlpha = path.hidden ? 0.3 : strength;
    traceCurves(pen, curvesOf(shownShape(path)));
    stroke(pen, colorOf(path), 1.5, path.hidden ? [2, 5] : []);
  }
}

/** @param {Pen} pen */
function drawScreen(pen) {
  const { level, backdrop, settings, view } = state;
  const { width, height } = level.screen;
  const { x, y } = toCanvas(CORNER);
  pen.fillStyle = COLORS.screen;
  pen.fillRect(x, y, width * view.zoom, height * view.zoom);
  if (backdrop) {
    pen.globalAlpha = settings.backdropOpacity;
    pen.imageSmoothingEnabled = view.zoom < 1;
    pen.drawImage(backdrop, x, y, backdrop.width * view.zoom, backdrop.height * view.zoom);
    pen.globalAlpha = 1;
  }
  drawGrid(pen, 1);
  drawGrid(pen, settings.tile);
  pen.beginPath();
  pen.rect(x, y, width * view.zoom, height * view.zoom);
  stroke(pen, COLORS.faint, 1);
  const caption = [width, height].map((side) => Number(side.toFixed(2))).join(" × ");
  label(pen, caption, CORNER, { x: 0, y: -10 }, COLORS.quiet);
}

/** @param {Pen} pen @param {number} step */
function drawGrid(pen, step) {
  const spacing = step * state.view.zoom;
  if (spacing < CLOSEST_LINES) return;
  const [size, corner] = [canvasSize(), toLevel(CORNER)];
  const first = toCanvas({
    x: Math.ceil(corner.x / step) * step,
    y: Math.ceil(corner.y / step) * step,
  });
  pen.fillStyle = COLORS.grid;
  for (let x = first.x; x < size.x; x += spacing) pen.fillRect(Math.floor(x), 0, 1, size.y);
  for (let y = first.y; y < size.y; y += spacing) pen.fillRect(0, Math.floor(y), size.x, 1);
}

/** @param {Pen} pen */
function drawGround(pen) {
  const ground = survey().ground;
  if (!ground) return;
  traceLines(
    pen,
    ground.triangles.map((corners) => [...corners, corners[0]]),
  );
  fill(pen, `${COLORS.ground}1f`);
  if (state.settings.showsMesh) stroke(pen, `${COLORS.ground}38`, 1);
  traceLines(pen, ground.solidSides);
  stroke(pen, `${COLORS.ground}66`, 1);
  traceCurves(
    pen,
    ground.gaps.flatMap(({ bridge }) => bridge),
  );
  stroke(pen, COLORS.bridge, 2);
  const chasms = ground.gaps.filter(({ bridge }) => bridge.length === 0);
  traceLines(
    pen,
    chasms.map(({ from, to }) => [from, to]),
  );
  stroke(pen, `${COLORS.bridge}88`, 1, [2, 5]);
}
