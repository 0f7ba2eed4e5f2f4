// The log of moves, and its spoken twin for screen readers.
import { all, announce, badge, element, find } from "../dom.js";
import { details, outcome, yourToken } from "./words.js";

// Whoever has scrolled back is left to read for this long. Then the log follows the game again.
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
  // Its end, unless that would hide its beginning.
  const end = latest ? latest.offsetTop + latest.offsetHeight - list.clientHeight : 0;
  list.scrollTop = Math.min(end, latest?.offsetTop ?? 0);
}

new ResizeObserver(showLatest).observe(list);
for (const gesture of ["wheel", "touchmove", "keydown"]) {
  const reading = () => {
    // A log with room for one move has nothing else to say where the game stands.
    if (list.clientHeight > 120) readingUntil = Date.now() + READING_BACK_MS;
  };
  list.addEventListener(gesture, reading, { passive: true });
}

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {[Phrase, Phrase]} Where the player ended up, and how.
 */
export function describe(game, move) {
  const won = Boolean(game.latest.winner) && move.number === game.latest.last;
  return [outcome(game.player(move.seat), move, won), details(move)];
}

/** @param {Game} game */
export function redraw(game) {
  const own = game.latest.players.filter(({ seat }) => game.isOnly(seat));
  const hints = own.map(({ token }) => yourToken(token));
  list.dataset.empty = [...hints, list.dataset.goal].join(" ");
  list.replaceChildren();
  append(game, game.moves.slice(0, game.shown));
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 */
export function append(game, moves) {
  for (const move of moves) {
    const [where, how] = describe(game, move);
    const line = element("span", [], "mark");
    line.append(badge(game.player(move.seat).token), element("span", where));
    const item = element("li");
    item.dataset.number = String(move.number);
    item.append(line, " ", element("small", how));
    list.append(item);
  }
  showUpTo(list.children.length);
}

/**
 * Make a move the latest, as in a replay.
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
  const [where, how] = describe(game, move);
  announce([...how, " ", ...where]);
}
