// The fields of the chosen path, point or marker.

import { commit } from "../editing/history.js";
import { carryMarkers } from "../editing/nodes.js";
import { inTurn } from "../editing/queue.js";
import { relabelled, withMarker, withShape } from "../model/levels.js";
import { withHandle, withNodes } from "../model/shapes.js";
import {
  canEdit,
  chosenMarker,
  chosenPath,
  configure,
  isGround,
  onUpdate,
  state,
} from "../state.js";
import { shownShape } from "../watch/surveys.js";
import { byId, setShown, setText } from "./dom.js";
import { bindNumber, bindText } from "./fields.js";

/** @import { Marker, PathNode } from "../types.js" */

export function setUpInspector() {
  bindText("path-name", () => chosenPath()?.name, renamePath);
  bindText(
    "marker-name",
    () => chosenMarker()?.name,
    (name) => changeMarker(() => ({ name })),
  );
  for (const axis of /** @type {const} */ (["x", "y"])) {
    bindNumber(
      `marker-${axis}`,
      () => chosenMarker()?.at[axis],
      (value) => changeMarker(({ at }) => ({ at: { ...at, [axis]: value } })),
    );
    bindNumber(
      `at-${axis}`,
      () => chosenNode()?.at[axis],
      (value) => changeNode((node) => ({ ...node, at: { ...node.at, [axis]: value } })),
    );
    for (const side of /** @type {const} */ (["before", "after"])) {
      bindNumber(
        `${side}-${axis}`,
        () => chosenNode()?.[side][axis],
        (value) =>
          changeNode((node) => withHandle(node, side, { ...node[side], [axis]: value }, false)),
      );
    }
  }
  onUpdate(showPanels);
}

function showPanels() {
  const [path, marker, node] = [chosenPath(), chosenMarker(), chosenNode()];
  const { nodes } = state.selection;
  setShown("overview", !path && !marker);
  setShown("marker-panel", marker !== undefined);
  setShown("path-panel", path !== undefined);
  setShown("node-panel", nodes.length > 0);
  setShown("node-at", node !== undefined);
  setShown("node-handles", node !== undefined && node.kind !== "spline");
  setText("node-title", node ? `Point ${nodes[0]}` : `${nodes.length} points`);
  setText("path-note", path?.locked ? `Locked. ${path.locked}` : (path?.caution ?? ""));
  setText("marker-lock", marker?.locked ? `Locked. ${marker.locked}` : "");
  for (const id of ["path-name", "node-fields", "properties", "property-add"]) {
    byId(id, HTMLElement).toggleAttribute("disabled", !canEdit(path));
  }
  byId("marker-fields", HTMLElement).toggleAttribute("disabled", !canEdit(marker));
}

/** The chosen node, if there is just one. */
function chosenNode() {
  const [path, { nodes }] = [chosenPath(), state.selection];
  return path && nodes.length === 1 ? shownShape(path).nodes.at(nodes[0]) : undefined;
}

/** @param {(node: PathNode) => PathNode} change */
function changeNode(change) {
  const [path, node] = [chosenPath(), chosenNode()];
  if (!path || !node) return;
  const shape = withNodes(path.shape, state.selection.nodes, () => change(node));
  commit(withShape(state.level, path.key, shape));
  inTurn(() => carryMarkers(path.key, path.shape, shape));
}

/** @param {(marker: Marker) => Partial<Marker>} change */
function changeMarker(change) {
  const marker = chosenMarker();
  if (marker) commit(withMarker(state.level, marker.key, change(marker)));
}

/** @param {string} name */
function renamePath(name) {
  const path = chosenPath();
  if (!path) return;
  const level = relabelled(state.level, path, { name });
  // Ground that is all one path stays ground under its new name.
  if (isGround(path) && !level.paths.some(isGround)) configure({ groundName: name });
  commit(level);
}
