// The server's art, and a quick sketch of each jump that it has not painted yet.
import { find } from "../dom.js";
import { nameOf, placeOf } from "./drawing.js";
import { kindOf } from "./sentences.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

const CELL = 100;
const TOUCHING = 48;
const SAMPLE_EVERY = 12;

const art = find("#art");
const sketches = find("#sketches");

/**
 * Where the art meets a square: a little off centre, clear of its number.
 * @param {number} square
 * @param {number} side
 */
function anchor(square, side) {
  const { row, column } = placeOf(square, side);
  return { x: column * CELL + 58, y: (side - 1 - row) * CELL + 60 };
}

/**
 * @param {import("./drawing.js").Jump} jump
 * @param {number} side
 */
function sketch(jump, side) {
  const [from, to] = jump.map((square) => anchor(square, side));
  const line = `d="M${from.x} ${from.y} ${to.x} ${to.y}"`;
  return `<g class="sketch-${kindOf(jump)}" data-jump="${nameOf(jump)}">
    <path data-track ${line}/><path class="sketch-marks" ${line}/>
    <circle cx="${from.x}" cy="${from.y}" r="24"/></g>`;
}

/** @param {string} svg */
export function showArt(svg) {
  art.innerHTML = svg;
}

/** @param {Drawing} drawing */
export function paint({ side, jumps }) {
  const viewBox = `0 0 ${side * CELL} ${side * CELL}`;
  if (art.firstElementChild?.getAttribute("viewBox") !== viewBox) art.replaceChildren();
  const names = jumps.map(nameOf);
  for (const painted of art.querySelectorAll("[data-jump]")) {
    if (!names.includes(painted.getAttribute("data-jump") ?? "")) painted.remove();
  }
  sketches.setAttribute("viewBox", viewBox);
  sketches.innerHTML = jumps
    .filter((jump) => jump.every((square) => square >= 1 && square <= side * side))
    .filter((jump) => !art.querySelector(`[data-jump="${nameOf(jump)}"]`))
    .map((jump) => sketch(jump, side))
    .join("");
}

/**
 * The snake or ladder that passes over a square, or the nearest of several.
 * @param {number} square
 * @param {Drawing} drawing
 */
export function jumpNear(square, { side, jumps }) {
  const { x, y } = anchor(square, side);
  let [nearest, least] = [/** @type {typeof jumps[0] | null} */ (null), TOUCHING];
  for (const jump of jumps) {
    const track = document.querySelector(`[data-jump="${nameOf(jump)}"] [data-track]`);
    if (!(track instanceof SVGPathElement)) continue;
    for (let along = track.getTotalLength(); along > 0; along -= SAMPLE_EVERY) {
      const point = track.getPointAtLength(along);
      const distance = Math.hypot(point.x - x, point.y - y);
      if (distance < least) [nearest, least] = [jump, distance];
    }
  }
  return nearest;
}
