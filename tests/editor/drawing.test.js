import { existsSync } from "node:fs";

import { svg } from "./editor.js";
import { expect, test } from "./fixture.js";

const ELL = svg('<path id="ell" d="M 40 40 L 100 40 L 100 120"/>');
const dataOf = (editor) => editor.read().match(/ d="([^"]*)"/)[1];

test("a route is drawn from nothing, named, saved, and is a spline again", async ({
  editor,
  page,
}) => {
  await editor.start();
  await expect(page.getByText("Click to lay a route")).toBeVisible();
  await editor.click([20, 140], [80, 40], [160, 120], [220, 30]);
  await editor.press("Enter", "F2");
  await page.keyboard.type("swoop");
  expect(existsSync(editor.file)).toBe(false);
  await editor.save();

  const [path] = editor.info().paths;
  expect(path).toMatchObject({ name: "swoop", start: [20, 140], end: [220, 30] });
  await expect(editor.figure("Length")).toHaveText(path.length.toFixed(2));
  await expect(editor.figure("Pieces")).toHaveText(`${path.pieces}`);
  await expect(editor.figure("ROM bytes")).toHaveText(path.bytes.toLocaleString("en"));
  await expect(page.locator("#stops tr")).toHaveCount(4);
  const line = await page.locator("#paste").textContent();
  expect(line).toContain("SWOOP");
  expect(editor.run("info", "level.svg")).toContain(line);
  await editor.button("C").click();
  await expect(page.locator("#paste")).toContainText("&level_swoop");

  await editor.reload();
  await editor.drag([80, 40], [90, 20]);
  await expect(editor.button("Spline")).toHaveAttribute("aria-pressed", "true");
  await editor.save();
  const spline = ["--data", "M20 140 L90 20 L160 120 L220 30", "--smooth", "centripetal"];
  expect(editor.run("trace", "level.svg", "--speed", "2")).toBe(
    editor.run("trace", ...spline, "--speed", "2"),
  );
});

test("the pen pulls handles, lays corners, closes, and goes on from an end", async ({
  editor,
  page,
}) => {
  await editor.start();
  await editor.drag([40, 100], [40, 60]);
  await editor.drag([120, 100], [120, 140]);
  await editor.press("Enter", "p");
  await editor.click([120, 100]);
  await page.keyboard.down("Alt");
  await editor.click([80, 150]);
  await page.keyboard.up("Alt");
  await editor.click([40, 100]);
  await editor.save();
  expect(dataOf(editor)).toBe(
    "M 40 100 C 40 60 120 60 120 100 C 120 140 80 150 80 150 C 80 150 40 140 40 100 Z",
  );

  await editor.click([120, 100]);
  await editor.drag([120, 60], [150, 100]);
  await editor.save();
  expect(dataOf(editor)).toContain("150 100 120 100 C 80 100");
  await page.keyboard.down("Alt");
  await editor.drag([150, 100], [120, 70]);
  await page.keyboard.up("Alt");
  await editor.save();
  expect(dataOf(editor)).toContain("120 70 120 100 C 80 100");
});

test("points are inserted, smoothed, typed, nudged, snapped and deleted", async ({
  editor,
  page,
}) => {
  await editor.start(ELL);
  const saved = async () => (await editor.save(), dataOf(editor));
  await editor.doubleClick([100, 80]);
  await editor.enter("Point y", "70.25");
  expect(await saved()).toBe("M 40 40 L 100 40 L 100 70.25 L 100 120");
  await editor.enter("Point x", "");
  await expect(editor.field("Point x")).toHaveValue("100");

  await editor.press("ArrowRight", "Shift+ArrowUp");
  expect(await saved()).toContain("L 101 60.25");
  await editor.press("Delete", "2");
  expect(await saved()).toMatch(/^M 40 40 C .* 100 40 C .* 100 120$/);
  await editor.button("Corner").click();
  expect(await saved()).toBe("M 40 40 L 100 40 L 100 120");

  await editor.field("Snap").selectOption("tiles");
  await editor.enter("Tile size", "16");
  await editor.drag([100, 120], [125, 133]);
  expect(await saved()).toContain("L 128 128");
  await editor.drag([20, 20], [120, 60]);
  await expect(page.locator("#node-title")).toHaveText("2 points");
  await editor.press("ArrowDown");
  expect(await saved()).toBe("M 40 56 L 100 56 L 128 128");
});

test("paths are duplicated, reversed, closed and deleted, and all is undone", async ({
  editor,
}) => {
  await editor.start(ELL);
  await editor.press("Control+d", "r");
  await editor.button("Closed").click();
  await editor.choose("ell");
  await editor.button("Delete the path").click();
  await editor.save();
  const expected = [{ name: "ell-2", start: [108, 128], closed: true, length: 240 }];
  expect(editor.info().paths).toMatchObject(expected);

  await editor.press(...Array(4).fill("Control+z"));
  await expect(editor.button("Undo")).toBeDisabled();
  await editor.save();
  expect(editor.read()).toBe(ELL);
  await editor.press("Control+Shift+z", "Control+y", "Control+y", "Control+y");
  await editor.save();
  expect(editor.info().paths).toMatchObject(expected);
});

test("a drag is one step to undo, and Escape cancels it", async ({ editor, page }) => {
  await editor.start(ELL);
  await editor.drag([70, 40], [90, 70]);
  await editor.press("Control+z");
  await expect(editor.status()).toHaveText("Saved");
  await editor.drag([100, 40], [150, 20], { isReleased: false });
  await expect(editor.status()).toHaveText("Unsaved changes");
  await editor.press("Escape");
  await page.mouse.up();
  await expect(editor.status()).toHaveText("Saved");
});

test("a property is added once its name is right, and keeps what was typed", async ({
  editor,
  page,
}) => {
  await editor.start(ELL);
  for (const [name, cause] of [
    ["two words", "only letters"],
    ["µs", "does not allow"],
    ["mirrorX", "control of its own"],
  ]) {
    await editor.field("New property's name").fill(name);
    await editor.enter("New property's value", "150");
    await expect(editor.notices()).toContainText(cause);
    await expect(editor.status()).toHaveText("Saved");
  }
  await editor.enter("New property's name", "score");
  await editor.enter("Property name", "two words");
  await expect(editor.field("Property name")).toHaveValue("score");
  await editor.save();
  expect(editor.info().paths[0].properties).toEqual({ score: 150 });
  await expect(page.locator("#new-property-name")).toHaveValue("");
});

test("undo goes back into a path that was being drawn, and past a typed number", async ({
  editor,
}) => {
  await editor.start();
  await editor.click([20, 20]);
  await editor.press("Control+z", "Control+y");
  await editor.click([80, 20]);
  await expect(editor.pathNames()).toHaveText(["path-1"]);

  await editor.field("Point x").fill("90");
  await editor.press("Tab", "Control+z");
  await expect(editor.field("Point x")).toHaveValue("80");
  await editor.enter("Point x", "40000");
  await expect(editor.field("Point x")).toHaveValue("80");

  await editor.press("Enter", "Control+z");
  await editor.save();
  await expect(editor.pathNames()).toHaveCount(0);
});

test("a key goes to the control that has the focus, or else is a shortcut", async ({ editor }) => {
  await editor.start(ELL);
  await editor.field("Snap").focus();
  await editor.press("o", "Delete");
  await expect(editor.field("Snap")).toHaveValue("off");
  await editor.field("Dots").focus();
  await editor.press("r", "Space");
  await expect(editor.field("Dots")).not.toBeChecked();
  await expect(editor.status()).toHaveText("Saved");

  await editor.field("Dots").click();
  await editor.press("Space");
  await expect(editor.field("Dots")).toBeChecked();
  await expect(editor.button("Pause")).toBeVisible();
});

test("the list has `info`'s numbers, and warnings show whatever is chosen", async ({
  editor,
  page,
}) => {
  await editor.start(
    svg('<path d="M0 9H50"/><path d="M0 30H60"/><path d="M0 60H70"/><use href="#lost"/>'),
  );
  await editor.choose("Unnamed 3");
  await expect(page.locator("#warnings")).toBeVisible();
  await editor.choose("Unnamed 1");
  await editor.press("Delete");
  await editor.save();
  await editor.choose("Unnamed 2");
  await expect(editor.figure("Length")).toHaveText(editor.info().paths[1].length.toFixed(2));

  editor.write(svg('<path d="M0 60H70"/><path d="M0 30H60"/><path d="M0 90H80"/>'));
  await expect(editor.pathNames()).toHaveCount(3);
  await expect(editor.figure("Length")).toHaveText("70.00");
});

test("everything is on the screen at 700 px", async ({ editor, page }) => {
  await page.setViewportSize({ width: 700, height: 720 });
  await editor.start(ELL);
  for (const part of [
    editor.button("Save"),
    editor.button("Body"),
    editor.field("Path name"),
    page.locator("#alive"),
  ]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(700);
});

test("the view pans and zooms, and shows a screen and a backdrop", async ({ editor, page }) => {
  await editor.start(ELL);
  const [x, y] = await editor.place([100, 40]);
  const zoom = await page.locator("#zoom").textContent();
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -300);
  await expect(page.locator("#zoom")).not.toHaveText(zoom);
  await page.keyboard.down("Space");
  await page.mouse.down();
  await page.mouse.move(x + 50, y + 30);
  await page.mouse.up();
  await page.keyboard.up("Space");
  const [pannedX, pannedY] = await editor.place([100, 40]);
  expect(Math.hypot(pannedX - x - 50, pannedY - y - 30)).toBeLessThan(1);
  await expect(editor.button("Play")).toBeVisible();

  await editor.field("Screen").selectOption("Mega Drive");
  await editor.save();
  editor.run("preview", "level.svg", "-o", "picture.png");
  const scenery = () => page.locator("#canvas").evaluate((canvas) => canvas.toDataURL());
  const plain = await scenery();
  await page.locator("#backdrop-file").setInputFiles(`${editor.folder}/picture.png`);
  await expect(editor.button("Remove the backdrop")).toBeVisible();
  await expect.poll(async () => (await scenery()) === plain).toBe(false);
  await editor.reload();
  await expect(editor.field("Screen width")).toHaveValue("320");
  await expect(editor.button("Remove the backdrop")).toBeVisible();

  await editor.press("?");
  await expect(page.getByRole("dialog", { name: "Shortcuts" })).toContainText("Ctrl+Z");
});

test("keys are shortcuts again after a dialog that the mouse opened", async ({ editor }) => {
  await editor.start(svg('<path data-speed="2" d="M 40 40 H 140"/>'));
  await editor.use("Easing");
  await editor.use("quad-in");
  await editor.press("ArrowDown");
  await editor.save();
  expect(editor.info().paths).toMatchObject([{ start: [40, 41], properties: { ease: "quad-in" } }]);
});
