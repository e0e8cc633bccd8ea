// The lists of paths and markers.

import { COLORS, colorOf } from "../canvas/paint.js";
import { COMMANDS, perform } from "../editing/commands.js";
import { useTool } from "../editing/tools.js";
import { ofMarker, ofPath, onUpdate, state, update, whenChanged } from "../state.js";
import { isStray, ownersOf, survey, surveyOf, titleOf } from "../watch/survey.js";
import { byId, make, setText, syncRows } from "./dom.js";

/** @typedef {{ key: number, name: string, color: string, note: string, isChosen: boolean }} Row */

const FAILS = "fails";

export function setUpLists() {
  keepList("path-list", ofPath, () =>
    state.level.paths.map((path) => ({
      key: path.key,
      name: titleOf(path),
      color: colorOf(path),
      note: fails(path) ? FAILS : path.locked ? "locked" : path.hidden ? "hidden" : "",
      isChosen: path.key === state.selection.path,
    })),
  );
  keepList("marker-list", ofMarker, () =>
    state.level.markers.map((marker) => ({
      key: marker.key,
      name: marker.name || "Unnamed",
      color: isStray(marker) ? COLORS.faint : COLORS.marker,
      note: isStray(marker) ? "no path" : ownersOf(marker).map(titleOf).join(", "),
      isChosen: marker.key === state.selection.marker,
    })),
  );
}

/** @param {import("../types.js").Path} path */
function fails(path) {
  const { fault, mistake } = surveyOf(path) ?? {};
  return Boolean(fault || mistake || survey().ground?.faults.some(({ key }) => key === path.key));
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
