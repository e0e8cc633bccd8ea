// The fields of the chosen path, point or marker.

import { commit } from "../editing/history.js";
import { rename } from "../editing/labels.js";
import { changeShape, settleMarkers } from "../editing/nodes.js";
import { inTurn } from "../editing/queue.js";
import { withMarker } from "../model/levels.js";
import { withHandle, withNodes } from "../model/shapes.js";
import { canEdit, chosenItem, chosenMarker, chosenPath, onUpdate, state } from "../state.js";
import { isGround, nameOf, shownShape } from "../watch/survey.js";
import { setShown, setText } from "./dom.js";
import { bindNumber, bindText } from "./fields.js";

/** @import { PathNode, Point } from "../types.js" */

export function setUpInspector() {
  const pathName = () => {
    const path = chosenPath();
    return path && nameOf(path);
  };
  bindText("path-name", pathName, renameChosen);
  bindText("marker-name", () => chosenMarker()?.name, renameChosen);
  for (const axis of /** @type {const} */ (["x", "y"])) {
    bindNumber(
      `marker-${axis}`,
      () => chosenMarker()?.at[axis],
      (value) => moveMarker({ [axis]: value }),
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
  setShown("item-panel", chosenItem() !== undefined);
  setShown("flight-panel", path !== undefined && !isGround(path));
  setShown("ground-panel", path !== undefined && isGround(path));
  setShown("node-panel", nodes.length > 0);
  setShown("node-at", node !== undefined);
  setShown("node-handles", node !== undefined && node.kind !== "spline");
  setText("node-title", node ? `Point ${nodes[0]}` : `${nodes.length} points`);
  setText("path-note", path?.locked ? `Locked. ${path.locked}` : (path?.caution ?? ""));
  setText("marker-lock", marker?.locked ? `Locked. ${marker.locked}` : "");
  for (const fields of document.querySelectorAll("aside .edits")) {
    fields.toggleAttribute("disabled", !canEdit(chosenItem()));
  }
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
  changeShape(path.key, shape);
  inTurn(settleMarkers);
}

/** @param {Partial<Point>} to */
function moveMarker(to) {
  const marker = chosenMarker();
  if (marker) commit(withMarker(state.level, marker.key, { at: { ...marker.at, ...to } }));
}

/** @param {string} name */
function renameChosen(name) {
  const item = chosenItem();
  return item && inTurn(() => rename(item, name));
}
