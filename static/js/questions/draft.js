// This module keeps the unsaved sheet in the tab's storage, so that it outlasts a reload, Back and a
// change of language. Each address has a draft of its own.
import { recall, remember } from "../common/preferences.js";

const PAUSE_MS = 400;
const KEY = `sheet ${document.body.dataset.here}`;

/** @type {object | null} This is the sheet while it has changes that are not stored. */
let unstored = null;
let timer = 0;

export const recallDraft = () => recall(KEY, "sessionStorage");

/** @param {object} sheet */
export function keepDraft(sheet) {
  unstored = sheet;
  clearTimeout(timer);
  timer = setTimeout(store, PAUSE_MS);
}

export function forgetDraft() {
  unstored = null;
  remember(KEY, null, "sessionStorage");
}

function store() {
  if (!unstored) return;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(unstored));
    unstored = null;
  } catch {
    // Storage is full or blocked, so the browser will ask before it leaves the page.
  }
}

addEventListener("pagehide", store);
addEventListener("beforeunload", (event) => {
  store();
  if (unstored) event.preventDefault();
});
