// The calls to the program. `http/api.rs` answers them.

import { state } from "./state.js";

/** @import { Drop, Facts, Level, Marker, OpenedFile, Point, Shape, Window } from "./types.js" */

/**
 * @typedef {object} SurveyRequest
 * @property {Level} level
 * @property {string} ground What chooses the ground's paths.
 * @property {number | null} chosen The key of the path to give details of, and to fly if it is no wave.
 * @property {number[] | null} around Only these paths, and the flights that lead to them.
 * @property {boolean} wantsFacts
 * @property {number[]} windows The first frame of each window of ships that is wanted.
 * @property {(Drop & { gravity: number, push: number }) | null} body
 */

/**
 * Each call's request and answer.
 * @typedef {object} Calls
 * @property {[object, string]} revision
 * @property {[{ level: Level, ground: string, expected: string }, { isSaved: boolean, revision: string }]} save
 * @property {[SurveyRequest, { facts: Facts | null, flown: number[], windows: Window[] }]} survey
 * @property {[{ name: string, value: string | null }, string | null]} check Gives its meaning.
 * @property {[{ custom: string }, { name: string, values: number[] }[]]} easings
 * @property {[{ shape: Shape, near: Point }, { shape: Shape, node: number }]} insert
 * @property {[{ shape: Shape, nodes: number[] }, Shape]} smooth
 * @property {[{ marker: Marker, shape: Shape }[], Point[]]} carry
 */

/** The program did not answer at all. */
export class LostServer extends Error {}

/** The status for a version of the file that the server does not hold. */
const GONE = 410;

/** Shapes as the server gave them, which it need not be sent again. */
const openedShapes = new WeakSet();

/** @returns {Promise<OpenedFile & { level: Level }>} */
export async function fetchFile() {
  const opened = await answerOf(await send("open"));
  for (const { shape } of opened.level.paths) openedShapes.add(shape);
  return opened;
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @returns {Promise<Calls[Name][1]>}
 */
export async function call(name, request) {
  const { file } = state;
  const slim = "level" in request ? { ...request, level: slimmed(request.level) } : request;
  const ask = () => send(name, { base: file?.revision, request: slim });
  const response = await ask();
  if (response.status !== GONE || typeof file?.source !== "string") return answerOf(response);
  await answerOf(await send("hold", { base: file.revision, request: file.source }));
  return answerOf(await ask());
}

/** @param {Level} level */
function slimmed(level) {
  const paths = level.paths.map((path) =>
    path.origin !== null && openedShapes.has(path.shape) ? { ...path, shape: undefined } : path,
  );
  return { ...level, paths };
}

/** @param {string} name @param {object} [body] */
function send(name, body) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  return fetch(`api/${name}`, options).catch(() => {
    throw new LostServer("curveride is not answering");
  });
}

/** @param {Response} response */
async function answerOf(response) {
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
