// Keeping this tab's work and settings through a reload.

import { showNotice, showProblem } from "../panels/notices.js";
import { isUnsaved, onUpdate, state, update, whenChanged } from "../state.js";
import { announceLimits } from "./loading.js";
import { DISCARD } from "./polling.js";

const DELAY_MS = 300;
/** The address differs with each run of the program, so one run never gets another's draft. */
const KEY = location.pathname;

/** Gives what there was: nothing, the view and settings alone, or unsaved work too. */
export function restoreDraft() {
  const stored = sessionStorage.getItem(KEY);
  if (stored === null) return "nothing";
  update(JSON.parse(stored));
  if (state.file === null) return "settings";
  showNotice("draft", "Your unsaved changes are back.", [DISCARD]);
  announceLimits(state.file);
  return "work";
}

export function keepDraft() {
  let timer = 0;
  const inputs = () => [state.level, state.saved, state.view, state.wave, state.settings];
  onUpdate(
    whenChanged(inputs, () => {
      clearTimeout(timer);
      timer = setTimeout(store, DELAY_MS);
    }),
  );
  addEventListener("pagehide", store);
  // A draft lasts only as long as its tab.
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
}

function store() {
  const { view, wave, settings, file, disk, level, selection, tool, drawing } = state;
  const work = isUnsaved() ? { file, disk, level, selection, tool, drawing } : {};
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ view, wave, settings, ...work }));
  } catch {
    sessionStorage.removeItem(KEY);
    showProblem(
      "draft",
      "The browser has no room for a draft of this level. Save before you reload.",
    );
  }
}
