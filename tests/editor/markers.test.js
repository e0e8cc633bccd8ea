import { svg } from "./editor.js";
import { expect, test } from "./fixture.js";

const TWO = svg(`<path id="ell" d="M 40 40 L 100 40 L 100 120"/>
  <path id="bar" d="M 60 140 H 200"/>
  <circle id="fire" data-bullets="3" cx="102" cy="80" r="2"/>`);

const pointsOf = (editor) => editor.info().points.map(({ position }) => position);

test("a new marker names its path, which gets a name, and has timing and properties", async ({
  editor,
  page,
}) => {
  await editor.start(svg('<path data-start="0" data-speed="2" d="M 40 40 L 100 40 L 100 120"/>'));
  await editor.press("m");
  await editor.doubleClick([101, 80]);
  await page.keyboard.type("fire");
  await editor.press("Enter");
  await editor.enter("Wait", "15");
  await editor.field("New property's name").fill("bullets");
  await editor.enter("New property's value", "3");
  await expect(editor.field("Marker's path")).toContainText("path-1");
  await editor.drag([100, 120], [100, 140]);
  await editor.save();
  const { paths, points } = editor.info();
  expect(paths).toMatchObject([{ name: "path-1", markers: [{ name: "fire", distance: 110 }] }]);
  expect(points[0].properties).toEqual({ path: "path-1", wait: 15, bullets: 3 });
  await expect(page.locator("#stops .marker td")).toHaveText(["fire", "110.00", "55"]);
});

test("no other path takes a marker, however near it comes", async ({ editor }) => {
  await editor.start(TWO);
  await editor.drag([150, 140], [150, 80]);
  await editor.press(...Array(8).fill("ArrowUp"));
  await editor.press(...Array(8).fill("ArrowDown"));
  await editor.save();
  expect(editor.markersInFile()).toEqual({ ell: ["fire"], bar: [] });
  expect(pointsOf(editor)).toEqual([[102, 80]]);

  await editor.press("Control+z", "Control+z");
  await editor.choose("fire");
  await editor.pick("Marker's path", "bar");
  await editor.save();
  expect(editor.markersInFile()).toEqual({ ell: [], bar: ["fire"] });
});

test("a marker follows its path through every edit", async ({ editor }) => {
  await editor.start(TWO);
  await editor.choose("ell");
  await editor.press("Control+a", "1", "c", "r", "c", "p");
  await editor.click([40, 40], [10, 110]);
  await editor.press("Enter");
  await editor.enter("Path name", "Big swoop");
  await editor.press("Control+d");
  await editor.save();
  expect(editor.markersInFile()).toEqual({
    "Big swoop": ["fire"],
    bar: [],
    "Big swoop-2": ["fire"],
  });
  expect(editor.info().points.map((it) => it.properties.bullets)).toEqual([3, 3]);

  await editor.press("Delete");
  await editor.choose("fire");
  await editor.press("Control+d");
  await editor.save();
  expect(editor.markersInFile()).toEqual({ "Big swoop": ["fire", "fire"], bar: [] });
  expect(editor.info().points.map((it) => it.properties.bullets)).toEqual([3, 3]);
});

test("a marker on two paths stays on both when one moves", async ({ editor }) => {
  await editor.start(
    svg(`<path id="a" d="M 20 80 H 200"/><path id="b" d="M 100 20 V 140"/>
    <circle id="fire" cx="100" cy="80" r="2"/>`),
  );
  await editor.drag([50, 80], [50, 110]);
  await editor.save();
  expect(editor.markersInFile()).toEqual({ a: ["fire"], b: ["fire"] });
  expect(pointsOf(editor)).toEqual([
    [100, 80],
    [100, 110],
  ]);
});

test("one that is on no path says why, and artwork stays where it is", async ({ editor, page }) => {
  const sodipodi = 'xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"';
  const art = `<circle id="circle7" cx="60" cy="41" r="2"/>
    <g ${sodipodi} s:insensitive="true"><circle id="star" cx="70" cy="41" r="2"/></g>
    <g display="none"><circle id="moon" cx="80" cy="41" r="2"/></g>`;
  await editor.start(TWO.replace("</svg>", `${art}</svg>`));
  await editor.drag([102, 80], [160, 80]);
  await expect(page.locator("#marker-stray")).toContainText("No ship tells of it");
  await expect(page.locator("#marker-list button").first()).toContainText("no path");
  await editor.drag([40, 40], [40, 10]);
  await editor.save();
  expect(editor.read()).toContain(art);
});

test("one that names its path follows it, even from a locked or hidden layer", async ({
  editor,
}) => {
  const sodipodi = 'xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"';
  await editor.start(
    svg(`<path id="a" d="M 20 40 H 200"/>
    <g ${sodipodi} s:insensitive="true"><circle id="fire" data-path="a" cx="100" cy="40" r="2"/></g>
    <g display="none"><circle id="turn" data-path="a" cx="150" cy="40" r="2"/></g>`),
  );
  await editor.enter("Path name", "swoop");
  await editor.drag([50, 40], [50, 80]);
  await editor.save();
  expect(editor.markersInFile()).toEqual({ swoop: ["fire", "turn"] });
});

test("no new name costs a path its marker", async ({ editor }) => {
  await editor.start(
    svg(`<path id="a" d="M 20 80 H 200"/><path id="b" d="M 100 20 V 140"/>
    <circle id="fire" cx="100" cy="80" r="2"/><circle id="turn" cx="150" cy="80" r="2"/>`),
  );
  await editor.choose("a");
  for (const name of ["left, right", "1.10"]) {
    await editor.enter("Path name", name);
    await editor.save();
    const markers = editor.info().paths.map((path) => path.markers.map((it) => it.name));
    expect(markers).toEqual([["fire", "turn"], ["fire"]]);
  }
});
