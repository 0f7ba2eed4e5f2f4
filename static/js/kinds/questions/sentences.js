import { find } from "../../common/dom.js";
import { fill } from "../../play/parts.js";

/** Builds the sentences about a question from those in `templates/kinds/questions/controls.html`. */
export class Sentences {
  #game;
  #words = /** @type {Record<string, string>} */ (find("#question").dataset);

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  get rightAnswer() {
    return this.#words.rightAnswer;
  }

  get givenAnswer() {
    return this.#words.givenAnswer;
  }

  /**
   * Says who must answer.
   * @param {number} seat
   * @param {boolean} isPrompt
   */
  whose(seat, isPrompt) {
    const { stand_in, left } = this.#game.player(seat);
    if (stand_in || left) return this.#about(seat, "forStandIn", "forStandIn");
    if (isPrompt && this.#game.plays(seat))
      return this.#about(seat, "promptForYou", "promptForPlayer");
    return this.#about(seat, "forYou", "forPlayer");
  }

  /**
   * Praises or encourages whoever answered. A stand-in's answer is never called the player's.
   * @param {Move} move
   */
  verdict({ seat, asked, stand_in }) {
    if (stand_in) return this.#about(seat, "forStandIn", "forStandIn");
    if (!asked?.right.length) return this.#about(seat, "forYou", "forPlayer");
    // "Lions is right!" would be bad English, and those who answer aloud are often teams.
    if (asked.correct && asked.given === null) return [this.#words.youAreRight];
    if (asked.correct) return this.#about(seat, "youAreRight", "playerIsRight");
    return this.#about(seat, "youMissed", "playerMissed");
  }

  /**
   * Says what was answered and what was right. A prompt has neither.
   * @param {Pick<Asked, "given" | "right" | "correct">} asked
   * @returns {Phrase}
   */
  answers({ given, right, correct }) {
    if (!right.length) return [];
    const mistake = given && !correct ? [`${this.givenAnswer}: `, { name: given }, ". "] : [];
    const name = (correct && given) || right.join(" / ");
    return [...mistake, `${this.rightAnswer}: `, { name }, ". "];
  }

  /**
   * @param {number} seat
   * @param {string} toYou The sentence for a screen on which this is the only player.
   * @param {string} byName
   */
  #about(seat, toYou, byName) {
    const sentence = this.#words[this.#game.isOnlySeat(seat) ? toYou : byName];
    return fill(sentence, { name: this.#game.player(seat) });
  }
}
