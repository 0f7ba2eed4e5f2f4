// This module marks on the board where dice lead.

import { find, svgElement } from "../../common/dom.js";
import { centre, squareSize } from "../../play/parts.js";
import { newDie } from "./hands.js";

// These are fractions of a square.
const DIE_SIZE = 0.46;
const OVERHANG = 0.08;
const RING_SIZE = 0.9;
const TOKEN_ART_SIZE = 100; // A token is drawn for a square of this size.

/**
 * A mark is a ring and a die on the square where the die lands. One with an `emphasis` also shows
 * any snake or ladder from there, and a faint token at its end. The emphasis is a CSS class.
 * @typedef {Destination & {emphasis?: string}} Mark
 */

/**
 * Replaces the marks on the board.
 * @param {Mark[]} marks
 * @param {string} [token] The name of the token that would move.
 */
export function showMarks(marks, token) {
  const layer = document.querySelector("#marks") ?? svgElement("g", { id: "marks" });
  // A big screen's board is replaced for each rematch, and takes the layer with it.
  if (!layer.isConnected) find("#tokens").before(layer);
  const routes = marks.filter((it) => it.emphasis && it.jump).map((it) => route(it, token));
  layer.replaceChildren(...routes, ...marks.map((mark) => landing(mark, marks)));
}

/**
 * @param {Mark} mark
 * @param {string} [token]
 */
function route({ landing, square, emphasis }, token) {
  const { x, y } = centre(square);
  const scale = squareSize() / TOKEN_ART_SIZE;
  const d = find(`#jump-${landing}`).getAttribute("d") ?? "";
  return svgElement(
    "g",
    { class: `route ${emphasis}`, "data-square": square },
    svgElement("path", { class: "route-edge", d }),
    svgElement("path", { class: "route-line", d }),
    ring(square),
    svgElement("use", {
      href: `#token-${token}`,
      transform: `translate(${x} ${y}) scale(${scale})`,
    }),
  );
}

/**
 * @param {Mark} mark
 * @param {Mark[]} marks
 */
function landing(mark, marks) {
  const { x, y } = centre(mark.landing);
  const square = squareSize();
  const size = square * DIE_SIZE;
  // The die sits on the top right corner, clear of the number, a token and a snake's head. Near the
  // goal several dice can land on one square, and the others take the lower corners.
  const place = marks.filter((other) => other.landing === mark.landing).indexOf(mark);
  const reach = square * (0.5 + OVERHANG);
  const box = {
    x: place < 2 ? x + reach - size : x - reach,
    y: place < 1 ? y - reach : y + reach - size,
    width: size,
    height: size,
  };
  return svgElement(
    "g",
    { class: `landing ${mark.emphasis ?? ""}`, "data-die": mark.die, "data-square": mark.landing },
    ring(mark.landing),
    svgElement("svg", box, newDie(mark.die)),
  );
}

/** @param {number} square */
function ring(square) {
  const { x, y } = centre(square);
  const size = squareSize() * RING_SIZE;
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svgElement("rect", { class: "ring", ...box, rx: size / 6 });
}
