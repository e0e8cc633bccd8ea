// The list of shortcuts.

import { COMMAND_GROUPS } from "../editing/commands.js";
import { byId, make } from "./dom.js";

/** What is not in the table of commands. */
const GESTURES = {
  Drawing: [
    ["Lay a spline point", "Click"],
    ["Pull out handles", "Drag"],
    ["Lay a corner", "Alt+click"],
    ["Close the path", "Click its start"],
  ],
  Moving: [
    ["Nudge", "Arrows"],
    ["Nudge ten times as far", "Shift+arrows"],
    ["Insert a point", "Double-click"],
    ["Choose more points", "Shift+click"],
    ["Keep to one axis", "Shift+drag"],
    ["Move one handle alone", "Alt+drag"],
    ["Do not snap", "Ctrl+drag"],
    ["Pan", "Space+drag"],
    ["Zoom", "Wheel"],
  ],
  "Time strip": [
    ["Change a wave's start", "Drag, or ← →"],
    ["Loop a stretch", "Drag under the ruler"],
  ],
};

/**
 * A shortcut as this computer's keyboard has it.
 * @param {string} keys
 */
export function spelt(keys) {
  return navigator.userAgent.includes("Mac") ? keys.replace("Ctrl+", "⌘") : keys;
}

export function setUpHelp() {
  const ofCommands = Object.entries(COMMAND_GROUPS).map(([title, commands]) => {
    const withKeys = Object.values(commands).filter(({ keys }) => keys.length > 0);
    return group(
      title,
      withKeys.map(({ label, keys }) => [label, keys[0]]),
    );
  });
  const ofGestures = Object.entries(GESTURES).map(([title, rows]) => group(title, rows));
  byId("shortcuts", HTMLElement).append(...ofCommands, ...ofGestures);
}

/** @param {string} title @param {string[][]} rows */
function group(title, rows) {
  const lines = rows.map(([label, keys]) =>
    make("div", { className: "row" }, label, make("kbd", {}, spelt(keys))),
  );
  return make("section", {}, make("h2", {}, title), ...lines);
}
