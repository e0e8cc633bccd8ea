// Times a drag in a level of 100 paths of 20 segments: from the mouse's move to the end of the first
// frame that draws ships on the new shape.

import { chromium, expect } from "@playwright/test";

import { launchOptions, viewport } from "./browser.js";
import { Editor, svg } from "./editor.js";

const [PATHS, SEGMENTS, MOVES] = [100, 20, 100];

function level() {
  const paths = Array.from({ length: PATHS }, (_, path) => {
    const y = (step) => (4 + path * 1.5 + 14 * Math.sin(step * 1.3 + path)).toFixed(2);
    const curves = Array.from({ length: SEGMENTS }, (_, step) => {
      const x = step * 12;
      return `C ${x + 4} ${y(step + 0.3)} ${x + 8} ${y(step + 0.7)} ${x + 12} ${y(step + 1)}`;
    });
    return `<path id="p${path}" d="M 0 ${y(0)} ${curves.join(" ")}"/>`;
  });
  return svg(paths.join("\n"));
}

/** Runs in the page. Each move leaves a promise of its time in `window.timed`. */
async function timeEachMove() {
  const { chosenPath } = await import("./state.js");
  const { currentFrame } = await import("./watch/playback.js");
  const { isSurveyed, posesOf } = await import("./watch/surveys.js");
  const isFlown = () => isSurveyed(chosenPath()) && posesOf(chosenPath(), currentFrame());
  const timeUntilDrawn = async (start) => {
    // The page asked for its frame first, so it has drawn by the time that this looks.
    do await new Promise(requestAnimationFrame);
    while (!isFlown());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  };
  addEventListener("pointermove", (event) => (window.timed = timeUntilDrawn(event.timeStamp)));
}

async function measure(editor, label) {
  const { page } = editor;
  const at = [
    await editor.field("Point x").inputValue(),
    await editor.field("Point y").inputValue(),
  ];
  const [x, y] = await editor.place(at.map(Number));
  await page.mouse.move(x, y);
  await page.mouse.down();
  const times = [];
  for (let move = 0; move < MOVES; move++) {
    await page.mouse.move(x + 60 * Math.cos(move / 5), y + 60 * Math.sin(move / 5));
    times.push(await page.evaluate(() => window.timed));
  }
  await page.mouse.up();
  await expect(editor.status()).toHaveText("Unsaved changes");
  times.sort((a, b) => a - b);
  const rank = (share) => times[Math.ceil(share * MOVES) - 1].toFixed(1);
  console.log(`${label}: median ${rank(0.5)} ms, 95% ${rank(0.95)} ms, worst ${rank(1)} ms`);
}

const browser = await chromium.launch(launchOptions);
const editor = new Editor(await browser.newPage({ viewport }));
try {
  await editor.start(level());
  await editor.choose("p50");
  await editor.press(...Array(SEGMENTS / 2).fill("]"));
  await editor.page.evaluate(timeEachMove);
  await measure(editor, "one wave");
  await editor.field("All").check();
  await measure(editor, "24 waves");
} finally {
  await browser.close();
  await editor.remove();
}
