// This module works out who held which dice, and draws the small hand on each player's card.
import { all, element, find } from "../../common/dom.js";
import { cardOf } from "../../play/parts.js";
import { say } from "./sentences.js";

/**
 * Returns each seat's hand after so many moves, with the lowest die first. The hands in an update
 * would give away a draw that has not been animated yet.
 * @param {Game} game
 * @param {number} count
 */
export function handsAfter(game, count) {
  const hands = (game.latest.dealt ?? []).map((hand) => [...hand]);
  for (const { seat, dice, drawn = 0 } of game.moves.slice(0, count)) {
    const hand = hands[seat - 1];
    hand[hand.indexOf(dice[0])] = drawn;
  }
  return hands.map((hand) => hand.sort());
}

/** @param {number} face */
export function newDie(face) {
  const die = /** @type {SVGElement} */ (find("#hand .die").cloneNode(true));
  die.removeAttribute("style");
  die.dataset.face = String(face);
  return die;
}

/**
 * Returns the elements that hold the three dice on a seat's card.
 * @param {number} seat
 */
export function slotsOnCard(seat) {
  const card = cardOf(seat);
  if (!card.querySelector(".held")) {
    const held = element("span", [], "held");
    held.setAttribute("role", "img");
    for (const face of [1, 1, 1]) held.appendChild(element("span")).append(newDie(face));
    card.append(held);
  }
  return all(".held > span", card);
}

/**
 * @param {HTMLElement[]} slots
 * @param {number[]} hand
 */
export function showFaces(slots, hand) {
  slots.forEach((slot, index) => {
    const die = find(".die", slot);
    die.dataset.face = String(hand[index]);
    die.style.transform = "";
    slot.classList.remove("played");
  });
}

/** @param {number[][]} hands */
export function showOnCards(hands) {
  hands.forEach((hand, index) => {
    showFaces(slotsOnCard(index + 1), hand);
    const label = say("holds", { dice: hand.join(", ") }).join("");
    find(".held", cardOf(index + 1)).setAttribute("aria-label", label);
  });
}
