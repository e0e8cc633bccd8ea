// Tying a field of the page to a value in the state, both ways.

import { onUpdate } from "../state.js";
import { byId, onEntry, showValue } from "./dom.js";

/** @param {string} id @param {() => string | undefined} read @param {(text: string) => void} write */
export function bindText(id, read, write) {
  const field = byId(id, HTMLInputElement);
  onEntry(field, (text) => text.trim() && write(text.trim()));
  onUpdate(() => showValue(field, read() ?? ""));
}

/** @param {string} id @param {() => number | undefined} read @param {(value: number) => void} write */
export function bindNumber(id, read, write) {
  const field = byId(id, HTMLInputElement);
  if (field.type === "range") field.addEventListener("input", () => write(field.valueAsNumber));
  else onEntry(field, (text) => write(Number(text)));
  onUpdate(() => showValue(field, read() ?? ""));
}

/** @param {string} id @param {() => string} read @param {(value: string) => void} write */
export function bindChoice(id, read, write) {
  const field = byId(id, HTMLSelectElement);
  field.addEventListener("change", () => write(field.value));
  onUpdate(() => showValue(field, read()));
}

/** @param {string} id @param {() => boolean} read @param {(isOn: boolean) => void} write */
export function bindSwitch(id, read, write) {
  const field = byId(id, HTMLInputElement);
  field.addEventListener("change", () => write(field.checked));
  onUpdate(() => (field.checked = read()));
}
