// This module reads a small child's taps. A browser sends no click when a finger slides, or while
// another rests on the screen, so it follows each pointer itself.

import { find } from "../../common/dom.js";
import { centre, squareSize } from "../parts.js";

// A tap counts within this many squares of the centre, because small fingers often land outside.
const REACH = 0.62;
const RESTING_MS = 700;
const STEADY_PX = 8; // Every browser still sends a click after a slide this short.
const LONGEST_SLIDE_PX = 60;

/**
 * @typedef {object} Tap
 * @property {(square: number) => boolean} hits Whether it began or ended on or near a square.
 * @property {(goal: number) => number} nearest The square that is nearest to where it began.
 * @property {boolean} wasResting Whether the finger stayed so long that it was not aiming.
 */

/**
 * Calls the listener when a pointer that went down in `selector` lifts. Until then, iOS would not
 * let the listener speak.
 * @param {string} selector
 * @param {(down: PointerEvent, up: PointerEvent) => void} listener
 */
function onLift(selector, listener) {
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  addEventListener("pointerdown", (down) => {
    const isInside = down.target instanceof Element && down.target.closest(selector);
    if (isInside && !down.button) pressed.set(down.pointerId, down);
    else pressed.delete(down.pointerId);
  });
  addEventListener("pointerup", (up) => {
    const down = pressed.get(up.pointerId);
    pressed.delete(up.pointerId);
    if (down) listener(down, up);
  });
}

/**
 * Measures from a pointer to a square's centre, in squares.
 * @param {PointerEvent} event
 * @param {number} square
 */
function distance({ clientX, clientY }, square) {
  const toBoard = /** @type {SVGGElement} */ (find("#tokens")).getScreenCTM()?.inverse();
  const point = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  const { x, y } = centre(square);
  return Math.max(Math.abs(point.x - x), Math.abs(point.y - y)) / squareSize();
}

/** @param {(tap: Tap) => void} listener */
export function onBoardTap(listener) {
  onLift("#board", (down, up) =>
    listener({
      hits: (square) => distance(down, square) < REACH || distance(up, square) < REACH,
      nearest(goal) {
        const distances = Array.from({ length: goal + 1 }, (_, square) => distance(down, square));
        return distances.indexOf(Math.min(...distances));
      },
      wasResting: up.timeStamp - down.timeStamp > RESTING_MS,
    }),
  );
}

/**
 * Clicks a control after a touch for which the browser may send no click.
 * @param {string} selector
 */
export function forgiveClumsyTaps(selector) {
  onLift(selector, (down, up) => {
    const slide = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
    const isSteady = up.isPrimary && slide < STEADY_PX;
    if (up.pointerType !== "touch" || isSteady || slide > LONGEST_SLIDE_PX) return;
    // This stops the browser from sending a click of its own as well.
    addEventListener("touchend", (end) => end.preventDefault(), { once: true, passive: false });
    const control = down.target instanceof Element && down.target.closest(selector);
    if (control instanceof HTMLElement) control.click();
  });
}
