// The drawing lives in the address, and the steps to undo in the history, so that both come
// back with Back, a reload or a change of language.
import { queryOf } from "./drawing.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

const STEPS_KEPT = 200;

/** @returns {Drawing[]} */
export const earlierDrawings = () => history.state?.earlier ?? [];

/**
 * @param {Drawing} drawing
 * @param {Drawing[]} earlier
 */
export function remember(drawing, earlier) {
  const address = `${location.pathname}?${queryOf(drawing)}`;
  document.querySelector('#language [name="next"]')?.setAttribute("value", address);
  try {
    history.replaceState({ earlier: earlier.slice(-STEPS_KEPT) }, "", address);
  } catch {
    // Safari allows only so many a second. The next change stores this one too.
  }
}
