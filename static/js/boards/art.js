// Shows the art that the server painted, and a rough sketch of each jump that it has not
// painted yet.
import { find } from "../common/dom.js";
import { jumpKey, positionOf } from "./drawing.js";
import { kindOf } from "./sentences.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

const CELL = 100;
const NEAR_DISTANCE = 48;
const SAMPLE_STEP = 12;

const art = find("#art");
const sketches = find("#sketches");

/**
 * The point where a jump meets a square. It is a little off centre, to stay clear of the number.
 * @param {number} square
 * @param {number} side
 */
function anchor(square, side) {
  const { row, column } = positionOf(square, side);
  return { x: column * CELL + 58, y: (side - 1 - row) * CELL + 60 };
}

/**
 * @param {import("./drawing.js").Jump} jump
 * @param {number} side
 */
function sketch(jump, side) {
  const [from, to] = jump.map((square) => anchor(square, side));
  const line = `d="M${from.x} ${from.y} ${to.x} ${to.y}"`;
  return `<g class="sketch-${kindOf(jump)}" data-jump="${jumpKey(jump)}">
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
  const keys = jumps.map(jumpKey);
  for (const painted of art.querySelectorAll("[data-jump]")) {
    if (!keys.includes(painted.getAttribute("data-jump") ?? "")) painted.remove();
  }
  sketches.setAttribute("viewBox", viewBox);
  sketches.innerHTML = jumps
    .filter((jump) => jump.every((square) => square >= 1 && square <= side * side))
    .filter((jump) => !art.querySelector(`[data-jump="${jumpKey(jump)}"]`))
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
  let [nearest, shortest] = [/** @type {typeof jumps[0] | null} */ (null), NEAR_DISTANCE];
  for (const jump of jumps) {
    const track = document.querySelector(`[data-jump="${jumpKey(jump)}"] [data-track]`);
    if (!(track instanceof SVGPathElement)) continue;
    for (let along = track.getTotalLength(); along > 0; along -= SAMPLE_STEP) {
      const point = track.getPointAtLength(along);
      const distance = Math.hypot(point.x - x, point.y - y);
      if (distance < shortest) [nearest, shortest] = [jump, distance];
    }
  }
  return nearest;
}
