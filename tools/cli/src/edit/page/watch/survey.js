// What the importer and the library make of the level, as it would be saved. `following.js` keeps it fresh.

import { freeName } from "../model/levels.js";
import { call } from "../server.js";
import { chosenMarker, pathOf, state } from "../state.js";

/** @import { SurveyRequest } from "../server.js" */
/** @import { Facts, Level, Marker, MarkerSurvey, Path, PathSurvey, Shape } from "../types.js" */

const empty = () => ({
  /** Keys mean nothing in another version of the file. */
  revision: state.file?.revision,
  /** Each with what it was asked about, which during a drag is the path a moment ago. */
  paths: /** @type {Map<number, PathSurvey & { of: Path }>} */ (new Map()),
  markers: /** @type {Map<number, MarkerSurvey & { of: Marker }>} */ (new Map()),
  details: /** @type {Facts["details"]} */ (null),
  ground: /** @type {Facts["ground"]} */ (null),
  peak: /** @type {Facts["peak"]} */ (null),
  mistakes: /** @type {string[]} */ ([]),
  warnings: /** @type {string[]} */ ([]),
});

let latest = empty();

export function survey() {
  if (latest.revision !== state.file?.revision) latest = empty();
  return latest;
}

/** @param {Partial<SurveyRequest>} parts @returns {SurveyRequest} */
export function surveyRequest(parts) {
  const { level, drop, settings } = state;
  const { groundName: ground, gravity, push } = settings;
  const body = drop && { ...drop, gravity, push };
  const chosen = watchedKey();
  return { level, ground, chosen, around: null, wantsFacts: false, windows: [], body, ...parts };
}

/** The chosen path, or the chosen marker's. */
export const watchedKey = () => state.selection.path ?? chosenMarker()?.paths[0] ?? null;

/** @param {SurveyRequest} request @param {Facts} facts */
export function takeFacts({ level, around }, facts) {
  const old = survey();
  const paths = new Map(around ? old.paths : []);
  const asked = new Map(level.paths.map((path) => [path.key, path]));
  for (const found of facts.paths) {
    const [of, before] = [/** @type {Path} */ (asked.get(found.key)), old.paths.get(found.key)];
    // The same object as before tells the canvas that it need not draw the path again.
    const shape = before?.of.shape === of.shape ? before.shape : (found.shape ?? of.shape);
    paths.set(found.key, { ...found, of, shape });
  }
  const markers = new Map(
    facts.markers.map((found, index) => [found.key, { ...found, of: level.markers[index] }]),
  );
  const ofWhole = around ? { ...old, ground: facts.ground ?? old.ground } : facts;
  latest = { ...ofWhole, revision: old.revision, paths, markers, details: facts.details };
}

/**
 * What is wrong with some paths' timing in a level, by their keys, and with the stage as a whole;
 * and the paths of each marker, by its key.
 * @param {Level} level @param {number[]} around
 */
export async function tryLevel(level, around) {
  const request = surveyRequest({ level, around, chosen: null, body: null, wantsFacts: true });
  const { paths = [], markers = [], mistakes = [] } = (await call("survey", request)).facts ?? {};
  const all = [...paths, { key: null, mistake: mistakes.at(0) }];
  return {
    mistakes: new Map(all.flatMap(({ key, mistake }) => (mistake ? [[key, mistake]] : []))),
    owners: new Map(markers.map(({ key, paths }) => [key, paths])),
  };
}

/** @param {Path} path */
export const surveyOf = (path) => survey().paths.get(path.key);

/** @param {Path} path */
export function detailsOf(path) {
  const { details } = survey();
  return details?.key === path.key ? details : undefined;
}

/**
 * The name that the file will give it.
 * @param {Path} path
 */
export function nameOf(path) {
  const known = surveyOf(path);
  return known?.of.name === path.name ? known.name : path.name;
}

/** @param {string} wanted */
export function freePathName(wanted) {
  return freeName(
    wanted,
    state.level.paths.map((path) => ({ name: nameOf(path) })),
  );
}

/** @param {Path} path */
export function titleOf(path) {
  return nameOf(path) || `Unnamed ${surveyOf(path)?.number ?? ""}`.trim();
}

/** @param {Path} path */
export function isGround(path) {
  const known = surveyOf(path);
  return known?.of.name === path.name ? known.isGround : path.name === state.settings.groundName;
}

/**
 * The shape to draw. Until the server answers, spline nodes keep the handles that they last had.
 * @param {Path} path
 * @returns {Shape}
 */
export function shownShape(path) {
  const { of, shape: known } = surveyOf(path) ?? {};
  if (known && of?.shape === path.shape) return known;
  if (known?.nodes.length !== path.shape.nodes.length) return path.shape;
  const nodes = path.shape.nodes.map((node, index) =>
    node.kind === "spline" ? { ...known.nodes[index], at: node.at, kind: node.kind } : node,
  );
  return { ...path.shape, nodes };
}

/**
 * Where a marker is, even while its path is being dragged.
 * @param {Marker} marker
 */
export function placeOf(marker) {
  const known = survey().markers.get(marker.key);
  return marker.was && known?.of === marker ? known.at : marker.at;
}

/**
 * The paths that tell of it in the game.
 * @param {Marker} marker
 */
export function ownersOf(marker) {
  const keys = survey().markers.get(marker.key)?.paths ?? marker.paths;
  return keys.flatMap((key) => pathOf(key) ?? []);
}

/** @param {Marker} marker */
export const isStray = (marker) => ownersOf(marker).length === 0;
