// This module builds the sentences that describe a game in play.

import { gettext } from "../../common/translate.js";
import { bounceStep, landing } from "../moves.js";

/** @type {Record<string, string>} */
const TOKENS = {
  star: gettext("star"),
  moon: gettext("moon"),
  leaf: gettext("leaf"),
  sun: gettext("sun"),
  heart: gettext("heart"),
  cloud: gettext("cloud"),
};

/**
 * Fills in the placeholders of a translated sentence. A player is replaced by their name.
 * @param {string} sentence
 * @param {Record<string, number | string | Player>} values
 * @returns {Phrase}
 */
export function fill(sentence, values) {
  return sentence.split(/\{(\w+)\}/).flatMap((piece, index) => {
    if (index % 2 === 0) return piece;
    const value = values[piece];
    return typeof value === "object" ? nameOf(value) : String(value);
  });
}

/**
 * Returns a player's name, followed by their token's if two names look alike. The token is a
 * separate piece, so that it stays visible when a long name is cut short.
 * @param {Player} player
 * @returns {Phrase}
 */
export function nameOf(player) {
  const shown = { name: shownName(player), label: player.label };
  return player.alike ? [shown, ` (${TOKENS[player.token]})`] : [shown];
}

/** @param {Player} player */
export const shownName = ({ name, label }) =>
  name || gettext("Player {seat}").replace("{seat}", String(label));

/** @param {string} token */
export const yourToken = (token) =>
  fill(gettext("Your token: {token}."), { token: TOKENS[token] }).join("");

/**
 * @param {Player} name
 * @param {Move} move
 */
export const rolling = (name, move) =>
  fill(move.stand_in ? gettext("Robot rolls for {name}…") : gettext("{name} rolls…"), { name });

/**
 * Says why the same player throws again.
 * @param {Move} move
 */
const bonus = (move) => (move.dice.length === 1 ? gettext("A six!") : gettext("A double!"));

/** @param {Move} move */
export function rolled(move) {
  const { dice } = move;
  const total = dice.reduce((sum, die) => sum + die);
  const sum = dice.length === 1 ? `${total}` : `${dice.join(" + ")} = ${total}`;
  return move.bonus ? [sum, " · ", bonus(move)] : [sum];
}

export const bouncing = () => [gettext("Too many! Bounce back")];

/** @param {Move} move */
export const jumping = ({ jump }) => [
  jump === "ladder" ? gettext("A ladder! Up we go") : gettext("A snake! Down we go"),
];

/** @param {number[] | undefined} dice */
export function diceLabel(dice) {
  if (!dice) return gettext("The dice have not been rolled yet.");
  const [first, second] = dice;
  const sentence = second ? gettext("Rolled {first} and {second}.") : gettext("Rolled {first}.");
  return fill(sentence, { first, second }).join("");
}

/**
 * Says where a move ended. For an unnamed player, it matches what `SnakesLadders.play` returns.
 * @param {Player} name
 * @param {Move} move
 * @param {boolean} won
 */
export function outcome(name, { square }, won) {
  if (won) return fill(gettext("{name} Wins!"), { name });
  return fill(gettext("{name} is on square {square}"), { name, square });
}

/** @param {Move} move */
export function details(move) {
  const squares = { start: landing(move), end: move.square, goal: Math.max(...move.steps) };
  const sentences = [diceLabel(move.dice)];
  if (move.stand_in) sentences.unshift(gettext("Thrown by Robot."));
  if (bounceStep(move) >= 0) sentences.push(gettext("Bounced back off {goal}."));
  if (move.jump === "ladder") sentences.push(gettext("Ladder from {start} to {end}."));
  if (move.jump === "snake") sentences.push(gettext("Snake from {start} to {end}."));
  if (move.bonus) sentences.push(bonus(move));
  return fill(sentences.join(" "), squares);
}

/**
 * Says whose turn it is, who has won, or why the game has stopped.
 * @param {Game} game
 * @param {Position} position
 * @returns {Phrase}
 */
export function situation(game, { move, turn, winner }) {
  const { hold } = game.latest;
  if (hold && !winner)
    return [hold === "paused" ? gettext("Paused") : gettext("This round is over")];
  const seat = winner ?? turn;
  if (!seat) return [gettext("Waiting for players…")];
  const name = game.player(seat);
  const you = game.isOnlySeat(seat);
  if (winner) return you ? [gettext("You win!")] : fill(gettext("{name} wins!"), { name });
  const yours = you && game.plays(seat);
  if (move?.again) {
    const again = yours ? [gettext("Roll again")] : fill(gettext("{name} again"), { name });
    return [`${bonus(move)} `, ...again];
  }
  if (yours) return [gettext("Your turn!")];
  // A name that ends in "s", as a team's often does, takes no second one.
  return fill(/s$/i.test(name.name) ? gettext("{name}' turn") : gettext("{name}'s turn"), { name });
}

/**
 * Formats a time in the past, such as "5 min ago".
 * @param {number} seconds
 */
export function ago(seconds) {
  /** @type {[Intl.RelativeTimeFormatUnit, number][]} */
  const units = [
    ["day", 86400],
    ["hour", 3600],
    ["minute", 60],
  ];
  const [unit, length] = units.find(([, length]) => seconds >= length) ?? [];
  if (!unit || !length) return gettext("just now");
  const format = new Intl.RelativeTimeFormat(document.documentElement.lang, { style: "short" });
  return format.format(-Math.floor(seconds / length), unit);
}
