// This module animates the played die as it is thrown again and returns to its hand.

import { find } from "../../common/dom.js";
import { tween } from "../../play/parts.js";

const TUMBLE_MS = 650;
const READING_MS = 300;
const SORTING_MS = 220;
const FACES_IN_A_TUMBLE = 6;
const SMALLEST_TUMBLE_PX = 40; // A die on a card grows to this size, so that its throw is seen.

/**
 * @param {HTMLElement[]} slots The elements that hold the three dice of a hand.
 * @param {number} drawn The face on which the die in the `played` slot comes to rest.
 * @param {AbortSignal} skip
 */
export async function throwAgain(slots, drawn, skip) {
  const dice = slots.map((slot) => find(".die", slot));
  const thrown = dice[slots.findIndex((slot) => slot.matches(".played"))];
  if (!thrown) return; // The hand was redrawn meanwhile, as it is when somebody changes token.
  const boxes = dice.map((die) => die.getBoundingClientRect());
  const growth = Math.max(0, SMALLEST_TUMBLE_PX / (boxes[0].width || SMALLEST_TUMBLE_PX) - 1);

  await tween(TUMBLE_MS, skip, (t) => {
    const left = (1 - t) ** 2;
    // The faces count down to the real one, so that the die never changes after it has stopped.
    thrown.dataset.face = String(((drawn - 1 + Math.floor(left * FACES_IN_A_TUMBLE)) % 6) + 1);
    const height = Math.abs(Math.sin(2 * Math.PI * t)) * (1 - t) * 70;
    const scale = 1 + growth * Math.min(1, 4 * t);
    thrown.style.transform = `translateY(${-height}%) rotate(${left * 450}deg) scale(${scale})`;
  });
  await tween(READING_MS, skip);

  const sorted = [...dice].sort((a, b) => Number(a.dataset.face) - Number(b.dataset.face));
  await tween(SORTING_MS, skip, (t) => {
    dice.forEach((die, index) => {
      const shift = (boxes[sorted.indexOf(die)].x - boxes[index].x) * t;
      const scale = die === thrown ? 1 + growth * (1 - t) : 1;
      die.style.transform = `translateX(${shift}px) scale(${scale})`;
    });
  });
}
