// Saving, which never replaces someone else's work without asking.

import { byId } from "../panels/dom.js";
import { dismiss, showProblem } from "../panels/notices.js";
import { call, causeOf, fetchFile } from "../server.js";
import { state, update } from "../state.js";
import { adopt } from "./loading.js";
import { DOWNLOAD, downloadPaths } from "./rescue.js";

export async function save() {
  try {
    await saveOver(state.disk);
  } catch (error) {
    const message = `Not saved: ${causeOf(error)}. Your changes are still on this page.`;
    showProblem("save", message, [DOWNLOAD]);
  }
}

/** @param {string} expected The revision that may be replaced. */
async function saveOver(expected) {
  const { level, file } = state;
  const { isSaved, revision } = await call("save", { level, expected });
  if (isSaved) {
    update({ disk: revision, saved: level, file: file && { ...file, isNew: false } });
    for (const notice of ["save", "disk", "draft", "limits"]) dismiss(notice);
    return;
  }
  const choice = await askAboutConflict();
  if (choice === "overwrite") await saveOver(revision);
  if (choice === "load") adopt(await fetchFile());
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
