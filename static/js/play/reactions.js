// This module floats a reaction up from its sender's card.
import { announce, find } from "../common/dom.js";
import { animationsAreOff, cardOf, nameOf } from "./parts.js";

const FLOAT_MS = 2400;

/**
 * @param {Game} game
 * @param {Reaction} reaction
 */
export function float(game, { seat, reaction }) {
  const { src, alt } = /** @type {HTMLImageElement} */ (find(`[data-reaction="${reaction}"] img`));
  announce([...nameOf(game.player(seat)), `: ${alt}`]);
  if (document.hidden) return;
  const picture = Object.assign(new Image(), { src, alt: "", className: "reaction" });
  const { left, top, width } = cardOf(seat).getBoundingClientRect();
  picture.style.left = `${left + width * (0.3 + Math.random() * 0.4)}px`;
  picture.style.top = `${Math.min(top, innerHeight - 40)}px`;
  document.body.append(picture);
  setTimeout(() => picture.remove(), FLOAT_MS);
  if (animationsAreOff()) return;
  const rise = Math.min(140, top);
  picture.animate(
    [
      { transform: "scale(0.2)" },
      { transform: `translateY(${-rise / 4}px) scale(1.25) rotate(-8deg)` },
      { transform: `translateY(${-rise * 0.8}px) rotate(8deg)`, opacity: 1 },
      { transform: `translateY(${-rise}px)`, opacity: 0 },
    ],
    { duration: FLOAT_MS, fill: "forwards" },
  );
}
