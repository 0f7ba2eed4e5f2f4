// Every sentence that the page writes during play.
import { bounceStep, isDouble, landing } from "./state.js";

/** @type {{gettext(text: string): string, ngettext(one: string, more: string, n: number): string}} */
const catalog = Reflect.get(globalThis, "django");
export const { gettext, ngettext } = catalog;

/**
 * Fill in a translated sentence. A player stands for their name.
 * @param {string} sentence
 * @param {Record<string, number | Player>} values
 * @returns {Phrase}
 */
export function fill(sentence, values) {
  return sentence.split(/\{(\w+)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const value = values[piece];
    return typeof value === "number" ? String(value) : { name: nameOf(value) };
  });
}

/**
 * @param {Player} player
 * @returns {string}
 */
export function nameOf({ name, seat }) {
  return name || fill(gettext("Player {seat}"), { seat }).join("");
}

/** @param {Player} name */
export const rolling = (name) => fill(gettext("{name} rolls…"), { name });

/** @param {Move} move */
export function rolled(move) {
  const [first, second] = move.dice;
  const sum = `${first} + ${second} = ${move.steps.length}`;
  return isDouble(move) ? [sum, " · ", gettext("A double!")] : [sum];
}

export const bouncing = () => [gettext("Too many! Bounce back")];

/** @param {Move} move */
export const jumping = ({ jump }) => [
  jump === "ladder" ? gettext("A ladder! Up we go") : gettext("A snake! Down we go"),
];

/** @param {[number, number] | undefined} dice */
export function diceLabel(dice) {
  if (!dice) return gettext("The dice have not been rolled yet.");
  return fill(gettext("Rolled {first} and {second}."), { first: dice[0], second: dice[1] }).join(
    "",
  );
}

/**
 * For a player with no name, this is the very sentence of the `SnakesLadders` class.
 * @param {Position} position
 * @param {Player} name
 */
export function outcome({ squares, winner }, name) {
  if (winner) return fill(gettext("{name} Wins!"), { name });
  return fill(gettext("{name} is on square {square}"), { name, square: squares[name.seat - 1] });
}

/**
 * @param {Move} move
 * @param {boolean} won
 */
export function details(move, won) {
  const ends = { start: landing(move), end: move.square };
  const sentences = [diceLabel(move.dice)];
  if (bounceStep(move) >= 0) sentences.push(gettext("Bounced back off 100."));
  if (move.jump === "ladder") sentences.push(gettext("Ladder from {start} to {end}."));
  if (move.jump === "snake") sentences.push(gettext("Snake from {start} to {end}."));
  if (isDouble(move) && !won) sentences.push(gettext("A double!"));
  return fill(sentences.join(" "), ends);
}

/**
 * Whose turn it is, or who has won.
 * @param {import("./state.js").Game} game
 * @param {Position} position
 * @returns {Phrase}
 */
export function situation(game, { move, turn, winner }) {
  const seat = winner ?? turn;
  if (!seat) return [gettext("Waiting for a second player…")];
  const name = game.latest.players[seat - 1];
  const you = game.isOnly(seat);
  if (winner) return you ? [gettext("You win!")] : fill(gettext("{name} wins!"), { name });
  if (move?.seat === turn) {
    return you
      ? [gettext("A double! Roll again")]
      : fill(gettext("A double! {name} again"), { name });
  }
  return you ? [gettext("Your turn!")] : fill(gettext("{name}'s turn"), { name });
}
