// The log of moves, and its spoken twin for screen readers.
import { element, find } from "./dom.js";
import { details, outcome } from "./words.js";

/** @typedef {import("./state.js").Game} Game */

const log = find("#log");
const showLatest = () => log.scrollTo(0, log.scrollHeight);
new ResizeObserver(showLatest).observe(log);

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {[Phrase, Phrase]} Where the player ended up, and how.
 */
export function describe(game, move) {
  const position = game.after(move.number);
  const player = game.latest.players[move.seat - 1];
  return [outcome(position, player), details(move, Boolean(position.winner))];
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 */
export function append(game, moves) {
  const readingBack = log.scrollHeight - log.scrollTop - log.clientHeight > 60;
  for (const move of moves) {
    const [where, how] = describe(game, move);
    const line = element("span");
    line.className = "mark";
    line.dataset.seat = String(move.seat);
    line.append(element("span", where));
    const item = element("li");
    item.append(line, " ", element("small", how));
    log.append(item);
  }
  if (!readingBack) showLatest();
}

/**
 * Screen readers queue what is added to a live region, but may drop what is replaced.
 * @param {Phrase} phrase
 */
export function announce(phrase) {
  find("#announcer").append(element("p", phrase));
}

/**
 * @param {Game} game
 * @param {Move} move
 */
export function announceMove(game, move) {
  const [where, how] = describe(game, move);
  announce([...how, " ", ...where]);
}
