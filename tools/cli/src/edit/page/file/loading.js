// Taking the level from the file.

import { remember } from "../editing/history.js";
import { inTurn } from "../editing/queue.js";
import { mention, showNotice, withdraw } from "../panels/notices.js";
import { fetchFile } from "../server.js";
import { NOTHING, chosenPath, ofPath, state, update } from "../state.js";

/** @import { Level, OpenedFile, Path } from "../types.js" */

/** @type {import("../panels/notices.js").Action} */
export const DISCARD = { label: "Discard my changes", run: () => inTurn(discard) };

export async function discard() {
  const opened = await fetchFile();
  remember();
  adopt(opened);
  mention("Your changes are discarded. Undo brings them back.");
}

/**
 * Replaces what is on the page. The chosen path stays chosen, if it can be told from the rest.
 * @param {OpenedFile & { level: Level }} opened
 */
export function adopt({ level: read, ...file }) {
  const level = {
    ...read,
    screen: (file.watchOnly && state.settings.watchedScreen) || read.screen,
  };
  const old = chosenPath();
  const chosen = old && successorOf(old, state.level.paths, level.paths);
  const selection = chosen ? ofPath(chosen.key) : NOTHING;

  update({ file, disk: file.revision, level, saved: level, isDiskBehind: false });
  update({ selection, ship: null, drawing: null });
  if (file.watchOnly && state.tool !== "body") update({ tool: "select" });
  for (const topic of ["disk", "draft", "save"]) withdraw(topic);
  announceLimits(file);
}

/**
 * Among paths of one name, it is the one with its shape, or else the only one whose shape changed.
 * @param {Path} path @param {Path[]} before @param {Path[]} after
 */
function successorOf(path, before, after) {
  /** @param {Path} it */
  const shapeOf = (it) => JSON.stringify(it.shape);
  const [old, now] = [before, after].map((all) => all.filter((it) => it.name === path.name));
  const oldShapes = new Set(old.map(shapeOf));
  const changed = now.filter((it) => !oldShapes.has(shapeOf(it)));
  const isOnlyChange = changed.length === 1 && old.length === now.length;
  const shape = shapeOf(path);
  return now.find((it) => shapeOf(it) === shape) ?? (isOnlyChange ? changed[0] : undefined);
}

/** @param {OpenedFile} file */
export function announceLimits({ name, watchOnly, isReadOnly }) {
  if (watchOnly) showNotice("limits", `${name} is open for watching only. ${watchOnly}`);
  else if (isReadOnly) showNotice("limits", `${name} is read-only. Make it writable to save.`);
  else withdraw("limits");
}
