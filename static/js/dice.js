import { find } from "./dom.js";
import { tween } from "./motion.js";
import { diceLabel } from "./words.js";

const TUMBLE_MS = 600;
const FACES_IN_A_TUMBLE = 6;

const tray = find("#dice");
const dice = [...tray.querySelectorAll("svg")];

/** @param {[number, number] | undefined} faces Nothing, before the first throw. */
export function show(faces) {
  dice.forEach((die, index) => {
    die.dataset.face = String(faces?.[index] ?? 0);
    die.style.transform = "";
  });
  tray.setAttribute("aria-label", diceLabel(faces));
}

/**
 * @param {[number, number]} faces
 * @param {AbortSignal} skip
 */
export async function tumble(faces, skip) {
  await tween(TUMBLE_MS, skip, (t) => {
    const left = (1 - t) ** 2;
    dice.forEach((die, index) => {
      // Counts down to the true face, so that the last one shown is never a different one.
      const facesLeft = Math.floor(left * FACES_IN_A_TUMBLE);
      die.dataset.face = String(((faces[index] - 1 + facesLeft * (index ? 5 : 1)) % 6) + 1);
      const bounce = Math.abs(Math.sin(t * Math.PI * (2 + index))) * (1 - t) * 30;
      const turn = left * (index ? -540 : 450);
      die.style.transform = `translateY(${-bounce}%) rotate(${turn}deg) scale(${1 - left / 4})`;
    });
  });
  if (!skip.aborted) show(faces);
}
