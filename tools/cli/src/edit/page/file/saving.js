// Saving, which never replaces someone else's work without asking.

import { deletePath } from "../editing/nodes.js";
import { hasLength } from "../model/shapes.js";
import { byId } from "../panels/dom.js";
import { showProblem, withdraw } from "../panels/notices.js";
import { call, causeOf } from "../server.js";
import { state, update } from "../state.js";
import { discard } from "./loading.js";
import { DOWNLOAD, downloadPaths } from "./rescue.js";

export async function save() {
  withdraw("save");
  // The file cannot hold these, so the page must not show them as saved.
  state.level.paths.filter((path) => !path.locked && !hasLength(path.shape)).forEach(deletePath);
  try {
    await saveOver(state.disk);
  } catch (error) {
    const message = `Not saved: ${causeOf(error)}. Your changes are still on this page.`;
    showProblem("save", message, [DOWNLOAD]);
  }
  update({ isSaving: false });
}

/** @param {string} expected The revision that may be replaced. */
async function saveOver(expected) {
  const { level, file } = state;
  const { isSaved, revision } = await call("save", {
    level,
    ground: state.settings.groundName,
    expected,
  });
  if (isSaved) {
    update({ disk: revision, saved: level, file: file && { ...file, isNew: false } });
    update({ isDiskBehind: false });
    for (const topic of ["disk", "limits"]) withdraw(topic);
    return;
  }
  const choice = await askAboutConflict();
  if (choice === "overwrite") await saveOver(revision);
  if (choice === "load") await discard();
  if (choice === "download") downloadPaths();
}

/** @returns {Promise<string>} The value of the button that was pressed. */
function askAboutConflict() {
  const dialog = byId("conflict", HTMLDialogElement);
  dialog.returnValue = "cancel";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
