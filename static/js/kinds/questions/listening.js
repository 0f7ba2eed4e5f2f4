import { find } from "../../common/dom.js";
import { rememberedSwitch } from "../../common/preferences.js";
import { canSpeak, mayGetVoices } from "../../common/speech.js";
import { LETTER_OR_DIGIT } from "./characters.js";

/** In a listening game, this hides the question until it is answered or somebody asks to see it. */
export class Listening {
  #game;
  #buttons = find("#listening");
  #text = find("#question-text");
  #switch = find("#toggle-text");
  #alwaysShows;
  #onShown;
  /** @type {Question | undefined} */
  #hidden;

  /**
   * @param {Game} game
   * @param {() => void} onShown It is called when a question is shown before its answer.
   */
  constructor(game, onShown) {
    this.#game = game;
    this.#onShown = onShown;
    this.#switch.hidden = game.rules.voice !== "listen";
    find("#toggle-fast").before(this.#switch);
    this.#alwaysShows = rememberedSwitch(this.#switch.id, { changed: () => this.update() });
    find("#show-text").addEventListener("click", () => this.#giveUp());
  }

  get isHiding() {
    return Boolean(this.#hidden);
  }

  /**
   * A picture cannot be heard, and a prompt is for the player to read.
   * @param {Question} question
   */
  ask(question) {
    const { text, options, keyboard, drawing } = question;
    const isForEars = (options.length || keyboard) && !drawing && text.match(LETTER_OR_DIGIT);
    const hides = this.#game.rules.voice === "listen" && isForEars && this.#mayHide(question);
    this.#hide(hides ? question : undefined);
  }

  /** Voices can load late, so it may turn out only now that there is none. */
  update() {
    if (this.#hidden && !this.#mayHide(this.#hidden)) this.#giveUp();
  }

  show() {
    this.#hide(undefined);
  }

  remove() {
    this.#switch.remove();
  }

  /** @param {Question} question */
  #mayHide({ languages }) {
    return !this.#alwaysShows.isOn && (canSpeak(languages?.question) || mayGetVoices());
  }

  #giveUp() {
    this.show();
    this.#onShown();
  }

  /** @param {Question | undefined} question */
  #hide(question) {
    if (this.#buttons.contains(document.activeElement))
      find("#question").focus({ preventScroll: true });
    this.#hidden = question;
    this.#text.hidden = Boolean(question);
    this.#buttons.hidden = !question;
  }
}
