// Gives each test an editor, and fails it on any error in the page or request to another server.

import { expect, test as base } from "@playwright/test";

import { Editor } from "./editor.js";

export { expect };

export const test = base.extend({
  editor: async ({ page }, use) => {
    const editor = new Editor(page);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => dialog.accept());
    page.on("request", (request) => {
      if (!editor.addresses.some((it) => request.url().startsWith(it))) faults.push(request.url());
    });
    await use(editor);
    await editor.remove();
    expect(faults).toEqual([]);
  },
});
