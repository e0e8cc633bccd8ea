// Noticing that another program saved the file, or that the server has gone.

import { canUndo, forgetHistory, remember } from "../editing/history.js";
import { inTurn } from "../editing/queue.js";
import { showProblem, withdraw } from "../panels/notices.js";
import { LostServer, call, causeOf, fetchFile } from "../server.js";
import { isEditable, isUnsaved, state, update } from "../state.js";
import { HAND_OVER } from "./handover.js";
import { DISCARD, adopt } from "./loading.js";
import { DOWNLOAD } from "./rescue.js";

const INTERVAL_MS = 400;
const PATIENCE_MS = 2000;

export async function pollTheFile() {
  const warning = setTimeout(() => {
    const message = "curveride is slow to answer. If it is suspended, resume it in its terminal.";
    showProblem("server", message, isUnsaved() ? [DOWNLOAD] : []);
  }, PATIENCE_MS);
  const { disk } = state;
  try {
    const revision = await call("revision", {}).finally(() => clearTimeout(warning));
    withdraw("server");
    // In turn, since the change may be that of a save from this page that has yet to be answered.
    if (revision !== disk) await inTurn(() => state.disk === disk && follow());
    else if (state.disk === disk) caughtUp();
  } catch (error) {
    if (error instanceof LostServer) reportLoss();
    else await inTurn(follow);
  }
  setTimeout(pollTheFile, INTERVAL_MS);
}

function caughtUp() {
  withdraw("disk");
  if (state.isDiskBehind) update({ isDiskBehind: false });
}

function reportLoss() {
  const message = "Lost the connection to curveride. Run `curveride edit` again";
  if (!isUnsaved()) return showProblem("server", `${message}, and use its new address.`);
  showProblem("server", `${message}, and take your unsaved changes there.`, [HAND_OVER, DOWNLOAD]);
}

async function follow() {
  const name = state.file?.name;
  /** @param {string} message @param {(typeof DISCARD)[]} [actions] */
  const report = (message, actions) => {
    showProblem("disk", message, actions);
    if (!state.isDiskBehind) update({ isDiskBehind: true });
  };
  if (isUnsaved()) {
    return report(`${name} has changed on disk, and you have unsaved changes here.`, [DISCARD]);
  }
  try {
    const opened = await fetchFile();
    // A program that saves by emptying the file first must not blank the page.
    if (opened.isNew) return report(`${name} is now missing or empty. Save writes it again.`);
    if (isUnsaved() || state.isDragging) return;
    // The other program may have saved over work that was done here.
    if (canUndo() && isEditable()) remember();
    else forgetHistory();
    adopt(opened);
  } catch (error) {
    report(`Showing the last version that could be read. ${causeOf(error)}`);
  }
}
