// What the library makes of each path: its spline, its figures and its ships' poses.

import { showProblem } from "../panels/notices.js";
import { LostServer, call, causeOf } from "../server.js";
import { areSame, chosenPath, isGround, state, update } from "../state.js";

/** @import { Frame, Marker, Path, Shape, Survey } from "../types.js" */

/**
 * A survey, and what it was asked about.
 * @typedef {object} Entry
 * @property {Survey} survey
 * @property {Shape} shape
 * @property {unknown[]} conditions
 * @property {Marker[] | null} markers
 * @property {number[]} windows
 */

/** The frames in a window of poses, as in `flight.rs`. */
const WINDOW = 60;
/** More waves than this would hide the paths. */
const MAX_FLYING = 24;
/** Few enough that a drag never waits long behind them. */
const BATCH = 8;
const RETRY_MS = 1000;

/** @type {Map<number, Entry>} */
const entries = new Map();
/** @type {string | undefined} */
let entriesRevision;
let isWaiting = false;

/** @param {Path} path */
function entryOf(path) {
  return entriesRevision === state.file?.revision ? entries.get(path.key) : undefined;
}

/**
 * The latest survey, which during a drag may be of the shape a moment ago.
 * @param {Path} path
 */
export const surveyOf = (path) => entryOf(path)?.survey;

/** @param {Path} path */
export const isSurveyed = (path) => entryOf(path)?.shape === path.shape;

/**
 * The shape to draw. Until the server answers, spline nodes keep the handles that they last had.
 * @param {Path} path
 * @returns {Shape}
 */
export function shownShape(path) {
  const known = surveyOf(path)?.shape;
  if (known && isSurveyed(path)) return known;
  if (known?.nodes.length !== path.shape.nodes.length) return path.shape;
  const nodes = path.shape.nodes.map((node, index) =>
    node.kind === "spline" ? { ...known.nodes[index], at: node.at, kind: node.kind } : node,
  );
  return { ...path.shape, nodes };
}

export function flyingPaths() {
  const chosen = chosenPath();
  const fliesOthers = !chosen || state.settings.fliesAll;
  const others = fliesOthers ? state.level.paths.filter((it) => it !== chosen && !it.hidden) : [];
  return [...(chosen ? [chosen] : []), ...others]
    .filter((it) => !isGround(it))
    .slice(0, MAX_FLYING);
}

/** @param {Path} path @param {number} frame @returns {Frame | undefined} */
export function posesOf(path, frame) {
  const entry = entryOf(path);
  return entry?.survey.windows[entry.windows.indexOf(frame - (frame % WINDOW))]?.[frame % WINDOW];
}

/**
 * Asks for whatever is out of date, the chosen path first, with one request at a time.
 * @param {number} frame
 * @param {number} duration After which the frame goes back to 0.
 */
export async function refreshSurveys(frame, duration) {
  if (isWaiting || !state.file) return;
  const { level, wave, file } = state;
  const conditions = [wave, level.screen];
  const first = frame - (frame % WINDOW);
  const windows = [first, first + WINDOW > duration ? 0 : first + WINDOW];
  const [chosen, flying] = [chosenPath(), new Set(flyingPaths())];

  /** @param {Path} path */
  const isStale = (path) => {
    const entry = entryOf(path);
    if (entry?.shape !== path.shape) return true;
    if (path === chosen && entry.markers !== level.markers) return true;
    if (path !== chosen && !flying.has(path)) return false;
    return !areSame(entry.conditions, conditions) || !areSame(entry.windows, windows);
  };
  const paths = chosen && isStale(chosen) ? [chosen] : level.paths.filter(isStale).slice(0, BATCH);
  if (paths.length === 0) return;
  const markers = paths[0] === chosen ? level.markers : null;
  const asked = paths.some((path) => path === chosen || flying.has(path)) ? windows : [];

  isWaiting = true;
  try {
    const surveys = await call("survey", {
      paths: paths.map(({ origin, shape }) => ({ origin, shape })),
      wave,
      screen: level.screen,
      windows: asked,
      markers: markers && markers.map((marker) => marker.at),
    });
    if (entriesRevision !== file.revision) entries.clear();
    entriesRevision = file.revision;
    paths.forEach(({ key, shape }, index) => {
      const [old, survey] = [entries.get(key), surveys[index]];
      // The same object as before tells the canvas that it need not draw the path again.
      if (old?.shape === shape) survey.shape = old.survey.shape;
      entries.set(key, { survey, shape, conditions, markers, windows: asked });
    });
  } catch (error) {
    if (!(error instanceof LostServer)) showProblem("survey", `Cannot fly: ${causeOf(error)}.`);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  isWaiting = false;
  update();
}
