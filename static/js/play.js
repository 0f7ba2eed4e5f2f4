// A game in play: it joins what the server says, the acting on the board, and the panel.
import "./site.js";
import * as dice from "./board/dice.js";
import { Playback } from "./board/playback.js";
import * as sound from "./board/sound.js";
import * as tokens from "./board/tokens.js";
import { all, announce, find, onClick } from "./dom.js";
import { announceChanges, fadeMessages, showPrompts } from "./panel/company.js";
import * as log from "./panel/log.js";
import { showPosition, showTable } from "./panel/panel.js";
import { situation } from "./panel/words.js";
import { rememberedSwitch } from "./preferences.js";
import { gettext } from "./translate.js";

const CELEBRATION_MS = 2500;
const DOUBLE_TAP_MS = 450;
const AUTO_ROLL_MS = 700;
const CLOCK_MS = 1000;

const rollButton = find("#roll");
const page = document.body.dataset;

export class Play {
  #game;
  #host;
  #playback;
  #awaitingRoll = false;
  #justRolled = false;
  #autoTimer = 0;
  #celebrated = Promise.resolve();
  #auto = rememberedSwitch("toggle-auto", { changed: () => this.#showRoll() });
  #hideOdds = rememberedSwitch("toggle-odds", { changed: () => this.#show() });
  #muteReactions = rememberedSwitch("toggle-reactions");

  /**
   * @param {Game} game
   * @param {Host} host
   */
  constructor(game, host) {
    this.#game = game;
    this.#host = host;
    this.#playback = new Playback(game, host, (moves) => this.#arrived(moves));

    onClick("#roll, #dice", () => this.#roll());
    onClick("[data-reaction]", ({ dataset }) => {
      host.send({ type: "react", reaction: dataset.reaction ?? "" });
    });
    onClick("#mute", () => this.#focusRoll());
    for (const dialog of all("#menu, #reactions")) {
      dialog.addEventListener("close", () => this.#focusRoll());
    }
    document.addEventListener("refreshed", () => showPrompts(game));
    setInterval(() => this.#show(), CLOCK_MS); // Waits and "last seen" go on by themselves.
    if (page.role === "table") host.later(() => import("./panel/table.js"));
    this.begin();
  }

  /** Draw a game afresh. */
  begin() {
    const game = this.#game;
    const wasWaiting = page.status === "waiting";
    log.redraw(game);
    this.#show();
    this.#playback.report();
    if (game.status === "waiting") return;
    showPosition(game, game.present);
    if (wasWaiting) this.#started();
    else this.#focusRoll();
    this.#playback.resume().then((hadEnded) => {
      if (hadEnded) this.#afterTheGame();
    });
  }

  /**
   * @param {Update} before
   * @param {boolean} wasUp Whether the line was up before this update.
   */
  updated(before, wasUp) {
    const game = this.#game;
    if (!wasUp || game.latest.last > before.last) this.#awaitingRoll = false;
    this.#show();
    if (before.status === "waiting" && game.status !== "waiting") this.#started();
    else if (wasUp) announceChanges(game, before);
    if (before.players.some(({ token }, index) => token !== game.latest.players[index]?.token)) {
      log.redraw(game);
    }
    if (!wasUp) this.#playback.report(true);
    this.#playback.catchUp();
    if (game.latest.rematch && !before.rematch) this.#followRematch();
  }

  /** A roll that was on its way will not become a move, as far as we know. */
  refused() {
    if (this.#awaitingRoll) dice.show(this.#game.present.move?.dice);
    this.#awaitingRoll = false;
    this.#show();
  }

  /** @param {Reaction} reaction */
  async reacted(reaction) {
    if (this.#muteReactions.isOn || this.#game.status === "waiting") return;
    const reactions = await import("./panel/reactions.js").catch(() => null);
    reactions?.float(this.#game, reaction);
  }

  #started() {
    // Whoever is typing must not find their next key on Roll.
    const wasTyping = document.activeElement?.matches("input:not([readonly])");
    for (const dialog of all(".lobby dialog, #leaving")) {
      /** @type {HTMLDialogElement} */ (dialog).close();
    }
    showPosition(this.#game, this.#game.present);
    announce([gettext("The game has started.")]);
    if (wasTyping) find("#log").focus({ preventScroll: true });
    else this.#focusRoll();
    scrollTo(0, 0);
    this.#callNextPlayer();
  }

  /** @param {Move[]} moves */
  #arrived(moves) {
    const game = this.#game;
    const hadFocus = document.activeElement === rollButton;
    log.append(game, moves);
    fadeMessages();
    for (const move of moves) log.announceMove(game, move);
    showPosition(game, game.present);
    this.#show();
    if (game.status !== "finished") return this.#callNextPlayer();
    // Not onto "Play again", where one more press of Enter would skip the celebration.
    if (hadFocus) find("#winner").focus({ preventScroll: true });
    sound.fanfare();
    import("./board/confetti.js").then(({ throwConfetti }) => throwConfetti()).catch(() => {});
    this.#celebrated = new Promise((resolve) => setTimeout(resolve, CELEBRATION_MS));
    this.#afterTheGame();
  }

  async #afterTheGame() {
    await this.#celebrated; // Or one more tap where Roll was would rewind the game.
    if (page.role === "table") return this.#followRematch();
    this.#host.later(async () => (await import("./review/review.js")).open(this.#game));
  }

  async #followRematch() {
    await this.#celebrated;
    const { rematch } = this.#game.latest;
    if (page.role === "table" && rematch && this.#game.status === "finished") {
      this.#host.follow(rematch);
    }
  }

  #callNextPlayer() {
    const game = this.#game;
    if (game.backlog.length || !game.plays(game.present.turn)) return;
    announce(situation(game, game.present));
    sound.yourTurn();
  }

  #show() {
    const game = this.#game;
    tokens.seat(game.latest.players, game.present);
    showTable(game, this.#playback.isBusy || this.#awaitingRoll);
    showPrompts(game);
    find("#odds").hidden = this.#hideOdds.isOn;
    this.#showRoll();
  }

  get #canRoll() {
    const game = this.#game;
    const isReady = game.line === "up" && !this.#awaitingRoll && !this.#justRolled;
    return isReady && !game.backlog.length && game.plays(game.present.turn);
  }

  #showRoll() {
    // Not `disabled`, which would drop the focus.
    rollButton.setAttribute("aria-disabled", String(!this.#canRoll));
    if (!this.#canRoll || !this.#auto.isOn) {
      clearTimeout(this.#autoTimer);
      this.#autoTimer = 0;
    } else {
      this.#autoTimer ||= setTimeout(() => this.#roll(), AUTO_ROLL_MS);
    }
  }

  #roll() {
    if (!this.#canRoll) return;
    this.#playback.skip();
    this.#awaitingRoll = this.#justRolled = true;
    // With no animation, the next player's turn would be under the same finger at once.
    setTimeout(() => {
      this.#justRolled = false;
      this.#showRoll();
    }, DOUBLE_TAP_MS);
    this.#host.send({ type: "roll", after: this.#game.moves.length });
    this.#host.notify("");
    dice.shake();
    this.#showRoll();
  }

  #focusRoll() {
    if (this.#game.status !== "playing") return;
    const byKeyboard = document.activeElement?.matches("button:focus-visible");
    rollButton.focus({ preventScroll: true, focusVisible: Boolean(byKeyboard) });
  }
}
