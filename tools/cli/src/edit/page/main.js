// Starts the page, and runs its frame loop.

import { drawForeground } from "./canvas/foreground.js";
import { listenToPointer } from "./canvas/pointer.js";
import { drawScenery } from "./canvas/scenery.js";
import { fitView } from "./canvas/view.js";
import { listenToKeys } from "./editing/keyboard.js";
import { keepDraft, restoreDraft } from "./file/draft.js";
import { adopt } from "./file/loading.js";
import { pollTheFile } from "./file/polling.js";
import { setUpBackdrop } from "./panels/backdrop.js";
import { setUpFigures } from "./panels/figures.js";
import { setUpHelp } from "./panels/help.js";
import { setUpInspector } from "./panels/inspector.js";
import { setUpLists } from "./panels/lists.js";
import { dismiss, showProblem } from "./panels/notices.js";
import { setUpPaste } from "./panels/paste.js";
import { setUpProperties } from "./panels/properties.js";
import { setUpScreen } from "./panels/screen.js";
import { setUpToolbar } from "./panels/toolbar.js";
import { setUpTransport, showClock } from "./panels/transport.js";
import { causeOf, fetchFile } from "./server.js";
import { isEditable, ofPath, onUpdate, state, update, whenChanged } from "./state.js";
import { followGround } from "./watch/ground.js";
import { currentFrame, duration, tick } from "./watch/playback.js";
import { refreshSurveys } from "./watch/surveys.js";

const RETRY_MS = 1000;

let updates = 0;

const refresh = () => refreshSurveys(currentFrame(), duration());

const draw = whenChanged(
  () => [updates, currentFrame()],
  () => {
    refresh();
    drawScenery();
    drawForeground();
    showClock();
  },
);

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  tick(now);
  draw();
}

/** Waits for a file that another program has left unreadable. */
async function openTheFile() {
  for (;;) {
    try {
      adopt(await fetchFile());
      return dismiss("open");
    } catch (error) {
      showProblem("open", `Cannot open the file: ${causeOf(error)}`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** A level with no paths starts with the pen in hand, and one with one path has it chosen. */
function makeFirstChoice() {
  const { paths } = state.level;
  const first = paths.find((it) => paths.length === 1 || it.origin === state.file?.firstChoice);
  if (first) update({ selection: ofPath(first.key) });
  if (paths.length === 0 && isEditable()) update({ tool: "draw" });
}

// First among the listeners, so that the server bakes while the panels are filled in.
onUpdate(() => {
  updates++;
  refresh();
});
setUpToolbar();
setUpLists();
setUpScreen();
setUpBackdrop();
setUpTransport();
setUpInspector();
setUpProperties();
setUpFigures();
setUpPaste();
setUpHelp();
followGround();

const restored = restoreDraft();
if (restored !== "work") {
  await openTheFile();
  makeFirstChoice();
}
if (restored === "nothing") fitView();

listenToPointer();
listenToKeys();
keepDraft();
pollTheFile();
requestAnimationFrame(frame);
