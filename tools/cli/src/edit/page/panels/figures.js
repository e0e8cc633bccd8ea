// What the library reports: lengths, frames, ROM bytes, waypoints and faults.

import { chosenPath, isGround, onUpdate, state, whenChanged } from "../state.js";
import { currentGround } from "../watch/ground.js";
import { surveyOf } from "../watch/surveys.js";
import { byId, make, setShown, setText, syncRows } from "./dom.js";

/** @import { Survey } from "../types.js" */

const MAX_ROWS = 300;
const WHOLE = new Intl.NumberFormat("en");

export function setUpFigures() {
  onUpdate(showTotals);
  onUpdate(whenChanged(() => [state.file], showWarnings));
  const inputs = () => {
    const path = chosenPath();
    return [path, path && surveyOf(path), currentGround(), state.level.markers, state.settings];
  };
  onUpdate(whenChanged(inputs, showChosen));
}

function showTotals() {
  const { paths } = state.level;
  const routes = paths.filter((path) => !isGround(path));
  const bytes = routes.reduce((sum, path) => sum + (surveyOf(path)?.figures?.bytes ?? 0), 0);
  setText("total-paths", WHOLE.format(paths.length));
  setText("total-bytes", WHOLE.format(bytes + (currentGround()?.bytes ?? 0)));
}

function showWarnings() {
  const notes = state.file?.warnings.map((text) => make("p", { className: "note" }, text)) ?? [];
  byId("warnings", HTMLElement).replaceChildren(...notes);
}

function showChosen() {
  const path = chosenPath();
  if (!path) return;
  const survey = surveyOf(path);
  const ground = isGround(path) ? currentGround() : null;
  const fault = survey?.fault ?? ground?.faults[0];
  setText("path-fault", fault ? `Cannot be built: ${fault.reason}.` : "");
  setShown("ground-panel", isGround(path));
  setShown("stops-panel", !isGround(path) && Boolean(survey?.details));
  showStops(survey?.details ?? null);

  if (ground) {
    const { pieces, bytes, triangles } = ground;
    const hills = state.level.paths.filter(isGround).length;
    showFigures({ Hills: hills, Triangles: triangles.length, Pieces: pieces, "ROM bytes": bytes });
  } else if (survey?.figures) {
    const { length, frames, pieces, bytes } = survey.figures;
    showFigures({ Length: length.toFixed(2), Frames: frames, Pieces: pieces, "ROM bytes": bytes });
  } else {
    showFigures({});
  }
}

/** @param {Record<string, string | number>} figures */
function showFigures(figures) {
  const makeTile = () => make("div", {}, make("dt"), make("dd"));
  syncRows(
    byId("figures", HTMLElement),
    Object.entries(figures),
    makeTile,
    (tile, [name, value]) => {
      setText(tile.children[0], name);
      setText(tile.children[1], typeof value === "number" ? WHOLE.format(value) : value);
    },
  );
}

/**
 * Waypoints and markers, in the order that a ship passes them.
 * @param {Survey["details"]} details
 */
function showStops(details) {
  const waypoints = details?.waypoints.map((stop, number) => ({
    ...stop,
    name: `${number}`,
    isMarker: false,
  }));
  const markers = state.level.markers.flatMap(({ name }, index) => {
    const stop = details?.markers[index];
    return stop && name ? [{ ...stop, name, isMarker: true }] : [];
  });
  const stops = [...(waypoints ?? []), ...markers].sort((a, b) => a.distance - b.distance);
  const makeRow = () => make("tr", {}, make("td"), make("td"), make("td"));
  syncRows(byId("stops", HTMLElement), stops.slice(0, MAX_ROWS), makeRow, (row, stop) => {
    const cells = [stop.name, stop.distance.toFixed(2), WHOLE.format(stop.frame)];
    cells.forEach((text, column) => setText(row.children[column], text));
    row.classList.toggle("marker", stop.isMarker);
  });
}
