// A picture to draw over. It stays in the browser: the server never sees it, and it is not saved.

import { configure, onUpdate, state, update } from "../state.js";
import { byId, setShown } from "./dom.js";
import { bindNumber } from "./fields.js";
import { mention } from "./notices.js";

/** Its name in the browser's cache, which keeps it through a reload. */
const KEPT = "backdrop";

export function setUpBackdrop() {
  const chooser = byId("backdrop-file", HTMLInputElement);
  byId("backdrop-choose", HTMLElement).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    choose(chooser.files?.[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    choose(event.dataTransfer?.files[0]);
  });
  byId("backdrop-remove", HTMLElement).addEventListener("click", async () => {
    update({ backdrop: null });
    await caches.delete(KEPT);
  });
  bindNumber(
    "backdrop-opacity",
    () => state.settings.backdropOpacity,
    (backdropOpacity) => configure({ backdropOpacity }),
  );
  onUpdate(() => {
    setShown("backdrop-remove", state.backdrop !== null);
    setShown("backdrop-opacity", state.backdrop !== null);
  });
  restore();
}

/** @param {File | undefined} file */
async function choose(file) {
  if (!file) return;
  const backdrop = await createImageBitmap(file).catch(() => null);
  if (!backdrop) return mention(`${file.name} is not a PNG, JPEG, GIF, WebP or BMP picture.`);
  try {
    await (await caches.open(KEPT)).put(KEPT, new Response(file));
  } finally {
    update({ backdrop });
  }
}

async function restore() {
  const kept = await caches.match(KEPT, { cacheName: KEPT });
  if (kept) update({ backdrop: await createImageBitmap(await kept.blob()) });
}
