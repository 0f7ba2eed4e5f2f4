import { below, oneOf, shuffled } from "./chance.js";

/** Asks and marks the cards that Python dealt. It keeps its progress in the saved game. */
export class Quiz {
  #deck;
  #saved;

  /**
   * @param {DealtDeck} deck
   * @param {SavedGame} saved
   */
  constructor(deck, saved) {
    this.#deck = deck;
    this.#saved = saved;
  }

  /** Returns the `question` of an update. */
  get question() {
    const { index, options } = this.#card;
    const [text, , , more] = this.#deck.cards[index];
    return { text, options, ...more, ...this.#deck.shared };
  }

  /** @param {Entrant} player */
  draw(player) {
    const index = this.#next(player.answered);
    const [, , deals, more] = this.#deck.cards[index];
    const options = this.#texts(oneOf(deals));
    this.#saved.card = { index, options: "lettered" in more ? options : shuffled(options) };
  }

  /**
   * Returns the `asked` of a move. A prompt has no options, and any answer to it is right.
   * @param {Entrant} player
   * @param {Choice} choice
   */
  mark(player, { answer }) {
    const { options, ...asked } = this.question;
    const given = options[Number(answer)] ?? null;
    const correct = given === null || this.#right.includes(given);
    player.answered.push([this.#card.index, correct]);
    return { ...asked, given, right: this.#right, correct };
  }

  robotChoice() {
    const { options } = this.#card;
    if (!options.length) return {};
    const isRight = below(100) < this.#deck.robotAccuracy * 100;
    const fitting = options.filter((option) => this.#right.includes(option) === isRight);
    return { answer: options.indexOf(oneOf(fitting.length ? fitting : options)) };
  }

  get #card() {
    return this.#saved.card ?? { index: 0, options: [] };
  }

  get #right() {
    return this.#texts(this.#deck.cards[this.#card.index][1]);
  }

  /** @param {number[]} indexes */
  #texts(indexes) {
    return indexes.map((index) => this.#deck.answers[index]);
  }

  /**
   * Chooses a miss that is due, or else one of the questions that the player has met least. The
   * question that was just asked is chosen only if there is no other.
   * @param {Entrant["answered"]} answered
   */
  #next(answered) {
    const { cards, missReturnsAfter } = this.#deck;
    const others = [...cards.keys()].filter((index) => index !== this.#saved.card?.index);
    const meetings = cards.map(() => 0);
    /** @type {Map<number, number>} */
    const missedAt = new Map();
    for (const [place, [index, correct]] of answered.entries()) {
      meetings[index] += 1;
      missedAt.delete(index);
      if (!correct) missedAt.set(index, place);
    }
    const due = [...missedAt].find(
      ([index, place]) => answered.length - place >= missReturnsAfter && others.includes(index),
    );
    const fewest = Math.min(...others.map((index) => meetings[index]));
    const fresh = others.filter((index) => meetings[index] === fewest);
    return due?.[0] ?? (fresh.length ? oneOf(fresh) : 0);
  }
}
