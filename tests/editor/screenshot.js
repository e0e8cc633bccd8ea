// Draws docs/images/editor.png, by using the editor.

import { fileURLToPath } from "node:url";

import { chromium, expect } from "@playwright/test";

import { launchOptions, viewport } from "./browser.js";
import { Editor } from "./editor.js";

const PICTURE = fileURLToPath(new URL("../../docs/images/editor.png", import.meta.url));

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
const editor = new Editor(page);

async function draw(tool, points, name) {
  await editor.press(tool);
  await editor.click(...points);
  await editor.press("Enter");
  if (name) await editor.enter("Path name", name);
}

try {
  await editor.start();
  // prettier-ignore
  {
    await draw("p", [[8, 4], [34, 66], [98, 98], [132, 52], [96, 26], [76, 58], [150, 76], [232, 14]], "swoop");
    await draw("p", [[240, 112], [204, 96], [176, 114], [140, 100]], "strafe");
    await draw("g", [[0, 140], [28, 130], [62, 142], [88, 138]]);
    await draw("g", [[128, 146], [164, 134], [204, 144], [240, 128]]);
  }
  await editor.press("m");
  await editor.click([188, 52]);
  await editor.enter("Marker name", "fire");
  await editor.choose("swoop");
  await editor.button("Add a property").click();
  await editor.enter("Property name", "score");
  await editor.enter("Property value", "150");
  await editor.enter("Speed", "2.5");
  await editor.enter("Ships", "7");
  await editor.enter("Spacing", "26");
  await editor.field("All").check();
  await editor.click([98, 98]);
  await editor.save();
  await editor.field("Frame").fill("112");
  await expect.poll(() => editor.ships()).toHaveLength(7);
  await page.locator("header .file").click();
  await page.screenshot({ path: PICTURE });
} finally {
  await browser.close();
  await editor.remove();
}
