// Small helpers for the page's elements. Text from a file only ever goes in as text.

import { update } from "../state.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} icon @param {string} label @param {() => void} onclick */
export function iconButton(icon, label, onclick) {
  const svg = makeSvg("svg");
  svg.append(makeSvg("use", { href: `icons.svg#${icon}` }));
  return make("button", { className: "icon", ariaLabel: label, onclick }, svg);
}

/** @param {Element | string} element Or its id. @param {string} text */
export function setText(element, text) {
  const target = typeof element === "string" ? byId(element, Element) : element;
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} id @param {boolean} isShown */
export function setShown(id, isShown) {
  byId(id, HTMLElement).toggleAttribute("hidden", !isShown);
}

/**
 * Makes a list's rows match its items. Rows are reused, so one that is being clicked or typed in stays.
 * @template T
 * @param {Element} list
 * @param {T[]} items
 * @param {(index: number) => HTMLElement} makeRow
 * @param {(row: HTMLElement, item: T) => void} fillRow
 */
export function syncRows(list, items, makeRow, fillRow) {
  while (list.children.length > items.length) list.lastElementChild?.remove();
  while (list.children.length < items.length) list.append(makeRow(list.children.length));
  items.forEach((item, index) => fillRow(/** @type {HTMLElement} */ (list.children[index]), item));
}

/**
 * Shows a value, but leaves alone what is being typed unless the value has changed.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string | number} value
 */
export function showValue(field, value) {
  const text = typeof value === "number" ? String(Number(value.toFixed(4))) : value;
  if (field.dataset.shown !== text) field.value = field.dataset.shown = text;
}

/** @param {HTMLInputElement} field */
export function isBeingTyped(field) {
  const { shown } = field.dataset;
  return ["text", "number"].includes(field.type) && shown !== undefined && field.value !== shown;
}

/**
 * Passes on what is entered in a field, if it is valid. If it is refused, the old value comes back.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {(text: string) => unknown} accept It may take its time.
 */
export function onEntry(field, accept) {
  field.addEventListener("change", async () => {
    const text = field.value;
    if (field.checkValidity()) await accept(text);
    else field.dispatchEvent(new CustomEvent("refused", { bubbles: true }));
    if (field.value === text) delete field.dataset.shown;
    update();
  });
}

/**
 * @param {HTMLSelectElement} list
 * @param {[string, string][]} options Each one's value and its text.
 */
export function showOptions(list, options) {
  syncRows(
    list,
    options,
    () => make("option"),
    (option, [value, text]) => {
      if (option.getAttribute("value") !== value) delete list.dataset.shown;
      option.setAttribute("value", value);
      setText(option, text);
    },
  );
}

/** @param {keyof SVGElementTagNameMap} tag @param {Record<string, string | number>} [attributes] */
export function makeSvg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function focusCanvas() {
  byId("canvas", HTMLCanvasElement).focus();
}
