// The camera, and the two kinds of coordinates: the level's pixels, and the canvas's.

import { boxOf, minus, plus, roundedTo, times } from "../model/points.js";
import { curvesOf } from "../model/shapes.js";
import { byId } from "../panels/dom.js";
import { state, update } from "../state.js";
import { pointsAlong } from "./flatten.js";

/** @import { Point } from "../types.js" */

const MIN_ZOOM = 1 / 256;
const MAX_ZOOM = 128;
/** The room left round a level that is fitted to the canvas. */
const MARGIN = 44;
/** With snapping off, a point is still rounded to this, to keep the file readable. */
const FINEST_STEP = 1 / 100;

const stage = byId("stage", HTMLElement);
let size = measure();
new ResizeObserver(() => {
  size = measure();
  update();
}).observe(stage);

function measure() {
  return { x: stage.clientWidth, y: stage.clientHeight };
}

export const canvasSize = () => size;

/** @param {Point} point */
export function toCanvas(point) {
  return plus(times(minus(point, state.view.centre), state.view.zoom), times(size, 0.5));
}

/** @param {Point} point */
export function toLevel(point) {
  return plus(times(minus(point, times(size, 0.5)), 1 / state.view.zoom), state.view.centre);
}

/** @param {Point} by In the canvas's pixels. */
export function panBy(by) {
  const { centre, zoom } = state.view;
  update({ view: { centre: minus(centre, times(by, 1 / zoom)), zoom } });
}

/** @param {number} factor @param {Point} [pivot] The point of the canvas that stays still. */
export function zoomBy(factor, pivot = times(size, 0.5)) {
  const still = toLevel(pivot);
  const zoom = heldZoom(state.view.zoom * factor);
  const centre = plus(still, times(minus(state.view.centre, still), state.view.zoom / zoom));
  update({ view: { centre, zoom } });
}

/** Shows the screen and all that is drawn. */
export function fitView() {
  const { paths, markers, screen } = state.level;
  const [low, high] = boxOf([
    { x: 0, y: 0 },
    { x: screen.width, y: screen.height },
    ...markers.map((marker) => marker.at),
    ...paths.flatMap((path) => curvesOf(path.shape).flatMap((curve) => pointsAlong(curve, 4))),
  ]);
  const extent = minus(high, low);
  const zoom = Math.min((size.x - 2 * MARGIN) / extent.x, (size.y - 2 * MARGIN) / extent.y);
  update({ view: { centre: times(plus(low, high), 0.5), zoom: heldZoom(zoom) } });
}

/** @param {number} zoom */
function heldZoom(zoom) {
  return Math.max(MIN_ZOOM, Math.min(zoom, MAX_ZOOM));
}

/**
 * @param {Point} point
 * @param {MouseEvent} event Ctrl turns snapping off.
 * @param {number} [tile] For what should not go from tile to tile.
 */
export function snapped(point, event, tile = state.settings.tile) {
  const snap = event.ctrlKey || event.metaKey ? "off" : state.settings.snap;
  return roundedTo(point, snap === "off" ? FINEST_STEP : snap === "tiles" ? tile : 1);
}
