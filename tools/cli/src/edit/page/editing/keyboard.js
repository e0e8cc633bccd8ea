// From keys to commands.

import { cancelDrag, holdPanKey, releasePanKey } from "../canvas/pointer.js";
import { times } from "../model/points.js";
import { focusCanvas } from "../panels/dom.js";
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
/** A button, a list or a slider that has the focus needs these for itself. */
const CONTROL_KEYS = /^(Arrow.*|Space|Enter|Home|End)$/;

export function listenToKeys() {
  addEventListener("keydown", onKeyDown);
  // Space pans while it is held, so it plays or pauses only if it is let go without a pan.
  addEventListener("keyup", (event) => {
    if (event.key === " " && releasePanKey()) perform(COMMANDS.play);
  });
  addEventListener("blur", releasePanKey);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (document.querySelector("dialog[open]") || event.isComposing) return;
  const { target } = event;
  const key = nameOf(event);
  if (target instanceof HTMLInputElement && ["text", "number"].includes(target.type)) {
    if (key === "Escape") target.value = target.dataset.shown ?? "";
    // Leaving the field commits what was typed in it.
    if (["Enter", "Escape", "Ctrl+S"].includes(key)) focusCanvas();
    if (key !== "Ctrl+S") return;
  } else if (target instanceof Element && target.matches("button, input, select")) {
    const isSpaceOnSlider = key === "Space" && target.matches("[type=range]");
    if (CONTROL_KEYS.test(key) && !isSpaceOnSlider) return;
  }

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
 * As the table of commands spells it. A Mac's Command key counts as Ctrl.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // Windows reports AltGr, which some keyboards need for a bracket, as Ctrl and Alt.
  return (ctrlKey && !altKey) || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}
