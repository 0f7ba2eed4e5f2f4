// Draws the game as it stands. Nothing here moves, and nothing here knows what comes next.
import * as dice from "../board/dice.js";
import * as tokens from "../board/tokens.js";
import { all, badge, element, find, plain, write } from "../dom.js";
import { percents } from "../moves.js";
import { gettext, ngettext } from "../translate.js";
import { ago, fill, nameOf, situation } from "./words.js";

const SITE_TITLE = document.title;
const NARROWEST_LABELLED_SHARE = 12;

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * Rewriting what has not changed would make a screen reader lose its place.
 * @param {Element} target
 * @param {Phrase} phrase
 */
function say(target, phrase) {
  if (written.get(target) !== plain(phrase)) write(target, phrase);
  written.set(target, plain(phrase));
}

/** @param {Phrase} phrase */
export function caption(phrase, yours = false) {
  say(find("#caption"), phrase);
  find(".caption").classList.toggle("yours", yours);
}

/** @param {number} seat */
export const cardOf = (seat) => find(`[data-player="${seat}"]`);

/**
 * The board and the players' squares, now or at any point of a replay.
 * @param {Game} game
 * @param {Position} position
 */
export function showPosition(game, position) {
  tokens.place(position);
  dice.show(position.move?.dice);
  showSituation(game, position);
  showStandings(game, position);
}

/**
 * All the rest: who is playing, who is connected, and how it ended.
 * @param {Game} game
 * @param {boolean} isActing Whether a move has the caption.
 */
export function showTable(game, isActing) {
  const { present, status, line } = game;
  const page = document.body.dataset;
  if (page.status !== status) page.status = status;
  // So that cancelling an invitation cannot give away a game that has begun meanwhile.
  for (const field of all("#leaving [name=status]")) field.setAttribute("value", status);
  if (status === "waiting") return;
  dealCards(game);
  const isLive = line === "up" || line === "opening";
  const news = present.winner || (isLive && game.plays(present.turn));
  const isInvited = status === "finished" && game.latest.rematch && game.latest.you.length;
  const headline = isInvited ? gettext("The rematch is ready!") : plain(situation(game, present));
  const title = news ? `${headline} · ${SITE_TITLE}` : SITE_TITLE;
  if (document.title !== title) document.title = title;
  for (const player of game.latest.players) showPlayer(game, player);
  for (const button of all("#react")) button.hidden = !game.shown || !isLive;
  if (status === "finished") showResult(game);
  else if (!isActing && !game.backlog.length) showSituation(game, present);
}

/**
 * @param {Game} game
 * @param {Position} position
 */
function showSituation(game, position) {
  const isCutOff = game.line === "down" || game.line === "deleted";
  if (isCutOff && game.status === "playing") caption([gettext("Not connected")]);
  else caption(situation(game, position), Boolean(position.winner) || game.plays(position.turn));
}

/**
 * A card and a share of the bar for each player, made again if their tokens change.
 * @param {Game} game
 */
function dealCards(game) {
  const { players } = game.latest;
  const list = find("#players");
  const dealt = players.map(({ token }) => token).join();
  if (list.dataset.dealt === dealt) return;
  list.dataset.dealt = dealt;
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
  showStandings(game, game.present);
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
    return `${plain(nameOf(game.player(index + 1)))} ${percent}%`;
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
  // Whoever has gone on to the rematch has not left, and with no line we cannot know.
  const knowsPresence = game.line === "up" && !game.holds(player.seat) && !game.latest.rematch;
  const isAway = knowsPresence && !player.online && !player.robot;
  let about = game.isOnly(player.seat) ? gettext("You") : "";
  if (knowsPresence && !player.robot) about = player.online ? gettext("Online") : gettext("Away");
  if (player.stand_in && game.status === "playing") about = gettext("Robot stands in");
  if (player.left) about = gettext("Left the game");
  say(find(".name", card), nameOf(player).slice(0, 1));
  say(find(".about", card), [about]);
  const absence = isAway && player.seen ? game.secondsSince(player.seen) : null;
  say(find(".when", card), [absence === null ? "" : ago(absence)]);
  card.classList.toggle("away", isAway);
  card.classList.toggle("long-gone", (absence ?? 0) >= 60);
  say(find(".which", card), nameOf(player).slice(1));
  const count = game.score[player.seat - 1];
  const wins = find(".wins", card);
  wins.hidden = !game.score.some(Boolean);
  say(find("span", wins), [String(count)]);
  wins.title = plain(fill(ngettext("{count} win", "{count} wins", count), { count }));
  wins.setAttribute("aria-label", wins.title);
}

/**
 * Who asked for the rematch, and who starts it.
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
  const next = game.player(2).left ? "Robot" : game.player(2);
  const starts = game.isOnly(2)
    ? [gettext("You start.")]
    : fill(gettext("{name} starts."), { name: next });
  return [...asked, " ", ...starts];
}

/** @param {Game} game */
function showResult(game) {
  const { rematch, you } = game.latest;
  const wentOn = "seriesWentOn" in find("#offer").dataset;
  const onward = wentOn ? gettext("Go to the current game") : gettext("Go to the rematch");
  say(find("#winner"), situation(game, game.present));
  say(find("#offer"), rematchOffer(game));
  say(find("#rematch"), [rematch ? onward : gettext("Play again")]);
  find("#rematch-form").hidden = !rematch && !you.length;
  find("#watching").hidden = Boolean(rematch);
}
