import { all, badge, element, find, plainText } from "../../common/dom.js";
import { show } from "../../questions/display.js";
import { fit, LAST_ROOMY_LAYOUT, whenRoomChanges } from "./fit.js";

export const LETTERS = ["A", "B", "C", "D"];

// A button does nothing for this long after it appears, so that a double tap cannot press it.
const SETTLING_MS = 600;
const LONGEST_SHORT_ANSWER = 7;
const LONGEST_HALF_WIDTH_ANSWER = 28;
const LONGEST_HALF_WIDTH_WORD = 12;

/**
 * The card is `asking` a question, has `revealed` its answer, is `holding` that until the player
 * goes on, or shows it while the token is `moving`. The stylesheet reads this from `data-stage`.
 * @typedef {"asking" | "revealed" | "holding" | "moving"} Stage
 */

/** Draws a question with its answers, and takes the player's taps and keys. */
export class Card {
  element = find("#question");
  #status = find("#question-status");
  #answers = find("#answers");
  #done = find("#done");
  #rollOne = find("#roll-one");
  #listening = new AbortController();
  #game;
  #sentences;
  #onAnswer;
  /** @type {Stage | undefined} */
  #stage;
  /** @type {Move | undefined} The move on show, once it has been answered. */
  #move;
  #number = 0;
  #seat = 0;
  #layout = 1;
  #canRoll = false;
  #settlingTimer = 0;

  /**
   * @param {Game} game
   * @param {import("./sentences.js").Sentences} sentences
   * @param {(answer?: number) => void} onAnswer A prompt is answered with no index.
   */
  constructor(game, sentences, onAnswer) {
    this.#game = game;
    this.#sentences = sentences;
    this.#onAnswer = onAnswer;
    find(".question-head").append(find("#skip"), find("#dice"));
    const { signal } = this.#listening;
    this.#done.addEventListener("click", () => this.#answer());
    document.addEventListener("keydown", (event) => this.#keyPressed(event), { signal });
    whenRoomChanges(() => this.#fit(), signal);
  }

  /** @param {number} number The number of a move. */
  isAsking(number) {
    return this.#stage === "asking" && this.#number === number;
  }

  /**
   * @param {number} number The number of the move that will answer it.
   * @param {number} seat
   * @param {NonNullable<Update["question"]>} question
   */
  ask(number, seat, { text, options, lettered, drawing }) {
    if (this.isAsking(number)) return;
    this.#move = undefined;
    this.#write(number, seat, { text, drawing }, options, lettered);
    this.#enter("asking");
  }

  /**
   * @param {Move} move
   * @param {boolean} holds Whether to offer the button that goes on.
   */
  reveal(move, holds) {
    this.#mark(move, this.isAsking(move.number));
    this.#enter(holds ? "holding" : "revealed");
  }

  /**
   * Shows a move's question beside the board. A long one is shortened to give the board its room.
   * @param {Move} move
   */
  showMove(move) {
    this.#mark(move, this.#number === move.number && this.#layout <= LAST_ROOMY_LAYOUT);
    this.#enter("moving");
  }

  hide() {
    this.#number = 0;
    this.#enter(undefined);
  }

  /**
   * @param {AbortSignal} skip
   * @returns {Promise<void>}
   */
  untilRollIsPressed(skip) {
    if (this.element.contains(document.activeElement)) this.#rollOne.focus();
    return new Promise((resolve) => {
      this.#rollOne.onclick = () => this.#settlingTimer || resolve();
      skip.addEventListener("abort", () => resolve());
    });
  }

  /** Redraws what can change while one question is on show. */
  update(canRoll = this.#canRoll) {
    this.#canRoll = canRoll;
    if (!this.#stage) return;
    const isPrompt = !this.#answers.children.length;
    const isOurs = this.#stage === "asking" && this.#game.plays(this.#seat);
    const isConnected = this.#game.connection === "up" || this.#game.connection === "opening";
    this.element.classList.toggle("ours", isOurs && isConnected);
    this.#done.hidden = !(isOurs && isPrompt);
    for (const button of [...this.#answers.children, this.#done]) {
      button.setAttribute("aria-disabled", String(!this.#isOpen));
      if (canRoll || !isConnected) button.classList.remove("chosen"); // The answer was not received.
    }
    this.#rollOne.setAttribute("aria-disabled", String(Boolean(this.#settlingTimer)));
    const status = this.#move
      ? this.#sentences.verdict(this.#move)
      : this.#sentences.whose(this.#seat, isPrompt);
    this.#writeStatus(status);
  }

  remove() {
    this.#listening.abort();
    clearTimeout(this.#settlingTimer);
    find("#roll").before(find("#dice"));
    find("#stage").append(find("#skip"));
  }

  get #isLettered() {
    return this.#answers.classList.contains("lettered");
  }

  get #isOpen() {
    return this.#stage === "asking" && this.#canRoll && !this.#settlingTimer;
  }

  /** @param {number} [index] */
  #answer(index) {
    if (!this.#isOpen) return;
    this.element.focus({ preventScroll: true });
    this.#onAnswer(index);
    this.#answers.children[index ?? -1]?.classList.add("chosen");
  }

  /** @param {KeyboardEvent} event */
  #keyPressed({ key, code, repeat, altKey, ctrlKey, metaKey, target }) {
    if (repeat || altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
    // The key's place counts too, because a French keyboard needs Shift for its digits.
    const digit = Number(code.match(/^Digit(\d)$/)?.[1] ?? key);
    const index = this.#isLettered && !digit ? LETTERS.indexOf(key.toUpperCase()) : digit - 1;
    if (this.#answers.children[index]) this.#answer(index);
    else if (key === "Enter" && target === this.element && !this.#done.hidden) this.#answer();
  }

  /** @param {Stage | undefined} stage */
  #enter(stage) {
    if (document.activeElement === this.#rollOne) this.element.focus({ preventScroll: true });
    this.#stage = stage;
    this.element.dataset.stage = stage ?? "";
    this.element.hidden = !stage;
    this.#rollOne.hidden = stage !== "holding";
    clearTimeout(this.#settlingTimer);
    this.#settlingTimer = setTimeout(() => {
      this.#settlingTimer = 0;
      this.update();
    }, SETTLING_MS);
    this.update();
    this.#fit();
  }

  #fit() {
    const isPlaying = this.#stage && this.#game.status === "playing";
    this.#layout = fit(!isPlaying ? 1 : this.#stage === "moving" ? LAST_ROOMY_LAYOUT : undefined);
  }

  /**
   * @param {number} number
   * @param {number} seat
   * @param {{text: string, drawing?: Drawing}} question
   * @param {string[]} options
   * @param {boolean} lettered Whether some options refer to others, as "Both A and B" does.
   */
  #write(number, seat, { text, drawing }, options, lettered = false) {
    if (this.#answers.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.#number = number;
    this.#seat = seat;
    this.element.classList.remove("brief");
    show(find("#question-text"), text, drawing);
    this.#answers.classList.toggle("lettered", lettered);
    this.#answers.dataset.length = lengthOf(options);
    this.#answers.replaceChildren(...options.map((option, index) => this.#button(option, index)));
  }

  /**
   * @param {string} option
   * @param {number} index
   */
  #button(option, index) {
    const { content } = /** @type {HTMLTemplateElement} */ (find("#answer"));
    const button = /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
    find("kbd", button).textContent = this.#isLettered ? LETTERS[index] : String(index + 1);
    find(".shape", button).setAttribute("aria-hidden", String(!this.#isLettered));
    show(find(".answer-text", button), option);
    button.setAttribute("aria-keyshortcuts", String(index + 1));
    button.addEventListener("click", () => this.#answer(index));
    return button;
  }

  /**
   * Marks the right answers and the one that was given.
   * @param {Move} move
   * @param {boolean} keepsOptions A move does not list its options, so it is brief without them.
   */
  #mark(move, keepsOptions) {
    const asked = /** @type {import("./kind.js").Asked} */ (move.asked);
    const { given, right, correct } = asked;
    this.#move = move;
    if (!keepsOptions) {
      this.#write(
        move.number,
        move.seat,
        asked,
        given === null ? [] : correct ? [given] : [given, right[0]],
      );
      this.element.classList.add("brief");
    }
    for (const button of all(".answer", this.#answers)) {
      const option = find(".answer-text", button).textContent ?? "";
      const [isRight, isGiven] = [right.includes(option), option === given];
      button.className = `answer ${isRight ? "right" : isGiven ? "missed" : "other"}`;
      button.classList.toggle("given", isGiven);
      const label = isGiven ? this.#sentences.givenAnswer : "";
      find("small", button).textContent = isRight ? this.#sentences.rightAnswer : label;
    }
  }

  /** @param {Phrase} phrase */
  #writeStatus(phrase) {
    const { token } = this.#game.player(this.#seat);
    // Writing the same words again would make a screen reader lose its place.
    const written = token + plainText(phrase);
    if (this.#status.dataset.written === written) return;
    this.#status.dataset.written = written;
    this.#status.replaceChildren(badge(token), element("span", phrase));
  }
}

/**
 * Says whether the answers are numbers or the like, words that fit two to a row, or sentences.
 * @param {string[]} options
 */
function lengthOf(options) {
  /** @param {string[]} texts */
  const longest = (texts) => Math.max(...texts.map((text) => text.length));
  if (longest(options) <= LONGEST_SHORT_ANSWER) return "short";
  const words = options.flatMap((option) => option.split(/\s/));
  const fitsHalf =
    longest(options) <= LONGEST_HALF_WIDTH_ANSWER && longest(words) <= LONGEST_HALF_WIDTH_WORD;
  return fitsHalf ? "words" : "sentences";
}
