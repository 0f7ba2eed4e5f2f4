// This module is Tactics, in which the player chooses one of the three dice in their hand. It holds
// no rules: the server says where each die leads.
import { all, find } from "../../common/dom.js";
import { caption, cardOf, diceLabel, sound, tween } from "../../play/parts.js";
import { handsAfter, showOnCards, slotsOnCard } from "./hands.js";
import { showMarks } from "./marks.js";
import { say } from "./sentences.js";
import { throwAgain } from "./throwing.js";
import { Tray } from "./tray.js";

const SHOWING_THE_DIE_MS = 650;

/** @type {CreateKind} */
export const create = (game, roll) => new Tactics(game, roll);

/** @implements {Kind} */
class Tactics {
  #game;
  #tray;
  #listening = new AbortController();
  /** @type {Position | undefined} */
  #position; // It is undefined until the game starts, and while a move is animated.
  #drawn = "";
  #traySeat = 0;

  /**
   * @param {Game} game
   * @param {(choice: Choice) => void} roll
   */
  constructor(game, roll) {
    this.#game = game;
    const goal = game.rules.board.side ** 2;
    this.#tray = new Tray(goal, (die) => roll({ die }), this.#listening.signal);
    // The focus rests on Move, because on a die it would seem to recommend that die.
    this.controls = this.#tray.moveButton;
    find("#hand").classList.toggle("shared", game.latest.you.length !== 1);
    find("#odds > span").dataset.assumption = say("assumption").join("");
    find("#odds").setAttribute("aria-describedby", "assumption");
  }

  /** @param {Position} position */
  showPosition(position) {
    if (!this.#position || position.move !== this.#position.move) this.#drawn = "";
    this.#position = position;
    this.#draw();
  }

  /** @param {boolean} canRoll */
  showControls(canRoll) {
    this.#draw();
    this.#tray.enable(canRoll);
    if (this.#game.status === "waiting") return;
    for (const { seat, stand_in, left } of this.#game.latest.players) {
      cardOf(seat).classList.toggle("noted", stand_in || left || this.#game.isOnlySeat(seat));
    }
  }

  /**
   * Shows which die was played. It is thrown only after the token has moved.
   * @param {Move} move
   * @param {AbortSignal} skip
   */
  async throwDice(move, skip) {
    const [die] = move.dice;
    const hand = handsAfter(this.#game, move.number - 1)[move.seat - 1];
    const { chosen } = this.#tray;
    const wasChosenHere = move.seat === this.#traySeat && hand[chosen] === die;
    const place = wasChosenHere ? chosen : hand.indexOf(die);
    this.#position = undefined;
    this.#tray.close();
    for (const slots of this.#slotsOf(move.seat)) slots[place].classList.add("played");
    const name = this.#game.player(move.seat);
    caption(say(move.stand_in ? "standsIn" : "plays", { name, die }));
    if (!wasChosenHere) await tween(SHOWING_THE_DIE_MS, skip);
  }

  /**
   * @param {Move} move
   * @param {AbortSignal} skip
   */
  async afterMove(move, skip) {
    if (skip.aborted || this.#wins(move)) return;
    caption(say("throwing"));
    sound.rattle();
    await Promise.all(this.#slotsOf(move.seat).map((it) => throwAgain(it, move.drawn ?? 0, skip)));
  }

  /**
   * @param {Move} move
   * @param {Phrase} usual
   */
  describe(move, usual) {
    const played = say("played", { die: move.dice[0] }).join("");
    const sentences = [usual.join("").replace(diceLabel(move.dice), played)];
    return this.#wins(move)
      ? sentences
      : [...sentences, " ", ...say("drew", { drawn: move.drawn ?? 0 })];
  }

  loadReview() {
    return import("./review.js");
  }

  remove() {
    this.#listening.abort();
    showMarks([]);
    for (const held of all(".held")) held.remove();
    find("#odds").removeAttribute("aria-describedby");
  }

  /** Draws the hands, unless nothing has changed: that would undo the player's choice. */
  #draw() {
    const game = this.#game;
    if (!this.#position) return;
    const { move, turn } = this.#position;
    const count = move?.number ?? 0;
    const tokens = game.latest.players.map(({ token }) => token);
    const state = JSON.stringify([game.plays(turn), game.latest.you, tokens]);
    if (state === this.#drawn) return;
    this.#drawn = state;

    const hands = handsAfter(game, count);
    const seat = this.#seatForTray(turn ?? 1);
    // The update's destinations are those of the latest position, and of the seat on turn there.
    const isCurrent = count === game.latest.last && seat === turn;
    const destinations = (isCurrent && game.latest.destinations) || [];
    const isOwn = game.plays(seat);
    this.#traySeat = seat;
    showOnCards(hands);
    this.#tray.show({ hand: hands[seat - 1], token: tokens[seat - 1], destinations, isOwn });
    // The page says whose turn it is just after this, and the options should follow that.
    if (isOwn && destinations.length) queueMicrotask(() => this.#tray.announceOptions());
  }

  /**
   * A player's tray has the hand that they will play next. A spectator's has the hand on turn.
   * @param {number} turn
   */
  #seatForTray(turn) {
    const { you } = this.#game.latest;
    return you.find((seat) => seat >= turn) ?? you[0] ?? turn;
  }

  /**
   * Returns each place where a seat's hand is on show.
   * @param {number} seat
   */
  #slotsOf(seat) {
    return [slotsOnCard(seat), ...(seat === this.#traySeat ? [this.#tray.slots] : [])];
  }

  /** @param {Move} move */
  #wins(move) {
    return Boolean(this.#game.latest.winner) && move.number === this.#game.latest.last;
  }
}
