import { announce, find, unsay } from "../../common/dom.js";
import { rememberedSwitch } from "../../common/preferences.js";
import { canSpeak, speak, stopSpeaking } from "../../common/speech.js";
import { sound } from "../../play/parts.js";
import { LETTERS } from "./card.js";

/** Tells screen readers each question and its answer once, and reads them aloud on request. */
export class Narrator {
  #game;
  #sentences;
  #button = find("#read-aloud");
  #switch = find("#toggle-reading");
  #readsEverything;
  #listening = new AbortController();
  #speech = "";
  #asked = 0; // This is the number of the latest move whose question has been told.

  /**
   * @param {Game} game
   * @param {import("./sentences.js").Sentences} sentences
   */
  constructor(game, sentences) {
    this.#game = game;
    this.#sentences = sentences;
    find("#toggle-fast").before(this.#switch);
    const changed = () => (this.#readsEverything.isOn ? speak(this.#speech) : this.hush());
    /** @type {{isOn: boolean}} */
    this.#readsEverything = rememberedSwitch(this.#switch.id, { changed });
    this.#button.addEventListener("click", () => speak(this.#speech));
    const { signal } = this.#listening;
    find("#mute").addEventListener("click", () => this.hush(), { signal });
  }

  /**
   * @param {number} number The number of the move that will answer it.
   * @param {number} seat
   * @param {NonNullable<Update["question"]>} question
   */
  ask(number, seat, { text, options, lettered }) {
    if (this.#asked === number) return;
    this.#asked = number;
    unsay(`${this.#sentences.rightAnswer}: `); // This question may have been answered before.
    const list = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
    const spoken = lettered ? options.map((one, index) => `${LETTERS[index]}: ${one}`) : options;
    this.#speech = `${asSentence(text)} ${list.format(spoken)}`.trim();
    announce([...this.#sentences.whose(seat, !options.length), ": ", { name: this.#speech }]);
    this.#readIfWanted(seat);
  }

  /** @param {Move} move */
  reveal(move) {
    const { number, seat, asked } = move;
    const answers = this.#sentences.answers(move);
    const question = this.#asked === number ? [] : [{ name: asSentence(asked?.text ?? "") }, " "];
    this.#speech = words([...question, ...answers]);
    if (!this.#speech) return;
    announce([...question, ...this.#sentences.verdict(move), " ", ...answers]);
    if (!asked?.correct) this.#readIfWanted(seat);
  }

  /** Shows the button and the switch if there is a voice. Voices can load late. */
  offer() {
    this.#button.hidden = this.#switch.hidden = !canSpeak();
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
   * A phone reads only its own players' questions, so that several phones in one room do not talk
   * over each other. A big screen reads everybody's.
   * @param {number} seat
   */
  #readIfWanted(seat) {
    const isOurs = this.#game.plays(seat) || !this.#game.latest.you.length;
    if (this.#readsEverything.isOn && isOurs && !sound.muted.isOn && !document.hidden)
      speak(this.#speech);
  }
}

/**
 * Adds a full stop if there is none, so that a voice pauses before the answers.
 * @param {string} text
 */
const asSentence = (text) => (/[.?!:…。？؟]$/.test(text) ? text : `${text}.`);

/** @param {Phrase} phrase */
const words = (phrase) =>
  phrase
    .map((piece) => (typeof piece === "string" ? piece : piece.name))
    .join("")
    .trim();
