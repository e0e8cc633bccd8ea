// Keeping an answer from the server up to date, with one request at a time.

import { areSame, update } from "../state.js";

const RETRY_MS = 1000;

/**
 * `refresh` asks again if the inputs have changed. Those that come and go while it waits are skipped.
 * @param {() => unknown[]} inputs
 * @param {() => Promise<boolean>} ask Gives whether there was an answer. If not, it is tried again.
 */
export function keptAsked(inputs, ask) {
  /** @type {unknown[]} */
  let asked = [];
  let isWaiting = false;
  return {
    isCurrent: () => !isWaiting && areSame(asked, inputs()),
    async refresh() {
      if (isWaiting || areSame(asked, inputs())) return;
      [asked, isWaiting] = [inputs(), true];
      if (!(await ask())) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        asked = [];
      }
      isWaiting = false;
      update();
    },
  };
}
