// What the library reports: lengths, frames, ROM bytes, waypoints and faults.

import { chosenPath, onUpdate, state, whenChanged } from "../state.js";
import { detailsOf, isGround, survey, surveyOf } from "../watch/survey.js";
import { byId, make, setShown, setText, syncRows } from "./dom.js";

/** @import { Stop } from "../types.js" */

const MAX_ROWS = 300;
const WHOLE = new Intl.NumberFormat("en");

export function setUpFigures() {
  const show = () => {
    showTotals();
    showWarnings();
    showChosen();
  };
  onUpdate(whenChanged(() => [survey(), chosenPath()], show));
}

function showTotals() {
  const { paths } = state.level;
  const routes = paths.filter((path) => !isGround(path));
  const bytes = routes.reduce((sum, path) => sum + (surveyOf(path)?.figures?.bytes ?? 0), 0);
  setText("total-paths", WHOLE.format(paths.length));
  setText("total-bytes", WHOLE.format(bytes + (survey().ground?.bytes ?? 0)));
}

function showWarnings() {
  const mistakes = survey().mistakes.map((it) => `The game will not build: ${it}.`);
  const warnings = [...mistakes, ...survey().warnings];
  setShown("warnings-panel", warnings.length > 0);
  setText("warnings-title", warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`);
  const makeNote = () => make("p", { className: "note" });
  syncRows(byId("warnings", HTMLElement), warnings, makeNote, setText);
}

function showChosen() {
  const path = chosenPath();
  setShown("paste-panel", path !== undefined);
  setShown("stops-panel", path !== undefined && !isGround(path));
  if (!path) return;
  const { fault, mistake, figures, flight } = surveyOf(path) ?? {};
  const ground = isGround(path) ? survey().ground : null;
  const ofGround = ground?.faults.find(({ key }) => key === path.key || key === null);
  const reason = (fault ?? ofGround)?.reason;
  setText("path-fault", reason ? `Cannot be built: ${reason}.` : "");
  setText("path-mistake", mistake && !fault ? `The game will not build: ${mistake}.` : "");
  showStops(detailsOf(path)?.stops ?? []);

  if (ground) {
    showFigures({ Pieces: ground.pieces, "ROM bytes": ground.bytes });
  } else if (figures) {
    const { length, pieces, bytes } = figures;
    const frames = flight?.frames ?? "–";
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

/** @param {Stop[]} stops */
function showStops(stops) {
  const makeRow = () => make("tr", {}, make("td"), make("td"), make("td"));
  syncRows(byId("stops", HTMLElement), stops.slice(0, MAX_ROWS), makeRow, (row, stop) => {
    const cells = [
      stop.name,
      stop.distance.toFixed(2),
      stop.frame === null ? "" : WHOLE.format(stop.frame),
    ];
    cells.forEach((text, column) => setText(row.children[column], text));
    row.classList.toggle("marker", stop.isMarker);
  });
}
