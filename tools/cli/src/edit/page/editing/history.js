// Undo and redo. Levels share all their unchanged parts, so a step costs little.

import { state, update } from "../state.js";

/** @import { Level } from "../types.js" */
/** @import { Selection } from "../state.js" */
/** @typedef {ReturnType<typeof present>} Step */

/** @type {Step[]} */
const past = [];
/** @type {Step[]} */
const future = [];
/** @type {unknown} */
let lastGesture;

/**
 * Makes an edit. Edits in a row with the same `gesture`, such as those of a drag, undo as one.
 * @param {Level} level
 * @param {{ selection?: Selection, gesture?: unknown }} [options]
 */
export function commit(level, { selection = state.selection, gesture } = {}) {
  if (!continues(gesture)) remember();
  lastGesture = gesture;
  update({ level, selection });
}

/** @param {unknown} gesture */
export function continues(gesture) {
  return gesture !== undefined && gesture === lastGesture && state.level !== state.saved;
}

/**
 * Takes back a gesture that is still going on.
 * @param {unknown} gesture
 */
export function cancel(gesture) {
  if (gesture === lastGesture) travel(past, []);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** Makes a step of whatever next replaces the level. */
export function remember() {
  past.push(present());
  future.length = 0;
  lastGesture = undefined;
}

export function forgetHistory() {
  past.length = future.length = 0;
  lastGesture = undefined;
}

/** @param {Step[]} from @param {Step[]} to */
function travel(from, to) {
  const step = from.pop();
  if (!step) return;
  to.push(present());
  lastGesture = undefined;
  const { level, selection, drawing, tool, base } = step;
  update({ level, selection, drawing, tool: drawing || state.drawing ? tool : state.tool });
  // A level refers to the version of the file that it came from, and only that may be saved over unasked.
  if (base.file?.revision !== state.file?.revision) update(base);
}

function present() {
  const { level, selection, drawing, tool, file, disk } = state;
  return { level, selection, drawing, tool, base: { file, disk } };
}
