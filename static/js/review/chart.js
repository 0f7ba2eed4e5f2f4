// The odds through the game. The line is high while seat 1 is the favourite.
import { element, find, write } from "../dom.js";
import { landing, percent } from "../state.js";
import { fill, gettext } from "../words.js";

/** @typedef {import("../state.js").Game} Game */

const WIDTH = 400;
const HEIGHT = 140;

/** @param {Game} game */
export function drawChart(game) {
  const { moves } = game;
  /** @param {number} count */
  const point = (count) =>
    `${(count / moves.length) * WIDTH} ${(1 - game.after(count).odds) * HEIGHT}`;
  const line = `M${point(0)} ${moves.map((move) => point(move.number)).join(" ")}`;
  find(".chart-line").setAttribute("d", line);
  find(".chart-area").setAttribute("d", `${line}V${HEIGHT / 2}H0z`);

  for (const move of moves.filter((one) => one.jump)) {
    const marker = document.createElementNS("http://www.w3.org/2000/svg", "path");
    const up = move.jump === "ladder";
    marker.setAttribute("class", up ? "up" : "down");
    marker.setAttribute("d", `M${point(move.number)}${up ? "m0-8 7 13h-14z" : "m0 8 7-13h-14z"}`);
    find(".chart-jumps").append(marker);
  }

  const turn = turningPoint(game);
  find(".chart-turn").setAttribute("transform", `translate(${point(turn.number)})`);
  write(find("#turning-point"), [gettext("Turning point:"), " ", ...swing(game, turn)]);
  find("#chart-in-words").append(...moves.map((move) => element("li", swing(game, move))));
}

/** @param {number} fraction How far through the game the replay is. */
export function moveCursor(fraction) {
  find(".chart-cursor").setAttribute("transform", `translate(${fraction * WIDTH})`);
}

/**
 * The move that changed the odds most. The winning one is left out: it would nearly always be it.
 * @param {Game} game
 */
function turningPoint(game) {
  /** @param {Move} move */
  const change = (move) => Math.abs(move.odds - game.after(move.number - 1).odds);
  return game.moves
    .slice(0, -1)
    .reduce((best, move) => (change(move) > change(best) ? move : best));
}

/**
 * @param {Game} game
 * @param {Move} move
 */
function swing(game, move) {
  const sentences = {
    ladder: gettext("the ladder on {square} took {name} from {before}% to {after}%."),
    snake: gettext("the snake on {square} took {name} from {before}% to {after}%."),
    none: gettext("landing on {square} took {name} from {before}% to {after}%."),
  };
  return fill(sentences[move.jump ?? "none"], {
    square: landing(move),
    name: game.latest.players[move.seat - 1],
    before: percent(game.after(move.number - 1), move.seat),
    after: percent(game.after(move.number), move.seat),
  });
}
