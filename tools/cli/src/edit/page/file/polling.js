// Noticing that another program saved the file, or that the server has gone.

import { inTurn } from "../editing/queue.js";
import { dismiss, showProblem } from "../panels/notices.js";
import { LostServer, call, causeOf, fetchFile } from "../server.js";
import { isUnsaved, state } from "../state.js";
import { adopt } from "./loading.js";
import { DOWNLOAD } from "./rescue.js";

const INTERVAL_MS = 400;

/** @type {import("../panels/notices.js").Action} */
export const DISCARD = {
  label: "Discard my changes",
  run: () => inTurn(async () => adopt(await fetchFile())),
};

/** The revision that the user has been told of, so that a closed notice stays closed. */
let reported = "";

export async function pollTheFile() {
  try {
    const { disk } = state;
    const revision = await call("revision", {});
    dismiss("server");
    if (revision === disk) {
      if (reported) dismiss("disk");
      reported = "";
    } else if (revision !== reported || !isUnsaved()) {
      // In turn, since the change may be that of a save from this page that has yet to be answered.
      inTurn(() => state.disk === disk && follow(revision));
    }
  } catch (error) {
    // A tab that slept through many saves has a version that the server has let go.
    if (!(error instanceof LostServer) && !isUnsaved()) inTurn(() => follow("unknown"));
    const advice = isUnsaved()
      ? " Your changes are not saved: download them before you leave."
      : "";
    const message =
      error instanceof LostServer
        ? "Lost the connection to curveride. Run `curveride edit` again, and use its new address."
        : `Cannot follow the file: ${causeOf(error)}.`;
    showProblem("server", message + advice, isUnsaved() ? [DOWNLOAD] : []);
  }
  setTimeout(pollTheFile, INTERVAL_MS);
}

/** @param {string} revision */
async function follow(revision) {
  const name = state.file?.name;
  /** @param {string} message @param {(typeof DISCARD)[]} [actions] */
  const report = (message, actions) => {
    if (reported !== revision) showProblem("disk", message, actions);
    reported = revision;
  };
  if (isUnsaved()) {
    return report(`${name} has changed on disk, and you have unsaved changes here.`, [DISCARD]);
  }
  try {
    const opened = await fetchFile();
    // A program that saves by emptying the file first must not blank the page.
    if (opened.isNew) report(`${name} is now missing or empty. This is its last version.`);
    else if (!isUnsaved() && !state.isDragging) adopt(opened);
  } catch (error) {
    report(`Showing the last version that could be read. ${causeOf(error)}`);
  }
}
