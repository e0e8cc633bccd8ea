// Choosing an easing by its picture. The library works out the curves.

import { setValue } from "../editing/labels.js";
import { inTurn } from "../editing/queue.js";
import { areSpeltAlike, valueOf } from "../model/properties.js";
import { call } from "../server.js";
import { chosenItem, onUpdate, state, whenChanged } from "../state.js";
import { keptAsked } from "../watch/asking.js";
import { byId, make, makeSvg } from "./dom.js";

/** @typedef {{ name: string, values: number[] }} Easing */

const LINEAR = "linear";

const dialog = byId("easings", HTMLDialogElement);
const custom = byId("easing-custom", HTMLInputElement);

/**
 * Those that have names, and the chosen item's own if it is a `cubic-bezier(…)`.
 * @type {Easing[]}
 */
let easings = [];

const written = () => valueOf(chosenItem(), "ease") || LINEAR;
const current = () => easings.find(({ name }) => areSpeltAlike(name, written()));

export function setUpEasings() {
  const buttons = document.querySelectorAll("button[data-meaning=ease]");
  for (const button of buttons) button.addEventListener("click", open);
  byId("easings-form", HTMLElement).addEventListener("submit", (event) => {
    if (event.submitter?.id === "easing-use") choose(custom.value.trim());
  });

  const asked = keptAsked(
    () => [written()],
    async () => {
      const answer = await call("easings", { custom: written() }).catch(() => undefined);
      easings = answer ?? easings;
      return answer !== undefined;
    },
  );
  onUpdate(() => state.file && asked.refresh());
  const show = () => {
    for (const button of buttons)
      button.replaceChildren(picture(current()), make("span", {}, written()));
  };
  onUpdate(whenChanged(() => [written(), easings], show));
}

function open() {
  const choices = easings.map((easing) => {
    const properties = {
      ariaPressed: String(easing === current()),
      onclick: () => choose(easing.name),
    };
    return make("button", properties, picture(easing), make("span", {}, easing.name));
  });
  byId("easing-choices", HTMLElement).replaceChildren(...choices);
  custom.value = written().includes("(") ? written() : "";
  dialog.showModal();
}

/** @param {string} name */
function choose(name) {
  const item = chosenItem();
  dialog.close();
  if (item) inTurn(() => setValue(item, "ease", name === LINEAR ? "" : name));
}

/**
 * Progress against time, with room above and below for a swing past the ends.
 * @param {Easing | undefined} easing
 */
function picture(easing) {
  const values = easing?.values ?? [];
  const points = values.map(
    (value, index) => `${(index / (values.length - 1)) * 1.6},${1 - value}`,
  );
  const svg = makeSvg("svg", { viewBox: "-0.1 -0.4 1.8 1.8", "aria-hidden": "true" });
  svg.append(
    makeSvg("polyline", { points: points.join(" "), "vector-effect": "non-scaling-stroke" }),
  );
  return svg;
}
