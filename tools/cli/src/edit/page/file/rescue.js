// A way out when a save is impossible: the level as a plain SVG, made without the server.

import { curvesOf, pathData } from "../model/shapes.js";
import { makeSvg } from "../panels/dom.js";
import { pathOf, state } from "../state.js";
import { nameOf, placeOf, shownShape } from "../watch/survey.js";

/** @type {import("../panels/notices.js").Action} */
export const DOWNLOAD = { label: "Download my paths", run: downloadPaths };

export function downloadPaths() {
  const { paths, markers, screen } = state.level;
  const root = makeSvg("svg", { width: screen.width, height: screen.height });
  for (const path of paths) {
    const d = pathData(curvesOf(shownShape(path))) + (path.shape.closed ? " Z" : "");
    const look = { fill: "none", stroke: "#1e90c8", ...(path.hidden && { display: "none" }) };
    root.append("\n", makeSvg("path", { ...labels(path, "then", path.then), ...look, d }));
  }
  for (const marker of markers) {
    const { x, y } = placeOf(marker);
    const circle = { cx: x, cy: y, r: 2, "data-curveride-point": "" };
    // A marker that several paths share is written once for each.
    for (const key of marker.paths.length > 0 ? marker.paths : [null]) {
      root.append("\n", makeSvg("circle", { ...labels(marker, "path", key), ...circle }));
    }
  }
  const markup = new XMLSerializer().serializeToString(root);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([markup], { type: "image/svg+xml" }));
  link.download = `unsaved-${state.file?.name}`;
  link.click();
}

/**
 * An item's name and properties, and its link to a path, as attributes.
 * @param {import("../types.js").Item} item @param {string} link @param {number | null} key
 */
function labels(item, link, key) {
  const linked = pathOf(key);
  const own = item.properties.filter((it) => !linked || it.meaning !== link);
  return {
    "data-name": "shape" in item ? nameOf(item) : item.name,
    ...Object.fromEntries(own.map((it) => [`data-${it.name}`, it.value])),
    ...(linked && { [`data-${link}`]: nameOf(linked) }),
  };
}
