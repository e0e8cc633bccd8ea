// Some edits wait for the server. Commands run in turn, so that a save has all that came before it.

import { mention } from "../panels/notices.js";
import { causeOf } from "../server.js";

let last = Promise.resolve();
let waiting = 0;

export const isBusy = () => waiting > 0;

/**
 * A task that throws has been refused, and the user is told why.
 * @param {() => unknown} task
 */
export function inTurn(task) {
  waiting++;
  last = last
    .then(task)
    .catch((error) => mention(`Not done: ${causeOf(error)}.`))
    .then(() => void waiting--);
  return last;
}
