// Starts the page, and runs its frame loop.

import { drawCanvas } from "./canvas/layers.js";
import { listenToPointer } from "./canvas/pointer.js";
import { fitView } from "./canvas/view.js";
import { listenToKeys } from "./editing/keyboard.js";
import { keepDraft, restoreDraft, storedDraft } from "./file/draft.js";
import { setUpHandover } from "./file/handover.js";
import { adopt } from "./file/loading.js";
import { pollTheFile } from "./file/polling.js";
import { setUpBackdrop } from "./panels/backdrop.js";
import { setUpEasings } from "./panels/easings.js";
import { setUpFigures } from "./panels/figures.js";
import { setUpHelp } from "./panels/help.js";
import { setUpInspector } from "./panels/inspector.js";
import { setUpLists } from "./panels/lists.js";
import { setUpMarkerPanel } from "./panels/marker.js";
import { showProblem, withdraw } from "./panels/notices.js";
import { setUpPaste } from "./panels/paste.js";
import { setUpProperties } from "./panels/properties.js";
import { setUpReadouts, showReadouts } from "./panels/readouts.js";
import { setUpScreen } from "./panels/screen.js";
import { setUpTiming } from "./panels/timing.js";
import { setUpToolbar } from "./panels/toolbar.js";
import { causeOf, fetchFile } from "./server.js";
import { isEditable, ofPath, onEveryUpdate, state, update, whenChanged } from "./state.js";
import { setUpClock, showClock, showCounters } from "./strip/clock.js";
import { showWaves } from "./strip/waves.js";
import { followTheLevel } from "./watch/following.js";
import { currentFrame, tick } from "./watch/playback.js";

const RETRY_MS = 1000;
const FIGURES_MS = 150;

let hasChanged = true;
let drawnFrame = 0;

function draw() {
  if (!hasChanged && drawnFrame === currentFrame()) return;
  followTheLevel();
  drawCanvas(hasChanged);
  showClock();
  showWaves();
  showFigures();
  [hasChanged, drawnFrame] = [false, currentFrame()];
}

/** Nobody reads numbers that change on every frame, and each change has the page laid out again. */
const showFigures = whenChanged(
  () => [state.isPlaying ? Math.floor(performance.now() / FIGURES_MS) : Symbol()],
  () => {
    showCounters();
    showReadouts();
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
      return withdraw("open");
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

onEveryUpdate(() => {
  hasChanged = true;
  followTheLevel();
});
setUpToolbar();
setUpLists();
setUpScreen();
setUpBackdrop();
setUpClock();
setUpInspector();
setUpTiming();
setUpEasings();
setUpMarkerPanel();
setUpProperties();
setUpFigures();
setUpReadouts();
setUpPaste();
setUpHelp();

const draft = storedDraft();
if (draft) restoreDraft(draft);
if (!draft?.work) {
  await openTheFile();
  makeFirstChoice();
}
if (!draft) fitView();

listenToPointer();
listenToKeys();
keepDraft();
setUpHandover();
pollTheFile();
requestAnimationFrame(frame);
