// Moving unsaved work to a new run of the program. That has another address, so it shares no storage
// with this page, and this page may not call it. It is opened in a tab, and sent the draft.

import { remember } from "../editing/history.js";
import { byId } from "../panels/dom.js";
import { showProblem } from "../panels/notices.js";
import { state } from "../state.js";
import { currentDraft, restoreDraft } from "./draft.js";

const READY = "ready for a draft";

const dialog = byId("handover", HTMLDialogElement);

/** @type {import("../panels/notices.js").Action} */
export const HAND_OVER = { label: "Go on at a new address…", run: () => dialog.showModal() };

export function setUpHandover() {
  byId("handover-form", HTMLFormElement).addEventListener("submit", (event) => {
    if (event.submitter?.id === "handover-go") send(byId("handover-address", HTMLInputElement));
  });
  addEventListener("message", ({ source, data }) => {
    // Only a page that has been given this one's secret address is listened to.
    if (source === window.opener && data?.address === location.pathname) receive(data.draft);
  });
  window.opener?.postMessage(READY, "*");
}

/** @param {HTMLInputElement} field */
function send(field) {
  const { href, origin, pathname } = new URL(field.value.trim());
  const tab = window.open(href);
  const stop = new AbortController();
  /** @param {MessageEvent} event */
  const answer = ({ source, data }) => {
    if (source !== tab || data !== READY) return;
    tab?.postMessage({ address: pathname, draft: currentDraft() }, origin);
    stop.abort();
  };
  addEventListener("message", answer, { signal: stop.signal });
}

/** @param {import("./draft.js").Draft} draft */
function receive(draft) {
  const theirs = draft.work?.file?.location;
  if (theirs && theirs !== state.file?.location) {
    return showProblem("draft", `The other tab's work is for another file, ${theirs}.`);
  }
  remember();
  restoreDraft(draft);
}
