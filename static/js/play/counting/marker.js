// A marker is the control on the board that waits for the child: the glowing square, or the cursor
// with which a keyboard chooses the landing square.

import { find } from "../../common/dom.js";
import { centre, squareSize } from "../parts.js";
import { onBoardTap } from "./taps.js";

const DRAWN_SIZE = 100; // The template draws markers for a square of this size.
const SAME_TAP_MS = 100;

/** @typedef {import("./taps.js").Tap} Tap */

/** @type {((tap: Tap) => void) | undefined} */
let tapListener;
let tappedAt = -Infinity;

onBoardTap((tap) => {
  tappedAt = performance.now();
  tapListener?.(tap);
});

/**
 * @param {SVGElement} marker
 * @param {number} square
 */
export function place(marker, square) {
  const { x, y } = centre(square);
  marker.setAttribute("transform", `translate(${x} ${y}) scale(${squareSize() / DRAWN_SIZE})`);
  marker.dataset.square = String(square);
  if (!marker.isConnected) find("#tokens").after(marker);
}

/**
 * Waits for a tap on the board, and returns nothing if the count is skipped. Pressing the marker by
 * keyboard or screen reader is a tap on its square.
 * @param {SVGElement} marker
 * @param {AbortSignal} skip
 * @returns {Promise<Tap | undefined>}
 */
export function nextTap(marker, skip) {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const { signal } = listening;
    /** @param {Tap} [tap] */
    const finish = (tap) => {
      listening.abort();
      tapListener = undefined;
      resolve(tap);
    };
    const press = () => {
      const pressed = Number(marker.dataset.square);
      finish({ hits: (square) => square === pressed, nearest: () => pressed, wasResting: false });
    };
    /** @param {KeyboardEvent} event */
    const pressByKey = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) press();
    };
    /** @param {MouseEvent} event */
    const pressByScreenReader = ({ detail }) => {
      if (!detail && performance.now() - tappedAt > SAME_TAP_MS) press();
    };
    tapListener = finish;
    marker.addEventListener("keydown", pressByKey, { signal });
    marker.addEventListener("click", pressByScreenReader, { signal });
    skip.addEventListener("abort", () => finish(), { signal });
    if (skip.aborted) finish();
  });
}
