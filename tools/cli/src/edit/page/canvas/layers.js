// The canvas, as three pictures that each start from a copy of the one below. A browser with no GPU
// then draws few curves in a frame, and has only one opaque canvas to put on the screen.

import { byId } from "../panels/dom.js";
import { state, whenChanged } from "../state.js";
import { drawBody } from "./body.js";
import { drawForeground } from "./foreground.js";
import { freshPen } from "./paint.js";
import { drawScenery, sceneryInputs } from "./scenery.js";
import { drawShips } from "./ships.js";

const [scenery, still] = [0, 1].map(() => document.createElement("canvas"));
const canvas = byId("canvas", HTMLCanvasElement);

const refreshScenery = whenChanged(sceneryInputs, () => drawScenery(freshPen(scenery)));

let isStillCurrent = false;

/** @param {boolean} hasChanged Whether anything but the frame has, since the last time. */
export function drawCanvas(hasChanged) {
  if (hasChanged) refreshScenery();
  // What changes on every frame of a drag is not worth keeping.
  const isKept = !hasChanged && !state.isDragging;
  if (isKept && !isStillCurrent) drawForeground(freshPen(still, scenery));
  isStillCurrent = isKept;
  const pen = freshPen(canvas, isKept ? still : scenery);
  if (!isKept) drawForeground(pen);
  drawShips(pen);
  drawBody(pen);
}
