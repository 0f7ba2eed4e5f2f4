// The other people: who has come and gone, and what can be done about somebody who is away.
import { all, announce, find, onClick, plain } from "../dom.js";
import { tell } from "../net/page.js";
import { share } from "../sharing.js";
import { gettext } from "../translate.js";
import { rematchOffer } from "./panel.js";
import { fill } from "./words.js";

let reminder = "";

onClick("#remind", (button) => share(button, reminder, button.dataset.link ?? ""));

/** @param {Game} game */
export function showPrompts(game) {
  const { players, turn, since } = game.latest;
  const inPlay = game.line === "up" && game.status === "playing";
  const slow = turn && !game.backlog.length && !game.holds(turn) && game.player(turn);
  const isOverdue = slow && !slow.robot && game.secondsSince(since) >= game.setup.standInSeconds;
  for (const form of all("#slow")) {
    form.hidden = !(inPlay && isOverdue);
    if (!slow) continue;
    find("[name=seat]", form).setAttribute("value", String(slow.seat));
    reminder = plain(
      fill(gettext("{name}, it's your turn at Snakes and Ladders!"), { name: slow }),
    );
  }
  for (const form of all("#stood-in")) {
    form.hidden = !(inPlay && players.some((one) => one.stand_in && game.holds(one.seat)));
  }
  for (const form of all("#claimants")) {
    const away = players.filter((one) => !one.online && !one.left && game.line === "up");
    for (const button of all("button", form)) {
      button.hidden = !away.some(({ seat }) => String(seat) === button.getAttribute("value"));
    }
    form.hidden = find("#asking").hidden = !away.length;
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
    const sentence = game.holds(name.seat) || rematch ? "" : news(was, name);
    if (sentence && name.left) tell(plain(fill(sentence, { name })));
    else if (sentence) announce(fill(sentence, { name }));
  }
  if (rematch && !before.rematch) announce(rematchOffer(game));
  if (request && !before.request) announce([gettext("Somebody asks to be let back in.")]);
}

/**
 * @param {Player | undefined} was
 * @param {Player} now
 */
function news(was, now) {
  if (!was) return gettext("{name} has joined.");
  if (now.left) return was.left ? "" : gettext("{name} has left. Robot plays their token.");
  if (now.stand_in && !was.stand_in) return gettext("Robot stands in for {name}.");
  if (was.online && !now.online) return gettext("{name} is away.");
  const isBack = (now.online && !was.online) || (was.stand_in && !now.stand_in);
  return isBack ? gettext("{name} is here.") : "";
}

/** A message has been read by the time that the game moves on a little. */
export function fadeMessages() {
  for (const line of all("#messages > :not([data-fading])")) {
    line.dataset.fading = "";
    setTimeout(() => line.remove(), 6000);
  }
}
