// Random edits with the mouse and the keyboard, some undone. SEEDS=4,5,6 tries other runs.

import { svg } from "./editor.js";
import { expect, test } from "./fixture.js";

const SEEDS = (process.env.SEEDS ?? "1").split(",").map(Number);
const [ROUNDS, EDITS] = [2, 14];

/** No marker names its path yet, and `home` says which marker each path, or a copy of it, must keep. */
const LEVEL = svg(`
  <path id="swoop" data-home="1" data-start="0" data-ships="2" data-spacing="9" data-speed="3" d="M 20 20 C 120 20 20 140 120 140"/>
  <circle id="fire" cx="70" cy="80" r="2"/>
  <g transform="translate(10 5) scale(2)">
    <path data-home="2" data-start="20" data-speed="2" data-mode="ping-pong" d="M 10 60 L 60 15 L 105 50"/>
    <circle id="hover" data-wait="12" cx="82.5" cy="32.5" r="1"/>
  </g>
  <rect id="lap" data-home="3" data-speed="4" x="150" y="90" width="60" height="50"/>
  <circle id="gate" cx="181" cy="140" r="2"/>`);

/** Mulberry32. */
function generator(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** The page's paths, each with the markers that it holds as that path's own. */
function shownPaths(page) {
  return page.evaluate(async () => {
    const { state } = await import("./state.js");
    const { nameOf, surveyOf } = await import("./watch/survey.js");
    return state.level.paths.map((path) => ({
      ...{ name: nameOf(path), closed: path.shape.closed, ...surveyOf(path).figures },
      nodes: path.shape.nodes.map(({ at }) => [at.x, at.y]),
      markers: state.level.markers.filter((it) => it.paths.includes(path.key)).map((it) => it.name),
    }));
  });
}

for (const seed of SEEDS) {
  test(`the page, the file and the stage agree after random edits, seed ${seed}`, async ({
    editor,
    page,
  }) => {
    const random = generator(seed);
    const whole = (low, high) => low + Math.floor(random() * (high - low + 1));
    const oneOf = (list) => list[whole(0, list.length - 1)];
    const anywhere = () => [whole(5, 235), whole(5, 155)];
    const edits = [
      ({ nodes }) => editor.drag(oneOf(nodes), anywhere()),
      ({ nodes }) => editor.drag(oneOf(nodes), anywhere()),
      () => editor.press(...Array(3).fill(`Shift+Arrow${oneOf(["Left", "Right", "Up", "Down"])}`)),
      () => editor.press(oneOf(["r", "c", "1", "2", "3"])),
      () => editor.press("Control+d"),
      ({ nodes }) => nodes.length > 3 && editor.press("]", "]", "Delete"),
      async ({ nodes, closed }) => {
        if (closed) return;
        await editor.press("p");
        await editor.click(nodes.at(-1), anywhere());
        await editor.press("Enter");
      },
      () => editor.enter("Path name", oneOf(["swoop", "lap", "fire", "a b", "é", "path-1"])),
      () =>
        editor.enter(
          oneOf(["Speed", "Frames", "Wait", "Start", "Ships", "Mirror X"]),
          `${whole(1, 6)}`,
        ),
      async () => {
        const count = await editor.field("At the end").locator("option").count();
        await editor.pick("At the end", { index: whole(0, count - 1) });
      },
      () => editor.press(...Array(whole(1, 3)).fill("Control+z")),
    ];

    await editor.start(LEVEL);
    for (let round = 0; round < ROUNDS; round++) {
      for (let edit = 0; edit < EDITS; edit++) {
        const paths = await shownPaths(page);
        const index = whole(0, paths.length - 1);
        await page.locator("#path-list button").nth(index).click();
        await editor.press("f");
        await oneOf(edits)(paths[index]);
      }
      await editor.save();
      await editor.press("Escape", "Escape", "Escape");
      const shown = await shownPaths(page);
      const { paths, points } = editor.info();
      expect(paths).toMatchObject(
        shown.map(({ name, closed, length, pieces }) => ({
          name,
          closed,
          pieces,
          length: expect.closeTo(length, 2),
        })),
      );
      // A path may pass its marker twice, so each is counted once.
      const markersOf = (path) => [...new Set(path.markers.map((it) => it.name))];
      expect(paths.map(markersOf)).toEqual(shown.map((path) => path.markers));
      expect(paths.map(markersOf)).toEqual(
        paths.map((it) => [["fire", "hover", "gate"][it.properties.home - 1]]),
      );
      expect(points).toHaveLength(paths.length);
      await editor.expectTheFilesStage(179);

      await editor.reload();
      expect(
        (await shownPaths(page)).map(({ name, markers, length }) => [name, markers, length]),
      ).toEqual(shown.map(({ name, markers, length }) => [name, markers, length]));
    }
  });
}
