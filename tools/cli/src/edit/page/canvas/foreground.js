// The upper canvas: the chosen path with its nodes, the markers, the faults and the ships.

import { plus } from "../model/points.js";
import { curvesOf } from "../model/shapes.js";
import { byId } from "../panels/dom.js";
import { canEdit, chosenPath, isGround, state } from "../state.js";
import { currentGround } from "../watch/ground.js";
import { shownShape, surveyOf } from "../watch/surveys.js";
import {
  COLORS,
  colorOf,
  fill,
  freshPen,
  label,
  stroke,
  traceCurves,
  traceDots,
  traceLines,
} from "./paint.js";
import { PIN_HEAD, handlesOf } from "./picking.js";
import { drawShips } from "./ships.js";
import { toCanvas } from "./view.js";

/** @import { Fault, Marker, Path } from "../types.js" */
/** @import { Pen } from "./paint.js" */

/** Labels beyond this many would hide one another. */
const MAX_LABELS = 200;
/** Dots that are closer than this, in the canvas's pixels, show no pace. */
const CLOSEST_DOTS = 2.5;

const canvas = byId("canvas", HTMLCanvasElement);

export function drawForeground() {
  const pen = freshPen(canvas);
  const { paths, markers } = state.level;
  const [chosen, hovered] = [chosenPath(), paths.find((path) => path.key === state.hovered)];
  if (hovered && hovered !== chosen) drawCurve(pen, hovered, 2.5);
  if (chosen) drawRoute(pen, chosen);
  const faults = paths.flatMap((path) => surveyOf(path)?.fault ?? []);
  for (const fault of [...faults, ...(currentGround()?.faults ?? [])]) drawFault(pen, fault);
  drawShips(pen);
  for (const marker of markers) drawMarker(pen, marker, markers.length <= MAX_LABELS);
  if (chosen) drawNodes(pen, chosen);
  drawMarquee(pen);
}

/** @param {Pen} pen @param {Path} path @param {number} width */
function drawCurve(pen, path, width) {
  traceCurves(pen, curvesOf(shownShape(path)));
  stroke(pen, colorOf(path, isGround(path)), width);
}

/** @param {Pen} pen @param {Path} path */
function drawRoute(pen, path) {
  const color = colorOf(path, isGround(path));
  const hasRoom = state.wave.speed * state.view.zoom >= CLOSEST_DOTS;
  const showsDots = state.settings.showsDots && hasRoom && !isGround(path);
  const dots = (showsDots && surveyOf(path)?.details?.dots) || [];
  pen.globalAlpha = dots.length > 0 ? 0.4 : 1;
  drawCurve(pen, path, dots.length > 0 ? 1.5 : 2);
  pen.globalAlpha = 1;
  traceDots(pen, dots, 1.4);
  fill(pen, color);

  const tip = path.shape.nodes.at(state.drawing === "start" ? 0 : -1);
  if (state.drawing && state.pointer && tip && !state.isDragging) {
    traceLines(pen, [[tip.at, state.pointer]]);
    stroke(pen, `${color}88`, 1, [4, 4]);
  }
}

/**
 * A corner is a square, and any other node a circle.
 * @param {Pen} pen
 * @param {Path} path
 */
function drawNodes(pen, path) {
  const color = canEdit(path) ? colorOf(path, isGround(path)) : COLORS.faint;
  const handles = handlesOf(path);
  traceLines(
    pen,
    handles.map(({ from, at }) => [from, at]),
  );
  stroke(pen, COLORS.quiet, 1);
  traceDots(
    pen,
    handles.map(({ at }) => at),
    3.2,
  );
  fill(pen, COLORS.ink);

  const chosen = new Set(state.selection.nodes);
  path.shape.nodes.forEach(({ at, kind }, index) => {
    const { x, y } = toCanvas(at);
    pen.beginPath();
    if (kind === "corner") pen.rect(x - 4, y - 4, 8, 8);
    else pen.arc(x, y, 4.5, 0, 2 * Math.PI);
    fill(pen, chosen.has(index) ? COLORS.ink : COLORS.void);
    stroke(pen, color, 1.8);
  });

  const waypoints = surveyOf(path)?.details?.waypoints ?? [];
  const numbered = path.shape.closed ? waypoints.slice(0, -1) : waypoints;
  if (numbered.length > MAX_LABELS) return;
  numbered.forEach(({ at }, number) => label(pen, `${number}`, at, { x: 8, y: 12 }, COLORS.ink));
}

/** @param {Pen} pen @param {Marker} marker @param {boolean} isNamed */
function drawMarker(pen, marker, isNamed) {
  const foot = toCanvas(marker.at);
  const head = plus(foot, PIN_HEAD);
  const isChosen = marker.key === state.selection.marker;
  pen.beginPath();
  pen.moveTo(foot.x, foot.y);
  pen.lineTo(head.x, head.y);
  stroke(pen, COLORS.marker, 1.5);
  pen.beginPath();
  for (const [x, y] of [
    [0, -6],
    [6, 0],
    [0, 6],
    [-6, 0],
  ])
    pen.lineTo(head.x + x, head.y + y);
  pen.closePath();
  fill(pen, COLORS.marker);
  stroke(pen, isChosen ? COLORS.ink : COLORS.void, isChosen ? 2.5 : 1);
  if (isNamed || isChosen) {
    label(pen, marker.name.slice(0, 40), marker.at, plus(PIN_HEAD, { x: 10, y: 0 }), COLORS.marker);
  }
}

/** @param {Pen} pen @param {Fault} fault */
function drawFault(pen, { curve }) {
  if (!curve) return;
  traceCurves(pen, [curve]);
  stroke(pen, `${COLORS.fault}55`, 9);
  stroke(pen, COLORS.fault, 2);
  label(pen, "fails here", curve.p0, { x: 10, y: -14 }, COLORS.fault);
}

/** @param {Pen} pen */
function drawMarquee(pen) {
  if (!state.marquee) return;
  const [low, high] = state.marquee.map(toCanvas);
  pen.beginPath();
  pen.rect(low.x, low.y, high.x - low.x, high.y - low.y);
  fill(pen, `${COLORS.ink}10`);
  stroke(pen, COLORS.quiet, 1);
}
