import { find, onClick } from "../common/dom.js";
import { recall, remember, rememberedSwitch } from "../common/preferences.js";
import {
  animateMove,
  animationsAreOff,
  caption,
  showPosition,
  showUpTo,
  situation,
  tempo,
  whenAnimationsStop,
} from "./parts.js";

const FAST = 2.2;
const MISSED_MOVES_SPEED = 3;
const MOST_MISSED_MOVES = 6;
const READING_MS = 900; // Without an animation, the player still needs this long to read a move.
const GAMES_REMEMBERED = 60;

/** Shows new moves one at a time. It speeds up or skips when many are waiting. */
export class Playback {
  /** @type {AbortController | null} */
  #animation = null;
  #waitsForPlayer = false; // The player is counting squares, or reading a right answer.
  #seen = 0; // This counts the moves that were shown while the page was visible.
  #reported = "";
  #game;
  #gamePage;
  #listener;
  #counting;
  /** @type {Promise<import("./counting/counting.js").Counting | undefined> | undefined} */
  #counter;
  #fast = rememberedSwitch("toggle-fast");

  /**
   * @param {Game} game
   * @param {GamePage} gamePage
   * @param {{movesShown: (moves: Move[]) => void, caughtUp: () => void, modeChanged: () => void}}
   *   listener
   */
  constructor(game, gamePage, listener) {
    this.#game = game;
    this.#gamePage = gamePage;
    this.#listener = listener;
    this.#counting = rememberedSwitch("toggle-counting", {
      key: `counting ${game.setup.switchKey}`,
      initially: game.setup.counting,
      changed: () => {
        if (this.#counting.isOn) this.#loadCounter();
        else if (this.#waitsForPlayer) this.skip();
        listener.modeChanged();
      },
    });
    if (this.#counting.isOn) this.#loadCounter();
    whenAnimationsStop(() => this.#waitsForPlayer || this.skip());
    onClick("#skip", () => this.skip());
    document.addEventListener("visibilitychange", async () => {
      this.reportProgress();
      await this.#replayMissedMoves();
      this.catchUp();
    });
  }

  get isBusy() {
    return Boolean(this.#animation);
  }

  /** A screen without a seat has no switch, so it follows the game's own choice. */
  get isInCountingMode() {
    const { latest, setup } = this.#game;
    return latest.you.length ? this.#counting.isOn : setup.counting;
  }

  skip() {
    this.#animation?.abort();
  }

  /** Goes back to before the player's last move, if the page closed while they were counting it. */
  rewindUnfinishedCount() {
    const game = this.#game;
    const seen = this.#recallSeen() ?? 0;
    if (this.#counting.isOn && game.lastOwnMove === seen + 1) game.shown = seen;
  }

  /** Animates what the player missed before the page opened. */
  async resume() {
    const game = this.#game;
    const hadEnded = game.status === "finished";
    this.#seen = this.#recallSeen() ?? (hadEnded ? game.shown : 0);
    await this.#replayMissedMoves();
    this.catchUp();
  }

  async catchUp() {
    const game = this.#game;
    if (this.#animation) {
      if (this.#waitsForPlayer) this.reportProgress();
      else if (this.#tooFarBehind) this.skip();
      return;
    }
    while (game.backlog.length) {
      const [move] = game.backlog;
      const counts = this.#counting.isOn && game.holds(move.seat) && !move.stand_in;
      if (game.kind.beforeMove && !document.hidden && !this.#tooFarBehind)
        await this.#introduce(move);
      if (!this.#tooFarBehind) {
        if (counts) await this.#count(move);
        else if (!animationsAreOff()) await this.#animate(move);
      }
      let moves = [move];
      if (document.hidden) moves = game.backlog;
      else if (this.#tooFarBehind) moves = game.backlog.slice(0, -game.rules.seats);
      game.shown += moves.length;
      this.#rememberSeen();
      this.#listener.movesShown(moves);
    }
    this.#listener.caughtUp();
    setTimeout(
      () => this.reportProgress(),
      animationsAreOff() && !this.#fast.isOn ? READING_MS : 0,
    );
  }

  /**
   * Tells the server how many moves this page has shown. Robot waits for visible pages to catch up,
   * and hidden pages get notifications. While we wait for the player we report every move as
   * shown, so that nobody else waits.
   */
  reportProgress(again = false) {
    const game = this.#game;
    const shown = this.#waitsForPlayer ? game.moves.length : game.shown;
    const { turn } = game.latest;
    const isAwaited = turn && game.player(turn).robot;
    const report = document.hidden ? "hidden" : `${game.setup.code} ${isAwaited && shown}`;
    if (game.connection !== "up" || (report === this.#reported && !again)) return;
    this.#reported = report;
    this.#gamePage.send(document.hidden ? { type: "hidden" } : { type: "watching", shown });
  }

  /**
   * Is true when over a round of moves is waiting, or over four in counting mode, which is slower.
   */
  get #tooFarBehind() {
    const { backlog, rules } = this.#game;
    return backlog.length > rules.seats * (this.#counting.isOn ? 4 : 1) + 1;
  }

  get #speed() {
    return this.#fast.isOn || this.#game.backlog.length > 2 ? FAST : 1;
  }

  #letOthersPlay() {
    this.#waitsForPlayer = true;
    this.reportProgress();
  }

  /** @param {Move} move */
  #introduce(move) {
    // The caption may still speak of the move before, as in "A double! Roll again".
    const game = this.#game;
    caption(situation(game, { ...game.present, move: undefined }), game.plays(move.seat));
    return this.#runAnimation(this.#speed, false, async (skip) => {
      await this.#game.kind.beforeMove?.(move, skip, () => this.#letOthersPlay());
    });
  }

  /** @param {Move} move */
  #animate(move) {
    return this.#runAnimation(this.#speed, false, (skip) => animateMove(this.#game, move, skip));
  }

  /** @param {Move} move */
  async #count(move) {
    this.#letOthersPlay();
    await this.#runAnimation(1, false, async (skip) => {
      await (await this.#loadCounter())?.count(move, skip);
    });
  }

  #loadCounter() {
    this.#counter ??= this.#gamePage.loadLazily(async () => {
      return (await import("./counting/counting.js")).load(this.#game);
    });
    return this.#counter;
  }

  /**
   * Replays the other players' moves since this screen's last turn, if the page did not show them.
   */
  async #replayMissedMoves() {
    const game = this.#game;
    if (this.#animation || document.hidden) return;
    const first = Math.max(this.#seen, game.lastOwnMove, game.shown - MOST_MISSED_MOVES);
    this.#rememberSeen();
    if (first >= game.shown || !game.latest.you.length || animationsAreOff()) return;
    await this.#runAnimation(MISSED_MOVES_SPEED, true, async (skip) => {
      for (const move of game.moves.slice(first, game.shown)) {
        if (skip.aborted) break;
        showPosition(game, game.after(move.number - 1));
        showUpTo(move.number - 1);
        await animateMove(game, move, skip);
      }
    });
    showPosition(game, game.present);
    showUpTo(game.shown);
  }

  /**
   * @param {number} speed
   * @param {boolean} offersSkip
   * @param {(skip: AbortSignal) => Promise<void>} animate
   */
  async #runAnimation(speed, offersSkip, animate) {
    this.#animation = new AbortController();
    tempo.speed = speed;
    find("#skip").hidden = !offersSkip;
    try {
      await animate(this.#animation.signal);
    } finally {
      if (document.activeElement === find("#skip")) this.#game.kind.controls.focus();
      find("#skip").hidden = true;
      tempo.speed = 1;
      this.#animation = null;
      this.#waitsForPlayer = false;
    }
  }

  /** @returns {number | undefined} */
  #recallSeen() {
    return new Map(recall("seen") ?? []).get(this.#game.setup.code);
  }

  #rememberSeen() {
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
