// The time strip's rows: each wave's legs, waits and markers, and a drag that changes its start.

import { colorOf } from "../canvas/paint.js";
import { cancel, commit } from "../editing/history.js";
import { useTool } from "../editing/tools.js";
import { relabelled } from "../model/levels.js";
import { valueOf, withValues } from "../model/properties.js";
import { byId, focusCanvas, make, setText, syncRows } from "../panels/dom.js";
import { canEdit, ofPath, pathOf, state, update, whenChanged } from "../state.js";
import { survey, surveyOf, titleOf, watchedKey } from "../watch/survey.js";
import { followDrag, frameAt, pixelsAFrame, placeAcross, span } from "./scale.js";

/** @import { Flight, Path } from "../types.js" */

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const SHIFTED_FRAMES = 10;
/** A press that moves less than this many pixels only chooses the wave. */
const DRAG_THRESHOLD = 3;
/** More ships than this would merge into a line. */
const MAX_LAUNCHES = 64;

/** What each row last showed, so that a drag redraws only its own. */
const shown = new WeakMap();

export const showWaves = whenChanged(
  () => [survey(), span(), pixelsAFrame(), watchedKey()],
  () => {
    const waves = state.level.paths.filter((path) => surveyOf(path)?.flight?.wave);
    syncRows(byId("waves", HTMLElement), waves, makeRow, fillRow);
  },
);

function makeRow() {
  const [name, bar] = [make("button"), make("button", { className: "bar" })];
  const row = make("div", { className: "wave" }, name, make("div", { className: "lane" }, bar));
  const key = () => Number(row.dataset.key);
  name.addEventListener("click", () => choose(key()));
  bar.addEventListener("pointerdown", (press) => pressWave(key(), press));
  bar.addEventListener("keydown", (event) => {
    const [way, start] = [ARROWS[event.key], startOf(key())];
    if (way) setStart(key(), start + way * (event.shiftKey ? SHIFTED_FRAMES : 1), bar);
  });
  return row;
}

/** @param {HTMLElement} row @param {Path} path */
function fillRow(row, path) {
  const flight = surveyOf(path)?.flight;
  if (!flight?.wave) return;
  const [name, bar] = row.querySelectorAll("button");
  const isChosen = path.key === watchedKey();
  if (isChosen && name.ariaPressed === "false") row.scrollIntoView({ block: "nearest" });
  if (name.ariaPressed !== String(isChosen)) name.ariaPressed = String(isChosen);
  const look = JSON.stringify([path.key, titleOf(path), flight, span(), pixelsAFrame()]);
  if (shown.get(row) === look) return;
  shown.set(row, look);

  const { start, ships, spacing } = flight.wave;
  row.dataset.key = String(path.key);
  row.style.color = colorOf(path);
  setText(name, titleOf(path));
  bar.ariaLabel = `Wave ${titleOf(path)}`;
  bar.title = `Starts on frame ${start}`;
  const lastEnd = start + (ships - 1) * spacing + flight.frames;
  placeAcross(bar, start, flight.isEndless ? Math.max(span(), lastEnd) : lastEnd);
  bar.classList.toggle("endless", flight.isEndless);
  const launches = Array.from({ length: Math.min(ships, MAX_LAUNCHES) }, (_, at) => at * spacing);
  bar.replaceChildren(...partsOf(flight), ...launches.map((at) => part("launch", at, at, "")));
}

/** @param {Flight} flight */
function partsOf({ legs, markers }) {
  return [
    ...legs.map(({ from, to, isWait }) => {
      const kind = isWait ? "wait" : "leg";
      return part(kind, from, to, `A ${kind} of ${to - from} frames`);
    }),
    ...markers.map(({ name, frame }) =>
      part("cue", frame, frame, `${name}, after ${frame} frames`),
    ),
  ];
}

/** @param {string} className @param {number} from @param {number} to @param {string} title */
function part(className, from, to, title) {
  const element = make("i", { className, title });
  placeAcross(element, from, to);
  return element;
}

/** @param {number} key */
function choose(key) {
  useTool("select");
  if (state.selection.path !== key) update({ selection: ofPath(key) });
}

/** @param {number} key @param {PointerEvent} press */
function pressWave(key, press) {
  if (press.button !== 0) return;
  // First, so that a half-typed field is entered for what was chosen when it was typed.
  focusCanvas();
  choose(key);
  const [from, start, gesture] = [frameAt(press), startOf(key), Symbol()];
  let hasMoved = false;
  /** @param {number} frame */
  const move = (frame) => {
    hasMoved ||= Math.abs(frame - from) * pixelsAFrame() >= DRAG_THRESHOLD;
    if (hasMoved) setStart(key, start + frame - from, gesture);
  };
  followDrag(press, move, () => cancel(gesture));
}

/** @param {number} key */
const startOf = (key) => Number(valueOf(pathOf(key), "start"));

/** @param {number} key @param {number} frame @param {unknown} gesture */
function setStart(key, frame, gesture) {
  const [path, start] = [pathOf(key), Math.max(frame, 0)];
  if (!path || !canEdit(path) || start === startOf(key)) return;
  const properties = withValues(path.properties, { start: String(start) });
  commit(relabelled(state.level, path, { properties }), { gesture });
}
