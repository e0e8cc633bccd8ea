// The ground that the library builds from the paths with the ground's name.

import { call } from "../server.js";
import { isGround, state } from "../state.js";
import { keepAsking } from "./asking.js";

/** @type {import("../types.js").Ground | null} */
let ground = null;

export const currentGround = () => ground;

const hills = () => state.level.paths.filter(isGround);

export function followGround() {
  const inputs = () => {
    const { bridge, strength } = state.settings;
    return [bridge, strength, state.level.screen, ...hills().map((path) => path.shape)];
  };
  keepAsking(inputs, async () => {
    const { bridge, strength } = state.settings;
    const paths = hills().map(({ origin, shape }) => ({ origin, shape }));
    const heights = paths.flatMap(({ shape }) => shape.nodes.map((node) => node.at.y));
    const floor = heights.reduce((a, b) => Math.max(a, b + 8), state.level.screen.height);
    const request = { paths, bridge, strength, floor };
    // The poll reports a lost server.
    ground = paths.length > 0 ? await call("ground", request).catch(() => null) : null;
  });
}
