// What an edit changes: the chosen path with its nodes, the markers and the faults.

import { distance, length, plus } from "../model/points.js";
import { allNodes, curvesOf, moved } from "../model/shapes.js";
import { canEdit, chosenPath, pathOf, state } from "../state.js";
import {
  detailsOf,
  isStray,
  placeOf,
  shownShape,
  survey,
  surveyOf,
  titleOf,
} from "../watch/survey.js";
import {
  COLORS,
  colorOf,
  fill,
  label,
  stroke,
  traceCurves,
  traceDots,
  traceLines,
} from "./paint.js";
import { PIN_HEAD, handlesOf } from "./picking.js";
import { toCanvas } from "./view.js";

/** @import { Fault, Marker, Path, Point } from "../types.js" */
/** @import { Pen } from "./paint.js" */

/** Labels beyond this many would hide one another. */
const MAX_LABELS = 200;
/** Dots that are closer than this, in the canvas's pixels, show no pace. */
const CLOSEST_DOTS = 4;

/** @param {Pen} pen */
export function drawForeground(pen) {
  const { paths, markers } = state.level;
  const [chosen, hovered] = [chosenPath(), pathOf(state.hovered)];
  if (hovered && hovered !== chosen) drawCurve(pen, hovered, 2.5);
  for (const path of paths) drawSequels(pen, path, path === chosen);
  if (chosen) drawRoute(pen, chosen);
  const faults = paths.flatMap((path) => surveyOf(path)?.fault ?? []);
  for (const fault of [...faults, ...(survey().ground?.faults ?? [])]) drawFault(pen, fault);
  for (const marker of markers) drawMarker(pen, marker, markers.length <= MAX_LABELS);
  if (chosen) drawNodes(pen, chosen);
  drawMarquee(pen);
}

/** @param {Pen} pen @param {Path} path @param {number} width */
function drawCurve(pen, path, width) {
  traceCurves(pen, curvesOf(shownShape(path)));
  stroke(pen, colorOf(path), width);
}

/**
 * Later laps, and the paths that follow by `then`, dashed where they will be flown.
 * @param {Pen} pen @param {Path} path @param {boolean} isChosen
 */
function drawSequels(pen, path, isChosen) {
  const flight = surveyOf(path)?.flight;
  if (!flight || !(flight.wave || isChosen)) return;
  for (const { key, offset } of flight.sections.slice(1)) {
    const sequel = pathOf(key);
    if (!sequel || length(offset) === 0) continue;
    const shape = shownShape(sequel);
    traceCurves(pen, curvesOf(moved(shape, allNodes(shape), offset)));
    stroke(pen, `${colorOf(path)}${isChosen ? "cc" : "66"}`, 1.5, [5, 4]);
    if (!isChosen || sequel === path) continue;
    label(pen, titleOf(sequel), plus(shape.nodes[0].at, offset), { x: 8, y: -10 }, colorOf(path));
  }
}

/**
 * Leaves out each dot that would merge with the one before.
 * @param {Point[]} dots
 */
function spaced(dots) {
  const closest = CLOSEST_DOTS / state.view.zoom;
  return dots.filter((dot, index) => index === 0 || distance(dot, dots[index - 1]) >= closest);
}

/** @param {Pen} pen @param {Path} path */
function drawRoute(pen, path) {
  const color = colorOf(path);
  const dots = state.settings.showsDots ? spaced(detailsOf(path)?.dots ?? []) : [];
  pen.globalAlpha = dots.length > 1 ? 0.5 : 1;
  drawCurve(pen, path, dots.length > 1 ? 1.5 : 2);
  pen.globalAlpha = 1;
  pen.fillStyle = color;
  // Squares this small look round, and cost a browser with no GPU far less.
  for (const { x, y } of dots.map(toCanvas)) pen.fillRect(x - 1.2, y - 1.2, 2.4, 2.4);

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
  const color = canEdit(path) ? colorOf(path) : COLORS.faint;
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

  const waypoints = detailsOf(path)?.stops.filter((stop) => !stop.isMarker) ?? [];
  const numbered = path.shape.closed ? waypoints.slice(0, -1) : waypoints;
  if (numbered.length > MAX_LABELS) return;
  numbered.forEach(({ at }, number) => label(pen, `${number}`, at, { x: 8, y: 12 }, COLORS.ink));
}

/**
 * One that belongs to no path is grey and hollow.
 * @param {Pen} pen @param {Marker} marker @param {boolean} isNamed
 */
function drawMarker(pen, marker, isNamed) {
  const [at, isOnPath] = [placeOf(marker), !isStray(marker)];
  const color = isOnPath ? COLORS.marker : COLORS.quiet;
  const foot = toCanvas(at);
  const head = plus(foot, PIN_HEAD);
  const isChosen = marker.key === state.selection.marker;
  pen.beginPath();
  pen.moveTo(foot.x, foot.y);
  pen.lineTo(head.x, head.y);
  stroke(pen, color, 1.5);
  pen.beginPath();
  for (const [x, y] of [
    [0, -6],
    [6, 0],
    [0, 6],
    [-6, 0],
  ])
    pen.lineTo(head.x + x, head.y + y);
  pen.closePath();
  fill(pen, isOnPath ? color : COLORS.void);
  stroke(pen, isChosen ? COLORS.ink : isOnPath ? COLORS.void : color, isChosen ? 2.5 : 1);
  const text = marker.name.slice(0, 40) + (isOnPath ? "" : " (on no path)");
  if (isNamed || isChosen) label(pen, text, at, plus(PIN_HEAD, { x: 10, y: 0 }), color);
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
