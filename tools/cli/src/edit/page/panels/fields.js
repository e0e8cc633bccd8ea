// Tying a field of the page to a value in the state, both ways.

import { onUpdate } from "../state.js";
import { byId, onEntry, showValue } from "./dom.js";

/** @param {string} id @param {() => string | undefined} read @param {(text: string) => unknown} write */
export function bindText(id, read, write) {
  const field = byId(id, HTMLInputElement);
  onEntry(field, (text) => (text.trim() || !field.required) && write(text.trim()));
  onUpdate(() => showValue(field, read() ?? ""));
}

/** @param {string} id @param {() => number | undefined} read @param {(value: number) => unknown} write */
export function bindNumber(id, read, write) {
  const field = byId(id, HTMLInputElement);
  if (field.type === "range") field.addEventListener("input", () => write(field.valueAsNumber));
  else onEntry(field, (text) => write(Number(text)));
  onUpdate(() => showValue(field, read() ?? ""));
}

/** @param {string} id @param {() => string} read @param {(value: string) => unknown} write */
export function bindChoice(id, read, write) {
  const field = byId(id, HTMLSelectElement);
  onEntry(field, write);
  onUpdate(() => showValue(field, read()));
}

/** @param {string} id @param {() => boolean} read @param {(isOn: boolean) => void} write */
export function bindSwitch(id, read, write) {
  const field = byId(id, HTMLInputElement);
  field.addEventListener("change", () => write(field.checked));
  onUpdate(() => (field.checked = read()));
}
