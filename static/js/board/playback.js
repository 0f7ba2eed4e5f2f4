import { find, onClick } from "../dom.js";
import * as log from "../panel/log.js";
import { showPosition } from "../panel/panel.js";
import { recall, remember, rememberedSwitch } from "../preferences.js";
import { perform } from "./choreography.js";
import { mustBeStill, tempo, whenStill } from "./motion.js";

const FAST = 2.2;
const RECAP_SPEED = 3;
const RECAP_MOVES = 6;
const READING_MS = 900; // With no animation to watch, a move still needs a moment to be read.
const GAMES_REMEMBERED = 60;

/** Shows new moves one at a time, hurrying or skipping when animating them all would be a bore. */
export class Playback {
  /** @type {AbortController | null} */
  #acting = null;
  #isCounting = false;
  #seen = 0; // The moves that have been shown while the page was in view.
  #reported = "";
  #game;
  #host;
  #arrived;
  #counting;
  #fast = rememberedSwitch("toggle-fast");

  /**
   * @param {Game} game
   * @param {Host} host
   * @param {(moves: Move[]) => void} arrived
   */
  constructor(game, host, arrived) {
    this.#game = game;
    this.#host = host;
    this.#arrived = arrived;
    // A game for little ones has a switch of its own, so that each kind stays as it was left.
    const { counting } = game.setup;
    const key = counting ? "counting-for-little-ones" : "toggle-counting";
    const changed = () => this.#isCounting && this.skip();
    this.#counting = rememberedSwitch("toggle-counting", { key, initially: counting, changed });
    whenStill(() => (this.#isCounting && !document.hidden) || this.skip());
    onClick("#skip", () => this.skip());
    document.addEventListener("visibilitychange", () => {
      this.report();
      this.#recap();
    });
  }

  get isBusy() {
    return Boolean(this.#acting);
  }

  skip() {
    this.#acting?.abort();
  }

  /** On opening the page: act out what was missed. Says whether the game had already ended. */
  async resume() {
    const game = this.#game;
    const hadEnded = game.status === "finished";
    const seen = new Map(recall("seen") ?? []).get(game.setup.code);
    this.#seen = seen ?? (hadEnded ? game.shown : 0);
    await this.#recap();
    await this.catchUp();
    return hadEnded;
  }

  async catchUp() {
    const game = this.#game;
    if (this.#acting) {
      if (this.#isCounting) this.report();
      else if (this.#tooFarBehind) this.skip();
      return;
    }
    while (game.backlog.length) {
      const [move] = game.backlog;
      const counts = this.#counting.isOn && game.holds(move.seat) && !move.stand_in;
      if (!document.hidden && !this.#tooFarBehind) {
        if (counts) await this.#count(move);
        else if (!mustBeStill()) await this.#act(move);
      }
      let moves = [move];
      if (document.hidden) moves = game.backlog;
      else if (this.#tooFarBehind) moves = game.backlog.slice(0, -game.rules.seats);
      game.shown += moves.length;
      this.#noteSeen();
      this.#arrived(moves);
    }
    setTimeout(() => this.report(), mustBeStill() && !this.#fast.isOn ? READING_MS : 0);
  }

  /**
   * Tell the server how far this page has got: Robot waits for it, and notifications do not.
   * A child who is counting holds nobody up.
   */
  report(again = false) {
    const game = this.#game;
    const shown = this.#isCounting ? game.moves.length : game.shown;
    const { turn } = game.latest;
    const isAwaited = turn && game.player(turn).robot;
    const news = document.hidden ? "hidden" : `${game.setup.code} ${isAwaited && shown}`;
    if (game.line !== "up" || (news === this.#reported && !again)) return;
    this.#reported = news;
    this.#host.send(document.hidden ? { type: "hidden" } : { type: "watching", shown });
  }

  /** More than a round or two. In counting mode the others are often that far ahead. */
  get #tooFarBehind() {
    const { backlog, rules } = this.#game;
    return backlog.length > rules.seats * (this.#counting.isOn ? 4 : 1) + 1;
  }

  /** @param {Move} move */
  #act(move) {
    const speed = this.#fast.isOn || this.#game.backlog.length > 2 ? FAST : 1;
    return this.#onStage(speed, false, (skip) => perform(this.#game, move, skip));
  }

  /** @param {Move} move */
  async #count(move) {
    this.#isCounting = true;
    this.report();
    await this.#onStage(1, false, async (skip) => {
      const counting = await this.#host.later(() => import("./counting.js"));
      await counting?.count(skip, (beforeHop) => perform(this.#game, move, skip, beforeHop));
    });
    this.#isCounting = false;
  }

  /** The others' moves since this screen's last turn, if nobody was looking when they were made. */
  async #recap() {
    const game = this.#game;
    if (this.#acting || document.hidden) return;
    const first = Math.max(this.#seen, game.lastOwnMove, game.shown - RECAP_MOVES);
    this.#noteSeen();
    if (first >= game.shown || !game.latest.you.length || mustBeStill()) return;
    await this.#onStage(RECAP_SPEED, true, async (skip) => {
      for (const move of game.moves.slice(first, game.shown)) {
        if (skip.aborted) break;
        showPosition(game, game.after(move.number - 1));
        log.showUpTo(move.number - 1);
        await perform(game, move, skip);
      }
    });
    showPosition(game, game.present);
    log.showUpTo(game.shown);
    this.catchUp();
  }

  /**
   * @param {number} speed
   * @param {boolean} offersSkip
   * @param {(skip: AbortSignal) => Promise<void>} act
   */
  async #onStage(speed, offersSkip, act) {
    this.#acting = new AbortController();
    tempo.speed = speed;
    find("#skip").hidden = !offersSkip;
    try {
      await act(this.#acting.signal);
    } finally {
      if (document.activeElement === find("#skip")) find("#roll").focus();
      find("#skip").hidden = true;
      tempo.speed = 1;
      this.#acting = null;
    }
  }

  #noteSeen() {
    if (document.hidden) return;
    const { shown, setup } = this.#game;
    this.#seen = shown;
    /** @type {[string, number][]} */
    const others = (recall("seen") ?? []).filter(
      (/** @type {[string]} */ [code]) => code !== setup.code,
    );
    remember("seen", [[setup.code, shown], ...others].slice(0, GAMES_REMEMBERED));
  }
}
