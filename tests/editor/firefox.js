// Draws, plays and saves once in the installed Firefox. Set FIREFOX if it is not `firefox-esr` on the PATH.

import { expect, firefox } from "@playwright/test";

import { installed, viewport } from "./browser.js";
import { Editor } from "./editor.js";

// This channel speaks WebDriver BiDi, so it needs no patched build of the browser.
const executablePath = installed("firefox-esr", "FIREFOX");
const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
const page = await browser.newPage({ viewport });
const editor = new Editor(page);
const faults = [];
page.on("pageerror", (error) => faults.push(error.stack));
try {
  await editor.start();
  await editor.click([20, 140], [80, 40], [160, 120], [220, 30]);
  await editor.press("Enter");
  await editor.use("Make it a wave");
  await editor.press("m");
  await editor.click([160, 120]);
  await editor.enter("Marker name", "fire");
  await editor.drag([80, 40], [90, 20]);
  await editor.dragFrames(editor.button("Wave path-1"), 20, 50);
  await expect(page.locator("#alive")).toHaveText("5 alive, peak 5", { timeout: 60_000 });
  await editor.save();

  expect(editor.markersInFile()).toEqual({ "path-1": ["fire"] });
  expect(editor.info().paths[0].properties.start).toBe(30);
  expect(await editor.expectTheFilesStage(239)).toBeGreaterThan(500);
  expect(faults).toEqual([]);
  console.log("Firefox drew, played and saved a wave.");
} finally {
  await browser.close();
  await editor.remove();
}
