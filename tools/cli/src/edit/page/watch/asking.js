// Keeping an answer from the server up to date, with one request at a time.

import { areSame, onUpdate, update } from "../state.js";

/**
 * Asks again whenever the inputs change. Those that come and go while it waits are skipped.
 * @param {() => unknown[]} inputs
 * @param {() => Promise<void>} ask It must handle its own errors.
 */
export function keepAsking(inputs, ask) {
  /** @type {unknown[]} */
  let asked = [];
  let isWaiting = false;
  onUpdate(async () => {
    if (isWaiting || areSame(asked, inputs())) return;
    [asked, isWaiting] = [inputs(), true];
    await ask();
    isWaiting = false;
    update();
  });
}
