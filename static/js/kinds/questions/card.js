import { all, badge, element, find, plainText } from "../../common/dom.js";
import { show } from "../../questions/display.js";
import { fit, LAST_ROOMY_LAYOUT, whenRoomChanges } from "./fit.js";
import { Listening } from "./listening.js";
import { Saying } from "./saying.js";
import { markLetters, nearest } from "./spelling.js";
import { Typing } from "./typing.js";

export const LETTERS = ["A", "B", "C", "D"];

// A button does nothing for this long after it appears, so that a double tap cannot press it.
const SETTLING_MS = 600;
const LONGEST_SHORT_ANSWER = 7;
const LONGEST_HALF_WIDTH_ANSWER = 28;
const LONGEST_HALF_WIDTH_WORD = 12;
// Below this share of letters in common, it is another word and not a slip of spelling.
const LEAST_LIKENESS = 0.5;

/**
 * The card is `asking` a question, has `revealed` its answer, is `holding` that until the player
 * goes on, or shows it while the token is `moving`. The stylesheet reads this from `data-stage`.
 * @typedef {"asking" | "revealed" | "holding" | "moving"} Stage
 */

/**
 * @typedef {object} Events
 * @property {(choice: Choice, given: string | null) => void} answered
 * @property {() => void} textShown A question that had to be listened to can now be read.
 * @property {(seat: number, right: string[]) => void} uncovered The answer to say is now on show.
 */

/** @param {Question} question */
export const isPrompt = ({ options, keyboard }) => !options.length && !keyboard;

/**
 * @param {Question} question
 * @param {Game} game
 */
export const optionsOnShow = ({ options, needs_options }, { rules }) =>
  rules.answering === "say" && !needs_options ? [] : options;

/** Draws a question with its answers, and takes the player's taps and keys. */
export class Card {
  element = find("#question");
  #status = find("#question-status");
  #answers = find("#answers");
  #done = find("#done");
  #rollOne = find("#roll-one");
  #removal = new AbortController();
  #game;
  #sentences;
  #events;
  #typing;
  #saying;
  #listening;
  /** @type {Question} */
  #question = { text: "", options: [] };
  #isUncovered = false;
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
   * @param {Events} events
   */
  constructor(game, sentences, events) {
    this.#game = game;
    this.#sentences = sentences;
    this.#events = events;
    find(".question-head").append(find("#skip"), find("#dice"));
    const { signal } = this.#removal;
    document.body.dataset.answering = game.rules.answering ?? "choose";
    this.#typing = new Typing(this.element, (typed) => this.#answer({ typed }, typed), signal);
    this.#saying = new Saying(
      this.element,
      () => this.#uncover(),
      (correct) => this.#answer({ correct }),
    );
    this.#listening = new Listening(game, () => {
      this.#fit();
      events.textShown();
    });
    this.#done.addEventListener("click", () => this.#answer({}));
    document.addEventListener("keydown", (event) => this.#keyPressed(event), { signal });
    whenRoomChanges(() => this.#fit(), signal);
  }

  get isHidingText() {
    return this.#listening.isHiding;
  }

  /** @param {number} number The number of a move. */
  isAsking(number) {
    return this.#stage === "asking" && this.#number === number;
  }

  /**
   * @param {number} number The number of the move that will answer it.
   * @param {number} seat
   * @param {Question} question
   */
  ask(number, seat, question) {
    if (this.isAsking(number)) return;
    this.#move = undefined;
    this.#question = question;
    this.#isUncovered = false;
    this.#write(number, seat, question, optionsOnShow(question, this.#game), question.lettered);
    this.#typing.ask(question);
    this.#listening.ask(question);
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
    const question = this.#question;
    const isOurs = this.#stage === "asking" && this.#game.plays(this.#seat);
    const isConnected = this.#game.connection === "up" || this.#game.connection === "opening";
    const sayingStep = this.#isUncovered ? "mark" : "reveal";
    this.element.classList.toggle("ours", isOurs && isConnected);
    this.#done.hidden = !(isOurs && isPrompt(question));
    this.#typing.update(isOurs && Boolean(question.keyboard), this.#isOpen);
    this.#saying.update(isOurs && this.#rightToSay.length ? sayingStep : undefined, this.#isOpen);
    this.#listening.update();
    for (const button of [...this.#answers.children, this.#done]) {
      button.setAttribute("aria-disabled", String(!this.#isOpen));
      if (canRoll || !isConnected) button.classList.remove("chosen"); // The answer was not received.
    }
    this.#rollOne.setAttribute("aria-disabled", String(Boolean(this.#settlingTimer)));
    const status = this.#move
      ? this.#sentences.verdict(this.#move)
      : this.#sentences.whose(this.#seat, isPrompt(question));
    this.#writeStatus(status);
  }

  remove() {
    this.#removal.abort();
    this.#listening.remove();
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

  get #isSaid() {
    return this.#game.rules.answering === "say";
  }

  /** It is read afresh, because it comes with the seat, which may come after the question. */
  get #rightToSay() {
    return this.#game.latest.question?.right ?? [];
  }

  /**
   * @param {Choice} choice
   * @param {string | null} given
   */
  #answer(choice, given = null) {
    if (!this.#isOpen) return;
    this.element.focus({ preventScroll: true });
    this.#events.answered(choice, given);
  }

  /** @param {number} index */
  #choose(index) {
    if (!this.#isOpen) return;
    if (this.#isSaid) return this.#uncover();
    this.#answer({ answer: index }, this.#question.options[index]);
    this.#answers.children[index].classList.add("chosen");
  }

  /** Shows the answer that should have been said, so that it can be marked. */
  #uncover() {
    if (!this.#isOpen || this.#isUncovered) return;
    this.#isUncovered = true;
    const asked = { ...this.#question, given: null, right: this.#rightToSay, correct: false };
    this.#showAnswers(this.#number, this.#seat, asked, true);
    this.#enter("asking");
    this.#events.uncovered(this.#seat, asked.right);
  }

  /** @param {KeyboardEvent} event */
  #keyPressed(event) {
    const { key, code, repeat, altKey, ctrlKey, metaKey, target } = event;
    if (repeat || altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
    if (this.#isSaid) return this.#saying.keyPressed(event);
    if (this.#question.keyboard) return this.#typing.keyPressed(event);
    // The key's place counts too, because a French keyboard needs Shift for its digits.
    const digit = Number(code.match(/^Digit(\d)$/)?.[1] ?? key);
    const index = this.#isLettered && !digit ? LETTERS.indexOf(key.toUpperCase()) : digit - 1;
    if (this.#answers.children[index]) this.#choose(index);
    else if (key === "Enter" && target === this.element && !this.#done.hidden) this.#answer({});
  }

  /** @param {Stage | undefined} stage */
  #enter(stage) {
    if (document.activeElement === this.#rollOne) this.element.focus({ preventScroll: true });
    this.#stage = stage;
    this.element.dataset.stage = stage ?? "";
    this.element.hidden = !stage;
    document.body.classList.toggle("asking", stage === "asking" || stage === "revealed");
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
    if (this.#typing.isOverKeyboard) return;
    const isPlaying = this.#stage && this.#game.status === "playing";
    this.#layout = fit(!isPlaying ? 1 : this.#stage === "moving" ? LAST_ROOMY_LAYOUT : undefined);
  }

  /**
   * @param {number} number
   * @param {number} seat
   * @param {Shown} question
   * @param {string[]} options
   * @param {boolean} lettered Whether some options refer to others, as "Both A and B" does.
   */
  #write(number, seat, { text, drawing, languages }, options, lettered = false) {
    if (this.#answers.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.#number = number;
    this.#seat = seat;
    this.element.classList.remove("brief");
    show(find("#question-text"), text, drawing);
    const { lang } = document.documentElement;
    find("#question-text").lang = (!drawing && languages?.question) || lang;
    this.#answers.classList.toggle("lettered", lettered);
    this.#answers.dataset.length = lengthOf(options);
    this.#answers.replaceChildren(...options.map((option, index) => this.#button(option, index)));
    for (const answer of all(".answer-text", this.#answers))
      answer.lang = languages?.answer || lang;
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
    button.addEventListener("click", () => this.#choose(index));
    return button;
  }

  /**
   * @param {Move} move
   * @param {boolean} keepsOptions
   */
  #mark(move, keepsOptions) {
    this.#move = move;
    this.#showAnswers(move.number, move.seat, /** @type {Asked} */ (move.asked), keepsOptions);
  }

  /**
   * Marks the right answers and the one that was given.
   * @param {number} number
   * @param {number} seat
   * @param {Asked} asked
   * @param {boolean} keepsOptions A move does not list its options, so it is brief without them.
   */
  #showAnswers(number, seat, asked, keepsOptions) {
    const { given, right, correct } = asked;
    const isTyped = this.#game.rules.answering === "type";
    const slip = isTyped && given && !correct ? nearest(given, right) : undefined;
    this.#listening.show();
    if (!keepsOptions || !this.#answers.children.length) {
      // Whoever marks a spoken answer needs to see every right one.
      const missed = given === null ? right.slice(0, LETTERS.length) : [slip?.right ?? right[0]];
      const shown = given ? [given, ...(correct ? [] : missed)] : missed;
      this.#write(number, seat, asked, shown);
      this.element.classList.add("brief");
      const [ours, theirs] = all(".answer-text", this.#answers);
      if (slip && slip.likeness >= LEAST_LIKENESS && !this.#answers.querySelector(".fraction")) {
        markLetters(ours, slip.surplus);
        markLetters(theirs, slip.missing);
      }
    }
    for (const button of all(".answer", this.#answers)) {
      const option = find(".answer-text", button).textContent ?? "";
      const isGiven = option === given;
      const isRight = isGiven ? correct : right.includes(option);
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
