// Which path the chosen marker belongs to, and why if it has none.

import { nearestOn } from "../canvas/picking.js";
import { commit } from "../editing/history.js";
import { withMarker } from "../model/levels.js";
import { roundedTo } from "../model/points.js";
import { chosenMarker, onUpdate, pathOf, state } from "../state.js";
import { isStray, ownersOf, survey, titleOf } from "../watch/survey.js";
import { byId, onEntry, setText, showOptions, showValue } from "./dom.js";

/** @import { Marker } from "../types.js" */

/** The list's entry for no path, or for several. */
const OTHER = "other";

export function setUpMarkerPanel() {
  const list = byId("marker-path", HTMLSelectElement);
  onEntry(list, (choice) => {
    const marker = chosenMarker();
    const path = pathOf(Number(choice));
    if (!marker || !path) return;
    const isThere = ownersOf(marker).includes(path);
    const at = isThere ? marker.at : roundedTo(nearestOn(path, marker.at), 0.01);
    commit(withMarker(state.level, marker.key, { at, paths: [path.key] }));
  });
  onUpdate(() => {
    const marker = chosenMarker();
    if (!marker) return;
    /** @type {[string, string][]} */
    const options = state.level.paths.map((path) => [String(path.key), titleOf(path)]);
    const paths = ownersOf(marker);
    if (paths.length !== 1) options.unshift([OTHER, paths.map(titleOf).join(", ") || "None"]);
    showOptions(list, options);
    showValue(list, paths.length === 1 ? String(paths[0].key) : OTHER);
    setText("marker-stray", isStray(marker) ? strayNote(marker) : "");
  });
}

/** @param {Marker} marker */
function strayNote(marker) {
  const reason = survey().markers.get(marker.key)?.reason;
  return reason
    ? `No ship tells of it: it ${reason}. Drag it onto a path, or choose one here.`
    : "";
}
