// Changing tools, and ending the path that is being drawn.

import { hasLength } from "../model/shapes.js";
import { chosenPath, ofPath, state, update } from "../state.js";
import { deletePath } from "./nodes.js";

/** @import { Tool } from "../state.js" */

/** @param {Tool} tool */
export function useTool(tool) {
  endPath();
  update({ tool });
}

/** A single point is not a path, and could not be saved. */
function endPath() {
  const path = chosenPath();
  if (state.drawing && path) {
    if (!hasLength(path.shape)) deletePath(path);
    else update({ selection: ofPath(path.key) });
  }
  update({ drawing: null });
}
