// The clock: which frame of the game is on show.

import { state, update } from "../state.js";
import { flyingPaths, surveyOf } from "./surveys.js";

const FRAMES_A_MS = 60 / 1000;
/** After a longer gap, such as in a hidden tab, play goes on from where it was. */
const LONGEST_TICK_MS = 100;

let clock = 0;
let lastTick = 0;

export const currentFrame = () => Math.floor(clock);

/** The last frame, after which play starts again. It is 0 if nothing flies. */
export function duration() {
  return Math.max(0, ...flyingPaths().map((path) => surveyOf(path)?.figures?.duration ?? 0));
}

/** @param {number} now In milliseconds. */
export function tick(now) {
  const last = duration();
  if (state.isPlaying) clock += Math.min(now - lastTick, LONGEST_TICK_MS) * FRAMES_A_MS;
  if (last > 0 && currentFrame() > last) clock = state.isPlaying ? 0 : last;
  if (last === 0 && state.isPlaying) clock = 0;
  lastTick = now;
}

/**
 * Pauses on a frame.
 * @param {number} frame
 */
export function showFrame(frame) {
  clock = Math.max(0, Math.min(frame, duration()));
  update({ isPlaying: false });
}
