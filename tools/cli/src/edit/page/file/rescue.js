// A way out when a save is impossible: the level as a plain SVG, made without the server.

import { curvesOf, pathData } from "../model/shapes.js";
import { state } from "../state.js";
import { shownShape } from "../watch/surveys.js";

const SVG = "http://www.w3.org/2000/svg";

/** @type {import("../panels/notices.js").Action} */
export const DOWNLOAD = { label: "Download my paths", run: downloadPaths };

export function downloadPaths() {
  const { paths, markers, screen } = state.level;
  const root = element("svg", { width: screen.width, height: screen.height });
  for (const path of paths) {
    const d = pathData(curvesOf(shownShape(path))) + (path.shape.closed ? " Z" : "");
    const properties = Object.fromEntries(
      path.properties.map((it) => [`data-${it.name}`, it.value]),
    );
    const look = { fill: "none", stroke: "#1e90c8", ...(path.hidden && { display: "none" }) };
    root.append("\n", element("path", { "data-name": path.name, ...properties, ...look, d }));
  }
  for (const { name, at } of markers) {
    const circle = { "data-name": name, cx: at.x, cy: at.y, r: 2, "data-curveride-point": "" };
    root.append("\n", element("circle", circle));
  }
  const markup = new XMLSerializer().serializeToString(root);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([markup], { type: "image/svg+xml" }));
  link.download = `unsaved-${state.file?.name}`;
  link.click();
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function element(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
