// Everything that a button or a key can do. The list of shortcuts is made from this table.

import { nearestOn } from "../canvas/picking.js";
import { fitView, zoomBy } from "../canvas/view.js";
import { save } from "../file/saving.js";
import {
  markersOf,
  withMarker,
  withNewMarker,
  withNewPath,
  withSameCurve,
  withoutMarker,
} from "../model/levels.js";
import { distance, plus, times } from "../model/points.js";
import { allNodes, closedOrOpened, moved, reversed } from "../model/shapes.js";
import { byId } from "../panels/dom.js";
import {
  NOTHING,
  canEdit,
  chosenItem,
  chosenMarker,
  chosenPath,
  isEditable,
  ofMarker,
  ofPath,
  pathOf,
  state,
  update,
} from "../state.js";
import { currentFrame, showFrame } from "../watch/playback.js";
import { freePathName, isGround, isStray, nameOf } from "../watch/survey.js";
import { canRedo, canUndo, commit, redo, undo } from "./history.js";
import { makeWave, relabel } from "./labels.js";
import { deleteNodes, deletePath, nudgeNodes, reshape, setKind } from "./nodes.js";
import { inTurn } from "./queue.js";
import { useTool } from "./tools.js";

/** @import { Marker, NodeKind, Path, Point } from "../types.js" */
/** @import { Tool } from "../state.js" */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys The first is the one that is listed.
 * @property {() => unknown} run
 * @property {() => boolean} [isEnabled]
 * @property {() => boolean} [isOn]
 */

/** How far a copy is put from its original. */
const COPY_OFFSET = { x: 8, y: 8 };

const canEditPath = () => canEdit(chosenPath());
const canEditChosen = () => canEdit(chosenItem());
const hasPath = () => chosenPath() !== undefined;

/** @param {(path: Path) => unknown} act */
const onPath = (act) => () => {
  const path = chosenPath();
  return path && act(path);
};

/** @param {Tool} name @param {string} label @param {string} key @returns {Command} */
const tool = (name, label, key) => ({
  label,
  keys: [key],
  run: () => useTool(name),
  isEnabled: () => name === "select" || name === "body" || isEditable(),
  isOn: () => state.tool === name,
});

/** @param {NodeKind} name @param {string} label @param {string} key @returns {Command} */
const kind = (name, label, key) => ({
  label,
  keys: [key],
  run: onPath((path) => setKind(path, name)),
  isEnabled: canEditPath,
  isOn: () =>
    state.selection.nodes.every((index) => chosenPath()?.shape.nodes[index]?.kind === name),
});

/** @type {Record<string, Record<string, Command>>} */
export const COMMAND_GROUPS = {
  Tools: {
    select: tool("select", "Select", "V"),
    draw: tool("draw", "Draw a path", "P"),
    marker: tool("marker", "Place a marker", "M"),
    ground: tool("ground", "Draw ground", "G"),
    body: tool("body", "Drop a body on the ground", "B"),
    finish: { label: "Finish the path", keys: ["Enter"], run: () => useTool("select") },
    escape: { label: "Cancel, or choose nothing", keys: ["Escape"], run: backOut },
  },
  File: {
    save: { label: "Save", keys: ["Ctrl+S"], run: save, isEnabled: isEditable },
    undo: { label: "Undo", keys: ["Ctrl+Z"], run: undo, isEnabled: canUndo },
    redo: { label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], run: redo, isEnabled: canRedo },
    help: {
      label: "Shortcuts",
      keys: ["?"],
      run: () => byId("help", HTMLDialogElement).showModal(),
    },
  },
  Paths: {
    rename: { label: "Rename", keys: ["F2"], run: rename, isEnabled: canEditChosen },
    duplicate: {
      label: "Duplicate",
      keys: ["Ctrl+D"],
      run: duplicate,
      isEnabled: () => isEditable() && chosenItem() !== undefined,
    },
    reverse: {
      label: "Reverse",
      keys: ["R"],
      run: onPath(reverse),
      isEnabled: canEditPath,
    },
    close: {
      label: "Close or open",
      keys: ["C"],
      run: onPath(closeOrOpen),
      isEnabled: () => canEditPath() && (chosenPath()?.shape.nodes.length ?? 0) > 1,
      isOn: () => chosenPath()?.shape.closed === true,
    },
    delete: {
      label: "Delete",
      keys: ["Delete", "Backspace"],
      run: deleteChosen,
      isEnabled: canEditChosen,
    },
    deletePath: {
      label: "Delete the path",
      keys: [],
      run: onPath(deletePath),
      isEnabled: canEditPath,
    },
    makeWave: {
      label: "Make it a wave",
      keys: ["W"],
      run: onPath(makeWave),
      isEnabled: () => canEditPath() && !onPath(isGround)(),
    },
    asRoute: {
      label: "Fly ships along it",
      keys: [],
      run: onPath((path) => isGround(path) && makeRoute(path)),
      isEnabled: canEditPath,
      isOn: () => !onPath(isGround)(),
    },
    asGround: {
      label: "Make it ground, by giving it the ground's name",
      keys: [],
      run: onPath((path) => !isGround(path) && makeGround(path)),
      isEnabled: canEditPath,
      isOn: () => onPath(isGround)() === true,
    },
  },
  Points: {
    selectAll: {
      label: "Choose all points",
      keys: ["Ctrl+A"],
      run: onPath((path) => update({ selection: ofPath(path.key, allNodes(path.shape)) })),
      isEnabled: hasPath,
    },
    previousNode: {
      label: "Previous point",
      keys: ["["],
      run: onPath((path) => stepNode(path, -1)),
    },
    nextNode: { label: "Next point", keys: ["]"], run: onPath((path) => stepNode(path, 1)) },
    spline: kind("spline", "Make a spline point", "1"),
    smooth: kind("smooth", "Make smooth", "2"),
    corner: kind("corner", "Make a corner", "3"),
  },
  Watching: {
    play: {
      label: "Play or pause",
      keys: ["Space"],
      run: () => update({ isPlaying: !state.isPlaying }),
    },
    stepBack: { label: "Back a frame", keys: [","], run: () => showFrame(currentFrame() - 1) },
    stepOn: { label: "On a frame", keys: ["."], run: () => showFrame(currentFrame() + 1) },
    rewind: { label: "First frame", keys: ["Home"], run: () => showFrame(0) },
    endLoop: {
      label: "Stop looping a stretch",
      keys: ["L"],
      run: () => update({ loop: null }),
      isEnabled: () => state.loop !== null,
    },
    zoomIn: { label: "Zoom in", keys: ["+", "="], run: () => zoomBy(Math.SQRT2) },
    zoomOut: { label: "Zoom out", keys: ["-"], run: () => zoomBy(Math.SQRT1_2) },
    fit: { label: "Fit everything", keys: ["F", "0"], run: fitView },
  },
};

/** @type {Record<string, Command>} */
export const COMMANDS = Object.assign({}, ...Object.values(COMMAND_GROUPS));

/** @param {Command} command */
export function perform(command) {
  // At once, since a save may wait its turn behind a call that the program is slow to answer.
  if (command === COMMANDS.save && isEditable()) update({ isSaving: true });
  inTurn(() => (command.isEnabled?.() ?? true) && command.run());
}

/**
 * Moves the chosen marker, points or path by a number of pixels, or of tiles when snapping to them.
 * @param {Point} steps
 */
export function nudge(steps) {
  inTurn(() => {
    if (!canEditChosen()) return;
    const by = times(steps, state.settings.snap === "tiles" ? state.settings.tile : 1);
    const marker = chosenMarker();
    if (!marker) return onPath((path) => nudgeNodes(path, by))();
    const level = withMarker(state.level, marker.key, { at: plus(marker.at, by) });
    commit(level, { gesture: state.selection });
  });
}

function backOut() {
  const { path, nodes } = state.selection;
  if (state.tool !== "select") useTool("select");
  else
    update({ selection: path !== null && nodes.length > 0 ? ofPath(path) : NOTHING, ship: null });
}

function rename() {
  const field = byId(hasPath() ? "path-name" : "marker-name", HTMLInputElement);
  field.focus();
  field.select();
}

function duplicate() {
  useTool("select");
  const [path, marker] = [chosenPath(), chosenMarker()];
  if (path) {
    const shape = moved(path.shape, allNodes(path.shape), COPY_OFFSET);
    const name = isGround(path) ? path.name : freePathName(nameOf(path) || "path");
    const [withCopy, key] = withNewPath(state.level, { ...path, name, shape });
    const level = markersOf(state.level, path.key)
      .filter((it) => !isStray(it))
      .map((it) => ({ ...it, at: plus(it.at, COPY_OFFSET), paths: [key] }))
      .reduce((level, copy) => withNewMarker(level, copy)[0], withCopy);
    commit(level, { selection: ofPath(key) });
  } else if (marker) {
    const [level, key] = withNewMarker(state.level, { ...marker, at: placeForCopy(marker) });
    commit(level, { selection: ofMarker(key) });
  }
}

/**
 * A little way off, but still on its path.
 * @param {Marker} marker
 */
function placeForCopy({ at, paths }) {
  const path = pathOf(paths[0]);
  const places = [1, -1].map((way) => plus(at, times(COPY_OFFSET, way)));
  const onPath = path ? places.map((place) => nearestOn(path, place)) : places;
  return distance(onPath[0], at) >= distance(onPath[1], at) - 1 ? onPath[0] : onPath[1];
}

/** @param {Path} path */
function makeGround(path) {
  return relabel(path, () => ({ name: state.settings.groundName, routeName: path.name }));
}

/** @param {Path} path */
function makeRoute(path) {
  if (path.name !== state.settings.groundName) {
    throw new Error("it is ground by its layer or its id, which only your drawing program changes");
  }
  return relabel(path, () => ({ name: freePathName(path.routeName || "path-1") }));
}

/** @param {Path} path */
function reverse({ key, shape }) {
  commit(withSameCurve(state.level, key, reversed(shape)), { selection: ofPath(key) });
  useTool("select");
}

/** @param {Path} path */
function closeOrOpen(path) {
  const settled = reshape(path.key, closedOrOpened(path.shape), { selection: ofPath(path.key) });
  useTool("select");
  return settled;
}

function deleteChosen() {
  const marker = chosenMarker();
  if (!marker) return onPath(deleteNodes)();
  commit(withoutMarker(state.level, marker.key), { selection: NOTHING });
}

/** @param {Path} path @param {1 | -1} way */
function stepNode(path, way) {
  const count = path.shape.nodes.length;
  const from = state.selection.nodes[0] ?? (way === 1 ? -1 : 0);
  update({ selection: ofPath(path.key, [(from + way + count) % count]) });
}
