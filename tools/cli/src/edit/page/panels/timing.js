// The controls for the stage's and the ground's properties. The page's HTML says which each one sets.

import { setEnding, setValue } from "../editing/labels.js";
import { inTurn } from "../editing/queue.js";
import { areSpeltAlike, valueOf } from "../model/properties.js";
import { chosenItem, chosenPath, onUpdate, state } from "../state.js";
import { isGround, survey, surveyOf, titleOf } from "../watch/survey.js";
import { byId, onEntry, setShown, setText, showOptions, showValue } from "./dom.js";

/** @import { Path } from "../types.js" */

const MODES = [
  ["", "Finish"],
  ["extend", "Extend: fly on"],
  ["loop", "Loop"],
  ["repeat", "Repeat from its end"],
  ["ping-pong", "Ping-pong"],
];
/** Marks an ending in the list as a path's key, and not a mode. */
const THEN = "then ";

export function setUpTiming() {
  for (const field of document.querySelectorAll("input[data-meaning], select[data-meaning]")) {
    if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) bind(field);
  }
  const ending = byId("path-ending", HTMLSelectElement);
  onEntry(ending, (choice) => {
    const path = chosenPath();
    const then = choice.startsWith(THEN) ? Number(choice.slice(THEN.length)) : null;
    return path && inTurn(() => setEnding(path, { then, mode: then === null ? choice : "" }));
  });
  onUpdate(() => {
    const path = chosenPath();
    if (!path) return;
    showEnding(ending, path);
    showRole(path);
    setShown("solid-above", !path.shape.closed);
    setShown("solid-outside", path.shape.closed);
    const bridge = valueOf(path, "bridge");
    setShown(
      "strength-row",
      areSpeltAlike(bridge, "catmull-rom") || valueOf(path, "strength") !== "",
    );
    setShown("trim-row", bridge !== "" || valueOf(path, "trim") !== "");
  });
}

/**
 * Whether the chosen item's panel has a control for a property.
 * @param {string | null} meaning
 */
export function hasControl(meaning) {
  const path = chosenPath();
  const panel = !path ? "marker-panel" : isGround(path) ? "ground-panel" : "flight-panel";
  return byId(panel, HTMLElement).querySelector(`[data-meaning~="${meaning}"]`) !== null;
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function bind(field) {
  const meaning = field.dataset.meaning ?? "";
  onEntry(field, (text) => {
    const item = chosenItem();
    return item && inTurn(() => setValue(item, meaning, text.trim()));
  });
  onUpdate(() => {
    const value = valueOf(chosenItem(), meaning);
    showValue(field, field instanceof HTMLSelectElement ? optionFor(field, value) : value);
  });
}

/** @param {HTMLSelectElement} list @param {string} value */
function optionFor(list, value) {
  return [...list.options].find((option) => areSpeltAlike(option.value, value))?.value ?? value;
}

/** @param {HTMLSelectElement} list @param {Path} path */
function showEnding(list, path) {
  const sequels = state.level.paths.filter((it) => it !== path && !isGround(it));
  const options = [...MODES, ...sequels.map((it) => [THEN + it.key, `Then ${titleOf(it)}`])];
  showOptions(list, /** @type {[string, string][]} */ (options));
  // A `then` that names no path leaves the list blank, so that any choice replaces it.
  const written = valueOf(path, "then") || valueOf(path, "mode").replace(/^once$/i, "");
  showValue(list, path.then === null ? optionFor(list, written) : THEN + path.then);
}

/** @param {Path} path */
function showRole(path) {
  const isWave = valueOf(path, "start") !== "";
  setShown("make-wave", !isWave);
  setText("path-role", isWave ? "" : roleOf(path));
}

/** @param {Path} path */
function roleOf(path) {
  const { flight, mistake } = surveyOf(path) ?? {};
  const leads = [...survey().paths.values()].filter(({ of }) => of.then === path.key);
  if (leads.length > 0) {
    const names = leads.map(({ of }) => titleOf(of)).join(", ");
    return `Flown after ${names}, from where that ends. The hollow ship is only a preview.`;
  }
  if (flight)
    return "It has no start, so only your code launches it. The hollow ship is a preview.";
  return mistake
    ? ""
    : "No timing yet, so the stage does not fly it. The hollow ship is a preview.";
}
