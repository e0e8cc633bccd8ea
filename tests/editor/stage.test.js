import { svg } from "./editor.js";
import { expect, test } from "./fixture.js";

const LINE = svg('<path id="line" d="M 20 40 H 220"/>');
const STAGE = svg(`
  <path id="enter" data-start="10" data-ships="3" data-spacing="12" data-speed="2" data-mirrorX="120" data-then="weave" d="M 10 10 V 70"/>
  <path id="weave" data-laps="2" data-ease="sine-in-out" d="M 100 130 C 110 110 120 150 130 130"/>
  <circle data-name="hover" data-path="enter" data-wait="20" data-speed="4" cx="10" cy="30" r="2"/>
  <path id="lift" data-start="0" data-frames="30" data-mode="Ping_Pong" d="M 160 140 V 80"/>`);

test("the page plays the file's stage, frame for frame", async ({ editor, page }) => {
  await editor.start(STAGE);
  expect(await editor.expectTheFilesStage(200)).toBeGreaterThan(500);
  await expect(page.locator(".wave")).toHaveText(["enter", "lift"]);
  const parts = page.locator(".wave").first().locator("i[title]:not(.launch)");
  expect(await parts.evaluateAll((all) => all.slice(0, 3).map((it) => it.title))).toEqual([
    "A leg of 10 frames",
    "A wait of 20 frames",
    "A leg of 10 frames",
  ]);
  await expect(page.locator(".cue")).toHaveAttribute("title", "hover, after 10 frames");
  await editor.enter("Frame", "15");
  await expect(page.locator("#alive")).toHaveText("3 alive, peak 7");

  await editor.click([230, 20]);
  await expect(page.locator("#ship-title")).toHaveText("Twin 0 of enter");
  await expect(page.locator("#ship-pose")).toHaveText("x 230.00, y 20.00, heading 90.0°");
  await expect(editor.field("Mirror X")).toHaveValue("120");
  const sections = await page.evaluate(async () => {
    const { survey } = await import("./watch/survey.js");
    return survey()
      .paths.get(0)
      .flight.sections.map(({ offset }) => [offset.x, offset.y]);
  });
  expect(sections).toEqual([
    [0, 0],
    [-90, -60],
    [-60, -60],
  ]);
  await editor.choose("lift");
  await expect(editor.field("At the end")).toHaveValue("ping-pong");
});

test("a path with no timing says so, and every control then changes the file", async ({
  editor,
  page,
}) => {
  await editor.start(LINE.replace("</svg>", '<path d="M 20 100 H 60"/></svg>'));
  await editor.choose("line");
  await expect(page.locator("#path-role")).toContainText("No timing yet");
  expect(await editor.ships(10)).toMatchObject([[{ x: 35, y: 40, isPreview: true }]]);
  await editor.use("Make it a wave");

  const values = {
    Speed: "4",
    Frames: "40",
    Wait: "5",
    Laps: "2",
    Start: "7",
    Ships: "2",
    Spacing: "9",
    "Mirror X": "120",
    "Mirror Y": "80",
  };
  for (const [label, value] of Object.entries(values)) await editor.enter(label, value);
  await editor.use("Easing");
  await editor.use("quad-out");
  await editor.pick("At the end", "Then Unnamed 2");
  await editor.save();
  expect(editor.info().paths[0].properties).toEqual({
    ...{ speed: 4, frames: 40, wait: 5, laps: 2, start: 7, ships: 2, spacing: 9 },
    ...{ "mirror-x": 120, "mirror-y": 80, ease: "quad-out", then: "path-1" },
  });
  await editor.expectTheFilesStage(130);

  await editor.choose("path-1");
  await editor.enter("Path name", "exit");
  await editor.save();
  expect(editor.info().paths[0].properties.then).toBe("exit");
  await editor.press(...Array(13).fill("Control+z"));
  await editor.save();
  expect(editor.read()).not.toContain("data-");
});

test("a wrong value is refused at once, and a mistake in the file stops only its wave", async ({
  editor,
  page,
}) => {
  await editor.start(STAGE);
  await editor.choose("lift");
  for (const [label, value, before] of [
    ["Speed", "0,9", ""],
    ["Ships", "1.5", ""],
    ["Laps", "3", ""],
    ["Frames", "", "30"],
  ]) {
    await editor.enter(label, value);
    await expect(editor.notices()).toContainText("Not done");
    await editor.button("Dismiss").click();
    await expect(editor.field(label)).toHaveValue(before);
  }
  await expect(editor.status()).toHaveText("Saved");

  editor.write(STAGE.replace('data-frames="30"', 'data-speed="fast"'));
  await expect(page.locator("#path-mistake")).toContainText('"fast"');
  await expect(page.locator(".wave")).toHaveText(["enter"]);
  await editor.enter("Speed", "2");
  await expect(page.locator(".wave")).toHaveCount(2);
});

test("the time strip moves a wave, scrubs, and loops a stretch", async ({ editor, page }) => {
  await editor.start(STAGE);
  await editor.dragFrames(editor.button("Wave enter"), 20, 65);
  await expect(editor.field("Start")).toHaveValue("55");
  await editor.save();
  await editor.expectTheFilesStage(70);
  await editor.button("Wave enter").press("ArrowRight");
  await expect(editor.field("Start")).toHaveValue("56");
  await editor.press("Control+z", "Control+z");
  await expect(editor.field("Start")).toHaveValue("10");

  await editor.dragFrames(page.locator("#scrub"), 5, 100);
  expect(Math.abs((await editor.field("Frame").inputValue()) - 100)).toBeLessThan(2);
  await editor.dragFrames(page.locator("#loop-lane"), 70, 50);
  await expect(page.locator("#loop-end")).toHaveText("Looping 50–70");
  await editor.use("Play");
  const frames = await page.evaluate(async () => {
    const { currentFrame } = await import("./watch/playback.js");
    const seen = [];
    do seen.push(await new Promise(requestAnimationFrame).then(currentFrame));
    while (!(seen.at(-1) < seen.at(-2)));
    return seen;
  });
  expect(frames.filter((frame) => frame < 50 || frame > 70)).toEqual([]);
});

test("ships fly the new shape while a point is still held", async ({ editor }) => {
  await editor.start(
    svg(`<path id="a" data-start="0" data-speed="2" d="M 20 20 H 200"/>
    <circle id="stop" data-wait="30" cx="110" cy="20" r="2"/>`),
  );
  await editor.drag([200, 20], [20, 140], { isReleased: false });
  await expect(editor.figure("Length")).toHaveText("120.00");
  expect(await editor.ships(45, 70)).toMatchObject([[{ x: 20, y: 80 }], [{ x: 20, y: 100 }]]);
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

test("a Tiled map's stage is only watched, and follows its own editor's saves", async ({
  editor,
}) => {
  const map = (points) => `<map orientation="orthogonal" tilewidth="8" tileheight="8"><objectgroup>
    <object id="1" name="patrol" x="20" y="20"><polyline points="${points}"/><properties>
    <property name="start" type="int" value="3"/><property name="speed" value="2"/>
    </properties></object></objectgroup></map>`;
  await editor.start(map("0,0 30,40"), { name: "level.tmx" });
  await expect(editor.notices()).toContainText("watching only");
  await expect(editor.button("Save")).toBeDisabled();
  await expect(editor.field("Speed")).toBeDisabled();
  await editor.drag([50, 60], [90, 90]);
  await editor.dragFrames(editor.button("Wave patrol"), 10, 40);
  await editor.press("Delete");
  expect(await editor.expectTheFilesStage(40)).toBe(26);
  editor.write(map("0,0 60,80"));
  await expect(editor.figure("Length")).toHaveText("100.00");
});

test("a speed of 0 is none, so the path can be made a wave", async ({ editor }) => {
  await editor.start(
    svg('<path data-speed="0" data-frames="0" data-spacing="0" d="M 0 40 H 90"/>'),
  );
  await expect(editor.field("Speed")).toHaveValue("");
  await editor.press("w");
  await editor.save();
  expect(editor.trace(12)[12].map(({ x }) => x)).toEqual([18, 0]);
});
