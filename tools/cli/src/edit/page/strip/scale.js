// From frames to places across the time strip, and back.

import { byId, focusCanvas } from "../panels/dom.js";
import { state, update } from "../state.js";
import { currentFrame, duration } from "../watch/playback.js";

/** The strip shows whole seconds, and at least this many. */
const [SECOND, FEWEST_SECONDS] = [60, 2];

const ruler = byId("ruler", HTMLElement);
let width = ruler.clientWidth;
new ResizeObserver(() => {
  width = ruler.clientWidth;
  update();
}).observe(ruler);

let frames = SECOND * FEWEST_SECONDS;

/** How many frames the strip shows. That holds still during a drag, or the drag would chase it. */
export function span() {
  if (state.isDragging) return frames;
  const last = Math.max(duration(), currentFrame(), state.loop?.[1] ?? 0);
  frames = Math.max(Math.ceil(last / SECOND), FEWEST_SECONDS) * SECOND;
  return frames;
}

export const pixelsAFrame = () => width / span();

/** @param {MouseEvent} event */
export function frameAt({ clientX }) {
  return Math.round((clientX - ruler.getBoundingClientRect().left) / pixelsAFrame());
}

/** @param {HTMLElement} element @param {number} from @param {number} to Frames from its parent's start. */
export function placeAcross({ style }, from, to) {
  style.left = `${from * pixelsAFrame()}px`;
  style.width = `${(to - from) * pixelsAFrame()}px`;
}

/**
 * Follows a press until it is let go, or Escape is pressed.
 * @param {PointerEvent} press
 * @param {(frame: number) => void} move
 * @param {() => void} [cancel]
 */
export function followDrag(press, move, cancel) {
  const stop = new AbortController();
  const options = { signal: stop.signal };
  const end = () => {
    stop.abort();
    focusCanvas();
    update({ isDragging: false });
  };
  const abandon = () => {
    cancel?.();
    end();
  };
  if (press.target instanceof Element) press.target.setPointerCapture(press.pointerId);
  addEventListener("pointermove", (event) => move(frameAt(event)), options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", abandon, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && abandon(), options);
  update({ isDragging: true });
}
