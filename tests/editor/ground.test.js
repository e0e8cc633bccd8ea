import { svg } from "./editor.js";
import { expect, test } from "./fixture.js";

const ride = (page) =>
  page.evaluate(async () => (await import("./watch/survey.js")).survey().ground.ride);

test("a click on a gap chooses its bridge, which is saved and ridden", async ({ editor, page }) => {
  await editor.start();
  await editor.press("g");
  await editor.click([0, 80], [80, 110]);
  await editor.press("Enter", "g");
  await editor.click([140, 130], [240, 140]);
  await editor.press("Enter", "Escape", "b");
  await editor.click([10, 60]);
  await editor.use("Pause");
  expect((await ride(page)).at(-1)).toMatchObject({ isFlying: true });
  const isOverGap = ({ at, isFlying }) => at.x > 90 && at.x < 130 && !isFlying;
  expect((await ride(page)).some(isOverGap)).toBe(false);

  await editor.press("v");
  await editor.click([110, 120]);
  await expect(editor.field("Bridge")).toBeFocused();
  await editor.pick("Bridge", "catmull-rom");
  await editor.enter("Strength", "0.5");
  expect((await ride(page)).some(isOverGap)).toBe(true);
  await editor.enter("Strength", "strong");
  await expect(editor.field("Strength")).toHaveValue("0.5");
  await editor.save();
  expect(editor.info().paths.map((it) => it.properties)).toEqual([
    {},
    { bridge: "catmull-rom", strength: 0.5 },
  ]);
  await expect(page.locator("#paste")).toContainText('include_ground!("level.svg", "ground")');
  await editor.enter("Strength", "9");
  await expect(page.locator("#path-fault")).toContainText("double back");
  await expect(page.locator("#path-list small")).toHaveText(["", "fails"]);
});

test("an island and an overhang are ground, and a route stays a route", async ({
  editor,
  page,
}) => {
  await editor.start(
    svg(`<path id="swoop" d="M 0 10 H 200"/>
    <path data-name="ground" d="M 0 150 H 200 V 100 H 170 V 90 H 240"/>`),
  );
  await editor.press("g");
  await editor.click([40, 70], [100, 70], [70, 100], [40, 70]);
  await editor.press("b");
  await editor.click([70, 30]);
  await editor.use("Pause");
  const landing = (await ride(page)).find((it) => !it.isFlying);
  expect(landing.at.y).toBeLessThan(75);
  await expect(page.locator("#path-list")).not.toContainText("fails");

  await editor.choose("swoop");
  const kinds = page.getByRole("group", { name: "Show as" });
  await kinds.getByText("Ground").click();
  await expect(editor.pathNames()).toHaveText(["ground", "ground", "ground"]);
  await kinds.getByText("Route").click();
  await expect(editor.pathNames()).toHaveText(["swoop", "ground", "ground"]);
  await editor.choose("ground");
  await expect(editor.field("Bridge")).toBeVisible();
});

test("a path that another goes on with cannot become one of several hills", async ({
  editor,
  page,
}) => {
  await editor.start(
    svg(`<path id="a" data-speed="2" data-then="b" d="M 0 10 H 90"/><path id="b" d="M 140 150 H 240"/>
    <path id="ground" d="M 0 150 H 100"/>`),
  );
  await editor.choose("b");
  await page.getByRole("group", { name: "Show as" }).getByText("Ground").click();
  await expect(editor.notices()).toContainText("names 2 paths");
  await expect(editor.pathNames()).toHaveText(["a", "b", "ground"]);
});
