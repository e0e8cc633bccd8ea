// Where the chosen ship and the body are, on the frame on show.

import { shownBody } from "../canvas/body.js";
import { chosenShip } from "../canvas/ships.js";
import { configure, pathOf, state, update } from "../state.js";
import { titleOf } from "../watch/survey.js";
import { byId, setShown, setText } from "./dom.js";
import { bindNumber } from "./fields.js";

export function setUpReadouts() {
  for (const name of /** @type {const} */ (["gravity", "push"])) {
    bindNumber(
      name,
      () => state.settings[name],
      (value) => configure({ [name]: value }),
    );
  }
  byId("body-remove", HTMLElement).addEventListener("click", () => update({ drop: null }));
}

export function showReadouts() {
  const path = pathOf(state.ship?.path);
  setShown("ship-panel", path !== undefined);
  if (path && state.ship) {
    const ship = chosenShip();
    const title = `${state.ship.isTwin ? "Twin" : "Ship"} ${state.ship.rank} of ${titleOf(path)}`;
    setText("ship-title", title);
    const heading = ship && `${(ship.turns * 360).toFixed(1)}°`;
    setText("ship-pose", ship ? `${pair(ship.at)}, heading ${heading}` : "Not on this frame");
  }
  setShown("body-panel", state.drop !== null);
  if (state.drop) {
    const body = shownBody();
    const motion = body && `${body.isFlying ? "flying" : "riding"} at ${body.speed.toFixed(2)}`;
    setText("body-pose", body ? `${pair(body.at)}, ${motion}` : "Not on this frame");
  }
}

/** @param {import("../types.js").Point} point */
const pair = ({ x, y }) => `x ${x.toFixed(2)}, y ${y.toFixed(2)}`;
