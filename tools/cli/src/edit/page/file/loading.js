// Taking the level from the file.

import { forgetHistory } from "../editing/history.js";
import { dismiss, showNotice } from "../panels/notices.js";
import { NOTHING, chosenPath, ofPath, state, update } from "../state.js";

/** @import { Level, OpenedFile } from "../types.js" */

/**
 * Replaces what is on the page. The chosen path stays chosen, if it is still there.
 * @param {OpenedFile & { level: Level }} opened
 */
export function adopt({ level: read, ...file }) {
  const level = {
    paths: read.paths.map((path, key) => ({ ...path, key })),
    markers: read.markers.map((marker, key) => ({ ...marker, key })),
    screen: (file.watchOnly && state.settings.watchedScreen) || read.screen,
  };
  const old = chosenPath();
  const namesakes = level.paths.filter((path) => path.name === old?.name);
  const chosen = namesakes.find((path) => path.key === old?.key) ?? namesakes.at(0);
  const selection = chosen ? ofPath(chosen.key) : NOTHING;

  forgetHistory();
  update({ file, disk: file.revision, level, saved: level, selection, drawing: null });
  if (file.watchOnly) update({ tool: "select" });
  dismiss("disk");
  dismiss("draft");
  announceLimits(file);
}

/** @param {OpenedFile} file */
export function announceLimits({ name, watchOnly, isReadOnly }) {
  if (watchOnly) showNotice("limits", `${name} is open for watching only. ${watchOnly}`);
  else if (isReadOnly) showNotice("limits", `${name} is read-only. Make it writable to save.`);
  else dismiss("limits");
}
