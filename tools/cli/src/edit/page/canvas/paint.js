// Colours, and the few marks that everything on the canvas is made of. Points are the level's.

import { isGround } from "../watch/survey.js";
import { canvasSize, toCanvas } from "./view.js";

/** @import { Curve, Path, Point } from "../types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const COLORS = {
  void: "#0e111c",
  screen: "#161a2b",
  grid: "#ffffff0b",
  faint: "#56608a",
  quiet: "#949dc2",
  ink: "#e4e8f7",
  marker: "#ffdc6b",
  fault: "#f55d68",
  ground: "#8fdc7a",
  bridge: "#ff9e5e",
};
const ACCENTS = ["#4fd6e8", "#ff7ab6", "#b496ff", "#669cff", "#7ee0b8"];

/** @param {Path} path */
export function colorOf(path) {
  return isGround(path) ? COLORS.ground : ACCENTS[path.key % ACCENTS.length];
}

/**
 * Sizes a canvas for the display, and gives a pen that works in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLCanvasElement} [below] The picture to start from, of the same size.
 */
export function freshPen(canvas, below) {
  const { x, y } = canvasSize();
  const [width, height] = [x, y].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
  pen.resetTransform();
  pen.globalAlpha = 1;
  pen.fillStyle = COLORS.void;
  if (below) pen.drawImage(below, 0, 0);
  else pen.fillRect(0, 0, width, height);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = pen.lineCap = "round";
  pen.font = "11px Inter, system-ui, sans-serif";
  pen.textBaseline = "middle";
  return pen;
}

/**
 * Strokes whatever has been traced.
 * @param {Pen} pen
 * @param {string} color
 * @param {number} width
 * @param {number[]} [dashes]
 */
export function stroke(pen, color, width, dashes = []) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
}

/** @param {Pen} pen @param {string} color */
export function fill(pen, color) {
  pen.fillStyle = color;
  pen.fill();
}

/** @param {Pen} pen @param {Curve[]} curves */
export function traceCurves(pen, curves) {
  pen.beginPath();
  curves.forEach((curve, index) => {
    const [p0, p1, p2, p3] = [curve.p0, curve.p1, curve.p2, curve.p3].map(toCanvas);
    if (curve.p0 !== curves[index - 1]?.p3) pen.moveTo(p0.x, p0.y);
    pen.bezierCurveTo(p1.x, p1.y, p2.x, p2.y, p3.x, p3.y);
  });
}

/** @param {Pen} pen @param {Point[][]} lines */
export function traceLines(pen, lines) {
  pen.beginPath();
  for (const line of lines) {
    line.map(toCanvas).forEach(({ x, y }, index) => (index ? pen.lineTo(x, y) : pen.moveTo(x, y)));
  }
}

/** @param {Pen} pen @param {Point[]} centres @param {number} radius In the canvas's pixels. */
export function traceDots(pen, centres, radius) {
  pen.beginPath();
  for (const { x, y } of centres.map(toCanvas)) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
}

/**
 * A circle round something that is chosen.
 * @param {Pen} pen @param {Point} centre @param {number} radius
 */
export function ring(pen, centre, radius) {
  traceDots(pen, [centre], radius);
  stroke(pen, COLORS.ink, 1.5);
}

/**
 * Text with a dark edge, so that it reads over anything.
 * @param {Pen} pen
 * @param {string} text
 * @param {Point} at
 * @param {Point} offset In the canvas's pixels.
 * @param {string} color
 */
export function label(pen, text, at, offset, color) {
  const { x, y } = toCanvas(at);
  // Filled letters come from the browser's cache, where an outline would be drawn afresh.
  pen.fillStyle = COLORS.void;
  for (const by of [-1, 1]) pen.fillText(text, x + offset.x + by, y + offset.y + by);
  pen.fillStyle = color;
  pen.fillText(text, x + offset.x, y + offset.y);
}
