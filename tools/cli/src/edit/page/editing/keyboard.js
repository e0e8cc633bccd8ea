// From keys to commands.

import { cancelDrag, holdPanKey, releasePanKey } from "../canvas/pointer.js";
import { times } from "../model/points.js";
import { focusCanvas, isBeingTyped } from "../panels/dom.js";
import { state } from "../state.js";
import { COMMANDS, nudge, perform } from "./commands.js";

/** @type {Record<string, import("../types.js").Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const SHIFTED_STEPS = 10;
/** A button that has the focus needs these for itself. */
const CONTROL_KEYS = /^(Arrow.*|Space|Enter|Home|End)$/;

export function listenToKeys() {
  addEventListener("keydown", onKeyDown);
  // Space pans while it is held, so it plays or pauses only if it is let go without a pan.
  addEventListener("keyup", (event) => {
    if (event.key === " " && releasePanKey()) perform(COMMANDS.play);
  });
  addEventListener("blur", releasePanKey);
  returnFocusAfterClicks();
}

/** Once a button, a list or a check box has been worked with the mouse, keys are shortcuts again. */
function returnFocusAfterClicks() {
  let isByPointer = false;
  addEventListener("pointerdown", () => (isByPointer = true), true);
  addEventListener("keydown", () => (isByPointer = false), true);
  for (const [type, controls] of [
    ["click", "button:focus, summary:focus"],
    ["change", "select:focus, [type=checkbox]:focus"],
  ]) {
    /** @param {Event} event */
    const leave = ({ target }) => {
      if (isByPointer && target instanceof Element && target.closest(controls)) focusCanvas();
    };
    // Before the control acts, so that a dialog which it opens gives the focus back to the canvas.
    addEventListener(type, leave, true);
  }
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (document.querySelector("dialog[open]") || event.isComposing) return;
  const { target } = event;
  const key = nameOf(event);
  if (target instanceof HTMLElement && isForControl(target, key)) return;

  const arrow = event.altKey ? undefined : ARROWS[key];
  const command = Object.values(COMMANDS).find(({ keys }) => keys.includes(key));
  if (!arrow && !command) return;
  event.preventDefault();
  if (key === "Space") holdPanKey();
  else if (state.isDragging) {
    if (key === "Escape") cancelDrag();
  } else if (arrow) nudge(times(arrow, event.shiftKey ? SHIFTED_STEPS : 1));
  else if (command) perform(command);
}

/**
 * Whether the control that has the focus takes a key, so that it is no shortcut.
 * @param {HTMLElement} control
 * @param {string} key
 */
function isForControl(control, key) {
  const isHistory = [...COMMANDS.undo.keys, ...COMMANDS.redo.keys].includes(key);
  if (control instanceof HTMLInputElement && ["text", "number"].includes(control.type)) {
    // The browser's own undo is for what is being typed. Once that is entered, it is the level's.
    if (isHistory) return isBeingTyped(control);
    if (key === "Escape") control.value = control.dataset.shown ?? "";
    // Leaving the field enters what was typed in it.
    if (["Enter", "Escape", "Ctrl+S"].includes(key)) focusCanvas();
    return key !== "Ctrl+S";
  }
  if (control.matches("select, [type=checkbox]")) {
    if (key === "Escape") focusCanvas();
    return !isHistory && key !== "Ctrl+S";
  }
  if (control.matches("[type=range]") && key === "Space") return false;
  return control.matches("button, input, summary") && CONTROL_KEYS.test(key);
}

/**
 * As the table of commands spells it. A Mac's Command key counts as Ctrl.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // Windows reports AltGr, which some keyboards need for a bracket, as Ctrl and Alt.
  return (ctrlKey && !altKey) || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}
