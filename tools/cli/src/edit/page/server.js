// The calls to the program. `http/api.rs` answers them.

import { state } from "./state.js";

/** @import { Ground, Level, OpenedFile, Point, Shape, Size, Survey, Wave } from "./types.js" */
/** @typedef {{ origin: number | null, shape: Shape }} Drawn */

/**
 * Each call's request and answer.
 * @typedef {object} Calls
 * @property {[object, string]} revision
 * @property {[{ level: Level, expected: string }, { isSaved: boolean, revision: string }]} save
 * @property {[{ paths: Drawn[], wave: Wave, screen: Size, windows: number[], markers: Point[] | null }, Survey[]]} survey
 * @property {[{ paths: Drawn[], bridge: string, strength: number, floor: number }, Ground]} ground
 * @property {[{ level: Level, path: number }, { rust: string, c: string, ground: string }]} paste
 * @property {[{ shape: Shape, near: Point }, { shape: Shape, node: number }]} insert
 * @property {[{ shape: Shape, nodes: number[] }, Shape]} smooth
 * @property {[{ from: Shape, to: Shape, others: Shape[], markers: Point[] }, Point[]]} carry
 */

/** The program did not answer at all. */
export class LostServer extends Error {}

/** @returns {Promise<OpenedFile & { level: Level }>} */
export async function fetchFile() {
  return (await send("open", {})).json();
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @returns {Promise<Calls[Name][1]>}
 */
export async function call(name, request) {
  const body = JSON.stringify({ base: state.file?.revision, request });
  const headers = { "Content-Type": "application/json" };
  return (await send(name, { method: "POST", headers, body })).json();
}

/** @param {string} name @param {RequestInit} options */
async function send(name, options) {
  const response = await fetch(`api/${name}`, options).catch(() => {
    throw new LostServer("curveride is not answering");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
