// The controls for watching: the clock, the wave, and the ground's bridges.

import { configure, onUpdate, state, update, whenChanged } from "../state.js";
import { currentFrame, duration, showFrame } from "../watch/playback.js";
import { byId, setText } from "./dom.js";
import { bindChoice, bindNumber, bindSwitch } from "./fields.js";

const scrub = byId("scrub", HTMLInputElement);

export function setUpTransport() {
  scrub.addEventListener("input", () => showFrame(scrub.valueAsNumber));
  for (const name of /** @type {const} */ (["speed", "count", "spacing"])) {
    bindNumber(
      name,
      () => state.wave[name],
      (value) => changeWave({ [name]: value }),
    );
  }
  for (const name of /** @type {const} */ (["mode", "mirror"])) {
    bindChoice(
      name,
      () => state.wave[name],
      (value) => changeWave({ [name]: value }),
    );
  }
  bindSwitch(
    "dots",
    () => state.settings.showsDots,
    (showsDots) => configure({ showsDots }),
  );
  bindSwitch(
    "fly-all",
    () => state.settings.fliesAll,
    (fliesAll) => configure({ fliesAll }),
  );

  bindChoice(
    "bridge",
    () => state.settings.bridge,
    (bridge) => configure({ bridge }),
  );
  bindNumber(
    "strength",
    () => state.settings.strength,
    (strength) => configure({ strength }),
  );
  bindSwitch(
    "mesh",
    () => state.settings.showsMesh,
    (showsMesh) => configure({ showsMesh }),
  );
  onUpdate(() => {
    setText("strength-value", state.settings.strength.toFixed(2));
    byId("strength", HTMLElement).toggleAttribute(
      "disabled",
      state.settings.bridge !== "catmullRom",
    );
  });
}

/** @param {Partial<import("../types.js").Wave>} changes */
function changeWave(changes) {
  update({ wave: { ...state.wave, ...changes } });
}

export const showClock = whenChanged(
  () => [currentFrame(), duration(), state.isPlaying],
  () => {
    Object.assign(scrub, { max: duration(), value: currentFrame(), disabled: duration() === 0 });
    setText("frame", `Frame ${currentFrame()} / ${duration()}`);
    const action = state.isPlaying ? "Pause" : "Play";
    const button = byId("play", HTMLElement);
    if (button.ariaLabel === action) return;
    button.ariaLabel = action;
    byId("play-icon", Element).setAttribute("href", `icons.svg#${action.toLowerCase()}`);
  },
);
