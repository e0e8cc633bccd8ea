// The chosen path's properties, which are saved as `data-*` attributes.

import { commit } from "../editing/history.js";
import { freeName, relabelled } from "../model/levels.js";
import { chosenPath, onUpdate, state } from "../state.js";
import { byId, iconButton, make, onEntry, showValue, syncRows } from "./dom.js";
import { mention } from "./notices.js";

/** @import { Property } from "../types.js" */

const list = byId("properties", HTMLElement);
const properties = () => chosenPath()?.properties ?? [];

export function setUpProperties() {
  byId("property-add", HTMLElement).addEventListener("click", () => {
    replace([...properties(), { name: freeName("property", properties()), value: "" }]);
    show();
    const name = list.lastElementChild?.querySelector("input");
    name?.focus();
    name?.select();
  });
  onUpdate(show);
}

function show() {
  syncRows(list, properties(), makeRow, (row, { name, value }) => {
    const [nameField, valueField] = row.querySelectorAll("input");
    showValue(nameField, name);
    showValue(valueField, value);
  });
}

/** @param {number} index */
function makeRow(index) {
  const name = make("input", { ariaLabel: "Property name", spellcheck: false, maxLength: 200 });
  const value = make("input", {
    ariaLabel: "Property value",
    spellcheck: false,
    placeholder: "value",
  });
  /** @param {Partial<Property>} changes */
  const change = (changes) =>
    replace(properties().map((it, i) => (i === index ? { ...it, ...changes } : it)));
  onEntry(name, (text) => {
    const fault = faultIn(
      text.trim(),
      properties().filter((_, i) => i !== index),
    );
    if (fault) mention(fault);
    else change({ name: text.trim() });
  });
  onEntry(value, (text) => change({ value: text }));
  const remove = () => replace(properties().filter((_, i) => i !== index));
  return make(
    "div",
    { className: "row" },
    name,
    value,
    iconButton("remove", "Remove the property", remove),
  );
}

/** @param {string} name @param {Property[]} others */
function faultIn(name, others) {
  if (!/^[\p{L}\w.-]+$/u.test(name))
    return "A property's name has only letters, digits, -, _ and dots.";
  if (name === "name" || name.startsWith("curveride-")) return `“${name}” is reserved.`;
  if (others.some((other) => other.name === name)) return `There is already a “${name}”.`;
  return undefined;
}

/** @param {Property[]} changed */
function replace(changed) {
  const path = chosenPath();
  if (path) commit(relabelled(state.level, path, { properties: changed }));
}
