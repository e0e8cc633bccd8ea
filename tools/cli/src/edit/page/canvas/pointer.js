// From the mouse, pen or finger to clicks and drags of the current tool.

import { COMMANDS, perform } from "../editing/commands.js";
import { cancel } from "../editing/history.js";
import { distance, minus } from "../model/points.js";
import { byId, focusCanvas } from "../panels/dom.js";
import { canEdit, chosenPath, state, update } from "../state.js";
import { pressToDrop } from "./body.js";
import { endAt, pressToDraw, pressToMark } from "./drawing.js";
import { targetAt } from "./picking.js";
import { doubleClickToSelect, pressToSelect } from "./selecting.js";
import { panBy, snapped, toLevel, zoomBy } from "./view.js";

/** @import { Point } from "../types.js" */

/**
 * What follows a press. Points are in the level's pixels.
 * @typedef {object} Drag
 * @property {(point: Point, event: MouseEvent, gesture: unknown) => void} [move]
 * @property {() => void} [drop] Ends a press that moved.
 * @property {() => void} [click] Ends one that did not.
 */

/** A press that moves less than this, in the canvas's pixels, is a click. */
const DRAG_THRESHOLD = 4;
const ZOOM_A_WHEEL_PIXEL = 0.002;
const PIXELS_A_WHEEL_LINE = 30;

const canvas = byId("canvas", HTMLCanvasElement);

/** @type {{ drag: Drag, start: Point, last: Point, hasMoved: boolean, gesture: symbol } | null} */
let press = null;
/** @type {"up" | "held" | "used"} */
let panKey = "up";
/** The tool of each of the last two presses, so that a double click that ends a path does no more. */
let recentTools = ["", ""];

export function listenToPointer() {
  canvas.addEventListener("pointerdown", onPress);
  canvas.addEventListener("pointermove", onMove);
  // Where a browser has this, a drag's request leaves up to a frame sooner.
  canvas.addEventListener("pointerrawupdate", (event) => {
    if (press && event instanceof PointerEvent) onMove(event);
  });
  canvas.addEventListener("pointerup", onRelease);
  canvas.addEventListener("pointercancel", cancelDrag);
  canvas.addEventListener("pointerleave", () => update({ pointer: null, hovered: null }));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("dblclick", (event) => {
    if (recentTools.every((it) => it === "select")) doubleClickToSelect(toLevel(placeOf(event)));
    // The second press has taken the focus from the new marker's name.
    if (recentTools[0] === "marker") perform(COMMANDS.rename);
  });
}

export function holdPanKey() {
  if (panKey === "up") panKey = "held";
  canvas.style.cursor = "grab";
}

/** Gives whether it was only tapped. */
export function releasePanKey() {
  const wasTapped = panKey === "held";
  panKey = "up";
  canvas.style.cursor = "";
  return wasTapped;
}

export function cancelDrag() {
  if (!press) return;
  cancel(press.gesture);
  endPress();
}

/** @param {PointerEvent} event */
function onPress(event) {
  if (press) return;
  // First, so that a half-typed field is committed to what was chosen when it was typed.
  focusCanvas();
  canvas.setPointerCapture(event.pointerId);
  const [start, gesture] = [placeOf(event), Symbol()];
  recentTools = [recentTools[1], state.tool];
  press = { drag: dragFor(start, event, gesture), start, last: start, hasMoved: false, gesture };
  update({ isDragging: true });
}

/** @param {Point} start @param {PointerEvent} event @param {symbol} gesture @returns {Drag} */
function dragFor(start, event, gesture) {
  if (event.button !== 0 || panKey !== "up") return pan(start);
  if (state.tool === "select") return pressToSelect(toLevel(start), event);
  if (state.tool === "marker") return pressToMark(toLevel(start), event);
  if (state.tool === "body") return pressToDrop(toLevel(start));
  return pressToDraw(toLevel(start), event, gesture);
}

/** @param {Point} last @returns {Drag} */
function pan(last) {
  if (panKey === "held") panKey = "used";
  return {
    move(_, event) {
      panBy(minus(placeOf(event), last));
      last = placeOf(event);
    },
  };
}

/** @param {PointerEvent} event */
function onMove(event) {
  const place = placeOf(event);
  if (press && distance(press.last, place) === 0) return;
  const point = toLevel(place);
  update({ pointer: snapped(point, event) });
  if (!press) return hover(point);
  press.last = place;
  press.hasMoved ||= distance(press.start, place) >= DRAG_THRESHOLD;
  if (press.hasMoved) press.drag.move?.(point, event, press.gesture);
}

function onRelease() {
  const ended = press;
  endPress();
  (ended?.hasMoved ? ended.drag.drop : ended?.drag.click)?.();
}

function endPress() {
  press = null;
  update({ isDragging: false, marquee: null });
}

/** @param {Point} point */
function hover(point) {
  if (panKey !== "up") return;
  if (state.tool !== "select") {
    const path = chosenPath();
    const isOnEnd = ["draw", "ground"].includes(state.tool) && path && endAt(path, point);
    canvas.style.cursor = isOnEnd ? "pointer" : "crosshair";
    return update({ hovered: null });
  }
  const target = targetAt(point);
  const item = target?.kind === "marker" ? target.marker : target?.path;
  const moves = canEdit(item) && target?.kind !== "path" && target?.kind !== "gap";
  canvas.style.cursor = !item ? "" : moves ? "move" : "pointer";
  update({
    hovered: target && target.kind !== "marker" && target.kind !== "gap" ? target.path.key : null,
  });
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_WHEEL_LINE;
  const [x, y] = [event.deltaX * unit, event.deltaY * unit];
  if (event.shiftKey || Math.abs(x) > Math.abs(y)) panBy({ x: -(x || y), y: 0 });
  else zoomBy(Math.exp(-y * ZOOM_A_WHEEL_PIXEL), placeOf(event));
}

/** @param {MouseEvent} event */
function placeOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}
