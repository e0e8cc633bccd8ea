// Draws docs/images/editor.png, by using the editor. Given a file and a width, it draws that instead.

import { fileURLToPath } from "node:url";

import { chromium } from "@playwright/test";

import { launchOptions, viewport } from "./browser.js";
import { Editor } from "./editor.js";

const PICTURE = fileURLToPath(new URL("../../docs/images/editor.png", import.meta.url));
const [path = PICTURE, width = viewport.width] = process.argv.slice(2);

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, reducedMotion: "reduce" });
const editor = new Editor(page);

async function draw(tool, points, name) {
  await editor.press(tool);
  await editor.click(...points);
  await editor.press("Enter");
  if (name) await editor.enter("Path name", name);
}

async function fill(values) {
  for (const [label, value] of Object.entries(values)) await editor.enter(label, `${value}`);
}

async function mark(point, values) {
  await editor.press("m");
  await editor.click(point);
  await fill(values);
}

try {
  await editor.start();
  // prettier-ignore
  {
    await draw("g", [[0, 146], [28, 136], [62, 148], [88, 144]]);
    await draw("g", [[128, 150], [164, 140], [204, 150], [240, 134]]);
    await editor.pick("Bridge", "catmull-rom");
    await draw("p", [[8, 4], [34, 66], [98, 98], [132, 52], [96, 26], [76, 58], [150, 76], [232, 14]], "swoop");
    await fill({ Speed: 2.5, Start: 0, Ships: 7, Spacing: 11 });
    await mark([188, 52], { "Marker name": "fire" });
    await draw("p", [[240, 116], [210, 102], [180, 118], [150, 108]], "strafe");
    await fill({ Speed: 1.5, Start: 50, Ships: 3, Spacing: 16, Laps: 2 });
    await mark([180, 118], { "Marker name": "hover", Wait: 25 });
    await draw("p", [[48, 0], [60, 20], [52, 44]], "dive");
    await fill({ Frames: 45, Start: 90, Ships: 2, Spacing: 24, "Mirror X": 120 });
  }
  await editor.choose("swoop");
  await editor.save();
  await page.setViewportSize({ ...viewport, width: Number(width) });
  await editor.enter("Frame", "128");
  await editor.press("f");
  await page.locator("header .file").click();
  await page.screenshot({ path });
} finally {
  await browser.close();
  await editor.remove();
}
