// Some edits wait for the server. Commands run in turn, so that a save has all that came before it.

import { showProblem } from "../panels/notices.js";
import { causeOf } from "../server.js";

let last = Promise.resolve();

/** @param {() => unknown} task */
export function inTurn(task) {
  last = last.then(task).then(
    () => {},
    (error) => showProblem("command", `That did not work: ${causeOf(error)}.`),
  );
}
