// This module is the game with questions, in which an answer takes the place of Roll. It decides
// what the card shows at each moment of a move, and card.js and narrator.js draw it and read it out.
import { dice, sound, tween } from "../../play/parts.js";
import { asPiece } from "../../questions/display.js";
import { Card } from "./card.js";
import { Narrator } from "./narrator.js";
import { Sentences } from "./sentences.js";

// These are how long an answer stays on the card before the dice are thrown.
const OWN_ANSWER_MS = 900;
const RIGHT_ANSWER_MS = 1400;
const WRONG_ANSWER_MS = 2400;
const READING_MS_PER_LETTER = 30;
const LONGEST_READING_MS = 2000;

/** @type {CreateKind} */
export const create = (game, roll) => new Questions(game, roll);

/** @implements {Kind} */
class Questions {
  #game;
  #card;
  #sentences;
  #narrator;
  /** @type {{number: number, given: string | null} | undefined} The last answer sent from this page. */
  #sent;
  /** @type {Move | undefined} This move's answer has been told, and its token is still moving. */
  #revealed;

  /**
   * @param {Game} game
   * @param {(choice: Choice) => void} roll
   */
  constructor(game, roll) {
    this.#game = game;
    this.#sentences = new Sentences(game);
    this.#narrator = new Narrator(game, this.#sentences);
    this.#card = new Card(game, this.#sentences, {
      answered: (choice, given) => {
        this.#sent = { number: game.moves.length + 1, given };
        this.#narrator.hush();
        roll(choice);
      },
      textShown: () => this.#tellQuestion(),
      uncovered: (seat, right) => this.#narrator.uncover(seat, right),
    });
    this.controls = this.#card.element;
  }

  /** @param {boolean} canRoll */
  showControls(canRoll) {
    this.#card.update(canRoll);
    this.#narrator.offer();
  }

  /** @param {Position} position */
  showPosition({ move, turn }) {
    const game = this.#game;
    const number = (move?.number ?? 0) + 1;
    const { question } = game.latest;
    this.#revealed = undefined;
    if (!turn) {
      this.#card.hide();
    } else if (question && number > game.moves.length) {
      this.#card.ask(number, turn, question);
      // We wait for the page to say whose turn it is, and to start any recap of missed moves.
      queueMicrotask(() => this.#tellQuestion());
    } else if (move) {
      this.#card.showMove(move);
    } else {
      this.#card.hide();
    }
  }

  /**
   * Shows what was answered. After a wrong answer, the child who gave it decides when to go on.
   * @param {Move} move
   * @param {AbortSignal} skip
   * @param {() => void} letOthersPlay
   */
  async beforeMove(move, skip, letOthersPlay) {
    const { text, given, right, correct } = /** @type {Asked} */ (move.asked);
    const isOwn =
      !move.stand_in && move.number === this.#sent?.number && given === this.#sent.given;
    const unread = (this.#card.isAsking(move.number) ? "" : text) + (correct ? "" : right.join());
    // Whoever marked a spoken answer has already seen the right one.
    const holds = isOwn && !correct && given !== null;
    this.#card.reveal(move, holds);
    this.#narrator.reveal(move);
    this.#revealed = move;
    if (holds) {
      letOthersPlay();
      return this.#card.untilRollIsPressed(skip);
    }
    if (!right.length && !unread) return;
    if (isOwn && correct) sound.step(7);
    const pause = isOwn ? OWN_ANSWER_MS : correct ? RIGHT_ANSWER_MS : WRONG_ANSWER_MS;
    await tween(pause + Math.min(LONGEST_READING_MS, unread.length * READING_MS_PER_LETTER), skip);
  }

  /**
   * @param {Move} move
   * @param {AbortSignal} skip
   */
  throwDice(move, skip) {
    this.#card.showMove(move);
    return dice.tumble(move.dice, skip);
  }

  /**
   * @param {Move} move
   * @param {Phrase} usual
   * @param {boolean} isSpoken
   * @returns {Phrase}
   */
  describe(move, usual, isSpoken) {
    // In play, the log's answers could give away a question that has come round again.
    if (this.#game.status !== "finished" || (isSpoken && move === this.#revealed)) return usual;
    const asked = /** @type {Asked} */ (move.asked);
    const question = asPiece(asked.text, asked.drawing);
    return [question, " ", ...this.#sentences.answers(asked), ...usual];
  }

  remove() {
    this.#card.remove();
    this.#narrator.remove();
  }

  #tellQuestion() {
    const { question, turn } = this.#game.latest;
    const number = this.#game.moves.length + 1;
    if (question && turn && this.#card.isAsking(number))
      this.#narrator.ask(number, turn, question, this.#card.isHidingText);
  }
}
