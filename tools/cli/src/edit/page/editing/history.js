// Undo and redo. Levels share all their unchanged parts, so a step costs little.

import { state, update } from "../state.js";

/** @import { Level } from "../types.js" */
/** @import { Selection } from "../state.js" */
/** @typedef {{ level: Level, selection: Selection }} Step */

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
  const continues = gesture !== undefined && gesture === lastGesture && state.level !== state.saved;
  if (!continues) past.push(present());
  lastGesture = gesture;
  future.length = 0;
  update({ level, selection });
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
  const isSamePath = step.selection.path !== null && step.selection.path === state.selection.path;
  update({ ...step, drawing: isSamePath ? state.drawing : null });
}

function present() {
  return { level: state.level, selection: state.selection };
}
