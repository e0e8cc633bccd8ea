// The Rust or C that puts the chosen path in a game.

import { chosenPath, configure, onUpdate, state } from "../state.js";
import { detailsOf } from "../watch/survey.js";
import { byId, setText } from "./dom.js";
import { mention } from "./notices.js";

export function setUpPaste() {
  for (const language of ["rust", "c"]) {
    const button = byId(`language-${language}`, HTMLElement);
    button.addEventListener("click", () => configure({ language }));
    onUpdate(() => (button.ariaPressed = String(state.settings.language === language)));
  }
  byId("copy", HTMLElement).addEventListener("click", () => {
    navigator.clipboard.writeText(text()).then(
      () => mention("Copied."),
      () => mention("The browser would not copy it. Click the line, and copy it by hand."),
    );
  });
  onUpdate(() => setText("paste", text()));
}

function text() {
  const path = chosenPath();
  const lines = path && detailsOf(path)?.lines;
  return (state.settings.language === "c" ? lines?.c : lines?.rust) ?? "";
}
