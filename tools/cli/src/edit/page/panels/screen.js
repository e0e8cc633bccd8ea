// The screen's frame, snapping, and the other settings that change only how the level is shown.

import { fitView } from "../canvas/view.js";
import { commit } from "../editing/history.js";
import { configure, isEditable, state } from "../state.js";
import { byId } from "./dom.js";
import { bindChoice, bindNumber, bindSwitch, bindText } from "./fields.js";

export function setUpScreen() {
  const presets = [...byId("screen", HTMLSelectElement).options].map((option) => option.value);
  const preset = () => {
    const { width, height } = state.level.screen;
    return presets.find((it) => it === `${width}x${height}`) ?? "custom";
  };
  bindChoice("screen", preset, (choice) => {
    const [width, height] = choice.split("x").map(Number);
    if (choice === "custom") byId("screen-width", HTMLInputElement).focus();
    else resize({ width, height });
  });
  for (const side of /** @type {const} */ (["width", "height"])) {
    bindNumber(
      `screen-${side}`,
      () => Number(state.level.screen[side].toFixed(2)),
      (value) => resize({ [side]: value }),
    );
  }
  bindChoice(
    "snap",
    () => state.settings.snap,
    (snap) => configure({ snap }),
  );
  bindNumber(
    "tile",
    () => state.settings.tile,
    (tile) => configure({ tile }),
  );
  bindText(
    "ground-name",
    () => state.settings.groundName,
    (groundName) => configure({ groundName }),
  );
  bindSwitch(
    "dots",
    () => state.settings.showsDots,
    (showsDots) => configure({ showsDots }),
  );
  bindSwitch(
    "mesh",
    () => state.settings.showsMesh,
    (showsMesh) => configure({ showsMesh }),
  );
}

/** @param {Partial<import("../types.js").Size>} sides */
function resize(sides) {
  const screen = { ...state.level.screen, ...sides };
  commit({ ...state.level, screen });
  if (!isEditable()) configure({ watchedScreen: screen });
  fitView();
}
