// This module places and moves the tokens. It reads every position and curve from the board's SVG.
import { all, find, svgElement } from "../../common/dom.js";
import { tween } from "./motion.js";

const HOP_MS = 150;
const HOP_HEIGHT = 0.26; // The height is a fraction of a square.
const GLIDE_MS = 200;
const SETTLE_MS = 100;
const JUMP_MS = 900;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {scale: number}} Place */

/** @param {number} seat */
const tokenOf = (seat) => /** @type {SVGGElement} */ (find(`[data-token="${seat}"]`));

export const squareSize = () => Number(find("#board").dataset.cell);

/** @param {number} square */
export function centre(square) {
  const number = find("#numbers").children[square];
  return { x: Number(number.getAttribute("x")), y: Number(number.getAttribute("y")) };
}

/**
 * Returns where the token at `index` stands, when `count` tokens share a square.
 * @param {number} square
 * @returns {Place}
 */
function placeOn(square, index = 0, count = 1) {
  const { x, y } = centre(square);
  const [dx, dy, scale] = JSON.parse(find("#board").dataset.huddles ?? "")[count - 1][index];
  return { x: x + dx, y: y + dy, scale };
}

/** @param {number[]} squares */
function restingPlaces(squares) {
  return squares.map((square, index) => {
    /** @param {number[]} some */
    const sharing = (some) => some.filter((other) => other === square).length;
    return placeOn(square, sharing(squares.slice(0, index)), sharing(squares));
  });
}

/**
 * @param {Element} token
 * @param {Place} place
 */
function put(token, { x, y, scale }) {
  token.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
}

/**
 * @param {number} seat
 * @param {Place} to
 * @param {AbortSignal} skip
 */
function travel(seat, to, skip, milliseconds = GLIDE_MS, height = 0) {
  const token = tokenOf(seat);
  const [x, y, scale] =
    token
      .getAttribute("transform")
      ?.match(/[-\d.e]*\d/g)
      ?.map(Number) ?? [];
  if (Math.hypot(to.x - x, to.y - y) < 1 && !height) return;
  const size = squareSize();
  return tween(milliseconds, skip, (t) => {
    const lift = Math.sin(Math.PI * t) * height;
    put(token, {
      x: x + (to.x - x) * t,
      y: y + (to.y - y) * t - lift * size,
      scale: (scale + (to.scale - scale) * t) * (1 + lift * 0.6),
    });
  });
}

/**
 * Draws one token for each player, as people join a lobby, leave it or change their token.
 * @param {Player[]} players
 * @param {Position} position
 */
export function drawTokens(players, { squares, turn }) {
  const group = find("#tokens");
  const wanted = players.map((player) => `${player.seat}#token-${player.token}`);
  const drawn = all(".token", group).map(
    (token) => token.dataset.token + (find("use", token).getAttribute("href") ?? ""),
  );
  if (String(drawn.sort()) === String(wanted)) return;
  const glow = { class: "token-glow", r: 48 };
  const places = restingPlaces(players.map((player) => squares[player.seat - 1]));
  group.replaceChildren(
    ...players.map(({ seat, token }, index) => {
      const about = { "data-token": seat, "data-square": squares[seat - 1] };
      const parts = [svgElement("circle", glow), svgElement("use", { href: `#token-${token}` })];
      const made = svgElement(
        "g",
        { class: seat === turn ? "token on-turn" : "token", ...about },
        ...parts,
      );
      put(made, places[index]);
      return made;
    }),
  );
}

/** @param {Position} position */
export function place({ squares, turn }) {
  restingPlaces(squares).forEach((resting, index) => {
    const token = tokenOf(index + 1);
    put(token, resting);
    token.dataset.square = String(squares[index]);
    token.classList.toggle("on-turn", index + 1 === turn);
  });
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
export const hop = (seat, square, skip) => travel(seat, placeOn(square), skip, HOP_MS, HOP_HEIGHT);

/**
 * Moves the tokens to their resting places, so that those on one square do not overlap.
 * @param {number[]} squares
 * @param {AbortSignal} skip
 */
export function settle(squares, skip) {
  return Promise.all(restingPlaces(squares).map((to, i) => travel(i + 1, to, skip, SETTLE_MS)));
}

/**
 * Moves a token onto the snake or ladder at a square. Returns a function that animates it to the
 * other end.
 * @param {number} seat
 * @param {number} square
 * @param {AbortSignal} skip
 */
export async function enterJump(seat, square, skip) {
  const path = /** @type {SVGPathElement} */ (find(`#jump-${square}`));
  const { scale } = placeOn(square);
  const length = path.getTotalLength();
  /** @param {number} share */
  const along = (share) => {
    const { x, y } = path.getPointAtLength(share * length);
    return { x, y, scale };
  };
  await travel(seat, along(0), skip);
  const rungs = Math.min(Number(path.dataset.rungs ?? 0), 8);
  /** @param {number} t */
  const rungByRung = (t) => t - Math.sin(2 * Math.PI * rungs * t) / (2 * Math.PI * rungs);
  /** @param {number} t */
  const gatheringSpeed = (t) => t ** 1.8;
  const pace = rungs ? rungByRung : gatheringSpeed;
  const token = tokenOf(seat);
  return () => tween(JUMP_MS, skip, (t) => put(token, along(pace(t))));
}
