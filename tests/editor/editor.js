// `curveride edit` on a file in a folder of its own, worked with the mouse and the keyboard.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { expect } from "@playwright/test";

const PROGRAM =
  process.env.CURVERIDE ?? fileURLToPath(new URL("../../target/debug/curveride", import.meta.url));

export const svg = (body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="160">\n${body}\n</svg>\n`;

export class Editor {
  folder = mkdtempSync(join(tmpdir(), "curveride-"));

  constructor(page) {
    this.page = page;
  }

  /** With no content, the file does not exist yet. */
  async start(content, { name = "level.svg", options = [] } = {}) {
    this.name = name;
    this.file = join(this.folder, name);
    if (content !== undefined) this.write(content);
    this.server = spawn(PROGRAM, ["edit", name, "--no-open", ...options], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const lines = createInterface({ input: this.server.stdout })[Symbol.asyncIterator]();
    this.address = (await lines.next()).value;
    await this.visit(this.address);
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
  ready() {
    return expect(this.page.locator("#frame")).toContainText("Frame");
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = undefined;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  read = () => readFileSync(this.file, "utf8");
  write = (content) => writeFileSync(this.file, content);
  run = (...words) => execFileSync(PROGRAM, words, { cwd: this.folder, encoding: "utf8" });
  info = (name = this.name) => JSON.parse(this.run("info", name, "--json"));

  field = (name) => this.page.getByLabel(name, { exact: true });
  button = (name) => this.page.getByRole("button", { name, exact: true });
  figure = (name) => this.page.locator("#figures div", { hasText: name }).locator("dd");
  status = () => this.page.locator("#file-status");
  notices = () => this.page.locator("#notices");
  pathNames = () => this.page.locator("#path-list span");

  choose(name) {
    return this.pathNames().getByText(name, { exact: true }).first().click();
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
  }

  async doubleClick(point) {
    await this.page.mouse.dblclick(...(await this.place(point)));
  }

  async drag(from, to, { isReleased = true } = {}) {
    await this.page.mouse.move(...(await this.place(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.place(to)), { steps: 3 });
    if (isReleased) await this.page.mouse.up();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  /** Waits for every command so far. One that opens a dialog ends when that is answered. */
  settled() {
    return this.page.evaluate(async () => {
      const { inTurn } = await import("./editing/queue.js");
      await new Promise(inTurn);
    });
  }

  async enter(label, text) {
    await this.field(label).click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  async save() {
    await this.press("Control+s");
    await expect(this.status()).toHaveText("Saved");
  }

  /** The poses on show for the chosen path, as [x, y, degrees], once they are up to date. */
  ships() {
    return this.page.evaluate(async () => {
      const { chosenPath } = await import("./state.js");
      const { currentFrame } = await import("./watch/playback.js");
      const { isSurveyed, posesOf } = await import("./watch/surveys.js");
      const poses = isSurveyed(chosenPath()) ? posesOf(chosenPath(), currentFrame()) : undefined;
      const inUnits = ([x, y, heading]) => [x, y, heading * 360].map((bits) => bits / 65536);
      return poses?.map((pose) => pose && inUnits(pose));
    });
  }
}
