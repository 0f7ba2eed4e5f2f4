// This module draws the current state of the game: the caption, the players, the odds and the
// result. It does no animation.

import { all, badge, element, find, plainText, unsay, write } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/translate.js";
import * as dice from "../board/dice.js";
import * as tokens from "../board/tokens.js";
import { percents } from "../moves.js";
import { ago, fill, nameOf, shownName, situation } from "./words.js";

const SITE_TITLE = document.title;
const NARROWEST_LABELLED_SHARE = 12;

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();
/** @type {Position | undefined} In a replay this is an earlier position than the game's. */
let onBoard;

/**
 * Writes a phrase only if it changed, because rewriting makes a screen reader lose its place.
 * @param {Element} target
 * @param {Phrase} phrase
 */
export function writeIfChanged(target, phrase) {
  if (written.get(target) !== plainText(phrase)) write(target, phrase);
  written.set(target, plainText(phrase));
}

/** @param {Phrase} phrase */
export function caption(phrase, yours = false) {
  writeIfChanged(find("#caption"), phrase);
  find(".caption").classList.toggle("yours", yours);
}

/**
 * Returns a key that changes whenever a player's name or token does.
 * @param {Update} update
 */
export const looksOf = ({ players }) =>
  JSON.stringify(players.map(({ name, token }) => [name, token]));

/**
 * Replaces each former name wherever a script wrote it. Announcements that have one are removed,
 * because a screen reader would read a changed one out again.
 * @param {Game} game
 * @param {Update} before
 */
export function replaceNames(game, before) {
  for (const { label, name } of before.players) {
    const player = game.latest.players.find((one) => one.label === label);
    if (player?.name === name) continue;
    if (name) unsay(name);
    for (const place of all(`[data-name-of="${label}"]`)) {
      if (player && !place.closest(".announcer")) place.textContent = shownName(player);
    }
  }
}

/** @param {number} seat */
export const cardOf = (seat) => find(`[data-player="${seat}"]`);

/**
 * Draws one position: the tokens, the dice, the caption and the standings. Replays use it too.
 * @param {Game} game
 * @param {Position} position
 */
export function showPosition(game, position) {
  onBoard = position;
  tokens.place(position);
  dice.show(position.move?.dice);
  showSituation(game, position);
  showStandings(game, position);
  game.kind.showPosition?.(position);
}

/**
 * Draws what does not depend on the position: the players, their presence, the title and the
 * result.
 * @param {Game} game
 * @param {boolean} isAnimating Whether a move is being animated, and so controls the caption.
 */
export function showGame(game, isAnimating) {
  const { present, status, connection } = game;
  const page = document.body.dataset;
  if (page.status !== status) page.status = status;
  // The form sends the status that the player saw, so that cancelling an invitation cannot abandon
  // a game that has started meanwhile.
  for (const field of all("#leaving [name=status]")) field.setAttribute("value", status);
  if (status === "waiting") return;
  createPlayerCards(game);
  const isLive = connection === "up" || connection === "opening";
  const needsAttention =
    present.winner || (isLive && !game.latest.hold && game.plays(present.turn));
  const isInvited = status === "finished" && game.latest.rematch && game.latest.you.length;
  const headline = isInvited
    ? gettext("The rematch is ready!")
    : plainText(situation(game, present));
  const title = needsAttention ? `${headline} · ${SITE_TITLE}` : SITE_TITLE;
  if (document.title !== title) document.title = title;
  for (const player of game.latest.players) showPlayer(game, player);
  for (const button of all("#react")) button.hidden = !game.shown || !isLive;
  if (status === "finished") showResult(game);
  else if (!isAnimating && !game.backlog.length) showSituation(game, present);
}

/**
 * @param {Game} game
 * @param {Position} position
 */
function showSituation(game, position) {
  const isDisconnected = game.connection === "down" || game.connection === "deleted";
  if (isDisconnected && game.status === "playing") caption([gettext("Not connected")]);
  else caption(situation(game, position), Boolean(position.winner) || game.plays(position.turn));
}

/**
 * Creates each player's card and share of the odds bar. It does nothing unless a token or a name
 * changed.
 * @param {Game} game
 */
function createPlayerCards(game) {
  const { players } = game.latest;
  const list = find("#players");
  const looks = looksOf(game.latest);
  if (list.dataset.looks === looks) return;
  list.dataset.looks = looks;
  document.body.dataset.seats = String(players.length);
  const { content } = /** @type {HTMLTemplateElement} */ (find("#card"));
  const cards = players.map(({ seat, token }) => {
    const card = /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
    card.dataset.player = String(seat);
    card.prepend(badge(token));
    return card;
  });
  const shares = players.map(({ token }) => {
    const share = element("span");
    share.dataset.piece = token;
    share.append(badge(token), element("span"));
    return share;
  });
  list.replaceChildren(...cards);
  find(".shares").replaceChildren(...shares);
  showStandings(game, onBoard?.squares.length === players.length ? onBoard : game.present);
}

/**
 * @param {Game} game
 * @param {Position} position
 */
function showStandings(game, position) {
  const shares = all(".shares > span");
  const chances = percents(position).map((percent, index) => {
    const card = cardOf(index + 1);
    find(".square", card).textContent = String(position.squares[index]);
    if (index + 1 === (position.winner ?? position.turn)) card.setAttribute("aria-current", "true");
    else card.removeAttribute("aria-current");
    shares[index].style.width = `${percent}%`;
    shares[index].classList.toggle("narrow", percent < NARROWEST_LABELLED_SHARE);
    shares[index].children[1].textContent = `${percent}%`;
    return `${plainText(nameOf(game.player(index + 1)))} ${percent}%`;
  });
  const bar = find("#odds");
  bar.title = `${gettext("Chances of winning:")} ${chances.join(", ")}`;
  bar.setAttribute("aria-label", bar.title);
}

/**
 * @param {Game} game
 * @param {Player} player
 */
function showPlayer(game, player) {
  const card = cardOf(player.seat);
  // Presence is unknown while we are disconnected, and misleading once the players have moved on.
  const hasMovedOn = game.latest.rematch || game.latest.hold === "ended";
  const knowsPresence = game.connection === "up" && !game.holds(player.seat) && !hasMovedOn;
  const hasLeft = player.left || (knowsPresence && player.sits_out);
  const isAway = knowsPresence && !player.online && !player.robot && !hasLeft && !!player.seen;
  let about = game.isOnlySeat(player.seat) ? gettext("You") : "";
  // Somebody who is still looking at the last game's result has not been seen in this one.
  if (knowsPresence && !player.robot)
    about = player.online ? gettext("Online") : gettext("Invited");
  if (isAway) about = gettext("Away");
  if (player.stand_in && game.status === "playing") about = gettext("Robot stands in");
  if (hasLeft) about = gettext("Left the game");
  writeIfChanged(find(".name", card), nameOf(player).slice(0, 1));
  writeIfChanged(find(".about", card), [about]);
  const absence = isAway && player.seen ? game.secondsSince(player.seen) : null;
  writeIfChanged(find(".when", card), [absence === null ? "" : ago(absence)]);
  card.classList.toggle("away", isAway);
  card.classList.toggle("long-gone", (absence ?? 0) >= 60);
  writeIfChanged(find(".which", card), nameOf(player).slice(1));
  const count = game.score[player.seat - 1];
  const wins = find(".wins", card);
  wins.hidden = !game.score.some(Boolean);
  writeIfChanged(find("span", wins), [String(count)]);
  wins.title = plainText(fill(ngettext("{count} win", "{count} wins", count), { count }));
  wins.setAttribute("aria-label", wins.title);
}

/**
 * Says who asked for the rematch, and who starts it.
 * @param {Game} game
 * @returns {Phrase}
 */
export function rematchOffer(game) {
  const { rematch, rematch_by: asker } = game.latest;
  if (!rematch) return [];
  if ("seriesWentOn" in find("#offer").dataset)
    return [gettext("More games were played after this one.")];
  const asked = asker
    ? fill(gettext("{name} asked for a rematch."), { name: game.player(asker) })
    : [gettext("The rematch is ready!")];
  // A rematch rotates the seats, and Robot replaces whoever has left.
  const isReplaced = game.player(2).left || game.player(2).sits_out;
  const next = isReplaced ? "Robot" : game.player(2);
  const starts =
    game.isOnlySeat(2) && !isReplaced
      ? [gettext("You start.")]
      : fill(gettext("{name} starts."), { name: next });
  return [...asked, " ", ...starts];
}

/** @param {Game} game */
function showResult(game) {
  const { rematch, you } = game.latest;
  const wentOn = "seriesWentOn" in find("#offer").dataset;
  const onward = wentOn ? gettext("Go to the current game") : gettext("Go to the rematch");
  writeIfChanged(find("#winner"), situation(game, game.present));
  writeIfChanged(find("#offer"), rematchOffer(game));
  writeIfChanged(find("#rematch"), [rematch ? onward : gettext("Play again")]);
  find("#rematch-form").hidden = !rematch && !you.length;
  find("#watching").hidden = Boolean(rematch);
}
