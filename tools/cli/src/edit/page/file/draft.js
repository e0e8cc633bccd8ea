// Keeping this tab's work and settings through a reload.

import { isBusy } from "../editing/queue.js";
import { isBeingTyped } from "../panels/dom.js";
import { showNotice, showProblem, withdraw } from "../panels/notices.js";
import { isUnsaved, onUpdate, state, update, whenChanged } from "../state.js";
import { DISCARD, announceLimits } from "./loading.js";

/** @typedef {ReturnType<typeof currentDraft>} Draft */

const DELAY_MS = 300;
/** The address differs with each run of the program, so one run never gets another's draft. */
const KEY = location.pathname;

/** The level as it came back, for as long as a notice offers to discard it. */
let restored = /** @type {object | null} */ (null);

export function currentDraft() {
  const { view, settings, loop, drop, file, disk, level, selection, tool, drawing } = state;
  const typing = typedFields().map(({ id, value }) => ({ id, text: value }));
  return {
    looks: { view, settings, loop, drop },
    work: isUnsaved() || typing.length > 0 ? { file, disk, level, selection, tool, drawing } : null,
    isSaved: !isUnsaved(),
    typing,
  };
}

/** @returns {Draft | null} */
export const storedDraft = () => JSON.parse(sessionStorage.getItem(KEY) ?? "null");

/** @param {Draft} draft */
export function restoreDraft({ looks, work, isSaved, typing }) {
  update(looks);
  if (!work?.file) return;
  update({ ...work, saved: isSaved ? work.level : state.saved });
  announceLimits(work.file);
  if (!isSaved) showNotice("draft", "Your unsaved changes are back.", [DISCARD]);
  restored = work.level;
  // After the panels have been filled in.
  queueMicrotask(() => enter(typing));
}

export function keepDraft() {
  let timer = 0;
  const inputs = () => [state.level, state.saved, state.view, state.settings];
  onUpdate(
    whenChanged(inputs, () => {
      if (state.level !== restored || !isUnsaved()) withdraw("draft");
      clearTimeout(timer);
      timer = setTimeout(() => state.isDragging || store(), DELAY_MS);
    }),
  );
  addEventListener("pagehide", store);
  // A draft lasts only as long as its tab.
  addEventListener("beforeunload", (event) => {
    if (isUnsaved() || state.isDiskBehind || isBusy() || typedFields().length > 0)
      event.preventDefault();
  });
}

function store() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(currentDraft()));
    withdraw("room");
  } catch {
    sessionStorage.removeItem(KEY);
    showProblem("room", "The browser has no room for a draft this large. Save before you reload.");
  }
}

/** The fields that have text which is not yet in the level. */
function typedFields() {
  const fields = document.querySelectorAll("aside input");
  return [...fields].filter((it) => it instanceof HTMLInputElement).filter(isBeingTyped);
}

/**
 * Fills every field before it leaves any, since a new property takes two.
 * @param {Draft["typing"]} typing
 */
function enter(typing) {
  const fields = typing.flatMap(({ id, text }) => {
    const field = document.getElementById(id);
    return field instanceof HTMLInputElement ? [Object.assign(field, { value: text })] : [];
  });
  for (const field of fields) {
    for (const type of ["change", "focusout"])
      field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}
