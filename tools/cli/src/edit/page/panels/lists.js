// The lists of paths and markers.

import { COLORS, colorOf } from "../canvas/paint.js";
import { COMMANDS, perform } from "../editing/commands.js";
import { useTool } from "../editing/tools.js";
import { isGround, ofMarker, ofPath, onUpdate, state, update, whenChanged } from "../state.js";
import { surveyOf } from "../watch/surveys.js";
import { byId, make, setText, syncRows } from "./dom.js";

/** @typedef {{ key: number, name: string, color: string, note: string, isChosen: boolean }} Row */

const FAILS = "fails";

export function setUpLists() {
  keepList("path-list", ofPath, () =>
    state.level.paths.map((path, index) => ({
      key: path.key,
      name: path.name || `Unnamed ${(path.origin ?? index) + 1}`,
      color: colorOf(path, isGround(path)),
      note: surveyOf(path)?.fault ? FAILS : path.locked ? "locked" : path.hidden ? "hidden" : "",
      isChosen: path.key === state.selection.path,
    })),
  );
  keepList("marker-list", ofMarker, () =>
    state.level.markers.map((marker) => ({
      key: marker.key,
      name: marker.name || "Unnamed",
      color: COLORS.marker,
      note: marker.locked ? "locked" : "",
      isChosen: marker.key === state.selection.marker,
    })),
  );
}

/**
 * @param {string} id
 * @param {(key: number) => import("../state.js").Selection} selectionOf
 * @param {() => Row[]} rows
 */
function keepList(id, selectionOf, rows) {
  const makeRow = () => {
    const button = make("button", {}, make("i"), make("span"), make("small"));
    button.addEventListener("click", () => {
      useTool("select");
      update({ selection: selectionOf(Number(button.value)) });
    });
    button.addEventListener("dblclick", () => perform(COMMANDS.rename));
    return button;
  };
  const inputs = () => rows().flatMap(Object.values);
  onUpdate(whenChanged(inputs, () => syncRows(byId(id, HTMLElement), rows(), makeRow, fillRow)));
}

/** @param {HTMLElement} button @param {Row} row */
function fillRow(button, { key, name, color, note, isChosen }) {
  const [swatch, title, small] = /** @type {HTMLElement[]} */ ([...button.children]);
  if (isChosen && button.ariaPressed !== "true") button.scrollIntoView({ block: "nearest" });
  Object.assign(button, { value: key, ariaPressed: String(isChosen) });
  swatch.style.background = color;
  setText(title, name);
  setText(small, note);
  small.classList.toggle("fault", note === FAILS);
}
