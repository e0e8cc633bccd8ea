// Everything that the page shows, and a way to hear when it changes.

/** @import { Drop, Item, Level, OpenedFile, Point, Size } from "./types.js" */

/** @typedef {{ path: number | null, nodes: number[], marker: number | null }} Selection */
/** @typedef {"select" | "draw" | "marker" | "ground" | "body"} Tool */

/** @type {Selection} */
export const NOTHING = { path: null, nodes: [], marker: null };

export const state = {
  /** The file as it was opened. The level's origins refer to it, even after a save. */
  file: /** @type {OpenedFile | null} */ (null),
  /** The revision that this page last read or wrote, which a save may replace without asking. */
  disk: "",
  level: /** @type {Level} */ ({ paths: [], markers: [], screen: { width: 240, height: 160 } }),
  /** The level that is on disk, if this page has it. */
  saved: /** @type {Level | null} */ (null),
  /** Whether the file has since gone, or become unreadable. */
  isDiskBehind: false,
  isSaving: false,
  selection: NOTHING,
  /** The ship whose position is shown. */
  ship: /** @type {{ path: number, rank: number, isTwin: boolean } | null} */ (null),
  /** The first and last frame of the stretch that is played over and over. */
  loop: /** @type {[number, number] | null} */ (null),
  /** Where a body was let go, to ride the ground. */
  drop: /** @type {Drop | null} */ (null),
  tool: /** @type {Tool} */ ("select"),
  /** The end of the chosen path that a click adds to, while one is being drawn. */
  drawing: /** @type {"start" | "end" | null} */ (null),
  isDragging: false,
  pointer: /** @type {Point | null} */ (null),
  /** The key of the path under the pointer. */
  hovered: /** @type {number | null} */ (null),
  marquee: /** @type {[Point, Point] | null} */ (null),
  /** The level's point in the middle of the canvas, and CSS pixels to one of the level's. */
  view: { centre: { x: 120, y: 80 }, zoom: 3 },
  backdrop: /** @type {ImageBitmap | null} */ (null),
  isPlaying: !matchMedia("(prefers-reduced-motion: reduce)").matches,
  settings: {
    snap: "pixels",
    tile: 8,
    showsDots: true,
    backdropOpacity: 0.6,
    language: "rust",
    /** The screen for a file that is only watched, and so cannot hold it. */
    watchedScreen: /** @type {Size | null} */ (null),
    /** What the game passes to `include_ground!`. */
    groundName: "ground",
    gravity: 0.125,
    push: 0,
    showsMesh: true,
  },
};

/** While something is dragged, panels wait this long between updates, so that the canvas need not. */
const PANEL_DELAY_MS = 150;

/** @type {(() => void)[]} */
const urgentListeners = [];
/** @type {(() => void)[]} */
const listeners = [];
let isAnnouncing = false;
let panelTimer = 0;

/**
 * Listeners hear of it once, after the code that is now running.
 * @param {Partial<typeof state>} [changes]
 */
export function update(changes) {
  Object.assign(state, changes);
  if (isAnnouncing) return;
  isAnnouncing = true;
  queueMicrotask(() => {
    isAnnouncing = false;
    for (const listener of urgentListeners) listener();
    if (state.isDragging) panelTimer ||= setTimeout(tellPanels, PANEL_DELAY_MS);
    else tellPanels();
  });
}

function tellPanels() {
  clearTimeout(panelTimer);
  panelTimer = 0;
  for (const listener of listeners) listener();
}

/** @param {Partial<typeof state.settings>} changes */
export function configure(changes) {
  update({ settings: { ...state.settings, ...changes } });
}

/** @param {() => void} listener */
export function onUpdate(listener) {
  listeners.push(listener);
}

/**
 * For what must keep up with a drag.
 * @param {() => void} listener
 */
export function onEveryUpdate(listener) {
  urgentListeners.push(listener);
}

/**
 * Gives a function that does the work only if one of its inputs differs from the last time.
 * @param {() => unknown[]} inputs
 * @param {() => void} work
 */
export function whenChanged(inputs, work) {
  /** @type {unknown[] | undefined} */
  let last;
  return () => {
    const now = inputs();
    if (last && areSame(last, now)) return;
    last = now;
    work();
  };
}

/** @param {unknown[]} one @param {unknown[]} other */
export function areSame(one, other) {
  return one.length === other.length && one.every((value, index) => value === other[index]);
}

/** @param {number | null | undefined} key */
export function pathOf(key) {
  return state.level.paths.find((path) => path.key === key);
}

export const chosenPath = () => pathOf(state.selection.path);

export function chosenMarker() {
  return state.level.markers.find((marker) => marker.key === state.selection.marker);
}

export const chosenItem = () => chosenPath() ?? chosenMarker();

export function isEditable() {
  return state.file !== null && state.file.watchOnly === null;
}

/** @param {Item | undefined} item */
export function canEdit(item) {
  return item !== undefined && item.locked === null && isEditable();
}

export function isUnsaved() {
  return isEditable() && state.level !== state.saved;
}

/** @param {number} path @param {number[]} [nodes] @returns {Selection} */
export function ofPath(path, nodes = []) {
  return { path, nodes, marker: null };
}

/** @param {number} marker @returns {Selection} */
export function ofMarker(marker) {
  return { ...NOTHING, marker };
}
