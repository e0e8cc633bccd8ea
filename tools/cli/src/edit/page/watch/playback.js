// The clock: which frame of the game is on show.

import { state, update } from "../state.js";
import { survey } from "./survey.js";

const FRAMES_A_MS = 60 / 1000;
/** After a longer gap, such as in a hidden tab, play goes on from where it was. */
const LONGEST_TICK_MS = 100;

let clock = 0;
let lastTick = 0;

export const currentFrame = () => Math.floor(clock);

/** The frame by which all has been seen. It is 0 if nothing moves. */
export function duration() {
  const { paths, ground } = survey();
  let last = Math.max((ground?.ride.length ?? 0) - 1, 0);
  for (const { lastFrame } of paths.values()) last = Math.max(last, lastFrame);
  return last;
}

/**
 * The first and last frame that are played.
 * @returns {[number, number]}
 */
export const stretch = () => state.loop ?? [0, duration()];

/** @param {number} now In milliseconds. */
export function tick(now) {
  const [first, last] = stretch();
  if (state.isPlaying) {
    clock += Math.min(now - lastTick, LONGEST_TICK_MS) * FRAMES_A_MS;
    if (currentFrame() > last || currentFrame() < first || last === 0) clock = first;
  }
  lastTick = now;
}

/**
 * Pauses on a frame.
 * @param {number} frame
 */
export function showFrame(frame) {
  clock = Math.max(0, frame);
  update({ isPlaying: false });
}
