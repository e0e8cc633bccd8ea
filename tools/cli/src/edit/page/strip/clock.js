// The top of the time strip: the frame on show, its ruler, the looped stretch and the count of ships.

import { isOfWave, shownShips } from "../canvas/ships.js";
import { byId, make, onEntry, setShown, setText, showValue, syncRows } from "../panels/dom.js";
import { state, update, whenChanged } from "../state.js";
import { currentFrame, duration, showFrame } from "../watch/playback.js";
import { survey } from "../watch/survey.js";
import { followDrag, frameAt, pixelsAFrame, placeAcross, span } from "./scale.js";

/** The ruler's numbers are at least this many pixels apart. */
const TICK_ROOM = 44;

const scrub = byId("scrub", HTMLInputElement);
const frameField = byId("frame", HTMLInputElement);

export function setUpClock() {
  scrub.addEventListener("input", () => showFrame(scrub.valueAsNumber));
  onEntry(frameField, (text) => showFrame(Number(text)));
  for (const control of [scrub, frameField]) {
    control.addEventListener("focus", () => update({ isPlaying: false }));
  }
  byId("loop-lane", HTMLElement).addEventListener("pointerdown", (press) => {
    const [before, start] = [state.loop, Math.max(frameAt(press), 0)];
    /** @param {number} frame */
    const move = (frame) => {
      const end = Math.max(frame, 0);
      update({ loop: end === start ? null : [Math.min(start, end), Math.max(start, end)] });
    };
    move(start);
    followDrag(press, move, () => update({ loop: before }));
  });
}

export function showClock() {
  showRuler();
  showPlayButton();
  byId("playhead", HTMLElement).style.translate = `${currentFrame() * pixelsAFrame()}px`;
}

export function showCounters() {
  scrub.valueAsNumber = currentFrame();
  showValue(frameField, currentFrame());
  setText("last-frame", `/ ${duration()}`);
  setText(
    "alive",
    `${shownShips().filter(isOfWave).length} alive, peak ${survey().peak ?? "unknown"}`,
  );
}

const showRuler = whenChanged(
  () => [span(), pixelsAFrame(), state.loop],
  () => {
    scrub.max = String(span());
    let step = 15;
    while (step * pixelsAFrame() < TICK_ROOM && step < span()) step *= 2;
    const ticks = Array.from({ length: Math.ceil(span() / step) }, (_, index) => index * step);
    syncRows(
      byId("ticks", HTMLElement),
      ticks,
      () => make("span"),
      (tick, frame) => {
        setText(tick, String(frame));
        placeAcross(tick, frame, Math.min(frame + step, span()));
      },
    );
    setShown("loop", state.loop !== null);
    setShown("loop-end", state.loop !== null);
    if (!state.loop) return;
    placeAcross(byId("loop", HTMLElement), ...state.loop);
    setText("loop-text", `Looping ${state.loop.join("–")}`);
  },
);

const showPlayButton = whenChanged(
  () => [state.isPlaying],
  () => {
    const action = state.isPlaying ? "Pause" : "Play";
    byId("play", HTMLElement).ariaLabel = action;
    byId("play-icon", Element).setAttribute("href", `icons.svg#${action.toLowerCase()}`);
  },
);
