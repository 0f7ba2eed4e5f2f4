// Draws the game as it stands. Nothing here moves, and nothing here knows what comes next.
import * as dice from "./dice.js";
import { find, plain, write } from "./dom.js";
import { percent } from "./state.js";
import * as tokens from "./tokens.js";
import { fill, gettext, nameOf, ngettext, situation } from "./words.js";

/** @typedef {import("./state.js").Game} Game */

const SITE_TITLE = document.title;

/** @param {Phrase} phrase */
export function caption(phrase, yours = false) {
  write(find("#caption"), phrase);
  find(".caption").classList.toggle("yours", yours);
}

/**
 * The board and the players' squares, now or at any point of a replay.
 * @param {Game} game
 * @param {Position} position
 */
export function showPosition(game, position) {
  const { turn, winner } = position;
  tokens.place(position);
  dice.show(position.move?.dice);
  caption(situation(game, position), Boolean(winner) || game.holds(turn));
  for (const seat of [1, 2]) {
    const card = find(`[data-player="${seat}"]`);
    find(".square", card).textContent = String(position.squares[seat - 1]);
    card.ariaCurrent = seat === (winner ?? turn) ? "true" : null;
  }
  if (game.status !== "waiting") showOdds(game, position);
}

/**
 * All the rest: who is playing, who is connected, and how it ended.
 * @param {Game} game
 */
export function showTable(game) {
  const { players, you } = game.latest;
  const { present, status } = game;
  document.body.dataset.status = status;
  document.body.dataset.role = you.length ? "player" : "visitor";
  const news = present.winner || game.holds(present.turn);
  document.title = news ? `${plain(situation(game, present))} · ${SITE_TITLE}` : SITE_TITLE;
  for (const player of players) showPlayer(game, player);
  if (status === "finished") showResult(game);
}

/**
 * @param {Game} game
 * @param {Player} player
 */
function showPlayer(game, player) {
  const card = find(`[data-player="${player.seat}"]`);
  // Whoever has gone on to the rematch has not left.
  const showsPresence = !game.holds(player.seat) && !game.latest.rematch;
  const presence = player.online ? gettext("Online") : gettext("Away");
  const you = game.isOnly(player.seat) ? gettext("You") : "";
  find(".name", card).textContent = nameOf(player);
  find(".about", card).textContent = showsPresence ? presence : you;
  const count = game.score[player.seat - 1];
  const wins = find(".wins", card);
  wins.hidden = !game.score.some(Boolean);
  find("span", wins).textContent = String(count);
  wins.ariaLabel = wins.title = plain(
    fill(ngettext("{count} win", "{count} wins", count), { count }),
  );
  card.classList.toggle("away", showsPresence && !player.online);
}

/**
 * @param {Game} game
 * @param {Position} position
 */
function showOdds(game, position) {
  const bar = find("#odds");
  const [first, second] = game.latest.players;
  const [x, y] = [percent(position, 1), percent(position, 2)];
  bar.children[0].textContent = `${x}%`;
  bar.children[2].textContent = `${y}%`;
  find("#odds-share").style.width = `${x}%`;
  const sentence = gettext("Chances of winning: {first} {x}%, {second} {y}%");
  bar.ariaLabel = bar.title = plain(fill(sentence, { first, x, second, y }));
}

/** @param {Game} game */
function showResult(game) {
  const { rematch, you } = game.latest;
  write(find("#winner"), situation(game, game.present));
  find("#offer").textContent = rematch ? gettext("The rematch is ready!") : "";
  find("#rematch").textContent = rematch ? gettext("Go to the rematch") : gettext("Play again");
  find("#rematch-form").hidden = !rematch && !you.length;
}
