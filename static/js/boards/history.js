// The drawing is kept in the page's address, and the steps to undo in its history entry. So both
// come back after Back or a reload.
import { find } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";
import { queryOf } from "./drawing.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

const STEPS_KEPT = 200;
const LONGEST_TITLE = 400; // This is above the server's limit, and keeps the URL short.
const RETRY_MS = 1000;
const HANDOVER_KEY = "editor-undo";

let retry = 0;

/**
 * The steps to undo that led to the drawing which the page was loaded with.
 * @param {Drawing} drawing
 * @returns {Drawing[]}
 */
export function restoreSteps(drawing) {
  const handed = recall(HANDOVER_KEY, "sessionStorage");
  const isSameDrawing = handed?.query === String(queryOf(drawing));
  return history.state?.earlier ?? (isSameDrawing ? handed.earlier : []);
}

/**
 * A refused Save or a change of language loads a new history entry, which has no steps to undo.
 * @param {Drawing} drawing
 * @param {Drawing[]} undoSteps
 */
export function handOverSteps(drawing, undoSteps) {
  const handed = { query: String(queryOf(drawing)), earlier: undoSteps.slice(-STEPS_KEPT) };
  remember(HANDOVER_KEY, handed, "sessionStorage");
}

/**
 * @param {Drawing} drawing
 * @param {Drawing[]} undoSteps
 */
export function storeInHistory(drawing, undoSteps) {
  const query = queryOf(drawing);
  const title = /** @type {HTMLInputElement} */ (find("#title")).value;
  if (title) query.set("title", title.slice(0, LONGEST_TITLE));
  const address = `${location.pathname}?${query}`;
  document.querySelector('#language [name="next"]')?.setAttribute("value", address);
  clearTimeout(retry);
  try {
    history.replaceState({ earlier: undoSteps.slice(-STEPS_KEPT) }, "", address);
  } catch {
    // Safari limits how often this may be called, and fast typing can reach the limit.
    retry = setTimeout(() => storeInHistory(drawing, undoSteps), RETRY_MS);
  }
}
