// This module charts each player's chance of winning through the game, in their token's colour.
import { element, find, svgElement, write } from "../../common/dom.js";
import { fill, landing, percents } from "../parts.js";

const WIDTH = 400;
const HEIGHT = 130;
const TOKEN_SCALE = 0.26;
const TOKENS_APART = 20;

/**
 * @param {Game} game
 * @param {import("./replay.js").Replay} replay
 */
export function showChart(game, replay) {
  drawChart(game);
  replay.follow((count, where) => moveCursor(count / game.moves.length, where));
}

/** @param {Game} game */
function drawChart(game) {
  const { moves } = game;
  /**
   * @param {number} count
   * @param {number} seat
   */
  const point = (count, seat) =>
    `${(count / moves.length) * WIDTH} ${(1 - chancesAfter(game, count)[seat - 1]) * HEIGHT}`;

  // The losers' lines all end at 0, so their tokens are stacked in a column beside that point.
  let losers = 0;
  for (const { seat, token } of game.latest.players) {
    const d = `M${point(0, seat)} ${moves.map((move) => point(move.number, seat)).join(" ")}`;
    const y = seat === game.latest.winner ? 0 : HEIGHT - TOKENS_APART * losers++;
    const transform = `translate(${WIDTH + 18} ${y}) scale(${TOKEN_SCALE})`;
    find("#chart-lines").append(
      svgElement("path", { class: "chart-line", "data-piece": token, d }),
      svgElement("use", { href: `#token-${token}`, transform }),
    );
  }

  for (const { jump, number, seat } of moves.filter((move) => move.jump)) {
    const up = jump === "ladder";
    const d = `M${point(number, seat)}${up ? "m0-6 5 10h-10z" : "m0 6 5-10h-10z"}`;
    find(".chart-jumps").append(svgElement("path", { class: up ? "up" : "down", d }));
  }

  const turn = turningPoint(game);
  const words = find("#turning-point");
  find(".chart-turn").setAttribute("transform", `translate(${point(turn.number, turn.seat)})`);
  write(words, [`${words.dataset.title} `, ...describeChange(game, turn)]);
  find("#chart-in-words").append(...moves.map((move) => element("li", describeChange(game, move))));
}

/**
 * @param {number} fraction How far through the game the replay is.
 * @param {Phrase} where
 */
function moveCursor(fraction, where) {
  find(".chart-cursor").setAttribute("transform", `translate(${fraction * WIDTH})`);
  write(find("#chart-move"), where);
}

/**
 * @param {Game} game
 * @param {number} count
 */
const chancesAfter = (game, count) => game.after(count).chances;

/**
 * Returns the move that changed its player's chance most. The winning move would nearly always be
 * chosen, so it counts only in a game of one move.
 * @param {Game} game
 */
function turningPoint(game) {
  /** @param {Move} move */
  const change = ({ number, seat, chances }) =>
    Math.abs(chances[seat - 1] - chancesAfter(game, number - 1)[seat - 1]);
  return game.moves
    .slice(0, -1)
    .reduce((best, move) => (change(move) > change(best) ? move : best), game.moves[0]);
}

/**
 * @param {Game} game
 * @param {Move} move
 */
function describeChange(game, move) {
  /** @param {number} count */
  const percent = (count) => `${percents(game.after(count))[move.seat - 1]}%`;
  return fill(find("#turning-point").dataset[move.jump ?? "none"] ?? "", {
    square: landing(move),
    name: game.player(move.seat),
    before: percent(move.number - 1),
    after: percent(move.number),
  });
}
