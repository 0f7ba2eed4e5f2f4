// This module announces who comes and goes, and offers the prompts about a player who is away.
import { all, announce, find, onClick, plainText } from "../common/dom.js";
import { showMessage } from "../common/net/page.js";
import { share } from "../common/sharing.js";
import { gettext } from "../common/translate.js";
import { fill, rematchOffer } from "./parts.js";

const asking = find("#asking");
let reminder = "";

addEventListener("close", keepRequestInView, true);

onClick("#remind", (button) => share(button, reminder, button.dataset.link ?? ""));

/** @param {Game} game */
export function showPrompts(game) {
  const { players, turn, since } = game.latest;
  const inPlay = game.connection === "up" && game.status === "playing";
  const awaited = turn && !game.backlog.length && !game.holds(turn) && game.player(turn);
  const isOverdue =
    awaited && !awaited.robot && game.secondsSince(since) >= game.setup.standInSeconds;
  for (const form of all("#slow")) {
    form.hidden = !(inPlay && isOverdue);
    if (!awaited) continue;
    find("[name=seat]", form).setAttribute("value", String(awaited.seat));
    reminder = plainText(
      fill(gettext("{name}, it's your turn at Snakes and Ladders!"), { name: awaited }),
    );
  }
  for (const form of all("#stood-in")) {
    form.hidden = !(inPlay && players.some((one) => one.stand_in && game.holds(one.seat)));
  }
  showAbsences(game);
  for (const form of all("#claimants")) asking.hidden = form.hidden;
  keepRequestInView();
}

/** An open dialog covers the page and makes it inert, so a player's question moves into it. */
function keepRequestInView() {
  const dialog = all(".urgent", asking).length && all("dialog[open]").pop();
  if (dialog && asking.parentNode !== dialog) dialog.prepend(asking);
  if (!dialog && asking.closest("dialog")) find("#messages").after(asking);
}

/**
 * Shows each `data-if-away` part while one of the seats that it lists is away, and has been for its
 * `data-for-seconds`.
 * @param {Game} game
 */
function showAbsences(game) {
  const away = game.latest.players.filter((one) => !one.online && !one.left);
  for (const part of all("[data-if-away]")) {
    const { ifAway = "", forSeconds } = part.dataset;
    const applies = away.some(
      ({ seat, seen }) =>
        ifAway.includes(String(seat)) &&
        !(seen && forSeconds && game.secondsSince(seen) < Number(forSeconds)),
    );
    part.hidden = !applies || game.connection !== "up";
  }
}

/**
 * @param {Game} game
 * @param {Update} before
 */
export function announceChanges(game, before) {
  const { players, rematch, request } = game.latest;
  for (const name of players) {
    const was = before.players.find(({ seat }) => seat === name.seat);
    const sentence = game.holds(name.seat) || rematch ? "" : describeChange(was, name);
    if (sentence && name.left) showMessage(plainText(fill(sentence, { name })));
    else if (sentence) announce(fill(sentence, { name }));
  }
  if (rematch && !before.rematch) announce(rematchOffer(game));
  if (request && request !== before.request) {
    announce([gettext("Somebody asks to be let back in.")]);
  }
}

/**
 * @param {Player | undefined} was
 * @param {Player} now
 */
function describeChange(was, now) {
  if (!was) return gettext("{name} has joined.");
  if (now.left) return was.left ? "" : gettext("{name} has left. Robot plays their token.");
  if (now.stand_in && !was.stand_in) return gettext("Robot stands in for {name}.");
  if (was.online && !now.online) return gettext("{name} is away.");
  const isBack = (now.online && !was.online) || (was.stand_in && !now.stand_in);
  return isBack ? gettext("{name} is here.") : "";
}
