import { svg } from "./editor.js";
import { expect, test } from "./fixture.js";

test("ships are where the console puts them, frame by frame", async ({ editor, page }) => {
  await editor.start(svg('<path d="M 20 140 C 300 0 -60 0 220 140"/>'));
  await editor.enter("Speed", "3.25");
  await editor.enter("Ships", "1");
  await page.locator("#mode").selectOption("Ping-pong");
  await editor.field("Frame").fill("130");
  await editor.press(".", ".", ",");
  await expect(page.locator("#frame")).toContainText("Frame 131 /");

  const csv = editor.run("trace", "level.svg", "--speed=3.25", "--mode=ping-pong", "--frames=131");
  const traced = csv.trim().split("\n").at(-1).split(",").slice(1, 4).map(Number);
  const shown = async () =>
    (await editor.ships())?.map((pose) => pose?.map((it) => +it.toFixed(5)));
  await expect.poll(shown).toEqual([traced]);

  await page.locator("#mirror").selectOption("x");
  await expect.poll(async () => (await shown())?.[1]?.[0]).toBeCloseTo(240 - traced[0], 4);
  await editor.button("Play").click();
  await expect(page.locator("#frame")).not.toContainText("Frame 131 /");
});

test("ships fly the new shape while a point is still held", async ({ editor }) => {
  await editor.start(svg('<path d="M 20 20 H 200"/>'));
  await editor.press("Space");
  await editor.drag([200, 20], [20, 150], { isReleased: false });
  await expect(editor.figure("Length")).toHaveText("130.00");
  const leader = async () => (await editor.ships())?.[0];
  await expect.poll(leader).toEqual([20, expect.any(Number), 90]);
  const [, y] = await leader();
  await expect.poll(async () => (await leader())?.[1] ?? y).not.toBe(y);
});

test("a path that cannot bake says why, and can be mended", async ({ editor, page }) => {
  await editor.start(svg('<path d="M 20 20 H 100 V 40000"/>'));
  await expect(page.locator("#path-fault")).toContainText("beyond ±32,767");
  await expect(page.locator("#path-list")).toContainText("fails");
  await editor.press("[");
  await editor.enter("Point y", "40");
  await expect(editor.figure("Length")).toHaveText("100.00");
  await expect(page.locator("#path-fault")).toBeHidden();
});

test("hills are bridged, as strongly as the slider says", async ({ editor, page }) => {
  await editor.start();
  await editor.press("g");
  await editor.click([0, 120], [80, 110]);
  await editor.press("Enter", "g");
  await editor.click([140, 130], [240, 120]);
  await editor.press("Enter");
  await expect(editor.figure("Pieces")).toHaveText("3");
  await expect(page.locator("#paste")).toContainText('include_ground!("level.svg", "ground")');
  await page.locator("#strength").press("End");
  await expect(page.locator("#path-fault")).toContainText("double back");
  await editor.field("Bridge").selectOption("curvature");
  await expect(editor.figure("Pieces")).toHaveText("5");
});

test("a Tiled map is only watched, and follows its own editor's saves", async ({ editor }) => {
  const map = (points) => `<map orientation="orthogonal" tilewidth="8" tileheight="8"><objectgroup>
    <object id="1" name="patrol" x="20" y="20"><polyline points="${points}"/></object></objectgroup></map>`;
  await editor.start(map("0,0 30,40"), { name: "level.tmx" });
  await expect(editor.notices()).toContainText("watching only");
  await expect(editor.button("Save")).toBeDisabled();
  await editor.drag([50, 60], [90, 90]);
  await editor.press("Delete");
  await expect(editor.figure("Length")).toHaveText("50.00");
  editor.write(map("0,0 60,80"));
  await expect(editor.figure("Length")).toHaveText("100.00");
});
