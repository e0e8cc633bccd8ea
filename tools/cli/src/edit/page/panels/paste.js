// The Rust or C that puts the chosen path in a game.

import { call, causeOf } from "../server.js";
import { chosenPath, configure, isGround, onUpdate, state } from "../state.js";
import { keepAsking } from "../watch/asking.js";
import { byId, setShown, setText } from "./dom.js";
import { mention } from "./notices.js";

let lines = { rust: "", c: "", ground: "" };

export function setUpPaste() {
  // A line depends on the names and the order of the paths, and not on their shapes.
  const inputs = () => [
    state.selection.path,
    state.file,
    ...state.level.paths.flatMap(({ name, shape }) => [name, shape.nodes.length > 1]),
  ];
  keepAsking(inputs, async () => {
    const { level, selection } = state;
    const path = level.paths.findIndex(({ key }) => key === selection.path);
    if (path < 0) return;
    lines = await call("paste", { level, path }).catch((error) => {
      const comment = `// ${causeOf(error)}`;
      return { rust: comment, c: comment, ground: comment };
    });
  });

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
  onUpdate(() => {
    setText("paste", text());
    setShown("languages", !showsGround());
  });
}

function showsGround() {
  const path = chosenPath();
  return path !== undefined && isGround(path);
}

function text() {
  if (!showsGround()) return state.settings.language === "c" ? lines.c : lines.rust;
  const { bridge, strength } = state.settings;
  if (bridge === "none") return lines.ground;
  const kind = bridge[0].toUpperCase() + bridge.slice(1);
  const argument = bridge === "catmullRom" ? `(I16F16::lit("${strength}"))` : "";
  return `${lines.ground}\n\n// For push_bridged:\nconst BRIDGE: BridgeKind<I16F16> = BridgeKind::${kind}${argument};`;
}
