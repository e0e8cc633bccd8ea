// `curveride edit` on a file in a folder of its own, worked with the mouse and the keyboard.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { expect as base } from "@playwright/test";

/** Everything waits for a condition, so this limit matters only when something is wrong. */
const expect = base.configure({ timeout: 30_000 });

const PROGRAM =
  process.env.CURVERIDE ?? fileURLToPath(new URL("../../target/debug/curveride", import.meta.url));

export const svg = (body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="160">\n${body}\n</svg>\n`;

export class Editor {
  folder = mkdtempSync(join(tmpdir(), "curveride-"));
  addresses = [];

  constructor(page) {
    this.page = page;
  }

  /** With no content, the file does not exist yet. */
  async start(content, { name = "level.svg", options = [] } = {}) {
    this.name = name;
    this.file = join(this.folder, name);
    if (content !== undefined) this.write(content);
    await this.serve(options);
    await this.visit(this.address);
  }

  async serve(options = []) {
    this.server = spawn(PROGRAM, ["edit", this.name, "--no-open", ...options], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const lines = createInterface({ input: this.server.stdout })[Symbol.asyncIterator]();
    this.address = (await lines.next()).value;
    this.addresses.push(this.address);
  }

  async visit(address) {
    await this.page.goto(address);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** The clock is first shown once the page listens to the mouse and the keyboard. */
  async ready() {
    await expect(this.page.locator("#alive")).toContainText("alive");
    await this.settled();
  }

  async stop() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
    this.server = undefined;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  read = () => readFileSync(this.file, "utf8");
  write = (content) => writeFileSync(this.file, content);
  run = (...words) =>
    execFileSync(PROGRAM, words, {
      cwd: this.folder,
      encoding: "utf8",
      maxBuffer: Infinity,
      stdio: "pipe",
    });
  info = (name = this.name) => JSON.parse(this.run("info", name, "--json"));

  /** What `trace --stage` prints, as a list of ships for each frame. */
  trace(lastFrame) {
    const lines = this.run("trace", this.name, "--stage", `--frames=${lastFrame}`).split("\n");
    const ships = lines.filter(Boolean).map((line) => JSON.parse(line));
    return Array.from({ length: lastFrame + 1 }, (_, frame) =>
      ships.filter((it) => it.frame === frame),
    );
  }

  field = (name) => this.page.getByLabel(name, { exact: true }).filter({ visible: true });
  button = (name) => this.page.getByRole("button", { name, exact: true });
  figure = (name) => this.page.locator("#figures div", { hasText: name }).locator("dd");
  status = () => this.page.locator("#file-status");
  notices = () => this.page.locator("#notices");
  pathNames = () => this.page.locator("#path-list span");

  markerNames = () => this.page.locator("#marker-list span");

  async choose(name) {
    await this.page.locator("nav .list span").getByText(name, { exact: true }).first().click();
    await this.settled();
  }

  /** Where a point of the level is in the window. */
  place([x, y]) {
    return this.page.evaluate(
      async (point) => {
        const { toCanvas } = await import("./canvas/view.js");
        const { left, top } = document.querySelector("#canvas").getBoundingClientRect();
        return [toCanvas(point).x + left, toCanvas(point).y + top];
      },
      { x, y },
    );
  }

  async click(...points) {
    for (const point of points) await this.page.mouse.click(...(await this.place(point)));
    await this.settled();
  }

  async doubleClick(point) {
    await this.page.mouse.dblclick(...(await this.place(point)));
    await this.settled();
  }

  async drag(from, to, { isReleased = true } = {}) {
    await this.page.mouse.move(...(await this.place(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.place(to)), { steps: 3 });
    if (isReleased) await this.page.mouse.up();
    await this.settled();
  }

  /** Drags across the time strip, at the height of one of its parts. */
  async dragFrames(part, from, to) {
    const { x, width } = await this.page.locator("#ruler").boundingBox();
    const { y, height } = await part.boundingBox();
    const span = Number(await this.page.locator("#scrub").getAttribute("max"));
    await this.page.mouse.move(x + (from / span) * width, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + (to / span) * width, y + height / 2, { steps: 3 });
    await this.page.mouse.up();
    await this.settled();
  }

  async pick(label, option) {
    await this.field(label).selectOption(option);
    await this.settled();
  }

  async use(button) {
    await this.button(button).click();
    await this.settled();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  /**
   * Waits for every command so far, and for the server's view of the result, unless it has stopped.
   * A command that opens a dialog ends when that is answered.
   */
  settled() {
    return this.page.evaluate(async (isServed) => {
      const { inTurn } = await import("./editing/queue.js");
      const { isUpToDate } = await import("./watch/following.js");
      await new Promise(inTurn);
      while (isServed && !isUpToDate()) await new Promise((resolve) => setTimeout(resolve, 5));
    }, this.server !== undefined);
  }

  async enter(label, text) {
    await this.field(label).fill(text);
    await this.press("Enter");
  }

  async save() {
    await this.press("Control+s");
    await expect(this.status()).toHaveText("Saved");
  }

  /** The ships of some frames, as `trace --stage` names their parts. The page stays on the last. */
  ships(...frames) {
    return this.page.evaluate(async (frames) => {
      const { pathOf } = await import("./state.js");
      const { isOfWave } = await import("./canvas/ships.js");
      const { isUpToDate } = await import("./watch/following.js");
      const { showFrame } = await import("./watch/playback.js");
      const { shipsOn } = await import("./watch/poses.js");
      const { nameOf } = await import("./watch/survey.js");
      const found = [];
      for (const frame of frames) {
        showFrame(frame);
        while (!isUpToDate()) await new Promise((resolve) => setTimeout(resolve, 5));
        const ships = shipsOn(frame).map((ship) => ({
          ...{ frame, path: nameOf(pathOf(ship.path)), twin: ship.isTwin, ship: ship.rank },
          ...{ ...ship.at, heading: ship.turns * 360, markers: ship.markers },
          ...{ finished: ship.isFinished, ...(!isOfWave(ship) && { isPreview: true }) },
        }));
        found.push(ships);
      }
      return found;
    }, frames);
  }

  /** Holds every frame on the page to `trace --stage` of the file, to the digits that this prints. */
  async expectTheFilesStage(lastFrame) {
    const traced = this.trace(lastFrame);
    const shown = (await this.ships(...traced.keys())).flat().filter((it) => !it.isPreview);
    const line = ({ frame, path, twin, ship, markers, finished }) =>
      JSON.stringify([frame, path, twin, ship, markers, finished]);
    expect(shown.map(line)).toEqual(traced.flat().map(line));
    const strays = traced.flat().filter(({ x, y, heading }, index) => {
      const turn = Math.abs(((heading - shown[index].heading + 540) % 360) - 180);
      return !(Math.hypot(x - shown[index].x, y - shown[index].y) < 0.001 && turn < 0.01);
    });
    expect(strays).toEqual([]);
    return shown.length;
  }

  /** The names of each path's markers, by `info`. */
  markersInFile() {
    const { paths } = this.info();
    return Object.fromEntries(paths.map((it) => [it.name, it.markers.map(({ name }) => name)]));
  }
}
