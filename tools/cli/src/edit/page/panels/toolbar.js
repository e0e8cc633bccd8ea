// The buttons that run commands, the file's status, and the hints on the canvas.

import { COMMANDS, perform } from "../editing/commands.js";
import { canEdit, chosenPath, isEditable, isUnsaved, onUpdate, state } from "../state.js";
import { byId, setShown, setText } from "./dom.js";
import { spelt } from "./help.js";
import { mention, withdraw } from "./notices.js";

export function setUpToolbar() {
  for (const button of document.querySelectorAll("button")) {
    const command = COMMANDS[button.dataset.command ?? ""];
    if (command) setUpButton(button, command);
  }
  addEventListener("refused", ({ target }) => {
    if (target instanceof HTMLInputElement) mention(target.validationMessage);
  });
  onUpdate(showStatus);
}

/** @param {HTMLButtonElement} button @param {import("../editing/commands.js").Command} command */
function setUpButton(button, command) {
  button.title = command.label + (command.keys.length > 0 ? ` (${spelt(command.keys[0])})` : "");
  button.addEventListener("click", () => perform(command));
  onUpdate(() => {
    button.toggleAttribute("disabled", !(command.isEnabled?.() ?? true));
    const isOn = command.isOn && !button.closest("h2") ? String(command.isOn()) : null;
    if (button.ariaPressed !== isOn) button.ariaPressed = isOn;
  });
}

function showStatus() {
  const { file, pointer, level, view } = state;
  const title = `${isUnsaved() ? "• " : ""}${file?.name ?? ""} – curveride`;
  if (document.title !== title) document.title = title;
  setText("file-name", file?.name ?? "");
  setText("file-status", fileStatus());
  byId("file-status", HTMLElement).classList.toggle("unsaved", isUnsaved() || state.isDiskBehind);
  if (!isUnsaved() && !state.isDiskBehind) withdraw("save");
  setText("zoom", `${Number((view.zoom * 100).toPrecision(3))}%`);
  setText(
    "pointer",
    pointer ? [pointer.x, pointer.y].map((it) => Number(it.toFixed(2))).join(", ") : "",
  );
  setText("hint", hint());
  setShown("empty", isEditable() && level.paths.length === 0 && state.tool === "draw");
}

function fileStatus() {
  if (!state.file) return "";
  if (!isEditable()) return "Watching only";
  if (state.isSaving) return "Saving…";
  if (isUnsaved()) return "Unsaved changes";
  if (state.isDiskBehind) return "Not as on disk";
  return state.file.isNew ? "New file" : "Saved";
}

function hint() {
  if (state.tool === "marker") return "Click on a path to place a marker";
  if (state.tool === "body") return "Click above the ground to drop a body · Drag: throw it";
  if (state.drawing) return "Click: waypoint · Drag: handles · Alt+click: corner · Enter: finish";
  if (state.tool === "ground")
    return "Draw hills, loops and overhangs · Afterwards, click a gap to bridge it";
  if (state.tool === "draw")
    return "Click to start a path, or on an end of the chosen one to go on";
  if (state.level.paths.length === 0)
    return isEditable() ? "Press P to draw a path" : "This file has no paths";
  if (canEdit(chosenPath()))
    return "Drag a point · Double-click the path to add one · Space+drag: pan";
  return "Click a path to choose it · Wheel: zoom · Space+drag: pan";
}
