// Edits to names and properties. The server tries each first, so a wrong one never gets into the level.

import { itemIn, relabelled } from "../model/levels.js";
import { valueOf, withValues } from "../model/properties.js";
import { call } from "../server.js";
import { state } from "../state.js";
import { nameOf, tryLevel } from "../watch/survey.js";
import { commit } from "./history.js";

/** @import { Item, Path } from "../types.js" */
/** @typedef {Parameters<typeof relabelled>[2]} Changes */

/** What a path is given when it needs these and has none. */
const USUAL = { speed: "1.5", start: "0", ships: "5", spacing: "12" };

/**
 * Throws if the level could not be saved with the change, if its stage would gain a mistake, or if
 * a marker would lose a path.
 * @param {Item} item
 * @param {(item: Item) => Changes} change
 */
export async function relabel(item, change) {
  const changed = () => {
    const now = itemIn(state.level, item);
    return now ? relabelled(state.level, now, change(now)) : state.level;
  };
  const around = "shape" in item ? [item.key] : item.paths;
  const [before, after] = await Promise.all([
    // A level that cannot be saved as it is may be mended by this very change.
    tryLevel(state.level, around).catch(() => undefined),
    tryLevel(changed(), around),
  ]);
  for (const [key, mistake] of after.mistakes) {
    if (!before?.mistakes.has(key)) throw new Error(mistake);
  }
  const lost = state.level.markers.find(({ key }) =>
    before?.owners.get(key)?.some((path) => !after.owners.get(key)?.includes(path)),
  );
  if (lost) throw new Error(`the marker “${lost.name}” could not refer to its path by that name`);
  commit(changed());
}

/** @param {Item} item @param {string} name */
export function rename(item, name) {
  const isTaken = state.level.paths.some((it) => it.key !== item.key && nameOf(it) === name);
  if ("shape" in item && isTaken && name !== state.settings.groundName) {
    throw new Error(`another path is named “${name}”`);
  }
  return relabel(item, () => ({ name }));
}

/**
 * Sets one of the stage's or the ground's properties, and what it cannot do without.
 * @param {Item} item @param {string} meaning @param {string} value Empty text removes it.
 */
export async function setValue(item, meaning, value) {
  if (value !== "") await call("check", { name: meaning, value });
  await relabel(item, (now) => {
    const values = { [meaning]: value };
    if (meaning === "start" && value !== "" && !isTimed(now)) values.speed = USUAL.speed;
    if (meaning === "ships" && Number(value) > 1) {
      values.spacing = valueOf(now, "spacing") || USUAL.spacing;
    }
    if (meaning === "bridge" && value !== "catmull-rom") values.strength = "";
    if (meaning === "bridge" && value === "") values.trim = "";
    return { properties: withValues(now.properties, values) };
  });
}

/**
 * What happens at a path's end: it goes on with another, or by a mode.
 * @param {Item} path @param {{ then: number | null, mode: string }} ending
 */
export function setEnding(path, { then, mode }) {
  return relabel(path, (now) => ({
    then,
    properties: withValues(now.properties, { mode, then: "" }),
  }));
}

/** @param {Path} path */
export function makeWave(path) {
  return relabel(path, (now) => {
    const missing = Object.entries(USUAL).filter(([meaning]) =>
      meaning === "speed" ? !isTimed(now) : valueOf(now, meaning) === "",
    );
    return { properties: withValues(now.properties, Object.fromEntries(missing)) };
  });
}

/** @param {Item} item */
function isTimed(item) {
  return valueOf(item, "speed") !== "" || valueOf(item, "frames") !== "";
}
