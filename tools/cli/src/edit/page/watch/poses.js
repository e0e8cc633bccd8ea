// The ships of each frame, as the library's player gave them. They come in windows of frames.

/** @import { Ship, Window } from "../types.js" */

/**
 * @typedef {object} Answer
 * @property {number[]} flown The keys of the paths whose ships it has.
 * @property {Window[]} windows
 */

/** The frames in a window, as in `watch/ships.rs`. */
const WINDOW = 60;
/** A pixel in a position's bits, and a whole turn in a heading's. */
const UNIT = 65536;

/** @type {Answer} */
const NONE = { flown: [], windows: [] };

let whole = NONE;
/** During a drag, only the flights that it changes are flown again. */
let part = NONE;

/** @param {number} frame */
export const windowOf = (frame) => frame - (frame % WINDOW);

/**
 * The window of a frame, and the one that play goes to next.
 * @param {number} frame @param {[number, number]} stretch The first and last frame that are played.
 */
export function windowsFrom(frame, [first, last]) {
  const next = windowOf(frame) + WINDOW;
  return [...new Set([windowOf(frame), next > last ? windowOf(first) : next])].sort(
    (a, b) => a - b,
  );
}

/** @param {Answer} answer @param {boolean} isWhole */
export function takePoses(answer, isWhole) {
  if (isWhole) whole = answer;
  else part = answer;
}

export function dropPart() {
  part = NONE;
}

/** @param {number[]} firsts */
export const heldWindows = (firsts) => whole.windows.filter(({ first }) => firsts.includes(first));

/**
 * Gives nothing while they are on their way.
 * @param {number} frame
 */
export function shipsOn(frame) {
  const [all, some] = [whole, part].map(
    ({ windows }) => windows.find(({ first }) => first === windowOf(frame))?.frames[frame % WINDOW],
  );
  const others = some ? all?.filter(([key]) => !part.flown.includes(key)) : all;
  return others && [...others, ...(some ?? [])].map(unpacked);
}

/** @param {Ship} ship */
function unpacked([path, rank, isTwin, x, y, heading, isFinished, markers]) {
  const at = { x: x / UNIT, y: y / UNIT };
  return { path, rank, isTwin, at, turns: heading / UNIT, isFinished, markers };
}
