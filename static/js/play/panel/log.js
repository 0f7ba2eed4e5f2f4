// This module shows the log of moves, and reads each move out to screen readers.
import { all, announce, badge, element, find } from "../../common/dom.js";
import { details, outcome, yourToken } from "./words.js";

// After the player scrolls back, the log waits this long before it follows the game again.
const READING_BACK_MS = 5000;

const list = find("#log");
let readingUntil = 0;
let followTimer = 0;

function showLatest() {
  clearTimeout(followTimer);
  const wait = readingUntil - Date.now();
  if (wait > 0) {
    followTimer = setTimeout(showLatest, wait);
    return;
  }
  const [latest] = all("[aria-current]", list);
  // We scroll to the end of the latest entry, unless that would hide its beginning.
  const end = latest ? latest.offsetTop + latest.offsetHeight - list.clientHeight : 0;
  list.scrollTop = Math.min(end, latest?.offsetTop ?? 0);
}

new ResizeObserver(showLatest).observe(list);
for (const gesture of ["wheel", "touchmove", "keydown"]) {
  const reading = () => {
    // A log with room for only one move always follows the game.
    if (list.clientHeight > 120) readingUntil = Date.now() + READING_BACK_MS;
  };
  list.addEventListener(gesture, reading, { passive: true });
}

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {[Phrase, Phrase]} Where the player ended up, and how.
 */
export function describe(game, move, isSpoken = false) {
  const won = Boolean(game.latest.winner) && move.number === game.latest.last;
  const usual = details(move);
  return [
    outcome(game.player(move.seat), move, won),
    game.kind.describe?.(move, usual, isSpoken) ?? usual,
  ];
}

/** @param {Game} game */
export function redrawLog(game) {
  list.replaceChildren();
  relabelLog(game);
  appendToLog(game, game.moves.slice(0, game.shown));
}

/**
 * Writes the players' names and tokens again. The rest stays, such as the move that a replay is at.
 * @param {Game} game
 */
export function relabelLog(game) {
  const own = game.latest.players.filter(({ seat }) => game.isOnlySeat(seat));
  const hints = own.map(({ token }) => yourToken(token));
  list.dataset.empty = [...hints, list.dataset.goal].join(" ");
  for (const [index, heading] of all("li > .mark", list).entries()) {
    heading.replaceWith(headingOf(game, game.moves[index]));
  }
}

/**
 * @param {Game} game
 * @param {Move} move
 */
function headingOf(game, move) {
  const heading = element("span", [], "mark");
  heading.append(badge(game.player(move.seat).token), element("span", describe(game, move)[0]));
  return heading;
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 */
export function appendToLog(game, moves) {
  for (const move of moves) {
    const item = element("li");
    const { number, seat, dice, square } = move;
    Object.assign(item.dataset, { number, seat, dice, square });
    item.append(headingOf(game, move), " ", element("small", describe(game, move)[1]));
    list.append(item);
  }
  showUpTo(list.children.length);
}

/**
 * Shows only the first `count` moves, and marks the last of them as current.
 * @param {number} count
 */
export function showUpTo(count) {
  all("li", list).forEach((item, index) => {
    if (item.hidden !== index >= count) item.hidden = index >= count;
    if (index === count - 1) item.setAttribute("aria-current", "true");
    else item.removeAttribute("aria-current");
  });
  showLatest();
}

/**
 * @param {Game} game
 * @param {Move} move
 */
export function announceMove(game, move) {
  const [where, how] = describe(game, move, true);
  announce([...how, " ", ...where]);
}
