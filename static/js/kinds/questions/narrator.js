import { announce, find, unsay } from "../../common/dom.js";
import { rememberedSwitch } from "../../common/preferences.js";
import { canSpeak, speakParts, stopSpeaking } from "../../common/speech.js";
import { sound } from "../../play/parts.js";
import { spoken } from "../../questions/display.js";
import { isPrompt, LETTERS, optionsOnShow } from "./card.js";

/** @typedef {import("../../common/speech.js").Part} Part */

/** Tells screen readers each question and its answer once, and reads them aloud on request. */
export class Narrator {
  #game;
  #sentences;
  #button = find("#read-aloud");
  #switch = find("#toggle-reading");
  #readsEverything;
  #listening = new AbortController();
  /** @type {Part[]} */
  #speech = [];
  /** @type {Question["languages"]} */
  #languages;
  #asked = 0; // This is the number of the latest move whose question has been told.
  #announced = 0; // A listening game keeps its questions from screen readers too.

  /**
   * @param {Game} game
   * @param {import("./sentences.js").Sentences} sentences
   */
  constructor(game, sentences) {
    this.#game = game;
    this.#sentences = sentences;
    find("#toggle-fast").before(this.#switch);
    const changed = () => (this.#readsEverything.isOn ? speakParts(this.#speech) : this.hush());
    // A game that is read aloud overrides whatever somebody once chose on this device.
    const forThisGame = { key: `${this.#switch.id} ${game.setup.code}`, initially: true };
    /** @type {{isOn: boolean}} */
    this.#readsEverything = rememberedSwitch(this.#switch.id, {
      changed,
      ...(game.rules.voice === "read" ? forThisGame : {}),
    });
    this.#button.addEventListener("click", () => speakParts(this.#speech));
    find("#listen").addEventListener("click", () => speakParts(this.#speech.slice(0, 1)));
    const { signal } = this.#listening;
    find("#mute").addEventListener("click", () => this.hush(), { signal });
  }

  /**
   * @param {number} number The number of the move that will answer it.
   * @param {number} seat
   * @param {Question} question
   * @param {boolean} isHidden Whether the card has no text, so that it must be listened to.
   */
  ask(number, seat, question, isHidden) {
    const isNew = this.#asked !== number;
    if (!isNew && (isHidden || this.#announced === number)) return;
    this.#asked = number;
    this.#languages = question.languages;
    unsay(`${this.#sentences.rightAnswer}: `); // This question may have been answered before.
    this.#speech = [questionPart(question), ...optionParts(question, this.#game)];
    if (!isHidden) this.#announced = number;
    const told = isHidden ? (find("#listen").textContent ?? "").trim() : words(this.#speech);
    announce([...this.#sentences.whose(seat, isPrompt(question)), ": ", { name: told }]);
    this.offer();
    if (!isNew) return;
    if (this.#readsEverything.isOn) this.#readFor(seat, this.#speech);
    else if (this.#game.rules.voice === "listen") this.#readFor(seat, this.#speech.slice(0, 1));
  }

  /**
   * Tells the answer that has been uncovered, in a game in which answers are said aloud.
   * @param {number} seat
   * @param {string[]} right
   */
  uncover(seat, right) {
    const answers = this.#sentences.answers({ given: null, right, correct: false });
    announce(answers);
    this.#speech = this.#parts(answers);
    if (this.#readsEverything.isOn) this.#readFor(seat, this.#speech);
  }

  /** @param {Move} move */
  reveal(move) {
    const asked = /** @type {Asked} */ (move.asked);
    this.#languages = asked.languages;
    const answers = this.#sentences.answers(asked);
    const question = this.#announced === move.number ? [] : [questionPart(asked)];
    this.#speech = [...question, ...this.#parts(answers)];
    if (!this.#speech.length) return;
    const written = question.flatMap(({ text }) => [{ name: text }, " "]);
    announce([...written, ...this.#sentences.verdict(move), " ", ...answers]);
    const isNews = !asked.correct && asked.given !== null;
    if (isNews && this.#readsEverything.isOn) this.#readFor(move.seat, this.#speech);
  }

  /** Shows the button and the switch if there is a voice. Voices can load late. */
  offer() {
    const { question, answer } = this.#languages ?? {};
    this.#button.hidden = this.#switch.hidden = !(canSpeak(question) || canSpeak(answer));
  }

  hush() {
    stopSpeaking();
  }

  remove() {
    this.hush();
    this.#listening.abort();
    this.#switch.remove();
  }

  /**
   * Our own words are in the page's language, and the answers are in theirs.
   * @param {Phrase} phrase
   * @returns {Part[]}
   */
  #parts(phrase) {
    return phrase.map((piece) =>
      typeof piece === "string"
        ? { text: piece }
        : { text: spoken(piece.name), language: this.#languages?.answer },
    );
  }

  /**
   * A phone reads only its own players' questions, so that several phones in one room do not talk
   * over each other. A big screen reads everybody's.
   * @param {number} seat
   * @param {Part[]} parts
   */
  #readFor(seat, parts) {
    const isOurs = this.#game.plays(seat) || !this.#game.latest.you.length;
    if (isOurs && !sound.muted.isOn && !document.hidden) speakParts(parts);
  }
}

/**
 * It ends as a sentence does, so that a voice pauses before the answers.
 * @param {Question | Asked} question
 * @returns {Part}
 */
function questionPart({ text, drawing, languages }) {
  const said = spoken(text, drawing);
  return {
    text: /[.?!:…。？؟।]$/.test(said) ? said : `${said}.`,
    language: drawing ? "" : languages?.question,
  };
}

/**
 * @param {Question} question
 * @param {Game} game
 * @returns {Part[]}
 */
function optionParts(question, game) {
  const options = optionsOnShow(question, game).map(
    (option, index) => (question.lettered ? `${LETTERS[index]}: ` : "") + spoken(option),
  );
  const language = question.languages?.answer || document.documentElement.lang;
  const list = new Intl.ListFormat(language, { type: "disjunction" });
  return options.length ? [{ text: ` ${list.format(options)}`, language }] : [];
}

/** @param {Part[]} parts */
const words = (parts) => parts.map(({ text }) => text).join("");
