import { perform } from "./choreography.js";
import { mustBeStill, whenStill } from "./motion.js";

const LONGEST_QUEUE = 3;

/** Shows new moves one at a time, or all at once when animating them would be a bore. */
export class Playback {
  /** @type {AbortController | null} */
  #acting = null;
  #game;
  #arrived;

  /**
   * @param {import("./state.js").Game} game
   * @param {(moves: Move[]) => void} arrived
   */
  constructor(game, arrived) {
    this.#game = game;
    this.#arrived = arrived;
    whenStill(() => this.#acting?.abort());
  }

  async catchUp() {
    if (this.#acting) {
      if (this.#mustSnap()) this.#acting.abort();
      return;
    }
    const game = this.#game;
    while (game.backlog.length) {
      this.#acting = new AbortController();
      const [move] = game.backlog;
      if (!this.#mustSnap()) await perform(game, move, this.#acting.signal);
      const moves = this.#mustSnap() ? game.backlog : [move];
      game.shown += moves.length;
      this.#arrived(moves);
    }
    this.#acting = null;
  }

  #mustSnap() {
    return mustBeStill() || this.#game.backlog.length > LONGEST_QUEUE;
  }
}
