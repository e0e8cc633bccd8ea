// Messages over the canvas. Each has a topic, and replaces the last one on that topic.

import { byId, iconButton, make } from "./dom.js";

/** @typedef {{ label: string, run: () => void }} Action */

const PASSING_MS = 6000;

/**
 * One that the user has closed stays here, so that the same message does not bring it back.
 * @type {Map<string, { message: string, element: HTMLElement }>}
 */
const notices = new Map();

/** @param {string} topic @param {string} message @param {Action[]} [actions] */
export function showNotice(topic, message, actions = []) {
  const old = notices.get(topic);
  if (old?.message === message) return old.element;
  withdraw(topic);
  const element = make(
    "div",
    { className: "notice" },
    make("p", {}, message),
    ...actions.map(({ label, run }) => make("button", { onclick: run }, label)),
    iconButton("remove", "Dismiss", () => element.remove()),
  );
  notices.set(topic, { message, element });
  byId("notices", HTMLElement).append(element);
  return element;
}

/** @param {string} topic @param {string} message @param {Action[]} [actions] */
export function showProblem(topic, message, actions) {
  showNotice(topic, message, actions).classList.add("problem");
}

/**
 * A message that goes by itself.
 * @param {string} message
 */
export function mention(message) {
  withdraw("passing");
  const element = showNotice("passing", message);
  setTimeout(() => element.remove(), PASSING_MS);
}

/**
 * For when a notice's cause has gone.
 * @param {string} topic
 */
export function withdraw(topic) {
  notices.get(topic)?.element.remove();
  notices.delete(topic);
}
