// This module runs a game in play. It passes the server's updates to the board and the panel, and
// sends the player's rolls.
import { all, announce, find, onClick } from "../common/dom.js";
import { retireMessages, showMessage } from "../common/net/page.js";
import { rememberedSwitch } from "../common/preferences.js";
import { gettext } from "../common/translate.js";
import {
  announceMove,
  appendToLog,
  dice,
  drawTokens,
  looksOf,
  redrawLog,
  relabelLog,
  replaceNames,
  showGame,
  showPosition,
  situation,
  sound,
} from "./parts.js";
import { Playback } from "./playback.js";
import { announceChanges, showPrompts } from "./presence.js";

const CELEBRATION_MS = 2500;
const DOUBLE_TAP_MS = 450;
const AUTO_ROLL_MS = 700;
const CLOCK_MS = 1000;

const rollButton = find("#roll");
const page = document.body.dataset;

export class Play {
  #game;
  #gamePage;
  #playback;
  #awaitingRoll = false;
  #justRolled = false;
  #autoTimer = 0;
  #keepsAwake = false;
  #celebrated = Promise.resolve();
  #endedJustNow = false;
  /** @type {Promise<import("./ending/ending.js").Ending | undefined> | undefined} */
  #ending;
  #bigScreen;
  #auto = rememberedSwitch("toggle-auto", { changed: () => this.#showControls() });
  #hideOdds = rememberedSwitch("toggle-odds", { changed: () => this.#show() });
  #muteReactions = rememberedSwitch("toggle-reactions");

  /**
   * @param {Game} game
   * @param {GamePage} gamePage
   */
  constructor(game, gamePage) {
    this.#game = game;
    this.#gamePage = gamePage;
    this.#playback = new Playback(game, gamePage, {
      movesShown: (moves) => this.#movesShown(moves),
      caughtUp: () => this.#showEnding(),
      modeChanged: () => this.#show(),
    });

    onClick("#roll, #dice", () => game.rules.kind || this.#roll());
    onClick("[data-reaction]", ({ dataset }) => {
      gamePage.send({ type: "react", reaction: dataset.reaction ?? "" });
    });
    // After a click, Enter should still roll. After a key press it must not, as keys are often
    // pressed twice.
    onClick("#mute, [data-reaction]", (_, { detail }) => detail && this.#focusControls());
    // A prompt disappears once it has been answered, and would take the focus with it.
    onClick(".prompt button", () => this.#focusControls());
    find("#menu").addEventListener("close", () => this.#focusControls());
    document.addEventListener("refreshed", () => showPrompts(game));
    // Waiting times and "last seen" change even when no update arrives.
    setInterval(() => this.#show(), CLOCK_MS);
    if (page.role === "big-screen")
      this.#bigScreen = gamePage.loadLazily(() => import("./big-screen.js"));
  }

  /**
   * Draws the whole game, when the page opens or switches to another game.
   * @param {CreateKind | undefined} createKind The plain game has none.
   */
  begin(createKind) {
    const game = this.#game;
    game.kind = createKind?.(game, (choice) => this.#roll(choice)) ?? { controls: rollButton };
    const wasWaiting = page.status === "waiting";
    this.#ending?.then((ending) => ending?.remove());
    this.#ending = undefined;
    this.#playback.rewindUnfinishedCount();
    redrawLog(game);
    this.#show();
    this.#playback.reportProgress();
    if (game.status === "waiting") return;
    showPosition(game, game.present);
    if (wasWaiting) this.#started();
    else this.#focusControls();
    this.#playback.resume();
  }

  /**
   * @param {Update} before
   * @param {boolean} wasConnected Whether the socket was connected before this update.
   */
  updated(before, wasConnected) {
    const game = this.#game;
    if (!wasConnected || game.latest.last > before.last) this.#awaitingRoll = false;
    replaceNames(game, before);
    this.#show();
    if (before.status === "waiting" && game.status !== "waiting") this.#started();
    else if (wasConnected) announceChanges(game, before);
    if (looksOf(before) !== looksOf(game.latest)) relabelLog(game);
    // These two change the position without a move: the chances arrive, or a class's round ends.
    const isSolved = !before.opening && game.opening;
    const isStopped = game.latest.hold === "ended" && !this.#playback.isBusy;
    if ((isSolved || isStopped) && game.status === "playing") showPosition(game, game.present);
    if (!wasConnected) this.#playback.reportProgress(true);
    this.#playback.catchUp();
    if (game.latest.winner) this.#loadEnding(); // It arrives while the winning move is animated.
  }

  /** Stops waiting for a roll, because the server refused it or the connection dropped. */
  refused() {
    if (this.#awaitingRoll) dice.show(this.#game.present.move?.dice);
    this.#awaitingRoll = false;
    this.#show();
  }

  /** @param {Reaction} reaction */
  async reacted(reaction) {
    if (this.#muteReactions.isOn || this.#game.status === "waiting") return;
    const reactions = await import("./reactions.js").catch(() => null);
    reactions?.float(this.#game, reaction);
  }

  reactionRefused() {
    showMessage(gettext("Wait a moment before the next reaction."));
    retireMessages();
  }

  #started() {
    // If the player is typing, the focus stays off Roll, so that their next key does not press it.
    const wasTyping = document.activeElement?.matches("input:not([readonly])");
    for (const dialog of all(".lobby dialog, #leaving")) {
      /** @type {HTMLDialogElement} */ (dialog).close();
    }
    showPosition(this.#game, this.#game.present);
    announce([gettext("The game has started.")]);
    if (wasTyping) find("#log").focus({ preventScroll: true });
    else this.#focusControls();
    scrollTo(0, 0);
    this.#announceOwnTurn();
  }

  /** @param {Move[]} moves */
  #movesShown(moves) {
    const game = this.#game;
    const hadFocus = game.kind.controls.contains(document.activeElement);
    // A kind may keep things out of the log until the game is over, such as answers.
    if (game.status === "finished") redrawLog(game);
    else appendToLog(game, moves);
    for (const move of moves) announceMove(game, move);
    if (game.lastOwnMove) dispatchEvent(new Event("played")); // install.js waits for this.
    showPosition(game, game.present);
    this.#show();
    if (game.status !== "finished") return this.#announceOwnTurn();
    // The focus avoids "Play again", where one more press of Enter would skip the celebration.
    if (hadFocus) find("#winner").focus({ preventScroll: true });
    sound.fanfare();
    this.#endedJustNow = true;
    this.#celebrated = new Promise((resolve) => setTimeout(resolve, CELEBRATION_MS));
  }

  #loadEnding() {
    this.#ending ??= this.#gamePage.loadLazily(async () => {
      return (await import("./ending/ending.js")).load(this.#game, this.#gamePage);
    });
    return this.#ending;
  }

  async #showEnding() {
    if (this.#game.status !== "finished") return;
    // A hidden page will first act out the moves that were missed, and then call this again.
    if (!document.hidden) (await this.#loadEnding())?.show(this.#endedJustNow);
    this.#followRematch();
  }

  async #followRematch() {
    await this.#celebrated;
    const { rematch } = this.#game.latest;
    if (!rematch || this.#game.status !== "finished") return;
    const gamePage = /** @type {ConnectedPage} */ (this.#gamePage);
    (await this.#bigScreen)?.switchToGame(this.#game, gamePage, rematch, (createKind) =>
      this.begin(createKind),
    );
  }

  #announceOwnTurn() {
    const game = this.#game;
    if (game.backlog.length || !game.plays(game.present.turn)) return;
    announce(situation(game, game.present));
    sound.yourTurn();
  }

  #show() {
    const game = this.#game;
    drawTokens(game.latest.players, game.present);
    showGame(game, this.#playback.isBusy || this.#awaitingRoll);
    showPrompts(game);
    // Percentages mean nothing to a child who is learning to count.
    const { isInCountingMode } = this.#playback;
    for (const button of all("#toggle-odds")) button.hidden = isInCountingMode;
    find("#odds").hidden = isInCountingMode || this.#hideOdds.isOn || !game.opening;
    this.#showControls();
  }

  get #canRoll() {
    const game = this.#game;
    const isReady = game.connection === "up" && !this.#awaitingRoll && !this.#justRolled;
    return isReady && !game.latest.hold && !game.backlog.length && game.plays(game.present.turn);
  }

  #showControls() {
    // We avoid the `disabled` attribute, because a disabled button loses the focus.
    rollButton.setAttribute("aria-disabled", String(!this.#canRoll));
    this.#game.kind.showControls?.(this.#canRoll);
    if (!this.#canRoll || !this.#auto.isOn) {
      clearTimeout(this.#autoTimer);
      this.#autoTimer = 0;
    } else {
      this.#autoTimer ||= setTimeout(() => this.#roll(), AUTO_ROLL_MS);
    }
    const playsUntouched = this.#auto.isOn && this.#game.status === "playing";
    if (playsUntouched === this.#keepsAwake) return;
    this.#keepsAwake = playsUntouched;
    import("../common/awake.js")
      .then(({ keepAwake }) => keepAwake(this.#keepsAwake))
      .catch(() => {});
  }

  /** @param {Choice} [choice] */
  #roll(choice) {
    if (!this.#canRoll) return;
    this.#playback.skip();
    this.#awaitingRoll = this.#justRolled = true;
    // Without animations the next turn starts at once, and a double tap would roll for it too.
    setTimeout(() => {
      this.#justRolled = false;
      this.#showControls();
    }, DOUBLE_TAP_MS);
    this.#gamePage.send({ type: "roll", after: this.#game.moves.length, ...choice });
    this.#gamePage.showNotice("");
    if (!choice) dice.shake();
    this.#showControls();
  }

  #focusControls() {
    if (this.#game.status !== "playing") return;
    const byKeyboard = document.activeElement?.matches("button:focus-visible");
    this.#game.kind.controls.focus({ preventScroll: true, focusVisible: Boolean(byKeyboard) });
  }
}
