// Messages over the canvas. Each has a topic, and replaces the last one on that topic.

import { byId, iconButton, make } from "./dom.js";

/** @typedef {{ label: string, run: () => void }} Action */

const PASSING_MS = 4000;

/** @type {Map<string, { message: string, element: HTMLElement }>} */
const notices = new Map();

/** @param {string} topic @param {string} message @param {Action[]} [actions] */
export function showNotice(topic, message, actions = []) {
  const old = notices.get(topic);
  if (old?.message === message && old.element.isConnected) return old.element;
  dismiss(topic);
  const element = make(
    "div",
    { className: "notice" },
    make("p", {}, message),
    ...actions.map(({ label, run }) => make("button", { onclick: run }, label)),
    iconButton("remove", "Dismiss", () => dismiss(topic)),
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
  const element = showNotice("passing", message);
  setTimeout(() => element.remove(), PASSING_MS);
}

/** @param {string} topic */
export function dismiss(topic) {
  notices.get(topic)?.element.remove();
  notices.delete(topic);
}
