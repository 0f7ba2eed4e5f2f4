// This module is counting mode, in which a child moves their own token. At the first level they tap
// each square as it glows, and hear its number. At the second they add, and tap only the square where
// they will land. After two misses the first level helps them.
import { announce, find, onClick, plainText } from "../../common/dom.js";
import { loadFragment } from "../../common/net/fragment.js";
import { recall, remember, rememberedSwitch } from "../../common/preferences.js";
import { speak } from "../../common/speech.js";
import { animateMove, caption, fill, landing, rolled, sound, tween } from "../parts.js";
import { nextTap, place } from "./marker.js";
import { forgiveClumsyTaps } from "./taps.js";

const MISSES_BEFORE_HELP = 2;
const HINT_MS = 900;
const READING_MS = 600;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/**
 * This is stored after every tap, so that a reload loses nothing.
 * @typedef {object} Progress
 * @property {string} at The time of the move, which identifies it.
 * @property {number} steps How many of its steps the child has earned.
 * @property {number} misses
 */

/** @param {Game} game */
export async function load(game) {
  return new Counting(game, await loadFragment("/counting/"));
}

export class Counting {
  #game;
  #adding;
  /** @type {SVGElement} */
  #glow;
  /** @type {SVGElement} */
  #cursor;
  /** @type {SVGElement} */
  #miss;
  #hintTimer = 0;

  /**
   * @param {Game} game
   * @param {ParentNode} fragment
   */
  constructor(game, fragment) {
    this.#game = game;
    this.#glow = find("#next-square", fragment);
    this.#cursor = find("#landing", fragment);
    this.#miss = find(".miss", fragment);
    for (const marker of [this.#glow, this.#cursor]) marker.remove();
    find("#toggle-counting").after(find("#toggle-adding", fragment));
    const { adding: initially, switchKey } = game.setup;
    this.#adding = rememberedSwitch("toggle-adding", { key: `adding ${switchKey}`, initially });
    this.#cursor.addEventListener("keydown", (event) => this.#moveCursor(event));
    forgiveClumsyTaps("#roll, #dice, #kind button");
    onClick("#roll, #dice", () => this.#glow.isConnected && this.#hint());
  }

  /**
   * Acts out a move, and waits for the child's taps.
   * @param {Move} move
   * @param {AbortSignal} skip
   */
  async count(move, skip) {
    const stored = recall("counted");
    /** @type {Progress} */
    const progress = stored?.at === move.at ? stored : { at: move.at, steps: 0, misses: 0 };
    const adds = this.#adding.isOn;
    const { question, answer } = this.#sum(move, adds);
    const isEarned = () => progress.steps === move.steps.length;
    const restorePage = preparePage();
    try {
      await animateMove(this.#game, move, skip, {
        question: isEarned() ? answer : question,
        beforeHop: async (step) => {
          if (step < progress.steps || skip.aborted) return;
          find("#skip").hidden = false;
          if (adds && !step) await this.#askForLanding(move, question, progress, skip);
          const hasAdded = isEarned();
          if (!hasAdded) await this.#askForStep(move.steps[step], progress, skip);
          if (!isEarned()) return;
          caption(answer, true);
          this.#removeMarkers();
          if (hasAdded) await tween(READING_MS, skip);
        },
      });
      if (!move.jump) await tween(READING_MS, skip);
    } finally {
      restorePage();
      this.#removeMarkers();
    }
  }

  /**
   * A sum is isolated as a name is, so that it reads from the left on an Arabic page too.
   * @param {Move} move
   * @param {boolean} adds
   * @returns {{question: Phrase, answer: Phrase}}
   */
  #sum(move, adds) {
    if (!adds) return { question: [{ name: move.dice.join(" + ") }], answer: rolled(move) };
    const terms = [this.#start(move), ...move.dice];
    // Past the goal the token stops or turns round, and then an equals sign would be untrue.
    const sign = terms.reduce((sum, term) => sum + term) === landing(move) ? "=" : "→";
    const sum = `${terms.join(" + ")} ${sign} `;
    return { question: [{ name: `${sum}?` }], answer: [{ name: `${sum}${landing(move)}` }] };
  }

  /** @param {Move} move */
  #start(move) {
    return this.#game.after(move.number - 1).squares[move.seat - 1];
  }

  /**
   * @param {number} square
   * @param {Progress} progress
   * @param {AbortSignal} skip
   */
  async #askForStep(square, progress, skip) {
    const label = fill(this.#glow.dataset.label ?? "", { square });
    this.#show(this.#glow, square, label);
    this.#cursor.remove();
    for (let tap = await nextTap(this.#glow, skip); tap; tap = await nextTap(this.#glow, skip)) {
      if (tap.hits(square)) {
        progress.steps += 1;
        remember("counted", progress);
        return say(square);
      }
      if (!tap.wasResting) this.#hint();
    }
  }

  /**
   * @param {Move} move
   * @param {Phrase} question
   * @param {Progress} progress
   * @param {AbortSignal} skip
   */
  async #askForLanding(move, question, progress, skip) {
    if (progress.misses >= MISSES_BEFORE_HELP) return;
    const start = this.#start(move);
    const { label = "", again = "" } = this.#cursor.dataset;
    let lastMiss;
    this.#cursor.setAttribute("aria-valuemax", String(this.#goal));
    this.#cursor.setAttribute("aria-valuenow", String(start));
    this.#show(this.#cursor, start, [...question, ` ${label}`]);
    while (progress.misses < MISSES_BEFORE_HELP) {
      const tap = await nextTap(this.#cursor, skip);
      if (!tap) return;
      if (tap.hits(landing(move))) {
        progress.steps = move.steps.length;
        remember("counted", progress);
        return say(landing(move));
      }
      // Children touch their own token, tap twice, and hold the phone by its edge. None is a miss.
      const tapped = tap.nearest(this.#goal);
      if (!tap.hits(tapped) || tapped === start || tapped === lastMiss || tap.wasResting) continue;
      lastMiss = tapped;
      progress.misses += 1;
      remember("counted", progress);
      this.#showMiss(tapped);
      announce([again]);
    }
  }

  get #goal() {
    return this.#game.rules.board.side ** 2;
  }

  /** @param {KeyboardEvent} event */
  #moveCursor(event) {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const square = Math.min(this.#goal, Math.max(0, Number(this.#cursor.dataset.square) + step));
    this.#cursor.setAttribute("aria-valuenow", String(square));
    place(this.#cursor, square);
  }

  /**
   * @param {SVGElement} marker
   * @param {number} square
   * @param {Phrase} label
   */
  #show(marker, square, label) {
    marker.setAttribute("aria-label", plainText(label));
    place(marker, square);
    if (this.#holdsFocus()) marker.focus({ preventScroll: true });
  }

  #removeMarkers() {
    if (this.#holdsFocus()) this.#game.kind.controls.focus({ preventScroll: true });
    for (const marker of [this.#glow, this.#cursor]) marker.remove();
  }

  /** Says whether the focus is ours to move. It is not while, say, the menu is open. */
  #holdsFocus() {
    const focused = document.activeElement;
    const isInGame = this.#game.kind.controls.contains(focused) || find("#board").contains(focused);
    return isInGame || focused === document.body;
  }

  #hint() {
    sound.hint();
    this.#glow.classList.add("hinted");
    clearTimeout(this.#hintTimer);
    this.#hintTimer = setTimeout(() => this.#glow.classList.remove("hinted"), HINT_MS);
  }

  /** @param {number} square */
  #showMiss(square) {
    const mark = /** @type {SVGElement} */ (this.#miss.cloneNode(true));
    sound.hint();
    place(mark, square);
    setTimeout(() => mark.remove(), HINT_MS * 2);
  }
}

/** Makes the page ready for a count, and returns a function that undoes that. */
function preparePage() {
  const board = find("#board");
  const skipButton = find("#skip");
  const usualPlace = document.createComment("");
  document.body.classList.add("is-counting");
  // With the role "img", screen readers would not see the markers inside the board.
  board.setAttribute("role", "group");
  // Skip moves to the header, because children keep tapping where they have just rolled.
  skipButton.replaceWith(usualPlace);
  find("#language").before(skipButton);
  return () => {
    document.body.classList.remove("is-counting");
    board.setAttribute("role", "img");
    usualPlace.replaceWith(skipButton);
  };
}

/** @param {number} square */
function say(square) {
  if (!sound.muted.isOn) speak(String(square));
}
