import { find, plainText } from "../../common/dom.js";
import { gettext } from "../../common/translate.js";
import {
  animateMove,
  animationsAreOff,
  announceMove,
  caption,
  describe,
  fill,
  showPosition,
  showUpTo,
  tween,
  whenAnimationsStop,
} from "../parts.js";

const PAUSE_MS = 350;
const PAUSE_WITHOUT_MOTION_MS = 1200;

/**
 * A follower is told of each position that is shown: how many moves precede it, and that in words.
 * @typedef {(count: number, where: Phrase) => void} Follower
 */

/** Replays a finished game on the board, with the same animations as in play. */
export class Replay {
  #scrubber = /** @type {HTMLInputElement} */ (find("#replay-scrubber"));
  #playButton = find("#replay-play");
  #animation = new AbortController();
  #playing = false;
  #count = 0;
  #game;
  /** @type {Follower[]} */
  #followers = [];

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#scrubber.max = String(game.moves.length);
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    this.#playButton.addEventListener("click", () => this.#toggle());
    find("#replay-back").addEventListener("click", () => this.#step(-1));
    find("#replay-step").addEventListener("click", () => this.#step(1));
    whenAnimationsStop(() => this.seek(this.#count));
  }

  /** @param {Follower} follower */
  follow(follower) {
    this.#followers.push(follower);
  }

  /**
   * Stops playing, and shows the position after so many moves.
   * @param {number} count
   */
  seek(count) {
    this.#animation.abort();
    this.#setPlaying(false);
    this.#show(count);
  }

  /** Tells screen readers which move the scrubber is at, and where that move ended. */
  labelScrubber() {
    const move = this.#game.moves[this.#count - 1];
    const outcome = move ? [": ", ...describe(this.#game, move)[0]] : [];
    this.#scrubber.setAttribute("aria-valuetext", plainText([...this.#where(), ...outcome]));
  }

  #where() {
    const total = this.#game.moves.length;
    return fill(gettext("Move {count} of {total}"), { count: this.#count, total });
  }

  #toggle() {
    if (this.#playing) this.seek(this.#count);
    else this.#play();
  }

  /** @param {number} by */
  #step(by) {
    this.seek(Math.min(this.#game.moves.length, Math.max(0, this.#count + by)));
    const move = this.#game.moves[this.#count - 1];
    if (move) announceMove(this.#game, move);
  }

  async #play() {
    const game = this.#game;
    if (this.#count === game.moves.length) this.#show(0);
    this.#setPlaying(true);
    this.#animation = new AbortController();
    const { signal } = this.#animation;
    for (const move of game.moves.slice(this.#count)) {
      await tween(animationsAreOff() ? PAUSE_WITHOUT_MOTION_MS : PAUSE_MS, signal);
      if (!animationsAreOff() && !signal.aborted) await animateMove(game, move, signal);
      if (signal.aborted) return;
      this.#show(move.number);
      announceMove(game, move);
    }
    this.#setPlaying(false);
  }

  /** @param {number} count */
  #show(count) {
    const game = this.#game;
    this.#count = count;
    const where = this.#where();
    showPosition(game, game.after(count));
    if (count < game.moves.length) caption(where);
    this.#scrubber.valueAsNumber = count;
    this.labelScrubber();
    showUpTo(count);
    for (const follower of this.#followers) follower(count, where);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    this.#playButton.classList.toggle("running", playing);
    const { pause = "", play = "" } = this.#playButton.dataset;
    this.#playButton.setAttribute("aria-label", playing ? pause : play);
  }
}
