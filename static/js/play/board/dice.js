// This module shows the dice, and animates them as they are thrown.
import { all, find } from "../../common/dom.js";
import { diceLabel } from "../panel/words.js";
import { animationsAreOff, tween } from "./motion.js";
import * as sound from "./sound.js";

const TUMBLE_MS = 600;
const SHORTEST_LANDING_MS = 250;
const SHAKE_FACE_MS = 90;
const FACES_IN_A_TUMBLE = 6;
const UNTHROWN = [5, 3];

const tray = find("#dice");

/** Returns the dice for a throw of `count`, and hides any other. */
function cubes(count = 2) {
  /** @type {SVGElement[]} */
  const dice = all("svg", tray);
  for (const [index, die] of dice.entries()) die.toggleAttribute("hidden", index >= count);
  return dice.slice(0, count);
}

let shakenSince = 0;
let shakeFrame = 0;

/** @param {number[] | undefined} faces It is undefined before the first throw. */
export function show(faces) {
  stopShaking();
  cubes(faces?.length).forEach((die, index) => {
    die.dataset.face = String((faces ?? UNTHROWN)[index]);
    die.style.transform = "";
  });
  tray.setAttribute("aria-label", diceLabel(faces));
}

/** Shakes the dice from the press of Roll until the server's result arrives. */
export function shake() {
  if (animationsAreOff()) return;
  sound.rattle();
  shakenSince = performance.now();
  const frame = () => {
    const elapsed = performance.now() - shakenSince;
    cubes().forEach((die, index) => {
      die.dataset.face = String(((Math.floor(elapsed / SHAKE_FACE_MS) + index * 3) % 6) + 1);
      die.style.transform = `translateY(-12%) rotate(${elapsed * (index ? -1 : 0.8)}deg) scale(0.75)`;
    });
    shakeFrame = requestAnimationFrame(frame);
  };
  frame();
}

function stopShaking() {
  cancelAnimationFrame(shakeFrame);
  shakenSince = 0;
}

/**
 * @param {number[]} faces
 * @param {AbortSignal} skip
 */
export async function tumble(faces, skip) {
  const shaken = shakenSince && performance.now() - shakenSince;
  if (!shakenSince) sound.rattle();
  stopShaking();
  await tween(Math.max(SHORTEST_LANDING_MS, TUMBLE_MS - shaken), skip, (t) => {
    const left = (1 - t) ** 2;
    cubes(faces.length).forEach((die, index) => {
      // The faces count down to the real one, so that the die never changes after it has stopped.
      const facesLeft = Math.floor(left * FACES_IN_A_TUMBLE);
      die.dataset.face = String(((faces[index] - 1 + facesLeft * (index ? 5 : 1)) % 6) + 1);
      const bounce = Math.abs(Math.sin(t * Math.PI * (2 + index))) * (1 - t) * 30;
      const turn = left * (index ? -540 : 450);
      die.style.transform = `translateY(${-bounce}%) rotate(${turn}deg) scale(${1 - left / 4})`;
    });
  });
  if (!skip.aborted) show(faces);
}
