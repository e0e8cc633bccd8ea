// The chosen path's or marker's own properties: those that no other control sets.

import { relabel } from "../editing/labels.js";
import { inTurn } from "../editing/queue.js";
import { call } from "../server.js";
import { chosenItem, onUpdate, whenChanged } from "../state.js";
import { byId, iconButton, make, onEntry, showValue, syncRows } from "./dom.js";
import { hasControl } from "./timing.js";

/** @import { Item, Property } from "../types.js" */

const list = byId("properties", HTMLElement);
const newName = byId("new-property-name", HTMLInputElement);
const newValue = byId("new-property-value", HTMLInputElement);

const listed = () => chosenItem()?.properties.filter((it) => !hasControl(it.meaning)) ?? [];

export function setUpProperties() {
  const clear = () => {
    for (const field of [newName, newValue]) field.value = field.dataset.shown = "";
  };
  // What is typed here stays until it has made a property, so a refused name loses nothing.
  const add = () => {
    const [item, name, value] = [chosenItem(), newName.value.trim(), newValue.value];
    if (!item || name === "") return;
    inTurn(async () => {
      if (newName.value.trim() !== name && chosenItem()?.key === item.key) return;
      await replace(item, null, { name, value });
      if (newName.value.trim() === name) clear();
    });
  };
  const row = byId("new-property", HTMLElement);
  row.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && row.contains(relatedTarget))) add();
  });
  onUpdate(whenChanged(() => [chosenItem()?.key, "shape" in (chosenItem() ?? {})], clear));
  onUpdate(show);
}

function show() {
  syncRows(list, listed(), makeRow, (row, { name, value }) => {
    const [nameField, valueField] = row.querySelectorAll("input");
    showValue(nameField, name);
    showValue(valueField, value);
  });
}

/** @param {number} index */
function makeRow(index) {
  /** @param {Partial<Property> | null} changes */
  const change = (changes) => {
    const [item, old] = [chosenItem(), listed()[index]];
    return item && inTurn(() => replace(item, item.properties.indexOf(old), changes));
  };
  const [name, value] = ["name", "value"].map((part) => {
    const id = `property-${part}-${index}`;
    return make("input", { id, ariaLabel: `Property ${part}`, spellcheck: false });
  });
  onEntry(name, (text) => change({ name: text.trim() }));
  onEntry(value, (text) => change({ value: text }));
  const remove = iconButton("remove", "Remove the property", () => change(null));
  return make("div", { className: "row" }, name, value, remove);
}

/**
 * @param {Item} item
 * @param {number | null} index Which of its properties, or none to add one.
 * @param {Partial<Property> | null} changes None removes it.
 */
async function replace(item, index, changes) {
  const name = changes?.name;
  const named = name === undefined ? {} : { meaning: await call("check", { name, value: null }) };
  if (named.meaning && hasControl(named.meaning)) {
    throw new Error(`“${name}” has a control of its own in this panel`);
  }
  await relabel(item, ({ properties }) => {
    if (properties.some((it, at) => it.name === name && at !== index)) {
      throw new Error(`there is already a “${name}”`);
    }
    const at = index ?? properties.length;
    const changed = changes ? [{ ...properties[at], ...changes, ...named }] : [];
    return { properties: properties.toSpliced(at, 1, ...changed) };
  });
}
