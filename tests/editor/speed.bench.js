// In a level of 100 paths of 20 segments, times a drag, from the mouse's move to the end of the first
// frame that draws ships on the new shape, and counts the frames a second with 64 ships alive.

import { chromium, expect } from "@playwright/test";

import { launchOptions, viewport } from "./browser.js";
import { Editor, svg } from "./editor.js";

const [PATHS, SEGMENTS, MOVES] = [100, 20, 100];

/** Each wave has a marker, and loops, so that its ships stay. */
function level(waves, ships) {
  const paths = Array.from({ length: PATHS }, (_, path) => {
    const y = (step) => (4 + path * 1.5 + 14 * Math.sin(step * 1.3 + path)).toFixed(2);
    const curves = Array.from({ length: SEGMENTS }, (_, step) => {
      const x = step * 12;
      return `C ${x + 4} ${y(step + 0.3)} ${x + 8} ${y(step + 0.7)} ${x + 12} ${y(step + 1)}`;
    });
    const data = `d="M 0 ${y(0)} ${curves.join(" ")}"`;
    if (Math.abs(path - 50 + 0.1) > waves / 2) return `<path id="p${path}" ${data}/>`;
    return `<path id="p${path}" data-start="0" data-ships="${ships}" data-spacing="9" data-speed="2" data-mode="loop" ${data}/>
      <circle data-name="fire" data-path="p${path}" cx="60" cy="${y(5)}" r="2"/>`;
  });
  return svg(paths.join("\n"));
}

/** Runs in the page. Each move leaves a promise of its time in `window.timed`. */
async function timeEachMove() {
  const { areShipsUpToDate } = await import("./watch/following.js");
  const timeUntilDrawn = async (start) => {
    // The page asked for its frame first, so it has drawn by the time that this looks.
    do await new Promise(requestAnimationFrame);
    while (!areShipsUpToDate());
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

/** Runs in the page. A frame counts if its ships were there to be drawn. */
async function countFrames(seconds) {
  const { currentFrame } = await import("./watch/playback.js");
  const { shipsOn } = await import("./watch/poses.js");
  const start = await new Promise(requestAnimationFrame);
  let drawn = 0;
  while ((await new Promise(requestAnimationFrame)) < start + seconds * 1000) {
    if (shipsOn(currentFrame())) drawn++;
  }
  return drawn / seconds;
}

const browser = await chromium.launch(launchOptions);
for (const [waves, ships] of [
  [1, 5],
  [8, 8],
  [24, 5],
]) {
  const editor = new Editor(await browser.newPage({ viewport }));
  try {
    await editor.start(level(waves, ships));
    await editor.choose("p50");
    await editor.dragFrames(editor.page.locator("#loop-lane"), 120, 480);
    const label = `${waves} waves of ${ships} ships`;
    await expect(editor.page.locator("#alive")).toContainText(`${waves * ships} alive`);
    console.log(
      `${label}: ${(await editor.page.evaluate(countFrames, 5)).toFixed(1)} frames a second`,
    );
    await editor.press(...Array(SEGMENTS / 2).fill("]"));
    await editor.page.evaluate(timeEachMove);
    await measure(editor, `${label}, a drag`);
  } finally {
    await editor.page.close();
    await editor.remove();
  }
}
await browser.close();
