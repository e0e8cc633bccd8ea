// How to start the installed Chromium. Set CHROMIUM if it is not on the PATH under that name.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser that a variable names, or else the one of that name on the PATH. */
export function installed(name, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const program = process.env[variable] ?? onPath.find(existsSync);
  if (!program) throw new Error(`install ${name}, or set ${variable} to the browser's program`);
  return program;
}

export const launchOptions = {
  get executablePath() {
    return installed("chromium", "CHROMIUM");
  },
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};

export const viewport = { width: 1280, height: 720 };
