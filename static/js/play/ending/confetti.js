// This module throws confetti over the page when somebody wins.

import { element } from "../../common/dom.js";
import { animationsAreOff, whenAnimationsStop } from "../parts.js";

const PIECES = 90;
const COLOURS = ["#d92b35", "#1f5fd0", "#ffcf3f", "#69b74e", "#d47ad1", "#3fbfae"];

export async function throwConfetti() {
  if (animationsAreOff()) return;
  const layer = element("div", [], "confetti");
  document.body.append(layer);
  whenAnimationsStop(() => layer.remove());
  const falls = Array.from({ length: PIECES }, (_, index) => {
    const piece = layer.appendChild(element("i"));
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.background = COLOURS[index % COLOURS.length];
    const drift = Math.random() * 30 - 15;
    const spin = `rotate3d(${Math.random()}, ${Math.random()}, 0.5, ${2 + Math.random() * 3}turn)`;
    const timing = { duration: 2000 + Math.random() * 1500, delay: Math.random() * 900 };
    return piece.animate({ transform: `translate(${drift}vw, 110vh) ${spin}` }, timing).finished;
  });
  await Promise.allSettled(falls);
  layer.remove();
}
