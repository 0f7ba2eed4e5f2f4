// The tokens on the board. Every place and curve is read from the SVG that the player sees.
import { find } from "./dom.js";
import { tween } from "./motion.js";

const HOP_MS = 150;
const HOP_HEIGHT = 26;
const GLIDE_MS = 200;
const JUMP_MS = 900;

/** @typedef {{x: number, y: number}} Point */

const numbers = find("#numbers").children;
const apart = Number(find("#board").dataset.cell) / 4;

/** @param {number} seat */
const tokenOf = (seat) => /** @type {SVGGElement} */ (find(`[data-token="${seat}"]`));

/** @param {number} square */
function centre(square) {
  const number = numbers[square];
  return { x: Number(number.getAttribute("x")), y: Number(number.getAttribute("y")) };
}

/**
 * @param {number} seat
 * @param {number[]} squares
 */
function restingPlace(seat, squares) {
  const { x, y } = centre(squares[seat - 1]);
  const aside = squares[0] === squares[1] ? apart : 0;
  return { x: seat === 1 ? x - aside : x + aside, y };
}

/**
 * @param {number} seat
 * @param {Point} point
 */
function put(seat, { x, y }, scale = 1) {
  tokenOf(seat).setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
}

/**
 * @param {number} seat
 * @param {Point} to
 * @param {AbortSignal} skip
 */
function travel(seat, to, skip, milliseconds = GLIDE_MS, height = 0) {
  const { e: x, f: y } = tokenOf(seat).transform.baseVal.getItem(0).matrix;
  return tween(milliseconds, skip, (t) => {
    const lift = Math.sin(Math.PI * t) * height;
    put(seat, { x: x + (to.x - x) * t, y: y + (to.y - y) * t - lift }, 1 + lift / 160);
  });
}

/** @param {Position} position */
export function place({ squares, turn }) {
  for (const seat of [1, 2]) {
    put(seat, restingPlace(seat, squares));
    tokenOf(seat).dataset.square = String(squares[seat - 1]);
    tokenOf(seat).classList.toggle("on-turn", seat === turn);
  }
}

/** @param {number} seat */
export function pickUp(seat) {
  const token = tokenOf(seat);
  token.classList.remove("on-turn");
  token.parentNode?.append(token);
}

/**
 * @param {number} seat
 * @param {number} square
 * @param {AbortSignal} skip
 */
export const hop = (seat, square, skip) => travel(seat, centre(square), skip, HOP_MS, HOP_HEIGHT);

/**
 * Make room for each other, if they now share a square.
 * @param {number[]} squares
 * @param {AbortSignal} skip
 */
export function settle(squares, skip) {
  return Promise.all([1, 2].map((seat) => travel(seat, restingPlace(seat, squares), skip, 100)));
}

/**
 * Step onto the snake or ladder that starts on a square, and return the way along it.
 * @param {number} seat
 * @param {number} square
 * @param {AbortSignal} skip
 */
export async function mount(seat, square, skip) {
  const path = /** @type {SVGPathElement} */ (find(`#jump-${square}`));
  await travel(seat, path.getPointAtLength(0), skip);
  const rungs = Math.min(Number(path.dataset.rungs ?? 0), 8);
  /** @param {number} t */
  const rungByRung = (t) => t - Math.sin(2 * Math.PI * rungs * t) / (2 * Math.PI * rungs);
  /** @param {number} t */
  const gatheringSpeed = (t) => t ** 1.8;
  const pace = rungs ? rungByRung : gatheringSpeed;
  const length = path.getTotalLength();
  return () => tween(JUMP_MS, skip, (t) => put(seat, path.getPointAtLength(pace(t) * length)));
}
