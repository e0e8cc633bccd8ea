// Asking the server about the level whenever it changes, and for ships before play reaches them.

import { showProblem, withdraw } from "../panels/notices.js";
import { LostServer, call, causeOf } from "../server.js";
import { areSame, chosenMarker, state } from "../state.js";
import { keptAsked } from "./asking.js";
import { currentFrame, stretch } from "./playback.js";
import { dropPart, heldWindows, takePoses, windowsFrom } from "./poses.js";
import { surveyRequest, takeFacts, watchedKey } from "./survey.js";

/** The level when the drag began, or as it is if there is no drag. */
let restingLevel = state.level;
/** The level that the ships were last flown on, in whole or in part. */
let flownLevel = state.level;

const windows = () => windowsFrom(currentFrame(), stretch());
const isChanging = () => state.level !== restingLevel;
const subject = () => [state.file?.revision, watchedKey(), state.settings.groundName];

/** A drag changes only the chosen path, so its facts and its ships come in one small answer. */
const facts = keptAsked(
  () => [
    ...[...subject(), state.level, state.drop, state.settings.gravity, state.settings.push],
    ...(isChanging() ? windows() : []),
  ],
  () => {
    if (!isChanging()) return ask({ wantsFacts: true });
    const around = chosenMarker()?.paths ?? [watchedKey() ?? -1];
    return ask({ wantsFacts: true, around, windows: windows() });
  },
);

/** What the ships that are held were flown for. */
let flownFor = /** @type {unknown[]} */ ([]);

const poses = keptAsked(
  () => [...subject(), restingLevel, ...windows()],
  async () => {
    const now = [...subject(), restingLevel];
    const held = areSame(now, flownFor) ? heldWindows(windows()) : [];
    const missing = windows().filter((first) => held.every((it) => it.first !== first));
    if (missing.length === 0) return true;
    const isAnswered = await ask({ level: restingLevel, windows: missing }, held);
    flownFor = isAnswered ? now : [];
    return isAnswered;
  },
);

export function followTheLevel() {
  if (!state.file) return;
  if (!state.isDragging) restingLevel = state.level;
  // The whole has caught up with the last drag.
  if (!isChanging() && areSame(flownFor, [...subject(), restingLevel])) dropPart();
  facts.refresh();
  poses.refresh();
}

/** Whether all that is on show is of the level as it now is. */
export const isUpToDate = () => facts.isCurrent() && poses.isCurrent();

export const areShipsUpToDate = () => flownLevel === state.level;

/**
 * @param {Partial<import("../server.js").SurveyRequest>} parts
 * @param {import("../types.js").Window[]} [held] Windows that still hold, beside those asked for.
 */
async function ask(parts, held = []) {
  const [request, revision] = [surveyRequest(parts), state.file?.revision];
  try {
    const answer = await call("survey", request);
    if (revision !== state.file?.revision) return true;
    if (answer.facts) takeFacts(request, answer.facts);
    if (request.windows.length > 0) {
      const ships = { flown: answer.flown, windows: [...held, ...answer.windows] };
      takePoses(ships, request.around === null);
      if (request.level === state.level) flownLevel = request.level;
    }
    withdraw("survey");
  } catch (error) {
    // The poll reports a lost server.
    if (error instanceof LostServer) return false;
    showProblem("survey", `This cannot be played or saved: ${causeOf(error)}.`);
  }
  return true;
}
