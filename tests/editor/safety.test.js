import { chmodSync, existsSync, rmSync } from "node:fs";

import { Editor, svg } from "./editor.js";
import { expect, test } from "./fixture.js";

const line = (name) => svg(`<path id="${name}" d="M 40 40 H 140"/>`);

test("another program's save is shown, and a broken one is waited out", async ({ editor }) => {
  await editor.start(line("first"));
  editor.write("<svg><path");
  await expect(editor.notices()).toContainText("last version that could be read");
  await expect(editor.pathNames()).toHaveText(["first"]);
  await expect(editor.status()).toHaveText("Not as on disk");
  editor.write(line("second"));
  await expect(editor.pathNames()).toHaveText(["second"]);
  await expect(editor.notices()).toBeEmpty();
});

test("a file that changed on disk is not overwritten without asking", async ({ editor }) => {
  await editor.start(line("mine"));
  await editor.press("ArrowDown");
  editor.write(line("theirs"));
  await expect(editor.notices()).toContainText("changed on disk");
  await editor.button("Save").click();
  await editor.button("Cancel").click();
  await editor.settled();
  expect(editor.read()).toBe(line("theirs"));

  await editor.button("Save").click();
  await editor.button("Overwrite").click();
  await expect(editor.status()).toHaveText("Saved");
  expect(editor.info().paths).toMatchObject([{ name: "mine", start: [40, 41] }]);
});

test("nor is one that another tab saved", async ({ editor, context }) => {
  await editor.start(line("path"));
  await editor.press("ArrowDown");
  const other = new Editor(await context.newPage());
  await other.visit(editor.address);
  await other.enter("Path name", "renamed");
  await other.save();
  await other.page.close();
  await other.remove();

  await editor.button("Save").click();
  await editor.button("Discard mine").click();
  await expect(editor.pathNames()).toHaveText(["renamed"]);
  expect(editor.read()).toBe(line("renamed"));
});

test("work that another program saved over is brought back by undo", async ({ editor }) => {
  await editor.start(line("mine"));
  await editor.press("ArrowDown");
  await editor.save();
  editor.write(line("theirs"));
  await expect(editor.pathNames()).toHaveText(["theirs"]);
  await editor.press("Control+z", "Control+z");
  await expect(editor.notices()).toContainText("changed on disk");
  await editor.press("Control+y", "Control+y");
  await expect(editor.status()).toHaveText("Saved");
  await editor.press("Control+z");
  await editor.button("Save").click();
  await editor.button("Overwrite").click();
  await expect(editor.status()).toHaveText("Saved");
  expect(editor.info().paths).toMatchObject([{ name: "mine", start: [40, 41] }]);
});

test("a half-typed property survives a reload", async ({ editor }) => {
  await editor.start(line("path"));
  await editor.field("New property's name").fill("points");
  await editor.field("New property's value").fill("3");
  await editor.reload();
  await editor.save();
  expect(editor.info().paths[0].properties).toEqual({ points: 3 });
});

test("unsaved work survives a reload, half-typed too, and a discard can be undone", async ({
  editor,
}) => {
  await editor.start(line("path"));
  await editor.drag([140, 40], [40, 90]);
  await editor.reload();
  await editor.use("Discard my changes");
  await expect(editor.status()).toHaveText("Saved");
  await editor.press("Control+z");
  await editor.field("Path name").fill("typed");
  await editor.reload();
  await expect(editor.pathNames()).toHaveText(["typed"]);
  await expect(editor.button("Discard my changes")).toBeHidden();
  expect(editor.read()).toBe(line("path"));
  await editor.save();
  expect(editor.info().paths).toMatchObject([{ name: "typed", end: [40, 90] }]);
});

test("unsaved work gets back into its file after the program is restarted", async ({
  editor,
  page,
}) => {
  const art = (body) => svg(`<!-- é --><text>Art</text>${body}`);
  await editor.start(art('<path d="M 40 40 H 140"/>'));
  await editor.stop();
  await editor.press("ArrowDown");
  await editor.button("Go on at a new address…").click();
  await editor.serve();
  await editor.field("New address").fill(editor.address);
  [editor.page] = await Promise.all([page.waitForEvent("popup"), page.keyboard.press("Enter")]);
  await expect(editor.notices()).toContainText("unsaved changes are back");
  await editor.save();
  expect(editor.read()).toBe(art('<path d="M 40 41 L 140 41"/>'));
});

test("a deleted file is not called saved, and Save writes it again", async ({ editor }) => {
  await editor.start(line("path"));
  rmSync(editor.file);
  await expect(editor.status()).toHaveText("Not as on disk");
  expect(existsSync(editor.file)).toBe(false);
  await editor.save();
  expect(editor.read()).toBe(line("path"));
  await expect(editor.notices()).toBeEmpty();
});

test("a suspended program is noticed, and a dismissed notice stays away", async ({
  editor,
  page,
}) => {
  await editor.start(line("path"));
  await editor.press("ArrowDown");
  editor.server.kill("SIGSTOP");
  await page.keyboard.press("Control+s");
  await expect(editor.status()).toHaveText("Saving…");
  await expect(editor.notices()).toContainText("slow to answer");
  editor.server.kill("SIGCONT");
  await expect(editor.status()).toHaveText("Saved");
  await expect(editor.notices()).toBeEmpty();

  await editor.stop();
  await expect(editor.notices()).toContainText("Lost the connection");
  await editor.button("Dismiss").click();
  for (let poll = 0; poll < 2; poll++) await page.waitForRequest(/revision/);
  await expect(editor.notices()).toBeEmpty();
});

test("a read-only file and a lost server are explained, and the work can be rescued", async ({
  editor,
  page,
}) => {
  await editor.start(line("path"));
  chmodSync(editor.file, 0o444);
  await editor.press("ArrowRight", "Control+s");
  await expect(editor.notices()).toContainText("Not saved: level.svg is read-only");
  await editor.button("Dismiss").click();

  await editor.stop();
  await expect(editor.notices()).toContainText("Lost the connection");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    editor.button("Download my paths").click(),
  ]);
  expect(editor.info(await download.path()).paths).toMatchObject([
    { name: "path", start: [41, 40] },
  ]);
});

test("a shape shown by `use` is locked, and says why", async ({ editor, page }) => {
  await editor.start(svg('<defs><path id="a" d="M 40 40 H 140"/></defs><use href="#a"/>'));
  await expect(page.locator("#path-note")).toContainText("Locked. It is shown by a <use>");
  await editor.drag([140, 40], [90, 90]);
  await editor.press("Delete", "ArrowUp", "r");
  await expect(editor.status()).toHaveText("Saved");
  await expect(editor.field("Path name")).toBeDisabled();
});

test("names and properties are shown as text", async ({ editor, page }) => {
  const [markup, text] = ["&lt;u>x&lt;/u> &amp;amp;", "<u>x</u> &amp;"];
  await editor.start(
    svg(`<path data-name="${markup}" data-say="${markup}" data-start="0" data-speed="2" d="M 40 40 H 140"/>
      <circle data-name="${markup}" cx="90" cy="40" r="2"/>`),
  );
  await expect(editor.pathNames()).toHaveText([text]);
  await expect(editor.field("Property value")).toHaveValue(text);
  await expect(page.locator("#stops .marker")).toContainText(text);
  await expect(page.locator("#waves")).toHaveText(text);
  await expect(page.locator("u")).toHaveCount(0);
});
